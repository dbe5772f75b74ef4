//! The library of transforms: plain functions of a [`Rewriter`](odsgen_runtime::Rewriter), which
//! know nothing of handles.
//!
//! Each checks first and edits after, so a [`Refused`] leaves the payload as it was.

mod refused;

pub use refused::Refused;
