//! Finding payload ops with PDL patterns.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::TransformHandleType;

use super::control::{block_effects, entry_payloads, only_block};
use crate::dialects::pdl::{OperationType, PatternOp, RewriteOp};

mod ops {
    odsgen_runtime::include_ops!("pdl_transforms");
}

pub use ops::*;

/// Adds the ops, and makes `!pdl.operation` a type of handle.
pub fn register(registry: &mut Registry) {
    ops::register(registry);
    registry.attach::<TransformHandleType, OperationType, _>();
}

impl CheckOps for OperationType {
    fn check_payload(self, _: &Context, _: Location, _: &[Op]) -> Outcome {
        Ok(())
    }
}

impl WithPDLPatternsOp {
    /// Creates the op for `root`. `body` gets the block's handle to it, and creates the patterns
    /// and one sequence.
    pub fn create(cx: &mut Rewriter, root: Value, body: impl FnOnce(&mut Rewriter, Value)) -> Self {
        let op = Self::builder().root(root).build(cx);
        cx.build_block(op.body(cx), &[root.ty(cx)], |cx, block| body(cx, block.arguments(cx)[0]));
        op
    }
}

/// The `with_pdl_patterns` that is running.
struct Scope(Op);

impl Apply for WithPDLPatternsOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let body = only_block(cx, self.body(cx));
        let arguments = entry_payloads(cx, *self, body)?;
        let transform = body.ops(cx).find(|op| !op.is::<PatternOp>(cx));
        let outer = cx.add_extension(Scope(*self));
        let outcome =
            cx.in_block(body, arguments, |cx| transform.map_or(Ok(()), |op| cx.run_op(op)));
        cx.remove_extension::<Scope>();
        outer.map(|outer| cx.add_extension(outer));
        outcome
    }
}

impl Effects for WithPDLPatternsOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        block_effects(cx, *self, only_block(cx, self.body(cx)), effects);
    }
}

impl Verify for WithPDLPatternsOp {
    fn verify(self, cx: &Context) -> Verified {
        let mut transform: Option<Op> = None;
        for op in self.body(cx).ops(cx).filter(|op| !op.is::<PatternOp>(cx)) {
            if !op.has_trait(cx, Trait::PossibleTopLevelTransformOpTrait) {
                let error =
                    self.error(cx, "expects only pattern and top-level transform ops in its body");
                return Err(error.note(op.location(cx), "offending op"));
            }
            if let Some(first) = transform.replace(op) {
                let error = self.error(cx, "expects only one non-pattern op in its body");
                return Err(error
                    .note(first.location(cx), "first non-pattern op")
                    .note(op.location(cx), "second non-pattern op"));
            }
        }
        if let Some(outer) = self.enclosing::<Self>(cx) {
            return Err(self
                .error(cx, "cannot be nested")
                .note(outer.location(cx), "parent operation"));
        }
        ensure!(cx, self, transform.is_some(), "expects at least one non-pattern op");
        Ok(())
    }
}

impl Apply for PDLMatchOp {
    fn apply(self, cx: &mut Reader) -> Outcome<PDLMatchResults> {
        let name = self.pattern_name(cx);
        let &Scope(scope) = cx
            .extension()
            .ok_or_else(|| self.error(cx, "must run inside 'transform.with_pdl_patterns'"))?;
        let pattern = cx.lookup_symbol(scope, name).and_then(|op| op.cast::<PatternOp>(cx));
        let pattern = pattern.ok_or_else(|| {
            cx.definite(format_args!("could not find pattern '{}'", name.display(cx)))
        })?;
        let rewrite =
            pattern.body_region(cx).ops(cx).last().and_then(|op| op.cast::<RewriteOp>(cx));
        if let Some(rewrite) =
            rewrite.filter(|rewrite| rewrite.body_region(cx).ops(cx).next().is_some())
        {
            let failure =
                cx.definite("only reads the payload, so it cannot use a pattern that rewrites it");
            return Err(failure.note(
                rewrite.location(cx),
                "write `pdl.rewrite %root with \"transform.dialect\"` here",
            ));
        }
        let mut matched = Vec::new();
        for op in cx.ops(self.root(cx)).into_iter().flat_map(|root| root.walk_post_order(cx)) {
            matched.extend(pattern.matches(cx, op)?.then_some(op));
        }
        Ok(PDLMatchResults { matched })
    }
}
