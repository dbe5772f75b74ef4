//! The ops that change the payload.

use odsgen_runtime::prelude::*;

use super::*;

/// Creates an op called `name`, with the operands and result types of `old`, just before it.
fn lookalike(cx: &mut Rewriter, old: Op, name: &str) -> Op {
    let types = cx.types_of(old.results(cx));
    cx.at(InsertPoint::Before(old), |cx| {
        cx.create(OpState::new(cx, name).operands(old.operands(cx)).results(&types))
    })
}

impl Apply for EraseOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        remark(cx, self.remark(cx));
        for op in cx.ops(self.target(cx)) {
            if op.is_live(cx) {
                cx.erase_op(op);
            }
        }
        if self.fail_after_erase(cx) { Err(cx.silenceable("silenceable error")) } else { Ok(()) }
    }
}

impl Verify for DummyPayloadOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(cx, self, !self.fail_to_verify(cx), "fail_to_verify is set");
        Ok(())
    }
}

impl Apply for TrackedRewriteOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (handle, mut iterations) = (self.r#in(cx), 0);
        while iterations < cx.ops(handle).len() {
            iterations += 1;
            for op in cx.ops(handle) {
                if op.attr(cx, "erase_me").is_some() {
                    cx.erase_op(op);
                } else if op.attr(cx, "replace_me").is_some() {
                    let name = op.name(cx).to_owned();
                    let new = lookalike(cx, op, &name);
                    cx.set_attr(new, "new_op", cx.unit_attr());
                    cx.replace_op(op, new);
                }
            }
        }
        remark(cx, format_args!("{iterations} iterations"));
        Ok(())
    }
}

impl Apply for NotifyReplacedOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (old, new) = (cx.ops(self.original(cx)), cx.ops(self.replacement(cx)));
        if old.len() != new.len() {
            return Err(cx.silenceable(
                "expected same number of original and replacement payload operations",
            ));
        }
        old.into_iter().zip(new).for_each(|(old, new)| cx.redirect_handles(old, new));
        Ok(())
    }
}

impl ApplyToOne for ProduceInvalidIrOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, op: Op) -> Outcome {
        let block = op
            .regions(cx)
            .first()
            .and_then(|region| region.entry(cx))
            .ok_or_else(|| cx.definite("the op has no block"))?;
        cx.at(InsertPoint::Start(block), |cx| {
            DummyPayloadOp::builder().fail_to_verify(true).build(cx)
        });
        Ok(())
    }
}

impl PatternDescriptorImpl for ApplyTestPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        patterns
            .add(|cx, op: Op| (op.name(cx) == "test.erase_op").then(|| cx.erase_op(op)).is_some());
        patterns.add(|cx, op: Op| {
            let Some(name) = op
                .attr(cx, "replace_with_new_op")
                .and_then(|name| name.as_str(cx))
                .map(str::to_owned)
            else {
                return false;
            };
            let new = lookalike(cx, op, &name);
            cx.replace_op(op, new);
            true
        });
    }
}
