//! Ops that step from payload to related payload.

use std::collections::HashSet;

use odsgen_runtime::interfaces::CastOpImpl;
use odsgen_runtime::prelude::*;

use super::*;

impl Apply for GetParentOp {
    fn apply(self, cx: &mut Reader) -> Outcome<GetParentResults> {
        let name = self.op_name(cx);
        let must_isolate = self.isolated_from_above(cx);
        let deduplicate = self.deduplicate(cx);
        let qualifies = |op: &Op| {
            name.is_none_or(|name| op.name(cx) == name)
                && (!must_isolate || op.has_trait(cx, Trait::IsIsolatedFromAbove))
        };
        let has_unknown_parent = |op: &Op| op.ancestors(cx).any(|parent| parent.def(cx).is_none());
        if must_isolate
            && cx.can_hand_over()
            && cx.ops(self.target(cx)).iter().any(has_unknown_parent)
        {
            return Err(cx.hand_over("the traits of other dialects"));
        }
        let skipped = usize::try_from(self.nth_parent(cx) - 1).unwrap_or(usize::MAX);
        let (mut parents, mut seen) = (Vec::new(), HashSet::new());
        for target in cx.ops(self.target(cx)) {
            match target.ancestors(cx).filter(qualifies).nth(skipped) {
                Some(parent)
                    if deduplicate && (parents.last() == Some(&parent) || !seen.insert(parent)) => {
                }
                Some(parent) => parents.push(parent),
                None if self.allow_empty_results(cx) => break,
                None => {
                    let failure =
                        cx.silenceable("could not find a parent op that matches all requirements");
                    return Err(failure.note(target.location(cx), "target op"));
                }
            }
        }
        Ok(GetParentResults { parent: parents })
    }
}

fn nth(values: &[Value], number: i64) -> Option<Value> {
    values.get(usize::try_from(number).ok()?).copied()
}

impl Apply for GetConsumersOfResult {
    fn apply(self, cx: &mut Reader) -> Outcome<GetConsumersOfResultResults> {
        let consumers = match cx.ops(self.target(cx))[..] {
            [] => Vec::new(),
            [op] => nth(op.results(cx), self.result_number(cx))
                .ok_or_else(|| cx.definite("result number overflow"))?
                .users(cx)
                .collect(),
            _ => return Err(cx.definite("handle must be mapped to exactly one payload op")),
        };
        Ok(GetConsumersOfResultResults { consumers })
    }
}

impl Apply for GetProducerOfOperand {
    fn apply(self, cx: &mut Reader) -> Outcome<GetProducerOfOperandResults> {
        let number = self.operand_number(cx);
        let mut producers = Vec::new();
        for op in cx.ops(self.target(cx)) {
            let operand = nth(op.operands(cx), number);
            let Some(producer) = operand.and_then(|operand| operand.defining_op(cx)) else {
                let text = op.display(cx);
                let message = format_args!(
                    "could not find a producer for operand number: {number} of {text}"
                );
                return Err(cx.silenceable(message).note(op.location(cx), "target op"));
            };
            producers.push(producer);
        }
        Ok(GetProducerOfOperandResults { producer: producers })
    }
}

impl Apply for GetDefiningOp {
    fn apply(self, cx: &mut Reader) -> Outcome<GetDefiningResults> {
        let mut definers = Vec::new();
        for value in cx.values(self.target(cx)) {
            let Some(definer) = value.defining_op(cx) else {
                let failure = cx.silenceable("cannot get defining op of block argument");
                return Err(failure.note(value.location(cx), "target value"));
            };
            definers.push(definer);
        }
        Ok(GetDefiningResults { result: definers })
    }
}

fn pick(
    cx: &Reader,
    handle: Value,
    positions: Positions,
    list: fn(Op, &Context) -> &[Value],
) -> Outcome<Vec<Value>> {
    let mut picked = Vec::new();
    for op in cx.ops(handle) {
        let values = list(op, cx);
        let chosen = positions.resolve(cx, values.len()).map_err(|failure| {
            failure.note(op.location(cx), "while considering positions of this payload operation")
        })?;
        picked.extend(chosen.into_iter().map(|position| values[position]));
    }
    Ok(picked)
}

macro_rules! picks_values {
    ($($op:ident -> $results:ident from $list:path;)*) => {$(
        impl $op {
            /// The positions that it picks.
            pub fn positions(self, cx: &Context) -> Positions<'_> {
                Positions {
                    listed: self.raw_position_list(cx),
                    is_inverted: self.is_inverted(cx),
                    is_all: self.is_all(cx),
                }
            }
        }

        impl Apply for $op {
            fn apply(self, cx: &mut Reader) -> Outcome<$results> {
                Ok($results { result: pick(cx, self.target(cx), self.positions(cx), $list)? })
            }
        }

        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                self.positions(cx).verify(cx, *self)
            }
        }
    )*};
}

picks_values! {
    GetOperandOp -> GetOperandResults from Op::operands;
    GetResultOp -> GetResultResults from Op::results;
}

impl Apply for GetTypeOp {
    fn apply(self, cx: &mut Reader) -> Outcome<GetTypeResults> {
        let types = cx.values(self.value(cx)).into_iter().map(|value| value.ty(cx));
        let types =
            types.map(|ty| if self.elemental(cx) { ty.element_type_or_self(cx) } else { ty });
        Ok(GetTypeResults { type_param: types.map(|ty| cx.type_attr(ty)).collect() })
    }
}

impl Apply for SelectOp {
    fn apply(self, cx: &mut Reader) -> Outcome<SelectResults> {
        let (mut ops, name) = (cx.ops(self.target(cx)), self.op_name(cx));
        ops.retain(|op| op.name(cx) == name);
        Ok(SelectResults { result: ops })
    }
}

impl ApplyToOne for CastOp {
    type Target = Op;

    fn apply_to_one(self, _: &mut Reader, target: Op) -> Outcome<CastResults> {
        Ok(CastResults { output: target })
    }
}

impl CastOpImpl for CastOp {
    fn can_cast(self, _: &Context, _: &[Type], _: &[Type]) -> bool {
        true
    }
}
