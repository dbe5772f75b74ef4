// RUN: --transform-interpreter
#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @needless(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>)
    -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id],
                       iterator_types = ["parallel", "parallel"]}
      ins(%a, %b, %a, %c : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%c : tensor<2x3xf32>) {
  ^bb0(%x: f32, %unused: f32, %again: f32, %init: f32, %old: f32):
    %square = arith.mulf %x, %again : f32
    %sum = arith.addf %square, %init : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// Only %a gives the size of the second loop, and %c is not the running sum.
func.func @needed(%a: tensor<2x3xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [#id, #row, #row],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a, %c : tensor<2x3xf32>, tensor<2xf32>) outs(%c : tensor<2xf32>) {
  ^bb0(%unused: f32, %first: f32, %sum: f32):
    %next = arith.addf %sum, %first : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}
