//! The library of transforms: plain functions of a [`Rewriter`](odsgen_runtime::Rewriter), which
//! know nothing of handles.
//!
//! Each checks first and edits after, so a [`Refused`] leaves the payload as it was.

#[cfg(feature = "tiling")]
mod aliases;
#[cfg(feature = "tiling")]
mod bounds;
#[cfg(feature = "layout")]
pub mod buffers;
#[cfg(feature = "func")]
mod calls;
#[cfg(feature = "layout")]
mod extents;
#[cfg(feature = "tiling")]
mod extremes;
#[cfg(feature = "linalg")]
mod generalize;
#[cfg(feature = "tiling")]
mod inputs;
#[cfg(feature = "tiling")]
mod interchange;
#[cfg(feature = "layout")]
pub mod layout;
#[cfg(feature = "scf")]
pub mod loops;
#[cfg(feature = "tiling")]
mod result_sizes;
#[cfg(feature = "tiling")]
mod slices;
#[cfg(feature = "tiling")]
mod tidying;
#[cfg(feature = "tiling")]
pub mod tiling;
#[cfg(feature = "tiling")]
mod unit_dims;
#[cfg(feature = "vectorize")]
pub mod vectorization;
#[cfg(feature = "vectorize")]
pub mod vectors;

#[cfg(feature = "tiling")]
pub use self::{
    aliases::{populate_fold_memref_aliases, resolve_view_indices},
    bounds::{build_bound, build_bound_outside},
    extremes::{Assumptions, Extreme, drop_losing_results, populate_loop_canonicalization},
    inputs::populate_erase_unnecessary_inputs,
    interchange::interchange,
    result_sizes::populate_resolve_result_dims,
    slices::{
        compose_slices, populate_bubble_up_slices, populate_fold_tensor_empty,
        populate_merge_consecutive_slices,
    },
    tidying::populate_tiling_canonicalization,
    unit_dims::{RankReduction, drop_unit_dims, populate_fold_unit_dims},
};
#[cfg(feature = "func")]
pub use calls::cast_and_call;
#[cfg(feature = "linalg")]
pub use generalize::generalize;

#[cfg(feature = "tiling")]
pub use crate::dialects::models::{neutral_element, offset_indices};
pub use crate::interfaces::Refused;

/// Whether `order` has each of the numbers below its length once.
pub fn is_permutation(order: &[usize]) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..order.len())
}
