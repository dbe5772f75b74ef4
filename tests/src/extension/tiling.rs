//! The ops by which tests reach the options of tiling that no shipped op has.

use odsgen_ops::interfaces::TilingInterface;
use odsgen_ops::transforms::Refused;
use odsgen_ops::transforms::tiling::{self, Candidate, Fusion, Options, Tiling};
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::*;

fn options(sizes: Vec<i64>, order: Vec<i64>) -> Options {
    Options::with_sizes(sizes).interchanged(order.into_iter().map(|position| position as usize))
}

/// Tiles each op of the first operand, and gives the tiled ops and the loops for each later result.
fn tile_each(
    cx: &mut Rewriter,
    transform: Op,
    tile: impl Fn(&mut Rewriter, TilingInterface) -> Result<Tiling, Refused>,
) -> Outcome<(Vec<Op>, Vec<Vec<Op>>)> {
    let (mut tiled, mut loops) = (Vec::new(), vec![Vec::new(); transform.results(cx).len() - 1]);
    for target in cx.ops(transform.operands(cx)[0]) {
        let op = target.cast(cx);
        let tiling =
            tile(cx, op.ok_or_else(|| cx.definite("only TilingInterface ops are supported"))?)?;
        tiled.push(tiling.op);
        loops.iter_mut().zip(tiling.loops).for_each(|(all, own)| all.push(*own));
    }
    Ok((tiled, loops))
}

/// Yields each producer that an op after the loops needs too.
fn yield_if_needed(cx: &Context, found: &Candidate) -> Fusion {
    let outermost = *found.loops[0];
    let producer = found.producer.defining_op(cx).expect("a producer is an op");
    match producer.users(cx).any(|user| outermost.is_before(cx, user)) {
        true => Fusion::FuseAndYield,
        false => Fusion::Fuse,
    }
}

impl Apply for FuseAndYieldOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseAndYieldResults> {
        let mut options = options(self.tile_sizes(cx), self.tile_interchange(cx));
        options.is_parallel = self.use_forall(cx);
        let (transfomed, loops) = tile_each(cx, *self, |cx, op| {
            tiling::tile_and_fuse(cx, op, &options, yield_if_needed)
        })?;
        Ok(FuseAndYieldResults { transfomed, loops })
    }
}

impl Apply for TileUsingForallOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<TileUsingForallResults> {
        let options = options(self.tile_sizes(cx), self.interchange(cx));
        let options = options.in_parallel().mapped(self.mapping_attr(cx));
        let (tiled_op, loops) = tile_each(cx, *self, |cx, op| tiling::tile(cx, op, &options))?;
        Ok(TileUsingForallResults { tiled_op, loops })
    }
}

impl Apply for FuseUsingForallOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseUsingForallResults> {
        let options = options(self.tile_sizes(cx), self.interchange(cx));
        let options = options.in_parallel().mapped(self.mapping_attr(cx));
        let (tiled_ops, loops) =
            tile_each(cx, *self, |cx, op| tiling::tile_and_fuse(cx, op, &options, |_, _| true))?;
        Ok(FuseUsingForallResults { tiled_ops, loops })
    }
}

fn loops_of(cx: &Reader, handles: &[Value]) -> Outcome<Vec<LoopLikeOpInterface>> {
    let one = |&handle: &Value| {
        only_op(cx, handle)?.cast(cx).ok_or_else(|| cx.definite("expected a loop"))
    };
    handles.iter().map(one).collect()
}

impl Apply for FuseConsumerUsingSliceOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseConsumerUsingSliceResults> {
        let mut loops = loops_of(cx, self.loops(cx))?;
        let slices: Vec<_> = self
            .targets(cx)
            .iter()
            .flat_map(|&handle| cx.ops(handle).into_iter().take(1))
            .collect();
        if slices.is_empty() {
            return Err(cx.silenceable("expected a slice to fuse the consumer of"));
        }
        let mut results =
            FuseConsumerUsingSliceResults { consumer: vec![], fused_consumer: vec![] };
        for _ in 0..self.num_consumer_to_fuse(cx) {
            let fused = tiling::fuse_consumer_of_slices(cx, &slices, &loops).map_err(|cause| {
                let failed = slices[0].error(cx, "failed to fuse consumer of slice");
                failed.help(cause.location(), cause)
            })?;
            results.consumer.push(fused.original);
            results.fused_consumer.push(fused.op);
            loops = fused.loops;
        }
        Ok(results)
    }
}

impl Apply for FuseConsumerOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseConsumerResults> {
        let (consumer, loops) = (only_op(cx, self.consumer(cx))?, loops_of(cx, self.loops(cx))?);
        let failed = consumer.error(cx, "failed to fuse consumer of slice");
        let Some(consumer) = consumer.cast(cx) else { return Err(failed.into()) };
        let fused = tiling::fuse_consumer(cx, consumer, &loops);
        let fused = fused.map_err(|cause| failed.help(cause.location(), cause))?;
        cx.erase_op(fused.original);
        let result_loops = fused.loops.iter().map(|&own| vec![*own]).collect();
        Ok(FuseConsumerResults { fused_consumer: vec![fused.op], result_loops })
    }
}
