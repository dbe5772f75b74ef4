//! The library of transforms: plain functions of a [`Rewriter`](odsgen_runtime::Rewriter), which
//! know nothing of handles.
//!
//! Each checks first and edits after, so a [`Refused`] leaves the payload as it was.

#[cfg(feature = "linalg")]
mod generalize;
#[cfg(feature = "scf")]
pub mod loops;
mod refused;

#[cfg(feature = "linalg")]
pub use generalize::generalize;
pub use refused::Refused;
