// RUN: not --frac-expand=keep=frac.pow --transform-interpreter

func.func @f(%x: !frac.ratio) -> !frac.ratio {
  %0 = frac.pow %x, 2
  return %0 : !frac.ratio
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
