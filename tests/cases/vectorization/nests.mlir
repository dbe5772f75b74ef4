// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// A spare lane is no candidate for the maximum, and the init is transposed.
!any = !transform.any_op
func.func @f(%a: tensor<3x2x3xf32>, %o: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, i)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a : tensor<3x2x3xf32>) outs(%o : tensor<3x3xf32>) {
  ^bb0(%x: f32, %out: f32):
    %r = arith.maximumf %x, %out : f32
    linalg.yield %r : f32
  } -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4, 4, 4] : !any
    transform.yield
  }
}

// -----

// A spare lane divides by 1.
!any = !transform.any_op
func.func @f(%a: tensor<3xi32>, %b: tensor<3xi32>, %o: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%o : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %one = arith.constant 1 : i32
    %odd = arith.ori %y, %one : i32
    %r = arith.remui %x, %odd : i32
    linalg.yield %r : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [4] : !any
    transform.yield
  }
}

// -----

// A term that is the same in all iterations still counts once for each.
!any = !transform.any_op
func.func @f(%a: tensor<3x5xi32>, %o: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x5xi32>) outs(%o : tensor<3xi32>) {
  ^bb0(%x: i32, %out: i32):
    %two = arith.constant 2 : i32
    %r = arith.addi %out, %two : i32
    linalg.yield %r : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// So does one that only has the last loop.
!any = !transform.any_op
func.func @f(%a: tensor<3x5xi32>, %o: tensor<3xindex>) -> tensor<3xindex> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x5xi32>) outs(%o : tensor<3xindex>) {
  ^bb0(%x: i32, %out: index):
    %j = linalg.index 1 : index
    %r = arith.addi %out, %j : index
    linalg.yield %r : index
  } -> tensor<3xindex>
  return %0 : tensor<3xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// Affine divisions round as they did, below zero too.
!any = !transform.any_op
func.func @f(%o: tensor<9xindex>) -> tensor<9xindex> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%o : tensor<9xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %r = affine.apply affine_map<(i) -> ((i - 4) floordiv 3 + ((i - 4) ceildiv 3) * 8 + ((i - 4) mod 3) * 64)>(%i)
    linalg.yield %r : index
  } -> tensor<9xindex>
  return %0 : tensor<9xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// Scalable lanes are masked, even where their least number fits.
!any = !transform.any_op
func.func @f(%a: tensor<4xi32>, %o: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<4xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %out: i32):
    %r = arith.muli %x, %out : i32
    linalg.yield %r : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [[4]] : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %o: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>)
      outs(%o : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op vector_sizes [2, 4, 4] {create_named_contraction} : !any
    transform.yield
  }
}

// -----

// A contraction would widen as signed.
!any = !transform.any_op
func.func @f(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %o: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>)
      outs(%o : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op {create_named_contraction} : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<3xf32>, %b: tensor<3xf32>, %o: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot
      ins(%a, %b : tensor<3xf32>, tensor<3xf32>)
      outs(%o : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op {create_named_contraction} : !any
    transform.yield
  }
}
