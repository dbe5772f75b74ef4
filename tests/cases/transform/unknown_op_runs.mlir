// RUN: not --allow-unregistered-dialect --transform-interpreter

// Nothing runs, not even what comes before the unknown op.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    transform.debug.emit_remark_at %top, "too early" : !transform.any_op
    "transform.other.tile"(%top) : (!transform.any_op) -> ()
    transform.yield
  }
}
