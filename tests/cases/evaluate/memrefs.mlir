// RUN: --run=main

// Views share their elements.
memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
!column = memref<2xi32, strided<[3], offset: 1>>
!turned = memref<3x2xi32, strided<[1, 3]>>
func.func @main() -> (!turned, memref<6xi32>, i32, index, index) {
  %c1 = arith.constant 1 : index
  %ten = arith.constant 10 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  %column = memref.subview %table[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to !column
  %old = memref.atomic_rmw muli %ten, %column[%c1] : (i32, !column) -> i32
  %again = memref.get_global @table : memref<2x3xi32>
  %turned = memref.transpose %again (i, j) -> (j, i) : memref<2x3xi32> to !turned
  %flat = memref.collapse_shape %table [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
      : !column -> memref<i32>, index, index, index
  return %turned, %flat, %old, %offset, %stride : !turned, memref<6xi32>, i32, index, index
}

// -----

// Bytes are little-endian, and a reallocation keeps them.
func.func @main() -> (memref<4xi8>, memref<1xi16>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %bytes = memref.alloc() : memref<8xi8>
  %floats = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xf32>
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%floats : memref<2xf32>)
  %fewer = memref.realloc %bytes : memref<8xi8> to memref<4xi8>
  %high = memref.view %fewer[%c2][] : memref<4xi8> to memref<1xi16>
  return %fewer, %high : memref<4xi8>, memref<1xi16>
}

// -----

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printF64(f64)
func.func private @printU64(i64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
memref.global "private" constant @cube : memref<2x2x2xf32>
    = dense<[[[1.5, 2.0], [3.0, 1.0e10]], [[1.0e-4, 1.0e-5], [-0.0, 1234567.0]]]>
func.func @main() {
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %copy = memref.alloca() : memref<2x2x2xf32>
  memref.copy %cube, %copy : memref<2x2x2xf32> to memref<2x2x2xf32>
  %unranked = memref.cast %copy : memref<2x2x2xf32> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  %x = arith.constant 0.1234567891 : f64
  %ones = arith.constant -1 : i64
  call @printOpen() : () -> ()
  call @printF64(%x) : (f64) -> ()
  call @printComma() : () -> ()
  call @printU64(%ones) : (i64) -> ()
  call @printClose() : () -> ()
  return
}
