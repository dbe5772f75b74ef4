// RUN:
#turned = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
!m = tensor<3x3xf32>
!v = tensor<3xf32>

func.func @written_bodies(%m: !m, %v: !v, %b: memref<3xindex>) {
  linalg.generic {doc = "iota", indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%b : memref<3xindex>) attrs = {note} {
  ^bb0(%unused: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %sum = linalg.map { arith.addf } ins(%m, %m : !m, !m) outs(%m : !m)
  %least = linalg.reduce { arith.minimumf {fastmath = #arith.fastmath<nnan>} } ins(%m : !m) outs(%v : !v) dimensions = [0]
  %last = linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [1] (%x: f32, %so_far: f32) {
    linalg.yield %x : f32
  }
  %turned = linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
  %rows = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0] {note}
  return
}

func.func @named(%m: !m, %v: !v, %x: f32, %image: tensor<1x9x2xf32>, %filter: tensor<3x2x5xf32>, %out: tensor<1x3x5xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%m : !m) -> !m
  %1 = linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %2 = linalg.matmul indexing_maps = #turned ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %3 = linalg.contract indexing_maps = #turned ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %4 = linalg.elementwise kind = #linalg.elementwise_kind<tanh> ins(%m : !m) outs(%m : !m) -> !m
  %5 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %filter : tensor<1x9x2xf32>, tensor<3x2x5xf32>) outs(%out : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return
}

func.func @others(%m: !m, %x: f32, %tiles: tensor<3x2x2xf32>, %filter: tensor<2x3x3x5xf32>, %spread: tensor<4x4x5x2xf32>) {
  %0 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  %1 = linalg.pack %m padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
      into %tiles : !m -> tensor<3x2x2xf32>
  %2 = linalg.unpack %1 inner_dims_pos = [1] inner_tiles = [2] into %m : tensor<3x2x2xf32> -> !m
  %3 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>)
      outs(%spread : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
