//! Uses the definitions of `odsgen-ops`, and of a crate that it does not depend on, through a
//! renamed one.

use middle::weights::WeighedImpl;
use odsgen_ops::interfaces::ViewLikeOpImpl;
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("top");

impl WeighedImpl for TiltOp {
    fn weight(self, cx: &Context) -> i64 {
        TiltOp::weight(self, cx)
    }
}

impl ViewLikeOpImpl for AliasOp {
    fn view_source(self, cx: &Context) -> Value {
        self.buffer(cx)
    }
}

#[cfg(test)]
mod tests {
    use middle::weights::{Side, WeighedInterface};
    use odsgen_ops::interfaces::ViewLikeOpInterface;
    use odsgen_ops::linalg::UnaryFn;

    use super::*;

    /// A context, and the last op of `text` in it.
    fn parse(text: &str) -> (Context, Op) {
        let mut registry = odsgen_ops::registry();
        register(&mut registry);
        assert_eq!(registry.clashes(), [""; 0]);
        let mut cx = Context::new(registry);
        let module = odsgen_runtime::text::parse(&mut cx, "test", text).unwrap();
        let op = module.regions(&cx)[0].ops(&cx).last().unwrap();
        (cx, op)
    }

    #[test]
    fn a_chain_of_crates_shares_its_definitions() {
        let (cx, op) = &parse(r#""top.tilt"() <{side = 1 : i32, weight = 7}> : () -> ()"#);
        assert_eq!(op.cast::<TiltOp>(cx).unwrap().side(cx), Side::Right);
        assert_eq!(op.cast::<WeighedInterface>(cx).unwrap().weight(cx), 7);
    }

    #[test]
    fn a_shipped_dialects_records_are_referred_to() {
        let (cx, op) = &parse(r#""top.choices"() <{choice0 = #linalg.unary_fn<log>}> : () -> ()"#);
        assert_eq!(op.cast::<ChoicesOp>(cx).unwrap().choice0(cx), Some(UnaryFn::Log));
    }

    #[test]
    fn an_op_has_a_shipped_interface() {
        let (cx, op) = &parse(
            r#"%0 = memref.alloc() : memref<i8>
               %1 = "top.alias"(%0) : (memref<i8>) -> memref<i8>"#,
        );
        let view = op.cast::<ViewLikeOpInterface>(cx).unwrap();
        assert_eq!([view.view_source(cx)], op.operands(cx));
        assert_eq!([view.view_dest(cx)], op.results(cx));
    }
}
