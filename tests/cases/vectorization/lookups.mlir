// RUN: --transform-interpreter --check-behaviour --cse

// Neighbours.
!any = !transform.any_op
func.func @f(%o: tensor<1x3xf32>, %t: tensor<3x9xf32>) -> tensor<1x3xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<1x3xf32>) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %c2 = arith.constant 2 : index
    %at = arith.addi %j, %c2 : index
    %r = tensor.extract %t[%c2, %at] : tensor<3x9xf32>
    linalg.yield %r : f32
  } -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [1, 4] {vectorize_nd_extract} : !any
    transform.yield
  }
}

// -----

// Every other element.
!any = !transform.any_op
func.func @f(%o: tensor<1x4xf32>, %t: tensor<3x9xf32>) -> tensor<1x4xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<1x4xf32>) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %c2 = arith.constant 2 : index
    %at = arith.addi %j, %j : index
    %r = tensor.extract %t[%c2, %at] : tensor<3x9xf32>
    linalg.yield %r : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op {vectorize_nd_extract} : !any
    transform.yield
  }
}

// -----

// One element.
!any = !transform.any_op
func.func @f(%o: tensor<1x4xf32>, %t: tensor<3x9xf32>) -> tensor<1x4xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<1x4xf32>) {
  ^bb0(%out: f32):
    %c2 = arith.constant 2 : index
    %r = tensor.extract %t[%c2, %c2] : tensor<3x9xf32>
    linalg.yield %r : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op {vectorize_nd_extract} : !any
    transform.yield
  }
}

// -----

// A column, with a spare lane past the end of the tensor.
!any = !transform.any_op
func.func @f(%o: tensor<1x3xf32>, %t: tensor<3x9xf32>) -> tensor<1x3xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<1x3xf32>) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %c2 = arith.constant 2 : index
    %r = tensor.extract %t[%j, %c2] : tensor<3x9xf32>
    linalg.yield %r : f32
  } -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [1, 4] {vectorize_nd_extract} : !any
    transform.yield
  }
}

// -----

// The tensor has fewer dimensions than the vectors.
!any = !transform.any_op
func.func @f(%o: tensor<1x3xf32>, %t: tensor<3xf32>) -> tensor<1x3xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<1x3xf32>) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %r = tensor.extract %t[%j] : tensor<3xf32>
    linalg.yield %r : f32
  } -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [1, 4] : !any
    transform.yield
  }
}
