//! What counts as a change, and what `--check-behaviour` says.

use odsgen_runtime::driver::{self, Pass};
use odsgen_runtime::evaluate::{Behaviour, CheckOptions};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use crate::markdown::blocks;

/// What is said of a module in which `old` has been replaced by `new`: the difference, if it is a
/// change, and else the summary.
fn verdict(module: &str, old: &str, new: &str) -> String {
    assert!(module.contains(old));
    let mut cx = Context::new(odsgen_ops::registry());
    cx.allow_unregistered_dialects(true);
    let before = text::parse(&mut cx, "before", module).unwrap();
    let after = text::parse(&mut cx, "after", &module.replace(old, new)).unwrap();
    let mut behaviour = Behaviour::record(&cx, before, CheckOptions::default());
    match behaviour.compare(&cx, after) {
        Ok(()) => behaviour.summary(),
        Err(change) => change.blame(Location::UNKNOWN, "it").notes()[1].message().to_owned(),
    }
}

const ALL_CHECKED: &str = "checked the behaviour of 1 of 1 function\n";

#[test]
fn what_was_undefined_may_become_anything_but_not_the_reverse() {
    let module = "func.func @f() -> (i8, i8) {
      %big = arith.constant 127 : i8
      %poison = arith.addi %big, %big overflow<nsw> : i8
      return %poison, %big : i8, i8
    }";
    assert_eq!(verdict(module, "return %poison", "return %big"), ALL_CHECKED);
    assert_eq!(
        verdict(module, "%poison, %big :", "%poison, %poison :"),
        "result #1 was 127, and is now undefined"
    );
    assert_eq!(
        verdict(module, "arith.addi %big, %big overflow<nsw>", "arith.divui %big, %big exact"),
        ALL_CHECKED
    );
}

#[test]
fn new_undefined_behaviour_is_a_change_and_old_is_drawn_again() {
    let module = "func.func @f(%a: i32, %b: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %unused = arith.addi %zero, %zero : i32
      %q = arith.divsi %a, %b : i32
      return %q : i32
    }";
    assert_eq!(verdict(module, "addi", "muli"), ALL_CHECKED);
    assert_eq!(
        verdict(module, "addi", "remui"),
        "it now has undefined behaviour: 'arith.remui' op divides 0 by zero"
    );
}

#[test]
fn a_reordered_sum_passes_and_a_missing_term_does_not() {
    let module = "func.func @f(%t: tensor<64xf32>) -> f32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %last = arith.constant 63 : index
      %n = arith.constant 64 : index
      %zero = arith.constant 0.0 : f32
      %tenth = arith.constant 0.1 : f32
      %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
        %mirrored = arith.subi %last, %i : index
        %x = tensor.extract %t[%i] : tensor<64xf32>
        %term = arith.mulf %x, %tenth : f32
        %next = arith.addf %s, %term : f32
        scf.yield %next : f32
      }
      return %sum : f32
    }";
    assert_eq!(verdict(module, "%t[%i]", "%t[%mirrored]"), ALL_CHECKED);
    assert!(verdict(module, "to %n", "to %last").starts_with("result #0 was"));
}

#[test]
fn dynamic_sizes_are_made_to_fit_and_memref_arguments_are_compared() {
    let module =
        "func.func @f(%in: memref<?x?x?xf32>, %w: memref<3x?x?xf32>, %out: memref<?x?x?xf32>) {
      linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
        ins(%in, %w : memref<?x?x?xf32>, memref<3x?x?xf32>) outs(%out : memref<?x?x?xf32>)
      return
    }";
    let difference = verdict(module, "dense<2>", "dense<1>");
    assert!(difference.starts_with("element [0, 1, 0] of %arg2 was"), "{difference}");
}

