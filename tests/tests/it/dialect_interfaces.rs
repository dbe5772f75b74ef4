//! The dialect interface that `src/rules/rules.td` defines.

use odsgen_ops::arith::ArithDialect;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::parse;
use odsgen_tests::rules::Priced;

#[test]
fn a_dialect_has_an_interface_by_an_impl_or_by_attaching_it() {
    let mut registry = odsgen_tests::registry();
    registry.attach::<Priced, ArithDialect, _>();
    let mut cx = Context::new(registry);
    let input = r#"%0 = arith.constant 1 : i32  %1 = "drr.sub"(%0, %0) : (i32, i32) -> i32"#;
    let module = parse(&mut cx, "input.mlir", input).unwrap();
    let ask = |op: Op| {
        let dialect = op.dialect(&cx)?.cast::<Priced>(&cx)?;
        Some((dialect.price(&cx, op), dialect.is_free(&cx)))
    };
    let answers: Vec<_> = module.walk(&cx).map(ask).collect();
    assert_eq!(answers, [None, Some((0, true)), Some((2, false))]);
}
