//! An author's own call and function ops.

use odsgen_runtime::interfaces::{CallOpImpl, CallableOpImpl, Callee};
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::Inliner;

use super::{CastOp, DrrDialect, InvokeOp, LambdaOp, LogOp};

impl CallableOpImpl for LambdaOp {
    fn callable_region(self, cx: &Context) -> Option<Region> {
        Some(self.body(cx))
    }
}

impl CallOpImpl for InvokeOp {
    fn callee(self, cx: &Context) -> Callee {
        Callee::Value(self.function(cx))
    }

    fn arguments(self, cx: &Context) -> &[Value] {
        self.inputs(cx)
    }
}

impl Inliner for DrrDialect {
    fn can_inline_op(self, cx: &Context, op: Op, _: Region) -> bool {
        !op.is::<LogOp>(cx)
    }

    fn convert_for_call(self, cx: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
        ty.is_integer(cx).then(|| CastOp::builder(ty, value).build(cx).results(cx)[0])
    }
}
