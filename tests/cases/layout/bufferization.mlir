// RUN: --canonicalize --check-behaviour

func.func @round_trip(%t: tensor<4xf32>, %m: memref<4xf32>) -> (tensor<4xf32>, memref<4xf32>) {
  %buffer = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  bufferization.materialize_in_destination %same in restrict writable %m
      : (tensor<4xf32>, memref<4xf32>) -> ()
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  return %same, %copy : tensor<4xf32>, memref<4xf32>
}

func.func @sizes(%t: tensor<?xf32>, %m: memref<?xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %copy = bufferization.alloc_tensor() copy(%t) size_hint=%c3 : tensor<?xf32>
  %fresh = bufferization.alloc_tensor(%c3) : tensor<?xf32>
  %read = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %0 = tensor.dim %copy, %c0 : tensor<?xf32>
  %1 = tensor.dim %fresh, %c0 : tensor<?xf32>
  %2 = tensor.dim %read, %c0 : tensor<?xf32>
  bufferization.dealloc_tensor %fresh : tensor<?xf32>
  return %0, %1, %2 : index, index, index
}

// -----

func.func @free(%a: memref<2xf32>, %b: memref<?xi8>, %c: i1) -> i1 {
  %kept = bufferization.dealloc (%a : memref<2xf32>) if (%c) retain (%b : memref<?xi8>)
  return %kept : i1
}

// -----

func.func @too_few_sizes() {
  // expected-error @below {{expected 1 dynamic sizes}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @not_writable(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{'writable' must be specified}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @owners(%c: i1, %d: i1) -> (i1, i1, f32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %never = arith.constant false
  %a = memref.alloc() : memref<2xf32>
  %unused = memref.alloc() : memref<2xf32>
  memref.store %one, %a[%c0] : memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a
      : memref<2xf32> -> memref<f32>, index, index, index
  %kept:2 = bufferization.dealloc
      (%base, %a, %unused, %a : memref<f32>, memref<2xf32>, memref<2xf32>, memref<2xf32>)
      if (%c, %d, %c, %never) retain (%a, %a : memref<2xf32>, memref<2xf32>)
  %none = bufferization.dealloc retain (%a : memref<2xf32>)
  %copy = bufferization.clone %a : memref<2xf32> to memref<?xf32>
  %x = memref.load %copy[%c0] : memref<?xf32>
  memref.dealloc %copy : memref<?xf32>
  return %kept#1, %none, %x : i1, i1, f32
}

// The store keeps the load, and only a layout that says less can be had by a cast.
func.func @loads(%t: tensor<2xf32>, %m: memref<2xf32>, %x: f32) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %read = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %0 = memref.load %read[%c0] : memref<2xf32>
  %negated = arith.negf %t : tensor<2xf32>
  %written = bufferization.to_buffer %negated : tensor<2xf32> to memref<2xf32>
  memref.store %x, %written[%c0] : memref<2xf32>
  %1 = memref.load %written[%c0] : memref<2xf32>
  %tensor = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %vague = bufferization.to_buffer %tensor : tensor<2xf32> to memref<2xf32, strided<[?]>>
  %copy = memref.alloca() : memref<2xf32>
  memref.copy %vague, %copy : memref<2xf32, strided<[?]>> to memref<2xf32>
  %2 = memref.load %copy[%c0] : memref<2xf32>
  return %0, %1, %2 : f32, f32, f32
}
