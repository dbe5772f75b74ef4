func.func @elements(%n: index, %x: f32) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.insert %x into %0[%n, %n] : tensor<?x4xf32>
  %2 = tensor.extract %1[%n, %n] : tensor<?x4xf32>
  %3 = tensor.from_elements %x, %2 : tensor<2xf32>
  %4 = tensor.splat %x[%n] : tensor<?xf32>
  %5 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %6 = tensor.concat dim(0) %3, %3 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %7 = tensor.cast %6 : tensor<4xf32> to tensor<*xf32>
  return
}
// -----
func.func @shapes(%t: tensor<8x4xf32>, %n: index, %x: f32) {
  %0 = tensor.extract_slice %t[%n, 0] [1, 2] [1, 2] : tensor<8x4xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %0 into %t[3, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<8x4xf32>
  %2 = tensor.collapse_shape %t [[0, 1]] : tensor<8x4xf32> into tensor<32xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [2, 16] : tensor<32xf32> into tensor<2x16xf32>
  %4 = tensor.pad %t low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<8x4xf32> to tensor<11x?xf32>
  return
}
// -----
func.func @picks(%t: tensor<8x4xf32>, %at: tensor<3x1xindex>, %s: tensor<1xi32>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x1x4xf32>
  %1 = tensor.scatter %0 into %t[%at] scatter_dims([0]) unique : (tensor<3x1x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>
  %2 = tensor.reshape %t(%s) : (tensor<8x4xf32>, tensor<1xi32>) -> tensor<32xf32>
  return
}
