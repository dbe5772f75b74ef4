//! The hooks of the rules and passes in `rules.td`.

mod calls;

use odsgen_runtime::driver::RunPass;
use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("rules");

impl Doubled for Helpers {
    fn doubled(cx: &Context, op: Op) -> Option<Value> {
        let add = op.cast::<AddOp>(cx)?;
        (add.a(cx) == add.b(cx)).then(|| add.a(cx))
    }
}

impl IsWide for Helpers {
    fn is_wide(cx: &Context, value: Value) -> bool {
        value.ty(cx).bit_width(cx) == Some(64)
    }
}

impl Halves for Helpers {
    fn halves(cx: &mut Rewriter, whole: Value) -> Option<(Value, Value)> {
        let split = SplitOp::builder(whole).build(cx);
        Some((split.low(cx), split.high(cx)))
    }
}

impl FanOpResultTypes for Helpers {
    fn fan_op_result_types(cx: &Context, width: Attr) -> Option<Vec<Type>> {
        Some(vec![cx.int_type(32); width.as_i64(cx)?.try_into().ok()?])
    }
}

impl RunPass for StampPass {
    type Target = odsgen_ops::func::FuncOp;

    fn run(&mut self, cx: &mut Rewriter, function: Self::Target) -> Verified {
        let Self { is_on, width, ratio, r#type, sizes, mode, .. } = &self;
        let stamp = cx.string_attr(&format!("{is_on} {width} {ratio} {type} {sizes:?} {mode:?}"));
        cx.set_attr(function, "stamp", stamp);
        self.num_stamped += 1;
        Ok(())
    }
}

impl RunPass for NameFunctionsPass {
    type Target = FunctionOpInterface;

    const CHANGES_TARGET: bool = false;

    fn run(&mut self, cx: &mut Rewriter, function: FunctionOpInterface) -> Verified {
        cx.emit(Diagnostic::remark(function.location(cx), function.name(cx)));
        Ok(())
    }
}

impl PricedImpl for DrrDialect {
    fn price(self, cx: &Context, op: Op) -> i64 {
        op.operands(cx).len() as i64
    }
}

impl PricedImpl for odsgen_ops::arith::ArithDialect {
    fn price(self, _: &Context, _: Op) -> i64 {
        0
    }

    fn is_free(self, _: &Context) -> bool {
        true
    }
}
