// RUN:
memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized

func.func @allocation(%n: index) -> memref<2xi32> {
  %heap = memref.alloc(%n)[%n] : memref<?x6xf32, strided<[6, 1], offset: ?>>
  %line = memref.alloc() : memref<6xf32>
  %longer = memref.realloc %line(%n) : memref<6xf32> to memref<?xf32>
  %rank = memref.alloca_scope -> index {
    %stack = memref.alloca() {alignment = 8} : memref<3xi8>
    %r = memref.rank %stack : memref<3xi8>
    memref.alloca_scope.return %r : index
  }
  memref.dealloc %longer : memref<?xf32>
  %table = memref.get_global @table : memref<2xi32>
  return %table : memref<2xi32>
}

func.func @elements(%b: memref<6xf32>, %far: memref<6xf32, 1>, %tag: memref<1xi32>, %i: index) {
  %x = memref.load %b[%i] {nontemporal = true} : memref<6xf32>
  memref.store %x, %b[%i] : memref<6xf32>
  memref.prefetch %b[%i], write, locality<2>, data : memref<6xf32>
  %old = memref.atomic_rmw addf %x, %b[%i] : (f32, memref<6xf32>) -> f32
  %older = memref.generic_atomic_rmw %b[%i] : memref<6xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %old : f32
  }
  memref.copy %b, %far : memref<6xf32> to memref<6xf32, 1>
  memref.dma_start %b[%i], %far[%i], %i, %tag[%i], %i, %i : memref<6xf32>, memref<6xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @views(%b: memref<6x1x10xf32>, %bytes: memref<96xi8>, %shape: memref<1xindex>, %n: index) {
  %row = memref.subview %b[2, 0, 1] [1, 1, 4] [1, 1, 2] : memref<6x1x10xf32> to memref<4xf32, strided<[2], offset: 21>>
  %square = memref.expand_shape %row [[0, 1]] output_shape [2, 2]
      : memref<4xf32, strided<[2], offset: 21>> into memref<2x2xf32, strided<[4, 2], offset: 21>>
  %turned = memref.transpose %square (i, j) -> (j, i)
      : memref<2x2xf32, strided<[4, 2], offset: 21>> to memref<2x2xf32, strided<[2, 4], offset: 21>>
  %flat = memref.collapse_shape %b [[0, 1, 2]] : memref<6x1x10xf32> into memref<60xf32>
  %vague = memref.cast %flat : memref<60xf32> to memref<?xf32>
  %size = memref.dim %vague, %n : memref<?xf32>
  %far = memref.memory_space_cast %vague : memref<?xf32> to memref<?xf32, 3>
  %odd = memref.reinterpret_cast %b to offset: [1], sizes: [%n], strides: [2]
      : memref<6x1x10xf32> to memref<?xf32, strided<[2], offset: 1>>
  %reshaped = memref.reshape %b(%shape) : (memref<6x1x10xf32>, memref<1xindex>) -> memref<?xf32>
  %words = memref.view %bytes[%n][%n] : memref<96xi8> to memref<?x2xi32>
  %aligned = memref.assume_alignment %flat, 32 : memref<60xf32>
  %apart:2 = memref.distinct_objects %flat, %bytes : memref<60xf32>, memref<96xi8>
  %address = memref.extract_aligned_pointer_as_index %b : memref<6x1x10xf32> -> index
  %parts:6 = memref.extract_strided_metadata %words : memref<?x2xi32> -> memref<i32>, index, index, index, index, index
  return
}
