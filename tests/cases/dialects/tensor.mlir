// RUN:
func.func @creation(%x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x3xf32>
  %same = tensor.splat %x[%n] : tensor<?x3xf32>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %none = tensor.from_elements : tensor<0xf32>
  %counted = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %wider = tensor.pad %pair nofold low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  %joined = tensor.concat dim(1) %empty, %same : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x6xf32>
  return
}

func.func @shapes(%t: tensor<?x6xf32>, %shape: tensor<3xi32>, %n: index) {
  %bits = tensor.bitcast %t : tensor<?x6xf32> to tensor<?x6xui32>
  %any = tensor.cast %t : tensor<?x6xf32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %size = tensor.dim %any, %n : tensor<*xf32>
  %split = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %merged = tensor.collapse_shape %split [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  return
}

func.func @parts(%t: tensor<5x6xf32>, %rows: tensor<7x1xindex>, %n: index) {
  %x = tensor.extract %t[%n, %n] : tensor<5x6xf32>
  %changed = tensor.insert %x into %t[%n, %n] : tensor<5x6xf32>
  %row = tensor.extract_slice %t[%n, 0] [1, 3] [1, 2] : tensor<5x6xf32> to tensor<3xf32>
  %back = tensor.insert_slice %row into %t[0, %n] [3, 1] [1, 1] : tensor<3xf32> into tensor<5x6xf32>
  %picked = tensor.gather %t[%rows] gather_dims([0]) : (tensor<5x6xf32>, tensor<7x1xindex>) -> tensor<7x6xf32>
  %placed = tensor.scatter %picked into %t[%rows] scatter_dims([0]) unique
      : (tensor<7x6xf32>, tensor<5x6xf32>, tensor<7x1xindex>) -> tensor<5x6xf32>
  %all = scf.forall (%i) in (5) shared_outs(%out = %t) -> tensor<5x6xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<5x6xf32>
    }
  }
  return
}
