// RUN: not --transform-interpreter
// What is said beyond LLVM's own diagnostics.

// A pass in a callee erases what its caller still holds.
func.func @dead(%n: i64) {
  %idle = arith.subi %n, %n : i64
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @clean(%top: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func"]} in %top : (!transform.any_op) -> !transform.any_op
    %same = transform.apply_registered_pass "cse" to %all : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %held = transform.structured.match ops{["arith.subi"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.include @clean failures(propagate) (%top) : (!transform.any_op) -> ()
    transform.annotate %held "late" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %stray = arith.constant true
    transform.yield
  }
}

// -----

func.func private @only()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %all = transform.structured.match ops{["func.func"]} in %top : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @plus_zero(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %sum = arith.addi %n, %zero : i64
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %all = transform.structured.match ops{["func.func"]} in %top : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %all {} : !transform.any_op
    transform.annotate %sum "late" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    transform.test_panic
    transform.yield
  }
}

// -----

// LLVM's verifier sees no recursion that goes through `foreach_match`.
func.func private @inner()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @any(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @again(%op: !transform.any_op {transform.consumed}) {
    %0 = transform.foreach_match restrict_root in %op @any -> @again : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %0 = transform.foreach_match in %top @any -> @again : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
