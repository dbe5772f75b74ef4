memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
func.func @memory(%n: index, %x: f32) {
  %g = memref.get_global @table : memref<2xi32>
  %m = memref.alloc(%n) {alignment = 16} : memref<?x4xf32>
  %a = memref.alloca() : memref<2x4xf32, 1>
  memref.store %x, %m[%n, %n] : memref<?x4xf32>
  %0 = memref.load %a[%n, %n] : memref<2x4xf32, 1>
  %1 = memref.atomic_rmw addf %x, %m[%n, %n] : (f32, memref<?x4xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%n, %n] : memref<?x4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  %d = memref.dim %m, %n : memref<?x4xf32>
  memref.prefetch %m[%n, %n], read, locality<3>, data : memref<?x4xf32>
  memref.copy %m, %a : memref<?x4xf32> to memref<2x4xf32, 1>
  memref.dealloc %m : memref<?x4xf32>
  return
}
// -----
func.func @views(%m: memref<8x4xf32>, %n: index) {
  %0 = memref.subview %m[2, 0] [1, 2] [1, 2] : memref<8x4xf32> to memref<2xf32, strided<[2], offset: 8>>
  %1 = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<32xf32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, 16] : memref<32xf32> into memref<2x16xf32>
  %3 = memref.transpose %m (i, j) -> (j, i) : memref<8x4xf32> to memref<4x8xf32, strided<[1, 4]>>
  return
}
// -----
func.func @casts(%m: memref<8x4xf32>, %n: index, %b: memref<64xi8>, %s: memref<1xindex>) {
  %0 = memref.reinterpret_cast %m to offset: [%n], sizes: [4], strides: [2] : memref<8x4xf32> to memref<4xf32, strided<[2], offset: ?>>
  %1 = memref.cast %m : memref<8x4xf32> to memref<?x4xf32>
  %2 = memref.view %b[%n][%n] : memref<64xi8> to memref<?xf32>
  %3 = memref.reshape %m(%s) : (memref<8x4xf32>, memref<1xindex>) -> memref<?xf32>
  %4:6 = memref.extract_strided_metadata %m : memref<8x4xf32> -> memref<f32>, index, index, index, index, index
  %5 = memref.realloc %b : memref<64xi8> to memref<128xi8>
  return
}
// -----
func.func @transfers(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  memref.dma_start %a[%n], %b[%n], %n, %tag[%n], %n, %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%n], %n : memref<1xi32>
  affine.dma_start %a[%n], %b[%n + 1], %tag[0], %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}
