// RUN: --split-input-file --verify-diagnostics
func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<3xf32, strided<[?]>>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %b[%n] : memref<6x10xf32>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{are cast incompatible}}
  %0 = memref.cast %b : memref<6x10xf32> to memref<6x10xf32, strided<[12, 1]>>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{(mismatch of result layout)}}
  %0 = memref.subview %b[1, 0] [1, 4] [1, 1] : memref<6x10xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{slice along dimension 1 runs out-of-bounds: 10 >= 10}}
  %0 = memref.subview %b[0, 1] [6, 4] [1, 3] : memref<6x10xf32> to memref<6x4xf32, strided<[10, 3], offset: 1>>
  return
}

// -----

func.func @f(%b: memref<6x4xf32, strided<[10, 1]>>) {
  // expected-error @below {{collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %b [[0, 1]] : memref<6x4xf32, strided<[10, 1]>> into memref<24xf32, strided<[1]>>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{collapsed dim size (10) must equal reassociation group size (9)}}
  %0 = memref.expand_shape %b [[0], [1, 2]] output_shape [6, 3, 3] : memref<6x10xf32> into memref<6x3x3xf32>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{expected result type with stride = dynamic instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %b to offset: [0], sizes: [5], strides: [%n] : memref<6x10xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{not equivalent to the canonical transposed input type}}
  %0 = memref.transpose %b (i, j) -> (j, i) : memref<6x10xf32> to memref<10x6xf32>
  return
}

// -----

func.func @f(%b: memref<6x10xf32>, %n: index) {
  // expected-error @below {{expected at least 6 operands}}
  "memref.dma_start"(%b, %n, %n, %b) : (memref<6x10xf32>, index, index, memref<6x10xf32>) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'absent' does not reference a valid global memref}}
  %0 = memref.get_global @absent : memref<2xf32>
  return
}

// -----

func.func @f(%b: memref<1x4xf32, strided<[9, 1]>>) {
  // expected-error @below {{are cast incompatible}}
  %0 = memref.cast %b : memref<1x4xf32, strided<[9, 1]>> to memref<?x4xf32, strided<[4, 1]>>
  return
}
