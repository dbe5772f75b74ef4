// RUN: --transform-interpreter

// Too few lanes.
!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [2, 4, 2] : !any
    transform.yield
  }
}

// -----

// Too few sizes.
!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [2, 4] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [2, 4, -3] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4294967296, 4294967296, 4] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [[2], 4, 3] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.copy
      ins(%a : tensor<?xf32>)
      outs(%o : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// A difference is no reduction.
!any = !transform.any_op
func.func @f(%a: tensor<4xi32>, %o: tensor<i32>) -> tensor<i32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<4xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %out: i32):
    %r = arith.subi %out, %x : i32
    linalg.yield %r : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<4x4xf32>, %b: tensor<2x2xf32>, %o: tensor<3x3xf32>) -> tensor<3x3xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.conv_2d
      ins(%a, %b : tensor<4x4xf32>, tensor<2x2xf32>)
      outs(%o : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// The window is too long to unroll.
!any = !transform.any_op
func.func @f(%a: tensor<1000002xf32>, %b: tensor<1000000xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.conv_1d
      ins(%a, %b : tensor<1000002xf32>, tensor<1000000xf32>)
      outs(%o : tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// Spare lanes in a tile would shift the tiles after it.
!any = !transform.any_op
func.func @f(%a: tensor<4x2x2x3xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]
      into %o : tensor<4x2x2x3xf32> -> tensor<5x7xf32>
  return %0 : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4, 2, 4, 3] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %o: tensor<6x5xf32>) -> tensor<6x5xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %0 = tensor.insert_slice %a into %o[0, 0] [2, 3] [2, 1] : tensor<2x3xf32> into tensor<6x5xf32>
  return %0 : tensor<6x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: f32) -> f32 {
  // expected-error @below {{Unsupported Op, cannot vectorize}}
  %0 = arith.negf %a : f32
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}
