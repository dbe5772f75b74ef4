//! `transform.foreach`.

use odsgen_runtime::prelude::*;

use super::{ForeachOp, block_effects, only_block, payloads};

impl ApplyUntyped for ForeachOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let (body, lists) = (only_block(cx, self.body(cx)), payloads(cx, self.targets(cx)));
        let first = lists.first().map_or(0, Payload::len);
        if !self.with_zip_shortest(cx)
            && let Some(index) = lists.iter().position(|list| list.len() != first)
        {
            let (size, target) = (lists[index].len(), self.targets(cx)[index].display(cx));
            return Err(cx.silenceable(format_args!(
                "prior targets' payload size ({first}) differs from payload size ({size}) of \
                 target {target}"
            )));
        }
        let mut joined = vec![Payload::default(); self.results(cx).len()];
        for iteration in 0..lists.iter().map(Payload::len).min().unwrap_or(0) {
            let elements = lists.iter().map(|list| list.get(iteration).into_iter().collect());
            let yielded = cx.run_block(body, elements, FailureMode::Propagate)?;
            for (all, some) in joined.iter_mut().zip(yielded) {
                all.extend(some.iter());
            }
        }
        results.extend(joined);
        Ok(())
    }
}

impl Effects for ForeachOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        block_effects(cx, *self, only_block(cx, self.body(cx)), effects);
    }
}

impl Verify for ForeachOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = only_block(cx, self.body(cx));
        let (targets, arguments) = (cx.types_of(self.targets(cx)), cx.types_of(body.arguments(cx)));
        ensure!(
            cx,
            self,
            targets.len() == arguments.len(),
            "expects the same number of targets as the body has block arguments"
        );
        ensure!(
            cx,
            self,
            targets == arguments,
            "expects co-indexed targets and the body's block arguments to have the same \
             op/value/param type"
        );
        let Some(last) = body.terminator(cx) else { return Ok(()) };
        let (results, yielded) = (cx.types_of(self.results(cx)), cx.types_of(last.operands(cx)));
        ensure!(
            cx,
            self,
            results.len() == yielded.len(),
            "expects the same number of results as the yield terminator has operands"
        );
        ensure!(
            cx,
            self,
            results == yielded,
            "expects co-indexed results and yield operands to have the same op/value/param type"
        );
        Ok(())
    }
}
