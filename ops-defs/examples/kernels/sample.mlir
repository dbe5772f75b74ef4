// A matmul and the ReLU after it become one parallel loop over tiles, whose sums are cut once more.
!any = !transform.any_op

func.func @layer(%a: tensor<32x48xf32>, %b: tensor<48x64xf32>) -> tensor<32x64xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<32x64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<32x64xf32>) -> tensor<32x64xf32>
  %product = linalg.matmul ins(%a, %b : tensor<32x48xf32>, tensor<48x64xf32>)
      outs(%zeros : tensor<32x64xf32>) -> tensor<32x64xf32>
  %relu = linalg.max ins(%product, %zeros : tensor<32x64xf32>, tensor<32x64xf32>)
      outs(%empty : tensor<32x64xf32>) -> tensor<32x64xf32>
  return %relu : tensor<32x64xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %relu = transform.structured.match ops{["linalg.max"]} in %root : (!any) -> !any
    %tile, %forall = transform.my.tile_and_fuse %relu [8, 16] : (!any) -> (!any, !any)
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %forall : (!any) -> !any
    %inner, %for = transform.structured.tile_using_for %matmul tile_sizes [0, 0, 4]
        : (!any) -> (!any, !any)
    transform.yield
  }
}
