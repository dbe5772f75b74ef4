//! Dialect conversion as a library, on unregistered ops of the dialects `old` and `new`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::*;
use odsgen_runtime::text::{parse, print};

/// An `i64` becomes two `i32`, an `f16` an `f32`, and `none` nothing. A `bf16` is refused.
fn types() -> TypeConverter {
    let mut types = TypeConverter::new();
    types.add_conversion_to_many(|cx, _, ty| match ty.display(cx).to_string().as_str() {
        "i64" => Some(vec![cx.int_type(32); 2]),
        "f16" => Some(vec![cx.float_type(odsgen_runtime::FloatKind::F32)]),
        "none" => Some(Vec::new()),
        _ => None,
    });
    types.add_refusal(|cx, ty| ty.display(cx).to_string() == "bf16");
    types
}

fn create(cx: &mut Rewriter, name: &str, operands: &[Value], types: &[Type]) -> Vec<Value> {
    let mut state = OpState::new(cx, name);
    cx.create(state.operands(operands).results(types)).results(cx).to_vec()
}

fn rename(from: &'static str, to: &'static str, types: &TypeConverter) -> ConversionPattern {
    ConversionPattern::rooted(format!("{from}->{to}"), from, types, move |cx, op, adaptor| {
        let old = cx.types_of(op.results(cx));
        let Some(types) = adaptor.converter().convert_each(cx, &old) else { return false };
        let mut new = create(cx, to, &adaptor.operands().concat(), &types.concat()).into_iter();
        let groups: Vec<Vec<_>> =
            types.iter().map(|of| new.by_ref().take(of.len()).collect()).collect();
        cx.replace_op_with_groups(op, &groups);
        true
    })
}

/// The IR afterwards, or the error. A failure must leave the IR and its root's id as they were.
fn convert(
    input: &str,
    mode: ConversionMode,
    all: Vec<ConversionPattern>,
    carriers: &[&str],
) -> String {
    let mut cx = Context::new(odsgen_tests::registry());
    cx.allow_unregistered_dialects(true);
    let module = parse(&mut cx, "input.mlir", input).unwrap();
    let before = print(&cx, module, Default::default());
    let (mut target, mut patterns) = (ConversionTarget::new(), ConversionPatterns::new());
    target.illegal_dialect("old").legal_dialect("new").legal_op("builtin.module");
    target.legal_op("old.shell").legal_inside("old.shell");
    for pattern in all {
        patterns.add_pattern(pattern);
    }
    for name in carriers {
        patterns.add_type_conversion_of(name, &types());
        target.legal_op_if(name, |cx, op| types().is_legal_op(cx, op));
    }
    let outcome = Rewriter::new(&mut cx).convert(module, &target, &patterns, mode);
    module.verify(&cx).unwrap();
    let after = print(&cx, module, Default::default());
    outcome.map_or_else(
        |error| {
            assert_eq!(after, before);
            error.to_string()
        },
        |()| after.clone(),
    )
}

#[track_caller]
fn check(actual: String, expected: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(&actual).contains(&words(expected)), "got:\n{actual}");
}

