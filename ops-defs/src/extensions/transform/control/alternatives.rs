//! `transform.alternatives`.

use odsgen_runtime::prelude::*;

use super::{AlternativesOp, only_block, verify_yield};

impl ApplyUntyped for AlternativesOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let originals = self
            .scope(cx)
            .map_or_else(|| cx.payload_root().into_iter().collect(), |scope| cx.ops(scope));
        for original in &originals {
            let refuse = |message| Err(cx.definite(message).note(original.location(cx), "scope"));
            if original.contains(cx, *self) {
                return refuse("scope must not contain the transforms being applied");
            }
            if !original.has_trait(cx, Trait::IsIsolatedFromAbove) {
                return refuse("only isolated-from-above ops can be alternative scopes");
            }
        }
        for region in self.alternatives(cx).to_vec() {
            let body = only_block(cx, region);
            let copies: Vec<_> = cx.detached(|cx| {
                originals.iter().map(|&op| cx.clone_op(op, &mut Mapping::new())).collect()
            });
            let tried = cx
                .attempt(|cx| cx.run_block(body, [copies.clone().into()], FailureMode::Propagate));
            let Ok(Some(mut yielded)) = tried else {
                for copy in copies {
                    if copy.is_live(cx) {
                        cx.erase_op(copy);
                    }
                }
                tried?;
                continue;
            };
            for (&original, copy) in originals.iter().zip(copies) {
                adopt(cx, original, copy, &mut yielded);
            }
            results.extend(yielded);
            return Ok(());
        }
        Err(cx.silenceable("all alternatives failed"))
    }
}

/// Puts what became of `copy` in place of `original`.
fn adopt(cx: &mut Rewriter, original: Op, copy: Op, yielded: &mut [Payload]) {
    match (original.is_live(cx), copy.is_live(cx)) {
        (false, false) => {}
        (false, true) => cx.erase_op(copy),
        (true, false) => cx.erase_op(original),
        (true, true) if original.parent_block(cx).is_some() => {
            cx.move_op(copy, InsertPoint::Before(original));
            cx.replace_op(original, copy);
        }
        // The top-level op is held by whoever started the script, so it stays and takes over the
        // content.
        (true, true) => {
            for (&old, new) in original.regions(cx).to_vec().iter().zip(copy.regions(cx).to_vec()) {
                for block in old.blocks(cx).to_vec() {
                    cx.erase_block(block);
                }
                cx.move_blocks(new, old);
            }
            for entry in original.attrs(cx).into_iter().chain(copy.attrs(cx)) {
                let name = entry.name.as_str(cx).to_owned();
                match copy.attr(cx, &name) {
                    Some(value) => cx.set_attr(original, &name, value),
                    None => cx.remove_attr(original, &name),
                }
            }
            cx.erase_op(copy);
            for payload in yielded {
                *payload = payload
                    .iter()
                    .map(|held| if held == copy.into() { original.into() } else { held })
                    .collect();
            }
        }
    }
}

impl Effects for AlternativesOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        effects
            .consumes_handles(self.operands(cx))
            .produces_handles(self.results(cx))
            .modifies_payload();
    }
}

impl Verify for AlternativesOp {
    fn verify(self, cx: &Context) -> Verified {
        let message =
            "expects terminator operands to have the same type as results of the operation";
        self.alternatives(cx)
            .iter()
            .try_for_each(|&region| verify_yield(cx, *self, only_block(cx, region), message))
    }
}
