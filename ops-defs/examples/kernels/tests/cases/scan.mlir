// RUN: --transform-interpreter --split-input-file --verify-diagnostics

// The scan is tiled, and the matmul follows it into the loop.
!any = !transform.any_op

func.func @f(%a: tensor<10x5xf32>, %b: tensor<5x6xf32>, %c: tensor<10x6xf32>) -> tensor<10x6xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<10x5xf32>, tensor<5x6xf32>)
      outs(%c : tensor<10x6xf32>) -> tensor<10x6xf32>
  %empty = tensor.empty() : tensor<10x6xf32>
  %sums = rows.scan %product into %empty : tensor<10x6xf32>
  return %sums : tensor<10x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %scan = transform.structured.match ops{["rows.scan"]} in %root : (!any) -> !any
    %tile, %for = transform.structured.fuse %scan tile_sizes [4] : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// The scan follows a matmul into its loop.
!any = !transform.any_op

func.func @f(%a: tensor<10x5xf32>, %b: tensor<5x6xf32>, %c: tensor<10x6xf32>) -> tensor<10x6xf32> {
  %empty = tensor.empty() : tensor<10x5xf32>
  %sums = rows.scan %a into %empty : tensor<10x5xf32>
  %product = linalg.matmul ins(%sums, %b : tensor<10x5xf32>, tensor<5x6xf32>)
      outs(%c : tensor<10x6xf32>) -> tensor<10x6xf32>
  return %product : tensor<10x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %scan = transform.structured.match ops{["rows.scan"]} in %root : (!any) -> !any
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %tile, %forall = transform.structured.tile_using_forall %matmul tile_sizes [4, 3]
        : (!any) -> (!any, !any)
    %fused, %new = transform.structured.fuse_into_containing_op %scan into %forall
        : (!any, !any) -> (!any, !any)
    transform.yield
  }
}

// -----

// A tile of the sum sees part of a row, so the scan stays outside.
!any = !transform.any_op

func.func @f(%a: tensor<10x5xf32>, %b: tensor<5x6xf32>, %c: tensor<10x6xf32>) -> tensor<10x6xf32> {
  %empty = tensor.empty() : tensor<10x5xf32>
  %sums = rows.scan %a into %empty : tensor<10x5xf32>
  %product = linalg.matmul ins(%sums, %b : tensor<10x5xf32>, tensor<5x6xf32>)
      outs(%c : tensor<10x6xf32>) -> tensor<10x6xf32>
  return %product : tensor<10x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %tile, %for = transform.structured.fuse %matmul tile_sizes [0, 0, 2] : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// The size comes from a param.
!any = !transform.any_op

func.func @f(%a: tensor<10x5xf32>, %b: tensor<5x6xf32>, %c: tensor<10x6xf32>) -> tensor<10x6xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<10x5xf32>, tensor<5x6xf32>)
      outs(%c : tensor<10x6xf32>) -> tensor<10x6xf32>
  %empty = tensor.empty() : tensor<10x6xf32>
  %sums = rows.scan %product into %empty : tensor<10x6xf32>
  return %sums : tensor<10x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %scan = transform.structured.match ops{["rows.scan"]} in %root : (!any) -> !any
    %five = transform.param.constant 5 : i64 -> !transform.param<i64>
    %tile, %forall = transform.my.tile_and_fuse %scan [%five]
        : (!any, !transform.param<i64>) -> (!any, !any)
    transform.yield
  }
}
