//! Transforms of the loops of the scf and affine dialects.

#[cfg(feature = "tiling")]
mod affine;
mod carried;
#[cfg(feature = "tiling")]
mod coalesce;
#[cfg(feature = "tiling")]
mod conflicts;
mod forall;
#[cfg(feature = "tiling")]
mod jam;
#[cfg(feature = "func")]
mod outline;
#[cfg(feature = "tiling")]
mod peel;
#[cfg(feature = "tiling")]
mod siblings;
mod subsets;
mod unroll;

pub use carried::add_carried_values;
pub use forall::{
    forall_to_for, forall_to_parallel, parallel_to_for, promote_single_iteration_forall,
};
#[cfg(feature = "func")]
pub use outline::{Outlined, outline};
pub use subsets::hoist_subsets;
pub use unroll::unroll;

#[cfg(feature = "tiling")]
pub use self::{
    affine::{promote_single_iteration_affine, unroll_affine},
    coalesce::coalesce,
    jam::unroll_and_jam,
    peel::{peel_first, peel_last},
    siblings::fuse_siblings,
};
