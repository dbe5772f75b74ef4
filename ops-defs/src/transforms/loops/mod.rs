//! Transforms of the loops of the scf dialect.

mod forall;
#[cfg(feature = "func")]
mod outline;
mod unroll;

pub use forall::{forall_to_for, forall_to_parallel, promote_single_iteration_forall};
#[cfg(feature = "func")]
pub use outline::{Outlined, outline};
pub use unroll::unroll;
