//! The ops of the builtin dialect. Its types and attributes are part of the runtime.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("BuiltinOps");

pub(crate) mod dialect {
    odsgen_runtime::include_ops!("BuiltinDialect");
}

impl Verify for ModuleOp {
    fn verify(self, cx: &Context) -> Verified {
        for name in self.discardable_attrs(cx).iter().map(|entry| entry.name.as_str(cx)) {
            ensure!(
                cx,
                self,
                name.contains('.'),
                "can only contain attributes with dialect-prefixed names, found: '{name}'"
            );
        }
        Ok(())
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            !self.outputs(cx).is_empty(),
            "expected at least one result for cast operation"
        );
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    /// Folds a cast that changes no type, or that undoes the cast before it.
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let (inputs, wanted) = (self.inputs(cx), cx.types_of(self.outputs(cx)));
        let earlier = inputs
            .first()?
            .defining_op(cx)
            .and_then(|op| op.cast::<Self>(cx))
            .filter(|op| op.outputs(cx) == inputs);
        let sources = [Some(inputs), earlier.map(|op| op.inputs(cx))]
            .into_iter()
            .flatten()
            .find(|values| cx.types_of(values) == wanted)?;
        Some(Folded::Results(sources.iter().map(|&value| FoldResult::Value(value)).collect()))
    }
}
