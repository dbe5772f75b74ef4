//! Transforms of the loops of the scf dialect.

mod carried;
mod forall;
#[cfg(feature = "func")]
mod outline;
mod unroll;

pub use carried::add_carried_values;
pub use forall::{forall_to_for, forall_to_parallel, promote_single_iteration_forall};
#[cfg(feature = "func")]
pub use outline::{Outlined, outline};
pub use unroll::unroll;
