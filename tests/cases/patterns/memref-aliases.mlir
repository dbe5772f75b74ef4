// RUN: --transform-interpreter
func.func @subviews(%b: memref<8x4x8xf32>, %o: index, %i: index) {
  %v = memref.subview %b[%o, 1, 2] [4, 1, 6] [1, 1, 1]
    : memref<8x4x8xf32> to memref<4x6xf32, strided<[32, 1], offset: ?>>
  %w = memref.subview %v[%i, 1] [1, 4] [1, 1]
    : memref<4x6xf32, strided<[32, 1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
  func.call @use(%w) : (memref<4xf32, strided<[1], offset: ?>>) -> ()
  %odd = memref.subview %v[0, 1] [1, 3] [1, 2]
    : memref<4x6xf32, strided<[32, 1], offset: ?>> to memref<3xf32, strided<[2], offset: ?>>
  %x = memref.load %odd[%i] : memref<3xf32, strided<[2], offset: ?>>
  memref.store %x, %v[%i, %o] : memref<4x6xf32, strided<[32, 1], offset: ?>>
  affine.store %x, %v[%i, 1] : memref<4x6xf32, strided<[32, 1], offset: ?>>
  return
}
func.func private @use(memref<4xf32, strided<[1], offset: ?>>)

func.func @reshapes(%b: memref<?x6xf32>, %i: index, %j: index, %n: index) {
  %flat = memref.collapse_shape %b [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %wide = memref.expand_shape %b [[0], [1, 2]] output_shape [%n, 2, 3]
    : memref<?x6xf32> into memref<?x2x3xf32>
  %x = memref.load %flat[%i] : memref<?xf32>
  memref.store %x, %wide[%i, %j, %j] : memref<?x2x3xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
