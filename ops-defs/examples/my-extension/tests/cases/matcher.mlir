func.func @f(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  // expected-remark @below {{uses a product as operand 1 : i32}}
  %sum = arith.addi %x, %square : i32
  return %sum : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @uses_product(%op: !transform.any_op {transform.readonly})
      -> (!transform.any_op, !transform.param<i32>) {
    %position = transform.match.my.has_operand_satisfying %op : (!transform.any_op) -> !transform.param<i32> {
    ^bb0(%operand: !transform.any_value):
      %definer = transform.get_defining_op %operand : (!transform.any_value) -> !transform.any_op
      transform.match.operation_name %definer ["arith.muli"] : !transform.any_op
    }
    transform.yield %op, %position : !transform.any_op, !transform.param<i32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops, %positions = transform.collect_matching @uses_product in %root
      : (!transform.any_op) -> (!transform.any_op, !transform.param<i32>)
    transform.debug.emit_param_as_remark %positions, "uses a product as operand" at %ops
      : !transform.param<i32>, !transform.any_op
    transform.yield
  }
}
