//! `--trace`, and the events behind it.

use std::cell::RefCell;
use std::rc::Rc;

use odsgen_ops::transform::script;
use odsgen_runtime::transform::{Event, Interpreter};
use odsgen_runtime::{Context, Rewriter, driver, text};

const SCRIPT: &str = r#"func.func @f(%x: i8) -> i8 {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %a, %x : i8
  %c = arith.addi %b, %x : i8
  %d = arith.muli %c, %x : i8
  %e = arith.addi %d, %x : i8
  return %e : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_mul(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %m = transform.collect_matching @is_mul in %f : (!transform.any_op) -> !transform.any_op
    transform.annotate %m "seen" : !transform.any_op
    transform.yield
  }
}"#;

/// The trace, without its times.
fn trace(flag: &str) -> String {
    let output = driver::run(odsgen_tests::registry(), ["--transform-interpreter", flag], SCRIPT);
    assert!(output.success, "{}", output.stderr);
    output
        .stderr
        .lines()
        .map(|line| line.split(" [Rust, ").next().unwrap().replace("<stdin>", "") + "\n")
        .collect()
}

#[test]
fn shows_steps_and_counts_repeats() {
    let expected = "\
transform.named_sequence at :14:3 () {
  transform.structured.match at :15:10 (1 op: builtin.module at :0:0) -> (1 op: func.func at :1:1) ok
  transform.collect_matching at :16:10 (1 op: func.func at :1:1) {
    transform.match.operation_name at :11:5 (1 op: arith.addi at :2:8) failed: wrong operation name
      suppressed by transform.collect_matching
    transform.match.operation_name at :11:5 (1 op: arith.addi at :3:8) failed: wrong operation name
      suppressed by transform.collect_matching
    transform.match.operation_name at :11:5 (1 op: arith.addi at :4:8) failed: wrong operation name
      suppressed by transform.collect_matching
    transform.match.operation_name at :11:5 (1 op: arith.muli at :5:8) -> () ok
  } -> (1 op: arith.muli at :5:8) ok
  transform.annotate at :17:5 (1 op: arith.muli at :5:8) -> () ok
} -> () ok
not shown, though --trace=all shows them:
  3 x transform.match.operation_name at :11:5 failed: wrong operation name
";
    assert_eq!(trace("--trace"), expected);
    assert_eq!(trace("--trace=all").matches("failed: wrong operation name").count(), 6);
}

#[test]
fn shows_what_a_step_changed() {
    let changed: Vec<_> = trace("--trace-ir")
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with(['+', '-']))
        .map(str::to_owned)
        .collect();
    assert_eq!(
        changed,
        ["-    %3 = arith.muli %2, %arg0 : i8", "+    %3 = arith.muli %2, %arg0 {seen} : i8"]
    );
}

#[test]
fn shows_each_change_among_many_functions() {
    let input = r#"!op = !transform.any_op
    func.func @a(%x: i8) -> i8 { %y = arith.muli %x, %x : i8 return %y : i8 }
    func.func @b(%x: i16) -> i16 { return %x : i16 }
    func.func @c(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !op) {
        %all = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
        transform.foreach %all : !op {
        ^bb0(%one: !op):
          transform.annotate %one "seen" : !op
        }
        transform.yield
      }
    }"#;
    let flags = ["--transform-interpreter", "--trace-ir"];
    let trace = driver::run(odsgen_tests::registry(), flags, input).stderr;
    let changed: Vec<_> =
        trace.lines().map(str::trim_start).filter(|line| line.starts_with(['+', '-'])).collect();
    let expected = [
        "-    %0 = arith.muli %arg0, %arg0 : i8",
        "+    %0 = arith.muli %arg0, %arg0 {seen} : i8",
        "-    %0 = arith.muli %arg0, %arg0 : i32",
        "+    %0 = arith.muli %arg0, %arg0 {seen} : i32",
    ];
    assert_eq!(changed, expected);
}

#[test]
fn tells_an_observer() {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "script.mlir", SCRIPT).unwrap();
    let entry = script::find_entry_point(&cx, &[module], script::DEFAULT_ENTRY_POINT).unwrap();
    let (mut interpreter, seen) = (Interpreter::new(), Rc::new(RefCell::new(String::new())));
    let log = Rc::clone(&seen);
    interpreter.observe(move |_, event| {
        log.borrow_mut().push(match event {
            Event::Started { .. } => '(',
            Event::Finished { .. } => ')',
            _ => '!',
        });
    });
    interpreter.run(&mut Rewriter::new(&mut cx), *entry, module).unwrap();
    assert_eq!(*seen.borrow(), "(()(()!()!()!()()!()!()!)())");
}
