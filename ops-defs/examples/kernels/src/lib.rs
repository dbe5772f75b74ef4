//! An extension that is built on the library of transforms. `kernels.td` defines it, and
//! `docs/tiling.md` walks through it.

mod ahead;
mod hoist;
mod scan;

use odsgen_ops::interfaces::TilingInterface;
use odsgen_ops::linalg::LinalgOp;
use odsgen_ops::transform::mixed_sizes;
use odsgen_ops::transforms::layout::{self, PadOptions};
use odsgen_ops::transforms::vectorization::{self, VectorizeOptions};
use odsgen_ops::transforms::{self, tiling};
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("kernels");

/// The dialects that ship with odsgen, and this extension.
pub fn registry() -> Registry {
    let mut registry = odsgen_ops::registry();
    register(&mut registry);
    registry.add_evaluation::<ScanOp>();
    registry
}

impl ApplyToOne for TileAndFuseOp {
    type Target = TilingInterface;

    fn apply_to_one(self, cx: &mut Rewriter, op: TilingInterface) -> Outcome<TileAndFuseResults> {
        let sizes = mixed_sizes(cx, self.static_sizes(cx), self.dynamic_sizes(cx))?;
        let options = tiling::Options::with_sizes(sizes).in_parallel();
        let done = tiling::tile_and_fuse(cx, op, &options, |cx, producer| {
            producer.is_only_used_by_fused_ops(cx)
        })?;
        let forall = done.loops.first().ok_or_else(|| cx.silenceable("all sizes are 0"))?;
        Ok(TileAndFuseResults { tiled: done.op, forall: **forall })
    }
}

impl ApplyToOne for PadAndVectorizeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, op: LinalgOp) -> Outcome {
        let options = PadOptions::to_multiples(self.multiples(cx).iter().copied().enumerate());
        let padded = layout::pad(cx, op, &options)?;
        vectorization::vectorize(cx, padded.op, &VectorizeOptions::default())?;
        Ok(())
    }
}

impl PatternDescriptorImpl for TidyOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        patterns.add_rules(&RULES);
        transforms::populate_merge_consecutive_slices(patterns);
        transforms::populate_loop_canonicalization(patterns);
        patterns.add_canonicalization_of::<odsgen_ops::scf::IfOp>();
    }
}
