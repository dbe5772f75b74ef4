// RUN: --run=main --max-steps=100000 --max-call-depth=50

func.func @divide(%a: i32, %b: i32) -> i32 {
  // expected-error @below {{'arith.divsi' op divides 7 by zero}}
  %q = arith.divsi %a, %b : i32
  return %q : i32
}
func.func @main() {
  %a = arith.constant 7 : i32
  %b = arith.constant 0 : i32
  // expected-note @below {{called here}}
  call @divide(%a, %b) : (i32, i32) -> i32
  return
}

// -----

func.func @main() {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  // expected-error @below {{overflows in dividing -128 by -1}}
  %r = arith.remsi %a, %b : i8
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x3xf32>
  // expected-error @below {{accesses [3, 3], out of bounds of the shape [4, 3]}}
  %x = memref.load %m[%c3, %c3] : memref<4x3xf32>
  return
}

// -----

// The element lies in the allocation, but in the next row.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<4x3xf32>
  %v = memref.subview %m[0, %c2] [1, 2] [1, 1] : memref<4x3xf32> to memref<2xf32, strided<[1], offset: ?>>
  // expected-error @below {{accesses [1], outside the source of a slice}}
  %x = memref.load %v[%c1] : memref<2xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @main() {
  %t = arith.constant dense<1> : tensor<3xi8>
  %c2 = arith.constant 2 : index
  // expected-note @below {{this slice reaches past its source}}
  %far = tensor.extract_slice %t[%c2] [3] [1] : tensor<3xi8> to tensor<3xi8>
  // expected-error @below {{accesses an element that lies outside the source of a slice}}
  %copy = linalg.copy ins(%far : tensor<3xi8>) outs(%t : tensor<3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @main() {
  // expected-note @below {{it was allocated here}}
  %m = memref.alloc() : memref<f32>
  // expected-note @below {{it was freed here}}
  memref.dealloc %m : memref<f32>
  // expected-error @below {{accesses memory that has been freed}}
  %x = memref.load %m[] : memref<f32>
  return
}

// -----

// expected-note @below {{it was freed when this ended}}
func.func @local() -> memref<f32> {
  // expected-note @below {{it was allocated here}}
  %m = memref.alloca() : memref<f32>
  return %m : memref<f32>
}
func.func @main() {
  %m = call @local() : () -> memref<f32>
  // expected-error @below {{accesses memory that has been freed}}
  %x = memref.load %m[] : memref<f32>
  return
}

// -----

// What is undefined is carried along until it decides something.
func.func @main() {
  // expected-note @below {{the value comes from here}}
  %t = tensor.empty() : tensor<i8>
  %x = tensor.extract %t[] : tensor<i8>
  %twice = arith.addi %x, %x : i8
  %is_less = arith.cmpi slt, %x, %twice : i8
  // expected-error @below {{lets an undefined value decide a branch}}
  scf.if %is_less {
  }
  return
}

// -----

func.func private @printI64(i64)
func.func @main() {
  %c64 = arith.constant 64 : i64
  // expected-note @below {{the value comes from here}}
  %poison = arith.shli %c64, %c64 : i64
  // expected-error @below {{lets an undefined value decide what is printed}}
  call @printI64(%poison) : (i64) -> ()
  return
}

// -----

// The promise that each digit is within its size is broken.
// expected-error @below {{lets an undefined value decide what is returned and printed}}
func.func @main() -> index {
  %c3 = arith.constant 3 : index
  // expected-note @below {{the value comes from here}}
  %index = affine.linearize_index disjoint [%c3, %c3] by (4, 3) : index
  return %index : index
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = tensor.empty(%c2) : tensor<?xf32>
  %b = tensor.empty(%c3) : tensor<?xf32>
  // expected-error @below {{has the sizes 2 and 3 for loop 0}}
  %c = linalg.copy ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @main() {
  %false = arith.constant false
  // expected-error @below {{'cf.assert' op fails: too long}}
  cf.assert %false, "too long"
  return
}

// -----

// expected-error @below {{takes more than the limit of 100000 steps; --max-steps raises it}}
func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}

// -----

func.func @main() {
  // expected-error @below {{needs more memory than the limit of 1073741824 bytes; --max-memory}}
  %t = tensor.empty() : tensor<1000000000x1000000000xf32>
  return
}

// -----

func.func @main() {
  // expected-error @below {{nests calls deeper than the limit of 50; --max-call-depth raises it}}
  // expected-note @below {{called here}}
  call @main() : () -> ()
  return
}

// -----

func.func private @elsewhere()
func.func @main() {
  // expected-error @below {{calls @elsewhere, which has no body and is no known `External`}}
  call @elsewhere() : () -> ()
  return
}

// -----

// expected-error @below {{--run needs a function without arguments; @main has 1}}
func.func @main(%x: i32) {
  return
}

// -----

// expected-error @below {{there is no function @main; did you mean @mains?}}
module {
  func.func private @mains()
}
