//! Patterns by name, root and benefit.

use std::cell::Cell;
use std::rc::Rc;

use odsgen_ops::arith::{AddIOp, MulIOp};
use odsgen_runtime::interfaces::CallOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{GreedyOptions, Pattern, StillFiring};
use odsgen_runtime::{driver, text};

const PAYLOAD: &str = "func.func @f(%x: i8) -> i8 {
  %a = arith.addi %x, %x : i8
  %b = func.call @f(%a) : (i8) -> i8
  %c = arith.muli %b, %x : i8
  return %c : i8
}";

fn apply(patterns: &Patterns) -> (Result<bool, StillFiring>, String) {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "payload.mlir", PAYLOAD).unwrap();
    let outcome = Rewriter::new(&mut cx).converge(module, patterns, GreedyOptions::default());
    (outcome, text::print(&cx, module, Default::default()))
}

/// Sets `by` on an op that does not have it yet.
fn sign<T: Cast<Op> + Into<Op>>(name: &'static str) -> Pattern {
    Pattern::new(name, move |cx, op: T| {
        let op = op.into();
        let is_new = op.attr(cx, "by").is_none();
        if is_new {
            cx.set_attr(op, "by", cx.string_attr(name));
        }
        is_new
    })
}

#[test]
fn the_highest_benefit_wins_and_then_the_first_added() {
    let mut patterns = Patterns::new();
    patterns.add_pattern(sign::<AddIOp>("low"));
    patterns.add_pattern(sign::<AddIOp>("high").with_benefit(2));
    patterns.add_pattern(sign::<MulIOp>("first")).add_pattern(sign::<MulIOp>("second"));
    patterns.add_pattern(sign::<CallOpInterface>("interface"));
    let (_, printed) = apply(&patterns);
    let signed = printed.split("by = \"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(signed.collect::<Vec<_>>(), ["high", "interface", "first"]);
}

#[test]
fn a_pattern_sees_only_its_root() {
    let calls = Rc::new(Cell::new(0));
    let counted = Rc::clone(&calls);
    let mut patterns = Patterns::new();
    patterns.add_pattern(Pattern::rooted("count", "arith.muli", move |_, _| {
        counted.set(counted.get() + 1);
        false
    }));
    assert_eq!((apply(&patterns).0, calls.get()), (Ok(false), 1));
}

#[test]
fn patterns_that_undo_each_other_are_named() {
    let flip = |name, from: &'static str, to: &'static str| {
        Pattern::new(name, move |cx, op: AddIOp| {
            let applies = op.attr(cx, "by").and_then(|by| by.as_str(cx)) == Some(from);
            if applies {
                cx.set_attr(op, "by", cx.string_attr(to));
            }
            applies
        })
    };
    let mut patterns = Patterns::new();
    patterns.add_pattern(sign::<AddIOp>("once"));
    patterns.add_pattern(flip("there", "once", "twice")).add_pattern(flip("back", "twice", "once"));
    let error = apply(&patterns).0.unwrap_err();
    assert_eq!(error.to_string(), "the patterns did not converge; still firing: back, there");

    patterns.disable("some::namespace::back");
    assert!(apply(&patterns).1.contains("by = \"twice\""));
    patterns.enable_only("once");
    assert!(apply(&patterns).1.contains("by = \"once\""));
}

const INDIRECT_CALL: &str = "func.func @f() {
  %f = func.constant @f : () -> ()
  func.call_indirect %f() : () -> ()
  return
^unreachable:
  return
}";

fn canonicalize(options: &str) -> driver::Output {
    let flags = [format!("--canonicalize={options}"), "--trace=all".to_owned()];
    driver::run(odsgen_tests::registry(), flags, INDIRECT_CALL)
}

#[test]
fn the_trace_names_each_pattern_that_fires() {
    assert_eq!(canonicalize("").stderr, "pattern func.call_indirect at <stdin>:3:3\n");
}

#[test]
fn canonicalize_takes_upstreams_options() {
    let keeps = |options, part| canonicalize(options).stdout.contains(part);
    assert!(!keeps("", "call_indirect") && !keeps("", "^bb1"));
    assert!(keeps("disable-patterns=other,func.call_indirect", "call_indirect"));
    assert!(keeps("enable-patterns=other", "call_indirect"));
    assert!(!keeps("enable-patterns=func.call_indirect", "call_indirect"));
    assert!(keeps("region-simplify=disabled", "^bb1"));
    assert!(!canonicalize("region-simplify=some").success);
    let stopped = canonicalize("max-iterations=1 test-convergence");
    assert!(stopped.stderr.contains("still firing: func.call_indirect"), "{}", stopped.stderr);
}

#[test]
fn a_users_own_ub_dialect_wins_over_the_shipped_one() {
    use odsgen_runtime::schema::{DialectDef, OpDef};
    static DIALECT: DialectDef = DialectDef { name: "ub", ..DialectDef::EMPTY };
    static POISON: OpDef = OpDef { name: "ub.poison", ..OpDef::EMPTY };
    static THIRD: OpDef = OpDef { name: "ub.poison", attributes: &[], ..OpDef::EMPTY };

    let mut registry = odsgen_ops::registry();
    registry.add_dialect(&DIALECT);
    registry.add_ops(&[&POISON]);
    registry.add_replaceable(odsgen_ops::ub::register);
    assert!(std::ptr::eq(registry.op("ub.poison").unwrap(), &POISON));
    assert!(registry.clashes().is_empty());
    registry.add_ops(&[&THIRD]);
    assert_eq!(registry.clashes().len(), 1);
}

#[test]
fn an_op_tries_its_own_patterns_when_asked() {
    let text = "func.func @f(%x: i8) -> i8 {
      %c = arith.constant 1 : i8
      %0 = arith.addi %x, %c : i8
      %1 = arith.addi %0, %c : i8
      return %1 : i8
    }";
    let mut cx = Context::new(odsgen_ops::registry());
    let module = odsgen_runtime::text::parse(&mut cx, "in", text).unwrap();
    let sums: Vec<odsgen_ops::arith::AddIOp> =
        module.walk(&cx).filter_map(|op| op.cast(&cx)).collect();
    let cx = &mut Rewriter::new(&mut cx);
    assert_eq!(Vec::from_iter(sums.iter().map(|sum| sum.canonicalize(cx))), [false, true]);
}
