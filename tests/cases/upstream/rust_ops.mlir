// RUN: --transform-interpreter --upstream --allow-unregistered-dialect

// Neither tool can read this alone. The list of patterns is partly ours: they rename an op, and upstream's fold.
!op = !transform.any_op

func.func @f(%x: f32) -> (f32, i32) {
  %v = vector.broadcast %x : f32 to vector<4xf32>
  %same = vector.extract %v[1] : f32 from vector<4xf32>
  %n = "other.old"() {replace_with_new_op = "other.new"} : () -> i32
  return %same, %n : f32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @declared(!op {transform.readonly}) -> !transform.param<i64>
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.transform.test_patterns
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----

// A block argument that nothing uses crosses too.
func.func @g(%unused: tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.op<"tensor.empty">
    %argument = transform.test_produce_value_handle_to_argument_of_parent_block %empty, 0
        : (!transform.op<"tensor.empty">) -> !transform.any_value
    %promoted = transform.structured.promote_tensor %argument : !transform.any_value
    %alloc = transform.get_defining_op %promoted : (!transform.any_value) -> !transform.any_op
    transform.annotate %alloc "promoted" : !transform.any_op
    transform.yield
  }
}
