func.func @generic(%a: tensor<4x8xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<4x8xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}
// -----
func.func @products(%a: memref<4x4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<4x4xf32>)
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
// -----
func.func @windows(%a: memref<1x9x2xf32>, %k: memref<3x2x2xf32>, %w: memref<3xf32>, %o: memref<1x4x2xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%a, %k : memref<1x9x2xf32>, memref<3x2x2xf32>) outs(%o : memref<1x4x2xf32>)
  linalg.pooling_nwc_max ins(%a, %w : memref<1x9x2xf32>, memref<3xf32>) outs(%o : memref<1x4x2xf32>)
  return
}
// -----
func.func @primitives(%a: tensor<4x8xf32>, %b: tensor<4xf32>, %t: tensor<8x4xf32>) {
  %0 = linalg.map { arith.addf } ins(%b, %b : tensor<4xf32>, tensor<4xf32>) outs(%b : tensor<4xf32>)
  %1 = linalg.reduce { arith.addf } ins(%a : tensor<4x8xf32>) outs(%b : tensor<4xf32>) dimensions = [1]
  %2 = linalg.transpose ins(%a : tensor<4x8xf32>) outs(%t : tensor<8x4xf32>) permutation = [1, 0]
  %3 = linalg.broadcast ins(%b : tensor<4xf32>) outs(%a : tensor<4x8xf32>) dimensions = [1]
  return
}
// -----
func.func @layouts(%a: tensor<4x8xf32>, %p: tensor<4x4x2xf32>, %x: f32) {
  %0 = linalg.pack %a padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<4x8xf32> -> tensor<4x4x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [1] inner_tiles = [2] into %a : tensor<4x4x2xf32> -> tensor<4x8xf32>
  %2 = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}
