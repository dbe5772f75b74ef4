// RUN: --transform-interpreter --check-behaviour --cse

// Some threads get no element, and must not pack what lies past the end.
!any = !transform.any_op
func.func @f(%a: tensor<2xi32>, %tiles: tensor<1x2xi32>) -> tensor<2xi32> {
  %packed = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %tiles
      : tensor<2xi32> -> tensor<1x2xi32>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %a
      : tensor<1x2xi32> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !any
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!any) -> !any
    %tile, %forall = transform.structured.tile_using_forall %unpack num_threads [4]
        : (!any) -> (!any, !any)
    %fused:2 = transform.structured.fuse_into_containing_op %pack into %forall
        : (!any, !any) -> (!any, !any)
    transform.yield
  }
}

// -----

// Nor does such a thread unpack a negative number of elements.
!any = !transform.any_op
func.func @f(%tiles: tensor<1x3xf32>, %plain: tensor<2xf32>) -> tensor<2xf32> {
  %negated = linalg.negf ins(%tiles : tensor<1x3xf32>) outs(%tiles : tensor<1x3xf32>)
      -> tensor<1x3xf32>
  %0 = linalg.unpack %negated inner_dims_pos = [0] inner_tiles = [3] into %plain
      : tensor<1x3xf32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!any) -> !any
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !any
    %tile, %forall = transform.structured.tile_using_forall %negf num_threads [3]
        : (!any) -> (!any, !any)
    %fused:2 = transform.test.fuse_consumer %unpack into (%forall) : (!any, !any) -> (!any, !any)
    transform.yield
  }
}
