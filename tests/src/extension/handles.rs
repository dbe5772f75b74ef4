//! The types, and the ops that make, test and consume handles.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::RepeatedHandles;

use super::*;

impl CheckOps for TestDialectOpType {
    fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome {
        if ops.iter().all(|op| op.dialect_name(cx) == "test") {
            return Ok(());
        }
        let error = Diagnostic::error(
            location,
            "expected the payload operation to belong to the 'test' dialect",
        );
        Err(Failure::silenceable(error))
    }
}

impl CheckParams for TestDialectParamType {
    fn check_payload(self, cx: &Context, location: Location, params: &[Attr]) -> Outcome {
        if params
            .iter()
            .all(|param| param.as_i64(cx).is_some() && param.ty(cx) == Some(cx.int_type(32)))
        {
            return Ok(());
        }
        Err(Failure::silenceable(Diagnostic::error(
            location,
            "expected the parameter to be a i32 integer attribute",
        )))
    }
}

impl Apply for ProduceSelfOrForwardOp {
    fn apply(self, cx: &mut Reader) -> Outcome<ProduceSelfOrForwardResults> {
        let res = self.operand(cx).map_or(Some(*self), |handle| handle.defining_op(cx));
        Ok(ProduceSelfOrForwardResults { res: res.into_iter().collect() })
    }
}

impl Apply for ProduceValueOfOperandOp {
    fn apply(self, cx: &mut Reader) -> Outcome<ProduceValueOfOperandResults> {
        Ok(ProduceValueOfOperandResults { out: vec![self.r#in(cx)] })
    }
}

fn nth(cx: &Reader, values: &[Value], number: i64, message: &str) -> Outcome<Value> {
    usize::try_from(number)
        .ok()
        .and_then(|index| values.get(index).copied())
        .ok_or_else(|| cx.silenceable(format_args!("{message} #{number}")))
}

impl ApplyToOne for ProduceResultOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Reader, op: Op) -> Outcome<ProduceResultResults> {
        Ok(ProduceResultResults {
            out: nth(cx, op.results(cx), self.number(cx), "payload has no result")?,
        })
    }
}

impl ApplyToOne for ProduceArgumentOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Reader, op: Op) -> Outcome<ProduceArgumentResults> {
        let block =
            op.parent_block(cx).ok_or_else(|| cx.silenceable("payload has no parent block"))?;
        Ok(ProduceArgumentResults {
            out: nth(
                cx,
                block.arguments(cx),
                self.number(cx),
                "parent of the payload has no argument",
            )?,
        })
    }
}

impl Apply for AddToParamOp {
    fn apply(self, cx: &mut Reader) -> Outcome<AddToParamResults> {
        let params = self.param(cx).map_or(vec![cx.i32_attr(0)], |param| cx.params(param));
        let sums = params
            .iter()
            .filter_map(|param| param.as_i64(cx))
            .map(|value| (value as i32).wrapping_add(self.addendum(cx)));
        Ok(AddToParamResults { result: sums.map(|sum| cx.i32_attr(sum)).collect() })
    }
}

impl ApplyToOne for CountTestOpsOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Reader, root: Op) -> Outcome<CountTestOpsResults> {
        let count = root.walk(cx).filter(|op| op.dialect_name(cx) == "test").count();
        Ok(CountTestOpsResults { result: cx.i32_attr(count as i32) })
    }
}

impl RepeatedHandles for ConsumeOp {
    fn allows_repeated_handles(self, cx: &Context) -> bool {
        self.allow_repeated_handles(cx)
    }
}

impl Apply for ConsumeOfKindOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (wanted, found) = (self.op_kind(cx), only_op(cx, self.operand(cx))?.name(cx));
        if wanted != found {
            return Err(cx.silenceable(format_args!(
                "op expected the operand to be associated a payload op of kind {wanted} got {found}"
            )));
        }
        remark(cx, "succeeded");
        Ok(())
    }
}

impl MatchOp for SucceedIfOfKindOp {
    type Target = Op;

    fn match_op(self, cx: &mut Reader, op: Op) -> Outcome {
        let (wanted, found) = (self.op_kind(cx), op.name(cx));
        if wanted == found {
            return Ok(());
        }
        Err(cx.silenceable(format_args!(
            "op expected the operand to be associated with a payload op of kind {wanted} got \
             {found}"
        )))
    }
}

impl Apply for ReportHandlesOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let nested: Vec<_> =
            cx.ops(self.target(cx)).into_iter().flat_map(|root| root.walk(cx)).collect();
        let count: usize = nested.into_iter().map(|op| cx.handles_to(op).len()).sum();
        remark(cx, format_args!("{count} handles nested under"));
        Ok(())
    }
}

impl Apply for RemarkOp {
    fn apply(self, cx: &mut Reader) -> Outcome {
        let message = self
            .message_attr(cx)
            .map(|message| format!(" {}", message.display(cx)))
            .unwrap_or_default();
        remark(cx, format_args!("applying transformation{message}"));
        Ok(())
    }
}

impl Apply for ReEnterRegionOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (body, arguments): (_, Vec<_>) = (
            self.body(cx).blocks(cx)[0],
            self.args(cx).iter().map(|&handle| cx.payload(handle)).collect(),
        );
        (0..4).try_for_each(|_| {
            cx.run_block(body, arguments.clone(), FailureMode::Propagate).map(drop)
        })
    }
}

impl Verify for ReEnterRegionOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            self.args(cx).len() == self.body(cx).arguments(cx).len(),
            "expects as many operands as block arguments"
        );
        Ok(())
    }
}