#[test]
fn a_change_in_a_callee_or_in_the_output_shows() {
    let module = "func.func private @printI64(i64)
    func.func @main() {
      %x = call @number() : () -> i64
      call @printI64(%x) : (i64) -> ()
      return
    }
    func.func @number() -> i64 {
      %x = arith.constant 41 : i64
      return %x : i64
    }";
    assert_eq!(verdict(module, "41", "42"), "line 1 of what it prints was '41', and is now '42'");
}

#[test]
fn what_cannot_be_evaluated_is_named_and_not_counted() {
    let module = "func.func @f(%x: i8) -> i8 {\n%y = arith.addi %x, %x : i8\nreturn %y : i8\n}";
    assert_eq!(
        verdict(module, "arith.addi %x, %x : i8", "\"other.twice\"(%x) : (i8) -> i8"),
        "@f is not checked: after:2:6: 'other.twice' op cannot be evaluated: the registry has no \
         `Evaluate` for it\nchecked the behaviour of 0 of 1 function\n"
    );
    assert!(
        verdict(module, "i8", "i16").starts_with("@f is not checked: its signature has changed")
    );
    assert!(verdict(module, "@f", "@g").starts_with("@f is not checked: it is gone"));
}

#[test]
fn the_wrong_pass_of_a_pipeline_is_blamed() {
    let mut registry = odsgen_ops::registry();
    registry.add_item(Pass::new("swap", "Swap operands", |cx, root, _| {
        super::properties::each(cx, root, |cx, op: odsgen_ops::arith::SubIOp| {
            cx.set_operands(op, &[op.rhs(cx), op.lhs(cx)]);
        });
        Ok(())
    }));
    let input =
        "func.func @f(%x: i8, %y: i8) -> i8 {\n%z = arith.subi %x, %y : i8\nreturn %z : i8}";
    let flags = ["--check-behaviour", "-p=builtin.module(func.func(cse, swap, canonicalize))"];
    let output = driver::run(registry, flags, input);
    assert!(!output.success);
    assert!(output.stderr.contains("error: the pass 'swap' changes what @f computes"));
}

#[test]
fn an_edit_shows_in_a_caller_when_the_callee_cannot_be_checked() {
    let mut registry = odsgen_ops::registry();
    registry.add_item(Pass::new("swap", "Swap operands", |cx, root, _| {
        super::properties::each(cx, root, |cx, op: odsgen_ops::arith::SubIOp| {
            cx.set_operands(op, &[op.rhs(cx), op.lhs(cx)]);
        });
        Ok(())
    }));
    // No random argument gets past the assertion.
    let input = r#"func.func @caller(%x: i64) -> i64 {
      %key = arith.constant 123456789 : i64
      %y = call @callee(%x, %key) : (i64, i64) -> i64
      return %y : i64
    }
    func.func @callee(%x: i64, %key: i64) -> i64 {
      %wanted = arith.constant 123456789 : i64
      %fits = arith.cmpi eq, %key, %wanted : i64
      cf.assert %fits, "wrong key"
      %y = arith.subi %x, %key : i64
      return %y : i64
    }"#;
    let output = driver::run(registry, ["--check-behaviour", "--swap"], input);
    assert!(output.stderr.contains("the pass 'swap' changes what @caller computes"));
}

#[test]
fn the_manual_shows_what_the_tool_prints() {
    let page = include_str!("../../../../docs/evaluation.md");
    let (inputs, outputs) = (blocks(page, "mlir"), blocks(page, "text"));
    let run = driver::run(odsgen_ops::registry(), ["--run=main"], inputs[0]);
    assert_eq!(run.stdout, outputs[0], "{}", run.stderr);

    let flags = ["--transform-interpreter", "--check-behaviour"];
    let check = driver::run(odsgen_ops::registry(), flags, inputs[1]);
    let messages = check.stderr.lines().filter(|line| line.starts_with('<'));
    let messages: String = messages.flat_map(|line| [line, "\n"]).collect();
    assert_eq!((check.success, &*messages), (false, outputs[1]));
}
