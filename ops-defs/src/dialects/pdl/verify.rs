//! The verifiers.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;

use super::types::element_of;
use super::*;

fn is_in_rewrite(cx: &Context, op: Op) -> bool {
    op.parent_op(cx).is_some_and(|parent| parent.is::<RewriteOp>(cx))
}

fn is_projection(cx: &Context, op: Op) -> bool {
    op.is::<ResultOp>(cx) || op.is::<ResultsOp>(cx)
}

/// In the matching half, something must tie each handle to the payload.
fn ensure_bound(cx: &Context, op: Op) -> Verified {
    let is_matched = op.parent_op(cx).is_some_and(|parent| parent.is::<PatternOp>(cx));
    let has_binding_use = op.users(cx).any(|user| !is_projection(cx, user) || user.is_used(cx));
    ensure!(
        cx,
        op,
        !is_matched || has_binding_use,
        "expected a bindable user when defined in the matcher body of a `pdl.pattern`"
    );
    Ok(())
}

macro_rules! needs_binding {
    ($($op:ident $(unless $constant:ident)?;)*) => {$(
        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                $(if self.$constant(cx).is_some() {
                    return Ok(());
                })?
                ensure_bound(cx, *self)
            }
        }
    )*};
}

needs_binding! {
    OperandOp;
    OperandsOp;
    TypeOp unless constant_type_attr;
    TypesOp unless constant_types_attr;
}

impl Verify for AttributeOp {
    fn verify(self, cx: &Context) -> Verified {
        if self.value(cx).is_some() {
            ensure!(
                cx,
                self,
                self.value_type(cx).is_none(),
                "expected only one of [`type`, `value`] to be set"
            );
            return Ok(());
        }
        ensure!(
            cx,
            self,
            !is_in_rewrite(cx, *self),
            "expected constant value when specified within a `pdl.rewrite`"
        );
        ensure_bound(cx, *self)
    }
}

impl Verify for OperationOp {
    fn verify(self, cx: &Context) -> Verified {
        let is_created = is_in_rewrite(cx, *self);
        ensure!(
            cx,
            self,
            !is_created || self.op_name(cx).is_some(),
            "must have an operation name when nested within a `pdl.rewrite`"
        );
        let names = self.attribute_value_names(cx).len();
        let values = self.attribute_values(cx).len();
        ensure!(
            cx,
            self,
            names == values,
            "expected the same number of attribute values and attribute names, got {names} names \
             and {values} values"
        );
        // An op that is unknown here might infer its result types.
        let (name, registry) = (self.op_name(cx).unwrap_or_default(), cx.registry());
        let infers = registry.op_has_trait(name, Trait::InfersResultTypes);
        let must_be_told = is_created && infers == Some(false);
        let replaces = self.op(cx).uses(cx).any(|at| at.op().is::<ReplaceOp>(cx) && at.index() > 0);
        if must_be_told && !replaces {
            let is_open = |ty: &Value| {
                ty.defining_op(cx).is_some_and(|op| {
                    is_in_rewrite(cx, op)
                        && (op.is::<TypeOp>(cx) || op.is::<TypesOp>(cx))
                        && op.inherent_attrs(cx).next().is_none()
                })
            };
            let needs_results = registry.least_result_count(name).is_some_and(|least| least > 0);
            let lacks_types = self.type_values(cx).is_empty() && needs_results;
            let is_known = !lacks_types && !self.type_values(cx).iter().any(is_open);
            ensure!(
                cx,
                self,
                is_known,
                "must have inferable or constrained result types when nested within `pdl.rewrite`"
            );
        }
        ensure_bound(cx, *self)
    }
}

impl Verify for ResultsOp {
    fn verify(self, cx: &Context) -> Verified {
        let ty = self.val(cx).ty(cx);
        let is_valid = self.index(cx).is_some() || ty.is::<RangeType>(cx);
        ensure!(
            cx,
            self,
            is_valid,
            "expected `pdl.range<value>` result type when no index is specified, but got: '{}'",
            ty.display(cx)
        );
        Ok(())
    }
}

