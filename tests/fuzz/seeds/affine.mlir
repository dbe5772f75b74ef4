func.func @loops(%m: memref<8x8xf32>, %n: index, %x: f32) {
  %0 = affine.for %i = max affine_map<()[s] -> (0, s)>()[%n] to 8 step 2 iter_args(%a = %x) -> (f32) {
    %1 = affine.load %m[%i + 1, symbol(%n) floordiv 2] : memref<8x8xf32>
    affine.if affine_set<(d)[s] : (d - s >= 0, d mod 2 == 0)>(%i)[%n] {
      affine.store %1, %m[%i, 0] : memref<8x8xf32>
    }
    affine.yield %1 : f32
  }
  return
}
// -----
func.func @indices(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.parallel (%i, %j) = (0, max(%n, 1)) to (min(8, %n), 4) step (1, 2) reduce ("addf") -> (f32) {
    affine.yield %x : f32
  }
  %1 = affine.apply affine_map<(d)[s] -> (d * 4 + s ceildiv 3)>(%n)[%n]
  %2 = affine.min affine_map<(d) -> (d, 4)>(%1)
  %3:2 = affine.delinearize_index %n into (4, %2) : index, index
  %4 = affine.linearize_index disjoint [%3#0, %3#1] by (4, 8) : index
  %5 = affine.vector_load %m[%n] : memref<8xf32>, vector<2xf32>
  affine.prefetch %m[%n], write, locality<1>, data : memref<8xf32>
  return
}
