//! Runs payload programs, and checks that a transform kept what they compute.
//!
//! An [`Evaluator`] calls a function with [`Datum`]s and gives its results. A [`Behaviour`] records
//! what all functions compute, and finds a change later. Neither knows any op: an op takes part by
//! implementing [`Evaluate`].
//!
//! A function is *planned* once, when it is first called. Each value gets a [`Slot`] in the frame,
//! and each op's hook reads its attributes and types and returns a [`Step`]: a closure over slots.
//! Running a block is then calling its steps in turn.
//!
//! ```text
//! %c = arith.addi %a, %b : i32     =>     |run| frame[2] = add(frame[0], frame[1])
//! ```

mod array;
mod buffer;
mod check;
mod constants;
mod datum;
mod elementwise;
mod evaluator;
mod externals;
mod fault;
mod lanes;
mod last_use;
mod limits;
mod output;
mod plan;

pub use array::{Array, for_each_index};
pub use buffer::{Buffer, Layout, Lifetime};
pub use check::{Behaviour, Change, CheckOptions, checking};
pub(crate) use check::{Edits, Watch};
pub use constants::{VSCALE, concrete_shape};
pub use datum::{Datum, NumberType};
pub use evaluator::Evaluator;
pub use externals::External;
pub use fault::{Evaluated, Fault, FaultKind};
pub use limits::Limits;
pub use plan::{Body, Evaluate, Planner, Slot, Step};
