// RUN: --transform-interpreter
func.func @tile(%a: tensor<8xf32>, %v: f32, %i: index) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %size = affine.min affine_map<(d) -> (d, 6)>(%c4)
  %s = tensor.extract_slice %a[%i] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %f into %a[%i] [%size] [1] : tensor<?xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield
  }
}
