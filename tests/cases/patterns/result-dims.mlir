// RUN: --transform-interpreter
func.func @sizes(%a: tensor<?x?xf32>, %c: tensor<?x?xf32>, %v: f32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = linalg.matmul ins(%a, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>)
    -> tensor<?x?xf32>
  %p = tensor.pad %m low[1, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %rows = tensor.dim %p, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %m, %c1 : tensor<?x?xf32>
  %count = tensor.dim %flat, %c0 : tensor<?xf32>
  return %rows, %columns, %count : index, index, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield
  }
}
