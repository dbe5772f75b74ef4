// RUN: --split-input-file --canonicalize --cse --loop-invariant-code-motion
func.func @known_sizes(%t: tensor<?x6xf32>, %n: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %static = tensor.dim %t, %c1 : tensor<?x6xf32>
  %buffer = memref.alloc(%n) : memref<?xf32>
  %allocated = memref.dim %buffer, %c0 : memref<?xf32>
  %slice = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x6xf32> to tensor<?xf32>
  %sliced = tensor.dim %slice, %c0 : tensor<?xf32>
  %twice = affine.apply affine_map<(d) -> (d * 2)>(%static)
  %least = affine.min affine_map<(d) -> (d, 20)>(%twice)
  return %static, %allocated, %sliced, %twice, %least : index, index, index, index, index
}

// -----

// A cast that claims a size must stay.
func.func @casts(%t: tensor<?x6xf32>) -> (tensor<3x6xf32>, tensor<?x6xf32>) {
  %vague = tensor.cast %t : tensor<?x6xf32> to tensor<?x?xf32>
  %exact = tensor.cast %vague : tensor<?x?xf32> to tensor<3x6xf32>
  %claimed = tensor.cast %t : tensor<?x6xf32> to tensor<5x6xf32>
  %again = tensor.cast %claimed : tensor<5x6xf32> to tensor<?x6xf32>
  return %exact, %again : tensor<3x6xf32>, tensor<?x6xf32>
}

// -----

// Work on tensors leaves a loop, and goes if it is unused. Work on buffers stays.
func.func @effects(%t: tensor<4xf32>, %b: memref<4xf32>, %x: f32) {
  %unused = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  affine.for %i = 0 to 4 {
    %roots = linalg.sqrt ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %root = tensor.extract %roots[%i] : tensor<4xf32>
    %before = affine.load %b[%i] : memref<4xf32>
    %same = affine.load %b[%i] : memref<4xf32>
    linalg.fill ins(%x : f32) outs(%b : memref<4xf32>)
    %after = affine.load %b[%i] : memref<4xf32>
    %sum = math.fma %before, %same, %after : f32
    %product = arith.mulf %sum, %root : f32
    affine.store %product, %b[%i] : memref<4xf32>
  }
  return
}
