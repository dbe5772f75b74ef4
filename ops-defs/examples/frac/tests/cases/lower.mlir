// RUN: --inline --frac-expand --transform-interpreter

func.func private @square(%x: !frac.ratio) -> !frac.ratio {
  %0 = frac.pow %x, 2
  return %0 : !frac.ratio
}

func.func @scale(%x: !frac.ratio, %top: i64, %bottom: i64) -> i64 {
  %by = frac.make %top, %bottom
  %0 = call @square(%x) : (!frac.ratio) -> !frac.ratio
  %1 = frac.div %0, %by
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
