// RUN: --run=main

func.func @main() -> (tensor<2xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<3x4xi8>, tensor<4x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %ends = tensor.extract_slice %t[1, 2] [1, 2] [1, -2] : tensor<2x3xi8> to tensor<2xi8>
  %column = tensor.insert_slice %ends into %t[0, 1] [2, 1] [1, 1] : tensor<2xi8> into tensor<2x3xi8>
  %padded = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %row = arith.index_cast %i : index to i8
    tensor.yield %row : i8
  } : tensor<2x3xi8> to tensor<3x4xi8>
  %both = tensor.concat dim(0) %t, %column : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<4x3xi8>
  return %ends, %column, %t, %padded, %both
      : tensor<2xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<3x4xi8>, tensor<4x3xi8>
}

// -----

func.func @main() -> (tensor<3x2xindex>, tensor<2x2xindex>, tensor<3x2xindex>, tensor<2x2xi8>) {
  %c6 = arith.constant 6 : index
  %counts = tensor.generate %c6 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %six = tensor.cast %counts : tensor<?xindex> to tensor<6xindex>
  %rows = tensor.expand_shape %six [[0, 1]] output_shape [3, 2] : tensor<6xindex> into tensor<3x2xindex>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %picked = tensor.gather %rows[%from] gather_dims([0])
      : (tensor<3x2xindex>, tensor<2x1xindex>) -> tensor<2x2xindex>
  %placed = tensor.scatter %picked into %rows[%to] scatter_dims([0]) unique
      : (tensor<2x2xindex>, tensor<3x2xindex>, tensor<2x1xindex>) -> tensor<3x2xindex>
  %sparse = arith.constant sparse<[[1, 0]], [7]> : tensor<2x2xi8>
  return %rows, %picked, %placed, %sparse
      : tensor<3x2xindex>, tensor<2x2xindex>, tensor<3x2xindex>, tensor<2x2xi8>
}

// -----

// A slice may reach past its source while nothing outside is read.
func.func @main() -> i8 {
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %far = tensor.extract_slice %t[%c2] [4] [1] : tensor<3xi8> to tensor<4xi8>
  %first = tensor.extract %far[%c0] : tensor<4xi8>
  return %first : i8
}

// -----

func.func @main() -> (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2x2xi32>, tensor<2x3xi32>) {
  %image = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %window = arith.constant dense<[10, 1]> : tensor<2xi32>
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %convolved = linalg.conv_1d ins(%image, %window : tensor<3xi32>, tensor<2xi32>)
      outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %table = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (2 - j)>, affine_map<(i, j) -> (j floordiv 2)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%image, %window : tensor<3xi32>, tensor<2xi32>) outs(%empty : tensor<2x3xi32>) {
  ^bb0(%reversed: i32, %repeated: i32, %unset: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %scaled = arith.muli %row, %repeated : i32
    %sum = arith.addi %reversed, %scaled : i32
    linalg.yield %sum : i32
  } -> tensor<2x3xi32>
  %padding = arith.constant -1 : i32
  %tiles = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %table padding_value(%padding : i32) outer_dims_perm = [1, 0]
      inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %empty : tensor<2x2x2xi32> -> tensor<2x3xi32>
  return %convolved, %table, %packed, %unpacked
      : tensor<2xi32>, tensor<2x3xi32>, tensor<2x2x2xi32>, tensor<2x3xi32>
}

// -----

func.func @main() -> tensor<2x2xf32> {
  %x = arith.constant dense<[[7.0, 0.0], [7.0, 1000.0]]> : tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>)
      -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// The three stages of a Winograd convolution slide [100, 10, 1] over [1, 2, 3, 4].
!spread = tensor<4x1x1x1x1x1xf32>
func.func @main() -> tensor<1x2x1x1xf32> {
  %image = arith.constant dense<[[[[1.0]], [[2.0]], [[3.0]], [[4.0]]]]> : tensor<1x4x1x1xf32>
  %filter = arith.constant dense<[[[[100.0]], [[10.0]], [[1.0]]]]> : tensor<1x3x1x1xf32>
  %short = tensor.empty() : tensor<4x1x1x1xf32>
  %long = tensor.empty() : !spread
  %f = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x1x1xf32>)
      outs(%short : tensor<4x1x1x1xf32>) -> tensor<4x1x1x1xf32>
  %i = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x1x1xf32>)
      outs(%long : !spread) -> !spread
  %g = tensor.expand_shape %f [[0], [1], [2], [3, 4, 5]] output_shape [4, 1, 1, 1, 1, 1]
      : tensor<4x1x1x1xf32> into !spread
  %products = arith.mulf %g, %i : !spread
  %zeros = arith.constant dense<0.0> : tensor<1x2x1x1xf32>
  %out = linalg.winograd_output_transform fmr(F_2_3) ins(%products : !spread)
      outs(%zeros : tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %out : tensor<1x2x1x1xf32>
}
