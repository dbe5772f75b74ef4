// RUN: --frac-expand --transform-interpreter --run=main

// (3/2)^5 / (1/4) is 30.375.
func.func @power(%x: !frac.ratio) -> !frac.ratio {
  %0 = frac.pow %x, 5
  return %0 : !frac.ratio
}

func.func @main() -> i64 {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %x = frac.make %c3, %c2
  %y = frac.make %c1, %c4
  %0 = call @power(%x) : (!frac.ratio) -> !frac.ratio
  %1 = frac.div %0, %y
  %2 = frac.floor %1
  return %2 : i64
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.frac.simplify
    } : !transform.any_op
    transform.apply_conversion_patterns to %functions {
      transform.apply_conversion_patterns.frac.to_arith
    } : !transform.any_op
    transform.yield
  }
}
