// RUN: --transform-interpreter --check-behaviour --mlir-print-local-scope

// Both masks of the read count.
func.func @f(%m: memref<2x4xi8>, %pad: i8, %outer: vector<4xi1>, %inner: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.mask %outer {
    vector.transfer_read %m[%c0, %c0], %pad, %inner : memref<2x4xi8>, vector<4xi8>
  } : vector<4xi1> -> vector<4xi8>
  vector.transfer_write %0, %m[%c1, %c0] : vector<4xi8>, memref<2x4xi8>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.lower_transfer
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%from: memref<?x?xf32>, %to: memref<2x3xf32>, %pad: f32, %on: vector<2x3xi1>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %from[%c0, %c0], %pad : memref<?x?xf32>, vector<2x3xf32>
  vector.transfer_write %0, %to[%c0, %c0], %on : vector<2x3xf32>, memref<2x3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%from: memref<?x?xf32>, %to: memref<2x3xf32>, %pad: f32, %on: vector<2x3xi1>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %from[%c0, %c0], %pad : memref<?x?xf32>, vector<2x3xf32>
  vector.transfer_write %0, %to[%c0, %c0], %on : vector<2x3xf32>, memref<2x3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<?x2xi8>, %pad: i8) {
  %c0 = arith.constant 0 : index
  %column = vector.transfer_read %m[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (i)>}
      : memref<?x2xi8>, vector<[2]xi8>
  vector.print %column : vector<[2]xi8>
  %flags = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %flags : vector<2x3xi1>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield
  }
}
