// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>) -> tensor<4x5xf32> {
  %pad = arith.constant 7.0 : f32
  %padded = tensor.pad %a low[0, 0] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %v = vector.transfer_read %padded[%c0, %c0], %pad {in_bounds = [true, true]}
      : tensor<4x5xf32>, vector<4x4xf32>
  %e = arith.constant dense<0.0> : tensor<4x5xf32>
  %0 = vector.transfer_write %v, %e[%c0, %c0] : vector<4x4xf32>, tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.pad_vectorization
    } : !any
    transform.yield
  }
}

// -----

// The row is all padding, and the source does not have it.
!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>) -> tensor<4x5xf32> {
  %pad = arith.constant 7.0 : f32
  %padded = tensor.pad %a low[0, 0] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %v = vector.transfer_read %padded[%c3, %c0], %pad {in_bounds = [true]}
      : tensor<4x5xf32>, vector<4xf32>
  %e = arith.constant dense<0.0> : tensor<4x5xf32>
  %0 = vector.transfer_write %v, %e[%c0, %c0] : vector<4xf32>, tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.pad_vectorization
    } : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %pad = arith.constant 7.0 : f32
  %padded = tensor.pad %a low[0, 0] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<1.0> : vector<4x2xf32>
  %all = vector.transfer_write %v, %padded[%c0, %c0] : vector<4x2xf32>, tensor<4x5xf32>
  %0 = tensor.extract_slice %all[0, 0] [2, 3] [1, 1] : tensor<4x5xf32> to tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.pad_vectorization
    } : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %o: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %pad = arith.constant 7.0 : f32
  %padded = tensor.pad %a low[0, 0] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %padded into %o[1, 1] [4, 5] [1, 1] : tensor<4x5xf32> into tensor<6x6xf32>
  return %0 : tensor<6x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.pad_vectorization
    } : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<?x3xf32>) -> tensor<?x5xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = tensor.pad %a low[0, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.decompose_pad
    } : !any
    transform.yield
  }
}
