// my-extension-opt schedule.mlir --transform-interpreter --upstream

func.func @matmul(%a: tensor<64x16xf32>, %b: tensor<16x32xf32>, %c: tensor<64x32xf32>) -> tensor<64x32xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<64x16xf32>, tensor<16x32xf32>)
                           outs(%c : tensor<64x32xf32>) -> tensor<64x32xf32>
  return %product : tensor<64x32xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op

    // In mlir-opt.
    %tile, %rows, %columns = transform.structured.tile_using_for %matmul tile_sizes [4, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)

    // In Rust.
    %loops = transform.merge_handles %rows, %columns : !transform.any_op
    transform.my.note_trip_count %loops : !transform.any_op

    // In mlir-opt again, through a handle from the first call.
    transform.structured.vectorize %tile : !transform.any_op
    transform.yield
  }
}
