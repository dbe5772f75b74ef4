// RUN: --transform-interpreter --check-behaviour --mlir-print-local-scope

func.func @f(%a: vector<2x3xf16>, %b: vector<3x4xf16>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %wide_a = arith.extf %a : vector<2x3xf16> to vector<2x3xf32>
  %b3 = vector.broadcast %b : vector<3x4xf16> to vector<2x3x4xf16>
  %wide_b = arith.extf %b3 : vector<2x3x4xf16> to vector<2x3x4xf32>
  %a3 = vector.broadcast %wide_a : vector<2x3xf32> to vector<4x2x3xf32>
  %turned = vector.transpose %a3, [1, 2, 0] : vector<4x2x3xf32> to vector<2x3x4xf32>
  %products = arith.mulf %turned, %wide_b : vector<2x3x4xf32>
  %0 = vector.multi_reduction <add>, %products, %c [1] : vector<2x3x4xf32> to vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.sink_ops
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}

// -----

// The first dimension of the second read may be out of bounds, and so has to stay.
func.func @f(%t: tensor<?x4xf32>, %i: index, %pad: f32) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, true]}
      : tensor<?x4xf32>, vector<1x4xf32>
  %1 = vector.transfer_read %t[%i, %c0], %pad : tensor<?x4xf32>, vector<1x4xf32>
  %2 = arith.addf %0, %1 : vector<1x4xf32>
  %3 = vector.transfer_write %2, %t[%c0, %c0] {in_bounds = [true, true]}
      : vector<1x4xf32>, tensor<?x4xf32>
  return %3 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}

// -----

// The dimension that the write skips lies between those of its mask.
func.func @f(%m: memref<3x2x4xi8>, %pad: i8, %on: vector<3x4xi1>) -> vector<4x5x2xi8> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0, %c0, %c0], %pad
      {permutation_map = affine_map<(i, j, k) -> (k, 0, j)>} : memref<3x2x4xi8>, vector<4x5x2xi8>
  %all = vector.broadcast %pad : i8 to vector<3x4xi8>
  vector.transfer_write %all, %m[%c0, %c0, %c0], %on
      {permutation_map = affine_map<(i, j, k) -> (i, k)>} : vector<3x4xi8>, memref<3x2x4xi8>
  return %0 : vector<4x5x2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<4x8xi8>, %pad: i8) -> tensor<4x8xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %column = tensor.extract_slice %t[0, 5] [4, 1] [1, 1] : tensor<4x8xi8> to tensor<4xi8>
  %0 = vector.transfer_read %column[%c1], %pad : tensor<4xi8>, vector<3xi8>
  %empty = tensor.empty() : tensor<3xi8>
  %1 = vector.transfer_write %0, %empty[%c0] : vector<3xi8>, tensor<3xi8>
  %2 = tensor.insert_slice %1 into %t[2, 1] [1, 3] [1, 1] : tensor<3xi8> into tensor<4x8xi8>
  return %2 : tensor<4x8xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A load of two rows cannot skip a view that takes every other.
!Row = memref<6xi8, strided<[1], offset: 9>>
!Even = memref<2x8xi8, strided<[16, 1]>>
func.func @f(%m: memref<4x8xi8>, %pad: i8) -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = memref.subview %m[1, 1] [1, 6] [1, 1] : memref<4x8xi8> to !Row
  %0 = vector.transfer_read %row[%c1], %pad : !Row, vector<4xi8>
  vector.store %0, %row[%c0] : !Row, vector<4xi8>
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 4]
      : memref<4x8xi8> into memref<4x2x4xi8>
  %again = vector.transfer_read %split[%c1, %c0, %c0], %pad : memref<4x2x4xi8>, vector<4xi8>
  vector.store %again, %split[%c0, %c1, %c0] : memref<4x2x4xi8>, vector<4xi8>
  %even = memref.subview %m[0, 0] [2, 8] [2, 1] : memref<4x8xi8> to !Even
  %1 = vector.load %even[%c0, %c1] : !Even, vector<2x2xi8>
  return %1 : vector<2x2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// Lanes past the end are padding again in each iteration, so the second loop keeps its transfers.
func.func @f(%t: tensor<3xi8>, %pad: i8) -> (tensor<3xi8>, tensor<3xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %doubled = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %t) -> tensor<3xi8> {
    %v = vector.transfer_read %old[%c0], %pad : tensor<3xi8>, vector<4xi8>
    %w = arith.addi %v, %v : vector<4xi8>
    %new = vector.transfer_write %w, %old[%c0] : vector<4xi8>, tensor<3xi8>
    scf.yield %new : tensor<3xi8>
  }
  %summed = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %t) -> tensor<3xi8> {
    %v = vector.transfer_read %old[%c0], %pad : tensor<3xi8>, vector<4xi8>
    %sum = vector.reduction <add>, %v : vector<4xi8> into i8
    %w = vector.broadcast %sum : i8 to vector<4xi8>
    %new = vector.transfer_write %w, %old[%c0] : vector<4xi8>, tensor<3xi8>
    scf.yield %new : tensor<3xi8>
  }
  return %doubled, %summed : tensor<3xi8>, tensor<3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %loops : !transform.any_op
    transform.yield
  }
}
