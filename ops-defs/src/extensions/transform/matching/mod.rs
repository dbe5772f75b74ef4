//! Ops that find payload, or test it.

use odsgen_runtime::prelude::*;

use super::MatchCmpIPredicate;

odsgen_runtime::include_ops!("matching");

fn elements(cx: &Context, array: Attr) -> impl Iterator<Item = Attr> {
    array.as_array(cx).unwrap_or_default().iter().copied()
}

impl Apply for StructuredMatchOp {
    fn apply(self, cx: &mut Reader) -> Outcome<StructuredMatchResults> {
        let [root] = cx.ops(self.target(cx))[..] else {
            return Err(self.error(cx, "requires exactly one target handle").into());
        };
        let names = self.ops_attr(cx).map(|names| {
            elements(cx, names).filter_map(|name| name.as_ident(cx)).collect::<Vec<_>>()
        });
        let interface = self.interface(cx).map(|interface| match interface {
            MatchInterfaceEnum::LinalgOp => "LinalgOp",
            MatchInterfaceEnum::TilingInterface => "TilingInterface",
            MatchInterfaceEnum::LoopLikeInterface => "LoopLikeOpInterface",
        });
        let may_implement = |op: Op| {
            op.def(cx).is_none()
                && (interface != Some("LinalgOp")
                    || ["linalg", "test"].contains(&op.dialect_name(cx)))
                && names.as_ref().is_none_or(|names| names.contains(&op.name_ident(cx)))
        };
        if interface.is_some() && cx.can_hand_over() && root.walk(cx).any(may_implement) {
            return Err(cx.hand_over("the interfaces of other dialects"));
        }
        let attrs =
            self.op_attrs_attr(cx).and_then(|attrs| attrs.as_dictionary(cx)).unwrap_or_default();
        let attrs = attrs.iter().map(|entry| (entry.name.as_str(cx), entry.value));
        let attrs: Vec<_> =
            attrs.filter(|(name, _)| !["interface", "ops"].contains(name)).collect();
        let result_type = self.filter_result_type(cx);
        let operand_types = self.filter_operand_types_attr(cx);
        let operand_types = operand_types
            .map(|types| elements(cx, types).filter_map(|ty| ty.as_type(cx)).collect::<Vec<_>>());

        let mut results = Vec::new();
        for op in root.walk_post_order(cx) {
            let passes = names.as_ref().is_none_or(|names| names.contains(&op.name_ident(cx)))
                && interface.is_none_or(|interface| op.implements(cx, interface))
                && attrs.iter().all(|&(name, value)| op.attr(cx, name) == Some(value))
                && result_type
                    .is_none_or(|ty| matches!(op.results(cx), [result] if result.ty(cx) == ty));
            if passes
                && operand_types
                    .as_ref()
                    .map_or(Ok(true), |types| has_operand_types(cx, op, types))?
            {
                results.push(op);
            }
        }
        Ok(StructuredMatchResults { results })
    }
}

fn has_operand_types(cx: &Reader, op: Op, types: &[Type]) -> Outcome<bool> {
    let operands = op.operands(cx);
    if types.len() != 1 && types.len() != operands.len() {
        return Err(cx.definite(
            "If filter_operand_types contains more than a type, then it must contain as much types \
             as the number of operands in the target ops",
        ));
    }
    Ok(operands.iter().zip(types.iter().cycle()).all(|(operand, &ty)| operand.ty(cx) == ty))
}

impl MatchOptionalOp for MatchOperationEmptyOp {
    fn match_op(self, cx: &mut Reader, target: Option<Op>) -> Outcome {
        target.map_or(Ok(()), |_| Err(cx.silenceable("operation is not empty")))
    }
}

impl MatchOp for MatchOperationNameOp {
    type Target = Op;

    fn match_op(self, cx: &mut Reader, target: Op) -> Outcome {
        let name = Some(target.name_ident(cx));
        if elements(cx, self.op_names_attr(cx)).any(|wanted| wanted.as_ident(cx) == name) {
            return Ok(());
        }
        Err(cx.silenceable("wrong operation name"))
    }
}

impl Apply for MatchParamCmpIOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let (params, references) = (cx.params(self.param(cx)), cx.params(self.reference(cx)));
        if params.len() != references.len() {
            let (left, right) = (params.len(), references.len());
            return Err(cx.silenceable(format_args!(
                "parameters have different payload lengths ({left} vs {right})"
            )));
        }
        for (index, (param, reference)) in params.into_iter().zip(references).enumerate() {
            let (Some(value), Some(bound)) = (param.as_i128(cx), reference.as_i128(cx)) else {
                return Err(cx.definite("non-integer parameter value not expected"));
            };
            if param.ty(cx) != reference.ty(cx) {
                return Err(cx.definite(format_args!(
                    "mismatching integer attribute types in parameter #{index}"
                )));
            }
            let (holds, relation) = match self.predicate(cx) {
                MatchCmpIPredicate::Eq => (value == bound, "equal to"),
                MatchCmpIPredicate::Ne => (value != bound, "not equal to"),
                MatchCmpIPredicate::Lt => (value < bound, "less than"),
                MatchCmpIPredicate::Le => (value <= bound, "less than or equal to"),
                MatchCmpIPredicate::Gt => (value > bound, "greater than"),
                MatchCmpIPredicate::Ge => (value >= bound, "greater than or equal to"),
            };
            if !holds {
                return Err(cx
                    .silenceable(format_args!(
                        "expected parameter to be {relation} {bound}, got {value}"
                    ))
                    .note(
                        self.param(cx).location(cx),
                        format_args!("value # {index} associated with the parameter defined here"),
                    ));
            }
        }
        Ok(())
    }
}
