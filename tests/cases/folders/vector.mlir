// RUN: --canonicalize --cse --check-behaviour --mlir-print-local-scope

func.func @parts(%v: vector<2x3xi8>, %x: i8, %y: i8) -> (i8, i8, i8, vector<2xi8>) {
  %0 = vector.insert %x, %v [0, 2] : i8 into vector<2x3xi8>
  %1 = vector.insert %y, %0 [1, 1] : i8 into vector<2x3xi8>
  %turned = vector.transpose %1, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %found = vector.extract %turned[2, 0] : i8 from vector<3x2xi8>
  %old = vector.extract %turned[2, 1] : i8 from vector<3x2xi8>
  %flat = vector.shape_cast %v : vector<2x3xi8> to vector<6xi8>
  %fifth = vector.extract %flat[4] : i8 from vector<6xi8>
  %none = ub.poison : vector<2xi8>
  %half = vector.insert %y, %none [1] : i8 into vector<2xi8>
  %full = vector.insert %x, %half [0] : i8 into vector<2xi8>
  return %found, %old, %fifth, %full : i8, i8, i8, vector<2xi8>
}

func.func @constants() -> (vector<2x2xi8>, vector<1xi16>, vector<3x2xi1>) {
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %nines = arith.constant dense<9> : vector<2xi8>
  %0 = vector.insert_strided_slice %nines, %all {offsets = [1, 0], strides = [1]}
      : vector<2xi8> into vector<2x3xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi8> to vector<2x2xi8>
  %2 = vector.bitcast %nines : vector<2xi8> to vector<1xi16>
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %mask = vector.create_mask %c1, %c9 : vector<2x3xi1>
  %3 = vector.transpose %mask, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %1, %2, %3 : vector<2x2xi8>, vector<1xi16>, vector<3x2xi1>
}

func.func @transfers(%t: tensor<4x4xi8>, %v: vector<2x2xi8>, %w: vector<2x2xi8>, %pad: i8)
    -> (vector<2x2xi8>, vector<2x2xi8>, tensor<4x4xi8>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x2xi8>, tensor<4x4xi8>
  %1 = vector.transfer_write %w, %0[%c2, %c0] : vector<2x2xi8>, tensor<4x4xi8>
  %same = vector.transfer_read %1[%c0, %c0], %pad : tensor<4x4xi8>, vector<2x2xi8>
  %2 = vector.transfer_write %w, %1[%c0, %c0] : vector<2x2xi8>, tensor<4x4xi8>
  %turned = vector.transfer_read %2[%c0, %c0], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x4xi8>, vector<2x2xi8>
  return %same, %turned, %2 : vector<2x2xi8>, vector<2x2xi8>, tensor<4x4xi8>
}

func.func @buffers(%m: memref<8xi8>, %v: vector<4xi8>) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  %any = memref.cast %m : memref<8xi8> to memref<?xi8>
  %steps = vector.step : vector<4xindex>
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.maskedstore %any[%c0], %none, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  %0 = vector.gather %any[%c0] [%steps], %all, %v
      : memref<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %0 : vector<4xi8>
}

func.func @decided(%v: vector<4xi32>, %x: i32) -> (i32, vector<3xi1>, vector<3xi1>) {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {iterator_types = ["reduction"], indexing_maps = [
      affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %sum = arith.addi %x, %dot : i32
  %steps = vector.step : vector<3xindex>
  %twos = arith.constant dense<2> : vector<3xindex>
  %all = arith.cmpi ule, %steps, %twos : vector<3xindex>
  %some = arith.cmpi ult, %steps, %twos : vector<3xindex>
  return %sum, %all, %some : i32, vector<3xi1>, vector<3xi1>
}

func.func @lists(%v: vector<2x2xi8>, %w: vector<2xi8>, %x: i8) -> (vector<1x2xi8>, vector<4xi8>, i8, i8) {
  %0 = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %1 = vector.extract %v[1, 1] : i8 from vector<2x2xi8>
  %row = vector.from_elements %0, %1 : vector<1x2xi8>
  %pair = vector.from_elements %x, %x : vector<2xi8>
  %mixed = vector.shuffle %w, %pair [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  %wide = vector.broadcast %w : vector<2xi8> to vector<2x2xi8>
  %each:4 = vector.to_elements %wide : vector<2x2xi8>
  return %row, %mixed, %each#1, %each#2 : vector<1x2xi8>, vector<4xi8>, i8, i8
}

// -----

// Where the mask is off, and where no dimension is reduced, the accumulator still counts.
func.func @accumulators(%v: vector<2x1xi8>, %acc: vector<2xi8>, %on: vector<2x1xi1>) -> vector<2xi8> {
  %0 = vector.mask %on {
    vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi8> to vector<2xi8>
  } : vector<2x1xi1> -> vector<2xi8>
  %1 = vector.multi_reduction <mul>, %0, %acc [] : vector<2xi8> to vector<2xi8>
  return %1 : vector<2xi8>
}

// The same op under a mask is another op.
func.func @masked_twin(%v: vector<4xi8>, %on: vector<4xi1>) -> (i8, i8) {
  %all = vector.reduction <add>, %v : vector<4xi8> into i8
  %some = vector.mask %on { vector.reduction <add>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %all, %some : i8, i8
}

// A scalable vector may be longer than the tensor, and this cast repeats elements in another rhythm.
func.func @left_alone(%t: tensor<2xi8>, %pad: i8, %v: vector<2x1xi8>)
    -> (vector<[2]xi8>, vector<4x2x2xi8>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %pad : tensor<2xi8>, vector<[2]xi8>
  %wide = vector.broadcast %v : vector<2x1xi8> to vector<2x2x4xi8>
  %1 = vector.shape_cast %wide : vector<2x2x4xi8> to vector<4x2x2xi8>
  return %0, %1 : vector<[2]xi8>, vector<4x2x2xi8>
}
