// RUN: --split-input-file --verify-diagnostics
func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<6x10xf32> to tensor<6x10xi16>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{got 1 operands and 3 types}}
  %0 = tensor.from_elements %x : tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<6x10xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{offset 0 is out-of-bounds: 6 >= 6}}
  %0 = tensor.insert_slice %t into %t[6, 0] [6, 10] [1, 1] : tensor<6x10xf32> into tensor<6x10xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{to be valid and contiguous}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<6x10xf32> into tensor<60xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{does not match inferred shape 'tensor<12x10xf32>'}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<6x10xf32>, tensor<6x10xf32>) -> tensor<6x20xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @below {{does not match the inferred type 'tensor<7x12xf32>'}}
  %0 = tensor.pad %t low[1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<6x10xf32> to tensor<7x10xf32>
  return
}

// -----

func.func @f(%t: tensor<6x10xf32>, %x: f32, %at: tensor<2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<6x10xf32>, tensor<2xindex>) -> tensor<f32>
  return
}
