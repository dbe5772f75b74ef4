//! Questions about the IR that take more than a look at one op.
//!
//! | Question | Ask |
//! |---|---|
//! | What feeds an op, and what does it feed? | [`Op::backward_slice`], [`Op::forward_slice`] |
//! | What does it use from outside? | [`Op::captured_values`], [`Region::captured_values`] |
//! | Does one op always run before or after another? | [`Dominance`], [`PostDominance`] |
//! | Do two ops compute the same? | [`Op::is_equivalent`] |
//! | Who refers to a symbol? | [`Op::symbol_users`] |
//! | What follows from some inequalities? | [`Constraints`] |
//!
//! [`Op::backward_slice`]: crate::Op::backward_slice
//! [`Op::forward_slice`]: crate::Op::forward_slice
//! [`Op::captured_values`]: crate::Op::captured_values
//! [`Region::captured_values`]: crate::Region::captured_values
//! [`Op::is_equivalent`]: crate::Op::is_equivalent
//! [`Op::symbol_users`]: crate::Op::symbol_users

mod constraints;
mod equivalence;
mod order;
mod slices;
mod symbol_uses;

pub use constraints::{Constraints, Limits};
pub use order::PostDominance;
pub use slices::inputs_of;
pub(crate) use symbol_uses::map_references;

pub use crate::verify::Dominance;
