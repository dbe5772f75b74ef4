// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<5x7xf32>, %o: tensor<4x2x2x3xf32>) -> tensor<4x2x2x3xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [2, 3] into %o : tensor<5x7xf32> -> tensor<4x2x2x3xf32>
  return %0 : tensor<4x2x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<5x7xf32>, %o: tensor<4x2x2x3xf32>) -> tensor<4x2x2x3xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [2, 3] into %o : tensor<5x7xf32> -> tensor<4x2x2x3xf32>
  return %0 : tensor<4x2x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [5, 3, 2, 3] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<4x2x2x3xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]
      into %o : tensor<4x2x2x3xf32> -> tensor<5x7xf32>
  return %0 : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<4x2x2x3xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]
      into %o : tensor<4x2x2x3xf32> -> tensor<5x7xf32>
  return %0 : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [5, 3, 2, 3] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>) -> tensor<3x5xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = tensor.pad %a low[0, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4, 8] : !any
    transform.yield
  }
}

// -----

// The spare lanes leave the rest of the destination alone.
!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %o: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %0 = tensor.insert_slice %a into %o[1, 1] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<6x5xf32>
  return %0 : tensor<6x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4, 4] : !any
    transform.yield
  }
}

// -----

// The slice is a column.
!any = !transform.any_op
func.func @f(%a: tensor<3xf32>, %o: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %0 = tensor.insert_slice %a into %o[1, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<6x5xf32>
  return %0 : tensor<6x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}
