// RUN:
func.func @loops(%b: memref<?x9xf32>, %n: index, %zero: f32) -> f32 {
  %total = affine.for %i = max affine_map<()[s] -> (0, s - 5)>()[%n] to %n step 2 iter_args(%sum = %zero) -> f32 {
    %next = affine.apply affine_map<(d)[s] -> (d + s floordiv 2)>(%i)[%n]
    %x = affine.if affine_set<(d) : (d - 3 >= 0)>(%i) -> f32 {
      %loaded = affine.load %b[%next - 1, symbol(%n) mod 9] : memref<?x9xf32>
      affine.yield %loaded : f32
    } else {
      affine.yield %sum : f32
    }
    affine.yield %x : f32
  }
  %most = affine.parallel (%i, %j) = (0, max(%n - 4, 0)) to (symbol(%n), 9) step (1, 3) reduce ("maximumf") -> f32 {
    affine.store %total, %b[%i, %j] : memref<?x9xf32>
    affine.yield %total : f32
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    affine.for %j = 0 to 9 {
    }
  }
  return %most : f32
}

func.func @accesses(%b: memref<16xf32>, %far: memref<16xf32, 1>, %tag: memref<1xi32>, %n: index) {
  %v = affine.vector_load %b[%n * 4] : memref<16xf32>, vector<4xf32>
  affine.vector_store %v, %b[0] : memref<16xf32>, vector<4xf32>
  affine.prefetch %b[%n + 1], read, locality<0>, instr : memref<16xf32>
  affine.dma_start %b[%n], %far[0], %tag[0], %n : memref<16xf32>, memref<16xf32, 1>, memref<1xi32>
  affine.dma_start %b[%n], %far[0], %tag[0], %n, : memref<16xf32>, memref<16xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

func.func @indices(%n: index) {
  %least = affine.min affine_map<(d) -> (d, 7)>(%n)
  %most = affine.max affine_map<()[s] -> (s, 7)>()[%n]
  %digits:3 = affine.delinearize_index %least into (%most, 10) : index, index, index
  %number = affine.linearize_index disjoint [%digits#1, %digits#2] by (%most, 10) : index
  return
}

// The size of a buffer that is allocated in a loop is a symbol if what it was allocated with is one.
func.func @sizes_as_symbols(%n: index) {
  affine.for %i = 0 to 4 {
    %first = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %b = memref.alloc(%twice) : memref<?xf32>
    %size = memref.dim %b, %first : memref<?xf32>
    affine.for %j = 0 to %size {
    }
  }
  return
}
