// RUN: --allow-unregistered-dialect --canonicalize

// These dialects are shipped, but not with these names, which stay unknown.
func.func @f(%x: f32, %t: tensor<4xf32>) {
  %0 = "vector.splat"(%x) : (f32) -> vector<4xf32>
  %1 = "bufferization.to_memref"(%t) {note = #ub.other<1>} : (tensor<4xf32>) -> memref<4xf32>
  %2 = "gpu.subgroup_mma_constant_matrix"(%x) : (f32) -> !gpu.mma_matrix<16x16xf32, "COp">
  return
}