impl Verify for ApplyNativeConstraintOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(cx, self, !self.args(cx).is_empty(), "expected at least one argument");
        let returns_op =
            self.results(cx).iter().any(|result| result.ty(cx).is::<OperationType>(cx));
        ensure!(cx, self, !returns_op, "returning an operation from a constraint is not supported");
        Ok(())
    }
}

impl Verify for ApplyNativeRewriteOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            !self.args(cx).is_empty() || !self.results(cx).is_empty(),
            "expected at least one argument or result"
        );
        Ok(())
    }
}

impl Verify for RangeOp {
    fn verify(self, cx: &Context) -> Verified {
        let wanted = element_of(cx, self.result(cx).ty(cx));
        for found in self.arguments(cx).iter().map(|part| element_of(cx, part.ty(cx))) {
            ensure!(
                cx,
                self,
                found == wanted,
                "expected operand to have element type '{}', but got '{}'",
                wanted.display(cx),
                found.display(cx)
            );
        }
        Ok(())
    }
}

impl Verify for ReplaceOp {
    fn verify(self, cx: &Context) -> Verified {
        let has_both = self.repl_operation(cx).is_some() && !self.repl_values(cx).is_empty();
        ensure!(
            cx,
            self,
            !has_both,
            "expected no replacement values to be provided when the replacement operation is \
             present"
        );
        Ok(())
    }
}

impl VerifyRegions for RewriteOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let is_inline = !self.body_region(cx).is_empty(cx);
        if self.name(cx).is_some() {
            ensure!(
                cx,
                self,
                !is_inline,
                "expected rewrite region to be empty when rewrite is external"
            );
        } else {
            ensure!(
                cx,
                self,
                is_inline,
                "expected rewrite region to be non-empty if external name is not specified"
            );
            ensure!(
                cx,
                self,
                self.external_args(cx).is_empty(),
                "expected no external arguments when the rewrite is specified inline"
            );
        }
        Ok(())
    }
}

impl VerifyRegions for PatternOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let body = self.body_region(cx);
        let Some(rewrite) = body.ops(cx).last() else { return Ok(()) };
        if !rewrite.is::<RewriteOp>(cx) {
            return Err(self
                .error(cx, "expected body to terminate with `pdl.rewrite`")
                .note(rewrite.location(cx), "see terminator defined here"));
        }
        if let Some(other) = body.walk(cx).find(|op| op.dialect_name(cx) != "pdl") {
            let error = self.error(cx, "expected only `pdl` operations within the pattern body");
            return Err(error.note(other.location(cx), "see non-`pdl` operation defined here"));
        }
        ensure!(
            cx,
            self,
            body.ops(cx).any(|op| op.is::<OperationOp>(cx)),
            "the pattern must contain at least one `pdl.operation`"
        );

        let is_node = |op: &Op| {
            op.parent_op(cx) == Some(*self)
                && (op.is::<OperationOp>(cx)
                    || op.is::<OperandOp>(cx)
                    || op.is::<OperandsOp>(cx)
                    || is_projection(cx, *op))
        };
        let mut needed = body
            .ops(cx)
            .filter(is_node)
            .filter(|op| op.users(cx).any(|user| rewrite.contains(cx, user)));
        let mut pending = Vec::from_iter(needed.next());
        let mut connected: HashSet<_> = pending.iter().copied().collect();
        while let Some(op) = pending.pop() {
            let neighbours = op
                .operands(cx)
                .iter()
                .filter_map(|operand| operand.defining_op(cx))
                .chain(op.users(cx));
            pending.extend(
                neighbours.filter(is_node).filter(|&neighbour| connected.insert(neighbour)),
            );
        }
        let Some(apart) = needed.find(|op| !connected.contains(op)) else { return Ok(()) };
        let error = self.error(cx, "the operations must form a connected component");
        Err(error.note(apart.location(cx), "see a disconnected value / operation here"))
    }
}
