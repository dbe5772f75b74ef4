//! The core interfaces. Cast to the struct to use one; implement the `Impl` trait to give it to an
//! op.
//!
//! | In a definition | Key in its table | Asked of the author |
//! |---|---|---|
//! | `MemoryEffectsOpInterface` with declared methods | `EffectsHook` | [`Effects`] |
//! | `ConditionallySpeculatable` with declared methods | `SpeculateHook` | [`Speculate`] |
//! | `CallOpInterface` | [`CallOpInterface`] | [`CallOpImpl`] |
//! | `CallableOpInterface` without `FunctionOpInterface` | [`CallableOpInterface`] | [`CallableOpImpl`] |
//! | `FunctionOpInterface` | [`FunctionOpInterface`] | [`FunctionOpImpl`] |
//! | `CastOpInterface` | [`CastOpInterface`] | [`CastOpImpl`] |
//! | `BranchOpInterface` | [`BranchOpInterface`] | [`BranchOpImpl`] |
//! | `LoopLikeOpInterface` | [`LoopLikeOpInterface`] | [`LoopLikeOpImpl`] |
//! | `DestinationStyleOpInterface` | [`DestinationStyleOpInterface`] | [`DestinationStyleOpImpl`] |
//! | `RegionKindInterface` with declared methods | `RegionKindsHook` | [`RegionKinds`] |
//!
//! `odsgen_ops::interfaces` has those that the runtime itself does not need. Any other is known by
//! name only: see [`Op::implements`](crate::Op::implements).

mod calls;
mod control_flow;
mod effects;
pub(crate) mod inference;
mod markers;
#[doc(hidden)]
pub mod predicates;
mod values;

pub use calls::*;
pub use control_flow::*;
pub use effects::*;
pub use markers::*;
pub use values::*;
