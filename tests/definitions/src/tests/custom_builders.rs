//! Calls each kind of custom builder and derived attribute.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use crate::builders::first::{self, CutOpProvided};
use crate::builders::second::{self, CutOp, PlankType, Wood};

/// Runs `work` with a rewriter that inserts after a value of type `tensor<4xf32>`.
fn with_log<T>(register: fn(&mut Registry), work: impl FnOnce(&mut Rewriter, Value) -> T) -> T {
    let mut registry = Registry::new();
    register(&mut registry);
    let cx = &mut Context::new(registry);
    cx.allow_unregistered_dialects(true);
    let module = text::parse(cx, "test", r#"%0 = "any.log"() : () -> tensor<4xf32>"#).unwrap();
    let source = module.regions(cx)[0].ops(cx).next().unwrap();
    let log = source.results(cx)[0];
    Rewriter::new(cx).at(InsertPoint::After(source), |cx| work(cx, log))
}

fn built(build: fn(&mut Rewriter, Value) -> Verified<CutOp>) -> String {
    with_log(second::register, |cx, log| match build(cx, log) {
        Ok(op) => {
            op.verify(cx).unwrap();
            let text = op.display(cx).to_string();
            text.split_once("(%0) ").unwrap().1.to_owned()
        }
        Err(error) => error.message().to_owned(),
    })
}

#[test]
fn a_body_calls_the_default_builder_or_another() {
    let expected = "<{depth = 2 : i64, wood = 1 : i32}> : (tensor<4xf32>) -> f32";
    assert_eq!(built(|cx, log| CutOp::create(cx, log, Wood::Ash)), expected);
    assert_eq!(built(|cx, log| CutOp::create_2(cx, &[log], 0, Wood::Ash)), expected);
}

#[test]
fn what_would_crash_in_cpp_is_an_error() {
    let message = built(|cx, log| CutOp::create_2(cx, &[log], 1, Wood::Ash));
    assert_eq!(message, "the arguments do not fit this builder of `yard.cut`");
}

#[test]
fn a_body_fills_the_state_or_is_a_hook() {
    let types = ": (tensor<4xf32>) -> tensor<4xf32>";
    let sawn = built(|cx, log| CutOp::sawn(cx, log, "x", 4));
    assert_eq!(sawn, format!(r#"<{{depth = 5 : i64}}> {{mark = "x"}} {types}"#));
    let by_hand = built(|cx, log| CutOp::create_3(cx, log, None));
    assert_eq!(by_hand, format!(r#"<{{depth = 1 : i64}}> {{mark = "by hand"}} {types}"#));
}

#[test]
fn types_and_derived_attributes() {
    with_log(second::register, |cx, log| {
        let planks = [PlankType::create(cx, log.ty(cx)), PlankType::create_2(cx, "pine", true)];
        let shown = planks.map(|plank| plank.unwrap().display(cx).to_string());
        assert_eq!(shown, ["!yard.plank<f32, 4>", "!yard.plank<index, 4>"]);

        let cut = CutOp::create(cx, log, Wood::Oak).unwrap();
        assert_eq!((cut.rank(cx), cut.grain(cx)), (1, -2));
    });
}

#[test]
fn the_first_edition_keeps_an_authors_own_function() {
    assert_eq!(first::CutOp::create(), "mine");
    let depth = with_log(first::register, |cx, log| {
        first::CutOp::create_2(cx, &[log], 0, first::Wood::Oak).unwrap().depth(cx)
    });
    assert_eq!(depth, 2);
}
