//! Scripts that are built in Rust, and applied with one call.

use odsgen_ops::builtin::ModuleOp;
use odsgen_ops::pdl;
use odsgen_ops::transform::FailurePropagationMode::{Propagate, Suppress};
use odsgen_ops::transform::pdl::{PDLMatchOp, WithPDLPatternsOp};
use odsgen_ops::transform::script::{self, Argument};
use odsgen_ops::transform::*;
use odsgen_runtime::{Context, Op, Rewriter, Severity, text};

const PAYLOAD: &str = "func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %square = arith.muli %same, %same : i32
  return %square : i32
}";

fn payload() -> (Context, Op) {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "payload.mlir", PAYLOAD).unwrap();
    (cx, module)
}

#[test]
fn named_sequences_call_loop_and_rewrite() {
    let (mut cx, payload) = payload();
    let any_op = *AnyOpType::get(&cx);
    let library = ModuleOp::create_library(&mut Rewriter::new(&mut cx), |cx| {
        NamedSequenceOp::create(cx, "functions", &[Argument::Readonly(any_op)], |cx, arguments| {
            vec![
                StructuredMatchOp::builder(any_op, arguments[0])
                    .ops(&["func.func"])
                    .build(cx)
                    .results(cx),
            ]
        });
        NamedSequenceOp::create(
            cx,
            script::DEFAULT_ENTRY_POINT,
            &[Argument::Readonly(any_op)],
            |cx, root| {
                let call = IncludeOp::builder(cx.symbol_attr("functions"), Propagate)
                    .operands(root)
                    .results_types(&[any_op]);
                let functions = call.build(cx).results(cx)[0];
                let twice = MergeHandlesOp::builder(any_op)
                    .handles(&[functions, functions])
                    .build(cx)
                    .result(cx);
                let again = ReplicateOp::builder(twice)
                    .handles(&[functions])
                    .replicated_types(&[any_op])
                    .build(cx);
                let again = again.replicated(cx).to_vec();
                ForeachOp::create(cx, &again, |cx, function| {
                    ApplyPatternsOp::create(cx, function[0], |cx| {
                        _ = ApplyCanonicalizationPatternsOp::builder().build(cx)
                    });
                    EmitRemarkAtOp::builder(function[0], "tidied").build(cx);
                    Vec::new()
                });
                Vec::new()
            },
        );
    });
    let report = script::apply(&mut cx, library, payload);
    let said: Vec<_> =
        report.diagnostics.iter().map(|one| (one.severity(), one.message())).collect();
    assert_eq!(said, [(Severity::Remark, "tidied"); 2]);
    assert!(report.succeeded);
    assert!(
        text::print(&cx, payload, Default::default())
            .contains("%0 = arith.muli %arg0, %arg0 : i32")
    );
}

#[test]
fn sequences_nest_and_match_with_pdl() {
    let (mut cx, payload) = payload();
    let any_op = *AnyOpType::get(&cx);
    let script = SequenceOp::create_top_level(
        &mut Rewriter::new(&mut cx),
        Propagate,
        &[any_op],
        |cx, root| {
            WithPDLPatternsOp::create(cx, root[0], |cx, root| {
                pdl::PatternOp::create(cx, "product", |cx| {
                    let (operands, types) = (
                        pdl::OperandsOp::builder().build(cx).value(cx),
                        pdl::TypesOp::builder().build(cx).result(cx),
                    );
                    pdl::OperationOp::builder(&[])
                        .op_name("arith.muli")
                        .operand_values(&[operands])
                        .type_values(&[types])
                        .build(cx)
                        .op(cx)
                });
                SequenceOp::create(cx, Propagate, &[root], |cx, root| {
                    let products = PDLMatchOp::builder(any_op, root[0], cx.symbol_attr("product"))
                        .build(cx)
                        .matched(cx);
                    SequenceOp::create(cx, Suppress, &[root[0], products], |cx, arguments| {
                        MatchOperationEmptyOp::builder(arguments[1]).build(cx);
                        AnnotateOp::builder(arguments[1], "found").build(cx);
                        Vec::new()
                    });
                    MatchOperationEmptyOp::builder(products).build(cx);
                    Vec::new()
                });
            });
            Vec::new()
        },
    );
    let report = script::apply(&mut cx, script, payload);
    assert_eq!(
        report.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["error: operation is not empty"]
    );
    assert!(!report.succeeded);
    assert!(text::print(&cx, payload, Default::default()).contains("arith.muli %0, %0 {found}"));
}

#[test]
fn an_invalid_script_does_not_run() {
    let (mut cx, payload) = payload();
    let (any_op, before) = (*AnyOpType::get(&cx), text::print(&cx, payload, Default::default()));
    let script = SequenceOp::create_top_level(
        &mut Rewriter::new(&mut cx),
        Propagate,
        &[any_op],
        |cx, root| {
            AnnotateOp::builder(root[0], "my.mark").build(cx);
            AlternativesOp::create(cx, root[0], 1, |_, _, _| Vec::new());
            AlternativesOp::create(cx, root[0], 2, |_, _, _| Vec::new());
            Vec::new()
        },
    );
    let report = script::apply(&mut cx, script, payload);
    assert!(
        report.diagnostics[0]
            .message()
            .ends_with("block argument #0 has more than one potential consumer")
    );
    assert_eq!(text::print(&cx, payload, Default::default()), before);
}

#[test]
fn two_definitions_of_one_name_are_an_error() {
    mod clashing {
        odsgen_runtime::include_ops!("clashing");
    }
    let mut registry = odsgen_tests::registry();
    clashing::register(&mut registry);
    let output = odsgen_runtime::driver::run(registry, ["-"], "");
    assert_eq!(
        output.stderr,
        "opt: error: the op 'transform.annotate' is registered twice, with different definitions\n"
    );
    assert!(!output.success);
}
