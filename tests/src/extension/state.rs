//! The ops that keep state between them.

use odsgen_runtime::prelude::*;

use super::*;

struct Message(String);

#[derive(Default)]
struct Names(Vec<String>);

impl Apply for AddExtensionOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        cx.add_extension(Message(self.message(cx).to_owned()));
        Ok(())
    }
}

impl Apply for RemoveExtensionOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        cx.remove_extension::<Message>();
        Ok(())
    }
}

impl Apply for CheckExtensionOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let Some(Message(message)) = cx.extension() else {
            remark(cx, "extension absent");
            return Ok(());
        };
        let present = Diagnostic::remark(cx.here(), format_args!("extension present, {message}"));
        cx.emit(
            cx.ops(self.operand(cx))
                .iter()
                .fold(present, |remark, op| remark.note(op.location(cx), "associated payload op")),
        );
        Ok(())
    }
}

impl Apply for RemapToSelfOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<RemapToSelfResults> {
        cx.extension::<Message>()
            .ok_or_else(|| cx.definite("TestTransformStateExtension missing"))?;
        let old = only_op(cx, self.operand(cx))?;
        let lost: Vec<_> = old.results(cx).iter().skip(self.results(cx).len()).copied().collect();
        if lost.into_iter().any(|result| !cx.handles_to(result).is_empty()) {
            let message = "cannot replace an op with another op producing fewer results while \
                tracking handles";
            return Err(Diagnostic::error(old.location(cx), message).into());
        }
        // LLVM's op of this name also fails here, and says nothing. Advice keeps its tests passing,
        // and still explains.
        let kept: Vec<_> = old.results(cx).iter().take(self.results(cx).len()).copied().collect();
        if kept.into_iter().any(|result| cx.handles_to(result).is_empty()) {
            return Err(Diagnostic::new(
                odsgen_runtime::Severity::Help,
                cx.here(),
                "no handle holds a result to remap",
            )
            .into());
        }
        cx.redirect_handles(old, self);
        Ok(RemapToSelfResults { out: self.out(cx).map(|_| vec![*self]) })
    }
}

impl Apply for InitializerExtensionOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let mut names = cx.remove_extension::<Names>().unwrap_or_default();
        names.0.push(self.r#type(cx).to_owned());
        remark(
            cx,
            format_args!(
                "Number of currently registered op: {}\n{}",
                names.0.len(),
                names.0.join(" | ")
            ),
        );
        cx.add_extension(names);
        Ok(())
    }
}
