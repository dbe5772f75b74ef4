// RUN: --mlir-print-local-scope

// What a transfer leaves out is filled in, and what it need not say is left out.
func.func @transfers(%t: tensor<f32>, %m: memref<?x?xvector<4xi8>>, %i: index, %x: f32,
    %row: vector<4xi8>, %on: vector<[2]x3xi1>, %big: memref<?x?x?xf32>) {
  %0 = vector.transfer_read %t[], %x : tensor<f32>, vector<f32>
  %1 = vector.transfer_read %m[%i, %i], %row {in_bounds = [false]}
      : memref<?x?xvector<4xi8>>, vector<2x4xi8>
  %2 = vector.transfer_read %big[%i, %i, %i], %x, %on
      {permutation_map = affine_map<(i, j, k) -> (k, 0, i)>} : memref<?x?x?xf32>, vector<3x5x[2]xf32>
  vector.transfer_write %1, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (j)>, tag}
      : vector<2x4xi8>, memref<?x?xvector<4xi8>>
  return
}

func.func @masks(%v: vector<4xi32>, %on: vector<4xi1>) {
  vector.mask %on {} : vector<4xi1>
  %0 = vector.mask %on, %v { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  %1 = vector.mask %on {
    %inner = vector.reduction <minui>, %v : vector<4xi32> into i32
    vector.yield %inner : i32
  } {tag} : vector<4xi1> -> i32
  return
}

func.func @products(%v: vector<4xi32>, %x: i32) {
  %0 = vector.contract {iterator_types = ["reduction"], indexing_maps = [
      affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], tag}
      %v, %v, %x : vector<4xi32>, vector<4xi32> into i32
  %1 = vector.outerproduct %v, %v : vector<4xi32>, vector<4xi32>
  %2 = vector.outerproduct %v, %x, %v : vector<4xi32>, i32
  %all:4 = vector.to_elements %v : vector<4xi32>
  %3 = vector.from_elements %all#3, %x : vector<1x2xi32>
  vector.print punctuation <open>
  return
}
