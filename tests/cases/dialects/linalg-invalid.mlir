// RUN: --split-input-file --verify-diagnostics
func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  // expected-error @below {{operand #2 has shape's dimension #0 to be 2, but found 3}}
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x3xf32>) outs(%b : memref<3x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  // expected-error @below {{dimension #0 to be greater than or equal to 5, but found 2}}
  linalg.conv_2d ins(%a, %b : memref<2x3xf32>, memref<3x3xf32>) outs(%b : memref<3x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>, %t: tensor<2x3xf32>) {
  // expected-error @below {{expected to have pure tensor or buffer semantics}}
  linalg.copy ins(%t : tensor<2x3xf32>) outs(%a : memref<2x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  // expected-error @below {{unsigned div not on uint}}
  linalg.div_unsigned ins(%a, %a : memref<2x3xf32>, memref<2x3xf32>) outs(%a : memref<2x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>, %x: f64) {
  // expected-error @below {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%x : f64) outs(%a : memref<2x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  // expected-error @below {{permutation is not valid}}
  linalg.transpose ins(%b : memref<3x3xf32>) outs(%b : memref<3x3xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  // expected-error @below {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>] ins(%b, %b : memref<3x3xf32>, memref<3x3xf32>) outs(%b : memref<3x3xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3x3xf32>) {
  linalg.map outs(%a : memref<2x3xf32>) (%x: f32) {
    // expected-error @below {{expected dim (2) to be lower than the number of loops (2)}}
    %i = linalg.index 2 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%t: tensor<7xf32>, %p: tensor<4x2xf32>) {
  // expected-error @below {{Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{attribute '"linalg.colour"' not supported by the linalg dialect}}
  %0 = arith.constant {linalg.colour} 0 : index
  return
}
