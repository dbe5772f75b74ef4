// RUN: --canonicalize --check-behaviour --mlir-print-local-scope

func.func @counters(%buffer: memref<8x8xi8>, %v: i8) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      %flat = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      affine.store %v, %buffer[%flat floordiv 8, %flat mod 8] : memref<8x8xi8>
    }
  }
  return
}

func.func @digits(%x: index, %y: index) -> index {
  %d:3 = affine.delinearize_index %x into (3, 4) : index, index, index
  %r = affine.linearize_index [%y, %d#1, %d#2] by (3, 4) : index
  return %r : index
}

// The sizes of %a reach the init, and the cast ends up last.
func.func @sizes_spread(%a: tensor<2x3xi8>, %n: index) -> tensor<?x?xi8> {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %a : tensor<2x3xi8> to tensor<?x?xi8>
  %empty = tensor.empty(%n, %c2) : tensor<?x?xi8>
  %r = linalg.transpose ins(%vague : tensor<?x?xi8>) outs(%empty : tensor<?x?xi8>)
    permutation = [1, 0]
  return %r : tensor<?x?xi8>
}

// It is still the last dimension that the slice leaves out.
func.func @dropped_dimension(%a: tensor<4x4x4xi8>) -> tensor<?x?xi8> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = tensor.extract_slice %a[0, 0, 0] [%c1, %c3, 1] [1, 1, 1]
    : tensor<4x4x4xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// The first element goes to position 2.
func.func @strided_padding(%a: tensor<2xi8>, %b: tensor<6xi8>, %v: i8) -> tensor<6xi8> {
  %filled = linalg.fill ins(%v : i8) outs(%b : tensor<6xi8>) -> tensor<6xi8>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i8
  } : tensor<2xi8> to tensor<3xi8>
  %r = tensor.insert_slice %padded into %filled[0] [3] [2] : tensor<3xi8> into tensor<6xi8>
  return %r : tensor<6xi8>
}

// The load must stay before the store.
func.func @generated_from_memory(%buffer: memref<2xi8>, %v: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %old = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %buffer[%i] : memref<2xi8>
    tensor.yield %x : i8
  } : tensor<2xi8>
  memref.store %v, %buffer[%c0] : memref<2xi8>
  %r = tensor.extract %old[%c0] : tensor<2xi8>
  return %r : i8
}

func.func @views(%buffer: memref<4x6xi8>) -> i8 {
  %c1 = arith.constant 1 : index
  %vague = memref.cast %buffer : memref<4x6xi8> to memref<?x?xi8>
  %row = memref.subview %vague[%c1, 2] [1, 3] [1, 1]
    : memref<?x?xi8> to memref<3xi8, strided<[1], offset: ?>>
  %r = memref.load %row[%c1] : memref<3xi8, strided<[1], offset: ?>>
  %unread = memref.alloc(%c1) : memref<?xi8>
  memref.dealloc %unread : memref<?xi8>
  return %r : i8
}
