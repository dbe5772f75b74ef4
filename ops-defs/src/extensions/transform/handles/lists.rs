//! Ops that join, split, repeat and count the elements of handles.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::TransformParamType;

use super::*;
use crate::extensions::transform::control::are_same_kind;

/// How many elements the help under a failed `split_handle` points at.
const SHOWN_ELEMENTS: usize = 4;

/// The most elements that `merge_handles` and `replicate` make. A short script could otherwise fill
/// any memory.
const MAX_ELEMENTS: usize = 1 << 26;

fn check_size(cx: &Reader, size: usize) -> Outcome {
    if size > MAX_ELEMENTS {
        return Err(cx.definite(format_args!("a handle may hold at most {MAX_ELEMENTS} elements")));
    }
    Ok(())
}

impl Apply for MergeHandlesOp {
    fn apply(self, cx: &mut Reader) -> Outcome<MergeHandlesResults> {
        let mut result = Payload::default();
        let mut seen = HashSet::new();
        let deduplicate = self.deduplicate(cx);
        for &handle in self.handles(cx) {
            result.extend(
                cx.payload(handle).iter().filter(|&entity| !deduplicate || seen.insert(entity)),
            );
            check_size(cx, result.len())?;
        }
        Ok(MergeHandlesResults { result })
    }
}

impl Fold for MergeHandlesOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        match *self.handles(cx) {
            [only] if !self.deduplicate(cx) => Some(Folded::Value(only)),
            _ => None,
        }
    }
}

impl Apply for SplitHandleOp {
    fn apply(self, cx: &mut Reader) -> Outcome<SplitHandleResults> {
        let (payload, wanted) = (cx.payload(self.handle(cx)), self.results(cx).len());
        let found = payload.len();
        let overflow = self.overflow_result(cx).map(|index| index as usize);
        let may_be_short = !self.fail_on_payload_too_small(cx)
            || (found == 0 && self.pass_through_empty_handle(cx));
        if (found > wanted && overflow.is_none()) || (found < wanted && !may_be_short) {
            let handle = self.handle(cx).display(cx);
            let mut failure = cx.silenceable(format_args!(
                "{handle} expected to contain {wanted} payloads but it contains {found} payloads"
            ));
            for (index, entity) in payload.iter().take(SHOWN_ELEMENTS).enumerate() {
                let (location, what) = match entity {
                    Entity::Op(op) => (op.location(cx), format!("this '{}'", op.name(cx))),
                    Entity::Value(value) => (value.location(cx), "this value".to_owned()),
                    Entity::Param(param) => (Location::UNKNOWN, param.display(cx).to_string()),
                };
                failure = failure.help(location, format_args!("payload #{index} is {what}"));
            }
            return Err(failure);
        }
        let mut results = vec![Payload::default(); wanted];
        for (index, entity) in payload.iter().enumerate() {
            results[overflow.filter(|_| index >= wanted).unwrap_or(index)].push(entity);
        }
        Ok(SplitHandleResults { results })
    }
}

impl Verify for SplitHandleOp {
    fn verify(self, cx: &Context) -> Verified {
        let (results, ty) = (self.results(cx), self.handle(cx).ty(cx));
        let is_valid =
            self.overflow_result(cx).is_none_or(|index| (0..results.len() as i64).contains(&index));
        ensure!(cx, self, is_valid, "overflow_result is not a valid result index");
        let are_alike = results.iter().all(|result| are_same_kind(cx, result.ty(cx), ty));
        ensure!(
            cx,
            self,
            are_alike,
            "expects result types to implement the same transform interface as the operand type"
        );
        Ok(())
    }
}

impl Apply for ReplicateOp {
    fn apply(self, cx: &mut Reader) -> Outcome<ReplicateResults> {
        let times = cx.ops(self.pattern(cx)).len();
        let repeat = |&handle: &Value| {
            let payload = cx.payload(handle);
            check_size(cx, payload.len().saturating_mul(times))?;
            Ok((0..times).flat_map(|_| payload.iter()).collect())
        };
        Ok(ReplicateResults {
            replicated: self.handles(cx).iter().map(repeat).collect::<Outcome<_>>()?,
        })
    }
}

impl Apply for NumAssociationsOp {
    fn apply(self, cx: &mut Reader) -> Outcome<NumAssociationsResults> {
        Ok(NumAssociationsResults {
            num: vec![cx.i64_attr(cx.payload(self.handle(cx)).len() as i64)],
        })
    }
}

impl Verify for NumAssociationsOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(ty) = self.num(cx).ty(cx).cast::<TransformParamType>(cx) else { return Ok(()) };
        let refusal = ty.check_payload(cx, self.location(cx), &[cx.i64_attr(0)]).err();
        refusal.and_then(|failure| failure.diagnostics().first().cloned()).map_or(Ok(()), Err)
    }
}

impl Apply for ParamConstantOp {
    fn apply(self, cx: &mut Reader) -> Outcome<ParamConstantResults> {
        Ok(ParamConstantResults { param: vec![self.value(cx)] })
    }
}
