// A matmul and the ReLU after it become a parallel loop over tiles of fused multiply-adds. No tile
// size divides its loop.
!any = !transform.any_op

func.func @layer(%a: tensor<14x9xf32>, %b: tensor<9x20xf32>) -> tensor<14x20xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<14x20xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<14x20xf32>) -> tensor<14x20xf32>
  %product = linalg.matmul ins(%a, %b : tensor<14x9xf32>, tensor<9x20xf32>)
      outs(%zeros : tensor<14x20xf32>) -> tensor<14x20xf32>
  %relu = linalg.max ins(%product, %zeros : tensor<14x20xf32>, tensor<14x20xf32>)
      outs(%empty : tensor<14x20xf32>) -> tensor<14x20xf32>
  return %relu : tensor<14x20xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %relu = transform.structured.match ops{["linalg.max"]} in %f : (!any) -> !any
    %tile, %forall = transform.my.tile_and_fuse %relu [4, 8] : (!any) -> (!any, !any)
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %forall : (!any) -> !any
    %inner, %for = transform.structured.tile_using_for %matmul tile_sizes [0, 0, 2]
        : (!any) -> (!any, !any)
    %weights = transform.get_operand %inner[1] : (!any) -> !transform.any_value
    %local = transform.structured.promote_tensor to 1 %weights : !transform.any_value
    transform.my.pad_and_vectorize %inner [4, 8, 2] : !any
    %rest = transform.structured.match interface{LinalgOp} in %forall : (!any) -> !any
    transform.structured.vectorize %rest vector_sizes [4, 8] : !any
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.pad_vectorization
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.reduction_to_contract
    } : !any
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.canonicalization
    } {apply_cse} : !any
    transform.yield
  }
}
