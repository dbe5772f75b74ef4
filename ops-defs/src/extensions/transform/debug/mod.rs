//! Ops that show or check the state of a script.

use odsgen_runtime::ValueOwner;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};

odsgen_runtime::include_ops!("debug");

impl Apply for EmitRemarkAtOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let remark = |location| Diagnostic::remark(location, self.message(cx));
        for entity in cx.payload(self.at(cx)).iter() {
            match entity {
                Entity::Op(op) => cx.emit(remark(op.location(cx))),
                Entity::Value(value) => {
                    cx.emit(
                        remark(value.location(cx))
                            .note_here(format_args!("value handle points to {}", role(cx, value))),
                    );
                }
                Entity::Param(_) => {}
            }
        }
        Ok(())
    }
}

fn role(cx: &Context, value: Value) -> String {
    let index = value.index(cx);
    let ValueOwner::Block(block) = value.owner(cx) else { return format!("an op result #{index}") };
    let region = block.parent_region(cx).map_or(0, |region| region.index(cx));
    format!("a block argument #{index} in block #{} in region #{region}", block.index(cx))
}

impl Apply for EmitParamAsRemarkOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let params: Vec<_> =
            cx.params(self.param(cx)).iter().map(|param| param.display(cx).to_string()).collect();
        let text = self.message(cx).map(|message| format!("{message} ")).unwrap_or_default()
            + &params.join(", ");
        let anchors = self.anchor(cx).map_or(vec![*self], |anchor| cx.ops(anchor));
        for op in anchors.iter() {
            cx.emit(Diagnostic::remark(op.location(cx), &text));
        }
        Ok(())
    }
}

impl ApplyToOne for VerifyOp {
    type Target = Op;

    fn covers(self, cx: &Context, target: Op) -> bool {
        super::rewriting::knows_enough(cx, *self, target)
    }

    fn apply_to_one(self, cx: &mut Reader, target: Op) -> Outcome {
        target.verify(cx).map_err(|cause| {
            Failure::definite(cause).and(
                cx.definite("failed to verify payload op").note(target.location(cx), "payload op"),
            )
        })
    }
}

impl Apply for PrintOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let (heading, ops, options) = self.request(cx);
        if cx.can_hand_over()
            && ops.iter().any(|&op| crate::extensions::fallback::has_unregistered_ops(cx, op))
        {
            return Err(cx.hand_over("the syntax of other dialects"));
        }
        cx.write_output(&heading);
        for op in ops {
            cx.write_output(&(text::print(cx, op, options) + "\n"));
        }
        Ok(())
    }
}

impl PrintOp {
    /// The line that comes first, the ops, and how they are printed.
    pub(crate) fn request(self, cx: &Reader) -> (String, Vec<Op>, PrintOptions) {
        let mut options = PrintOptions::default();
        options.assume_verified = self.assume_verified_attr(cx).is_some();
        options.local_scope = self.use_local_scope_attr(cx).is_some();
        options.skip_regions = self.skip_regions_attr(cx).is_some();
        let name = self.name(cx).map(|name| format!("{name} ")).unwrap_or_default();
        let (scope, ops) =
            self.target(cx).map_or(("top-level ", Vec::from_iter(cx.payload_root())), |target| {
                ("", cx.ops(target))
            });
        (format!("[[[ IR printer: {name}{scope}]]]\n"), ops, options)
    }
}