#[test]
fn signatures_branches_and_loops_follow_their_types() {
    let input = r#"
      func.func @f(%a: i64 {t.a}, %n: none, %h: f16, %i: index) -> i64 {
        %r = scf.for %j = %i to %i step %i iter_args(%x = %a) -> i64 {
          %y = "old.step"(%x, %h, %n) : (i64, f16, none) -> i64
          scf.yield %y : i64
        }
        cf.br ^end(%r : i64)
      ^end(%e: i64):
        %c = call @f(%e, %n, %h, %i) : (i64, none, f16, index) -> i64
        return %c : i64
      }"#;
    let carriers = ["func.func", "func.call", "func.return", "scf.for", "scf.yield", "cf.br"];
    let step = rename("old.step", "new.step", &types()).one_to_many();
    let expected = r#"
      func.func @f(%arg0: i32 {t.a}, %arg1: i32 {t.a}, %arg2: f32, %arg3: index) -> (i32, i32) {
        %0:2 = scf.for %arg4 = %arg3 to %arg3 step %arg3
            iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (i32, i32) {
          %4:2 = "new.step"(%arg5, %arg6, %arg2) : (i32, i32, f32) -> (i32, i32)
          scf.yield %4#0, %4#1 : i32, i32
        }
        cf.br ^bb1(%0#0, %0#1 : i32, i32)
      ^bb1(%1: i32, %2: i32): // pred: ^bb0
        %3:2 = call @f(%1, %2, %arg2, %arg3) : (i32, i32, f32, index) -> (i32, i32)
        return %3#0, %3#1 : i32, i32
      }"#;
    check(convert(input, ConversionMode::Full, vec![step], &carriers), expected);
}

const BETWEEN_OTHERS: &str = r#"
    %a = "other.make"() : () -> f16
    %b = "old.step"(%a) : (f16) -> f16
    "other.use"(%b) : (f16) -> ()"#;

#[test]
fn materializations_join_what_is_converted_to_what_is_not() {
    let mut types = types();
    types
        .add_source_materialization(|cx, inputs, ty| create(cx, "new.narrow", inputs, &[ty]).pop());
    types.add_target_materialization(|cx, input, types| {
        Some(create(cx, "new.widen", &[input], types))
    });
    let step = rename("old.step", "new.step", &types);
    let expected = r#"
        %1 = "new.widen"(%0) : (f16) -> f32
        %2 = "new.step"(%1) : (f32) -> f32
        %3 = "new.narrow"(%2) : (f32) -> f16
        "other.use"(%3)"#;
    check(convert(BETWEEN_OTHERS, ConversionMode::Partial, vec![step], &[]), expected);
}

#[test]
fn a_cast_that_nothing_resolves_is_an_error() {
    let step = rename("old.step", "new.step", &types());
    check(
        convert(BETWEEN_OTHERS, ConversionMode::Partial, vec![step], &[]),
        "failed to legalize unresolved materialization from ('f16') to ('f32') that remained live",
    );
}

#[test]
fn a_failure_says_which_op_stayed_and_why() {
    let run = |input: &str, mode| {
        let pairs = [("old.a", "old.b"), ("old.step", "new.step")];
        convert(input, mode, pairs.map(|(from, to)| rename(from, to, &types())).into(), &[])
    };
    check(
        run(r#""old.step"() : () -> ()  "old.a"() : () -> ()"#, ConversionMode::Partial),
        "error: failed to legalize operation 'old.a' that was explicitly marked illegal
         help: the pattern 'old.a->old.b' turned 'old.a' into 'old.b'
         help: 'old.b' cannot stay: its dialect is marked illegal, and no pattern is about it",
    );
    check(run(BETWEEN_OTHERS, ConversionMode::Full), "'other.make' cannot stay: a full conversion");
    let typed = |ty| run(&BETWEEN_OTHERS.replace("f16", ty), ConversionMode::Partial);
    check(typed("bf16"), "cannot convert 'bf16', of operand #0");
    check(typed("i64"), "is not `one_to_many`, and operand #0 became 2 values");
}

#[test]
fn what_a_legal_shell_holds_stays() {
    let input = r#""old.shell"() ({ "old.a"() : () -> () }) : () -> ()"#;
    check(convert(input, ConversionMode::Full, Vec::new(), &[]), r#""old.a"()"#);
}

#[test]
fn the_highest_benefit_goes_first() {
    let low = rename("old.a", "new.low", &types());
    let high = rename("old.a", "new.high", &types()).with_benefit(2);
    check(
        convert(r#""old.a"() : () -> ()"#, ConversionMode::Full, vec![low, high], &[]),
        "new.high",
    );
}

#[test]
fn patterns_in_a_ring_are_an_error() {
    let input = r#"%0 = "old.a"() : () -> i8  "new.use"(%0) : (i8) -> ()"#;
    let ring = || [rename("old.a", "old.b", &types()), rename("old.b", "old.a", &types())];
    check(
        convert(input, ConversionMode::Full, ring().into(), &[]),
        "the pattern 'old.a->old.b' led to it, and trying that again would loop",
    );
    check(
        convert(input, ConversionMode::Full, ring().map(ConversionPattern::recursive).into(), &[]),
        "the conversion of 'old.a' does not end; still firing: old.a->old.b, old.b->old.a",
    );
}

#[test]
fn a_replaced_root_comes_back_with_its_users() {
    let mut cx = Context::new(odsgen_tests::registry());
    cx.allow_unregistered_dialects(true);
    let module = parse(&mut cx, "input.mlir", BETWEEN_OTHERS).unwrap();
    let before = print(&cx, module, Default::default());
    let root = module.regions(&cx)[0].ops(&cx).nth(1).unwrap();
    let (mut target, mut patterns) = (ConversionTarget::new(), ConversionPatterns::new());
    target.illegal_dialect("old");
    patterns.add_pattern(rename("old.step", "old.worse", &types()));
    let outcome = Rewriter::new(&mut cx).convert(root, &target, &patterns, ConversionMode::Full);
    assert!(outcome.is_err());
    module.verify(&cx).unwrap();
    assert_eq!(print(&cx, module, Default::default()), before);
}
