// RUN: --mlir-print-local-scope

func.func @f(%v: vector<3xi8>) {
  // expected-error @below {{dimension mismatch (3 vs. 4)}}
  %0 = vector.broadcast %v : vector<3xi8> to vector<2x4xi8>
  return
}

// -----

func.func @f(%v: vector<2x3xi8>) {
  // expected-error @below {{duplicate position index: 1}}
  %0 = vector.transpose %v, [1, 1] : vector<2x3xi8> to vector<3x3xi8>
  return
}

// -----

func.func @f(%v: vector<2x[3]xi8>) {
  // expected-error @below {{has different number of scalable dims}}
  %0 = vector.shape_cast %v : vector<2x[3]xi8> to vector<6xi8>
  return
}

// -----

func.func @f(%v: vector<3xi8>) {
  // expected-error @below {{bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<3xi8> to vector<1xi16>
  return
}

// -----

func.func @f(%v: vector<3xi8>) {
  // expected-error @below {{mask index #2 out of range}}
  %0 = vector.shuffle %v, %v [0, 6] : vector<3xi8>, vector<3xi8>
  return
}

// -----

func.func @f(%v: vector<2x3xi8>) {
  // expected-error @below {{expected position attribute #2 to be}}
  %0 = vector.extract %v[1, 3] : i8 from vector<2x3xi8>
  return
}

// -----

func.func @f(%v: vector<2x3xi8>, %w: vector<2xi8>) {
  // expected-error @below {{expected the source to have the trailing dimensions}}
  %0 = vector.insert %w, %v [1] : vector<2xi8> into vector<2x3xi8>
  return
}

// -----

func.func @f(%v: vector<5xi8>) {
  // expected-error @below {{sum(offsets, sizes) dimension 0 to be confined to [1, 6)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]}
      : vector<5xi8> to vector<2xi8>
  return
}

// -----

func.func @f(%v: vector<2x3xi8>, %x: i8) {
  // expected-error @below {{reduces a dimension that the source does not have}}
  %0 = vector.multi_reduction <add>, %v, %x [0, 1, 7] : vector<2x3xi8> to i8
  return
}

// -----

func.func @f(%v: vector<3xi8>) {
  // expected-error @below {{unsupported reduction type 'i8' for kind 'maximumf'}}
  %0 = vector.reduction <maximumf>, %v : vector<3xi8> into i8
  return
}

// -----

func.func @f(%v: vector<3xi8>, %w: vector<4xi8>, %x: i8) {
  // expected-error @below {{invalid contracting dimension map}}
  %0 = vector.contract {iterator_types = ["reduction"], indexing_maps = [
      affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      %v, %w, %x : vector<3xi8>, vector<4xi8> into i8
  return
}

// -----

func.func @f(%m: memref<4xi8>, %i: index, %x: i8) {
  // expected-error @below {{expected a custom permutation_map}}
  %0 = vector.transfer_read %m[%i], %x : memref<4xi8>, vector<2x2xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>, %i: index, %v: vector<2xi8>) {
  // expected-error @below {{should not have broadcast dimensions}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>}
      : vector<2xi8>, memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  %0 = vector.load %m[%i] : memref<4xi8, strided<[2]>>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>, %i: index, %on: vector<3xi1>, %v: vector<2xi8>) {
  // expected-error @below {{expected valueToStore shape to match mask shape}}
  vector.maskedstore %m[%i], %on, %v : memref<4xi8>, vector<3xi1>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<4x2xi8>) {
  // expected-error @below {{shapes to be equal}}
  %0 = vector.type_cast %m : memref<4x2xi8> to memref<vector<8xi8>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros}}
  %0 = vector.constant_mask [0, 2] : vector<3x3xi1>
  return
}

// -----

func.func @f(%on: vector<2xi1>, %v: vector<3xi8>) {
  // expected-error @below {{expects a 'vector<3xi1>' mask}}
  %0 = vector.mask %on { vector.reduction <add>, %v : vector<3xi8> into i8 } : vector<2xi1> -> i8
  return
}

// -----

func.func @f(%on: vector<2xi1>, %v: vector<2xi8>) {
  // expected-error @below {{expects a MaskableOpInterface}}
  %0 = vector.mask %on { arith.addi %v, %v : vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return
}

// -----

func.func @f(%v: vector<1000000000xi8>) {
  // expected-error @below {{has more elements than results}}
  vector.to_elements %v : vector<1000000000xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{got 1 operands and 1000000000 types}}
  %0 = vector.from_elements %x : vector<1000000000xi8>
  return
}
