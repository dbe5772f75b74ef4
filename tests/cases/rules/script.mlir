func.func @f(%a: i32) -> i32 {
  %0 = "drr.cast"(%a) : (i32) -> i32
  %1 = "drr.sub"(%0, %a) : (i32, i32) -> i32
  return %1 : i32
}

func.func @g(%a: i32) -> i32 {
  %0 = "drr.cast"(%a) : (i32) -> i32
  %1 = "drr.sub"(%0, %a) : (i32, i32) -> i32
  return %1 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %both = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %f, %g = transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_patterns to %f { transform.apply_patterns.drr.casts } : !transform.any_op
    transform.apply_patterns to %g { transform.apply_patterns.drr.all } : !transform.any_op
    transform.yield
  }
}
