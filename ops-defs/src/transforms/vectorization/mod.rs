//! Vectorization: an op on tensors or buffers becomes reads of vectors, vector ops, and writes.
//!
//! The vectors are as large as the op's operands, so tile first. With [sizes](VectorizeOptions)
//! they may be larger, and masks turn the spare lanes off.

mod accesses;
mod all;
mod checks;
mod contraction;
mod counters;
mod forward;
mod hoist;
mod lookups;
mod moves;
mod nest;
mod packs;
mod pads;
mod space;
mod whole;
mod windows;

pub use all::{VectorizeAllOptions, populate_vectorization, vectorize_all};
pub use forward::forward_transfers;
pub use hoist::hoist_transfers;
pub(super) use hoist::uses_padding;
use odsgen_runtime::prelude::*;
pub use pads::populate_pad_vectorization;

use crate::dialects::linalg::{self, ContractionOpInterface, ConvolutionOpInterface, LinalgOp};
use crate::dialects::tensor;
use crate::dialects::vector::Dim;
use crate::interfaces::Refused;

/// How [`vectorize`] spells an op.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VectorizeOptions {
    /// The lanes for each loop of a structured op; for each dimension of the result of a pad or a
    /// pack; or for each of the source of an unpack or an insertion. A dynamic size must not
    /// exceed its lanes when the program runs. With none, the static sizes are taken.
    pub sizes: Vec<Dim>,
    /// Whether a `tensor.extract` in a body may have other than one index.
    pub nd_extract: bool,
    /// Whether a depthwise convolution works on its width and channels as one dimension.
    pub flattens_depthwise: bool,
    /// Promises that each dynamic size equals its lanes, so that it needs no mask.
    pub sizes_match: bool,
    /// Whether a named contraction becomes a `vector.contract` at once.
    pub named_contraction: bool,
}

impl VectorizeOptions {
    /// Options with these numbers of lanes, none of them scalable.
    pub fn with_sizes(sizes: impl IntoIterator<Item = i64>) -> Self {
        Self { sizes: sizes.into_iter().map(Dim::fixed).collect(), ..Self::default() }
    }
}

/// Whether `op` is of a kind that [`vectorize`] knows: a structured op, `linalg.pack` or `unpack`,
/// `tensor.pad` or `insert_slice`.
pub fn is_vectorizable_kind(cx: &Context, op: Op) -> bool {
    op.is::<LinalgOp>(cx)
        || op.is::<linalg::PackOp>(cx)
        || op.is::<linalg::UnPackOp>(cx)
        || op.is::<tensor::PadOp>(cx)
        || op.is::<tensor::InsertSliceOp>(cx)
}

/// Replaces `op` by vector ops, and gives the values that took the place of its results.
///
/// A reduction may add its terms in another order. A spare lane is never seen, and never traps.
pub fn vectorize(
    cx: &mut Rewriter,
    op: impl Into<Op>,
    options: &VectorizeOptions,
) -> Result<Vec<Value>, Refused> {
    let op = op.into();
    checks::sizes(cx, op, &options.sizes)?;
    let build = |cx: &mut Rewriter| {
        if let Some(op) = op.cast(cx) {
            structured(cx, op, options)
        } else if let Some(op) = op.cast(cx) {
            packs::pack(cx, op, &options.sizes)
        } else if let Some(op) = op.cast(cx) {
            packs::unpack(cx, op, &options.sizes)
        } else if let Some(op) = op.cast(cx) {
            moves::pad(cx, op, &options.sizes)
        } else if let Some(op) = op.cast(cx) {
            moves::insert_slice(cx, op, &options.sizes)
        } else {
            Err(Refused::op(cx, op, "is of no kind that can be vectorized"))
        }
    };
    let results = cx.at(InsertPoint::Before(op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &results);
    Ok(results)
}

fn structured(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &VectorizeOptions,
) -> Result<Vec<Value>, Refused> {
    checks::structured(cx, op, options)?;
    if op.is::<ConvolutionOpInterface>(cx) {
        return windows::vectorize(cx, op, options);
    }
    checks::nest(cx, op)?;
    if options.named_contraction && op.is::<ContractionOpInterface>(cx) {
        return contraction::vectorize(cx, op, options);
    }
    nest::vectorize(cx, op, options)
}

/// Returns a [`Refused`] about an op from the function, unless a condition holds.
macro_rules! require {
    ($cx:expr, $op:expr, $condition:expr, $($why:tt)*) => {
        if !$condition {
            return Err(crate::interfaces::Refused::op($cx, $op, format_args!($($why)*)));
        }
    };
}
use require;
