// RUN: --transform-infer-effects --transform-dialect-check-uses --apply-rules

module attributes {transform.with_named_sequence} {
  transform.named_sequence @unroll(%loop: !transform.any_op, %other: !transform.any_op) {
    // expected-note @below {{allocated here}}
    %inner = transform.structured.match ops{["scf.for"]} in %other : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{freed here}}
    transform.loop.unroll %inner {factor = 2} : !transform.any_op
    // expected-warning @below {{operand #0 may be used after free}}
    transform.annotate %inner "late" : !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// With no rules of its own, a tool only folds.
func.func @folded(%x: i8) -> i8 {
  %same = arith.maxsi %x, %x : i8
  return %same : i8
}
