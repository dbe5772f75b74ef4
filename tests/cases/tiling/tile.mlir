// RUN: --transform-interpreter --check-behaviour --cse --mlir-print-local-scope
// Tiles of each kind of op, each of which must keep what the function computes.

func.func @f(%a: tensor<10x6xi32>, %b: tensor<6x7xi32>, %c: tensor<10x7xi32>) -> tensor<10x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<10x7xi32>) -> tensor<10x7xi32>
  return %r : tensor<10x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 0, 3] interchange = [2, 1, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<?x6xi32>, %b: tensor<6x7xi32>, %c: tensor<?x7xi32>) -> tensor<?x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<?x7xi32>) -> tensor<?x7xi32>
  return %r : tensor<?x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_forall %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The last thread has nothing to do.
func.func @f(%a: tensor<10x6xi32>, %b: tensor<6x7xi32>, %c: tensor<10x7xi32>) -> tensor<10x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<10x7xi32>) -> tensor<10x7xi32>
  return %r : tensor<10x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_forall %op num_threads [0, 5]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<?x6xi32>, %b: tensor<6x7xi32>, %c: tensor<?x7xi32>) -> tensor<?x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<?x7xi32>) -> tensor<?x7xi32>
  return %r : tensor<?x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t = transform.structured.scalarize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A quotient moves evenly with tiles that start at multiples of its divisor.
func.func @f(%a: tensor<4xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  // expected-error @below {{does not move evenly with a tile}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  // expected-error @below {{does not move evenly with a tile}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  // expected-error @below {{does not move evenly with a tile}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  // expected-error @below {{cannot have the tile size -2}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [-2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  // expected-error @below {{has 1 loops, which [1, 0] is no order of}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32>) outs(%b : tensor<8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i32
    %y = arith.addi %x, %position : i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [2] interchange = [1, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: memref<5x3xi32>, %b: memref<3xi32>, %c: memref<5xi32>) {
  linalg.matvec ins(%a, %b : memref<5x3xi32>, memref<3xi32>) outs(%c : memref<5xi32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %loops = transform.structured.convert_to_loops %t#0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x6xi32>, %b: tensor<6x7xi32>, %c: tensor<10x7xi32>) -> tensor<10x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<10x7xi32>) -> tensor<10x7xi32>
  return %r : tensor<10x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    %t = transform.structured.interchange %g iterator_interchange = [2, 0, 1]
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<4x6xf32>) outs(%b : tensor<4x6xf32>)
      -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<4x6xf32>) -> tensor<4x6xf32> {
  // expected-error @below {{needs all of dimension 1 in each tile}}
  %r = linalg.softmax dimension(1) ins(%a : tensor<4x6xf32>) outs(%b : tensor<4x6xf32>)
      -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [0, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x3xf32>, %b: tensor<3x3x4xf32>) -> tensor<3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.pack %a padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0]
      inner_tiles = [4] into %b : tensor<10x3xf32> -> tensor<3x3x4xf32>
  return %r : tensor<3x3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A tile starts inside an inner tile.
func.func @f(%a: tensor<3x4xf32>, %b: tensor<10xf32>) -> tensor<10xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b
      : tensor<3x4xf32> -> tensor<10xf32>
  return %r : tensor<10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The first tile lies wholly in the padding.
func.func @f(%a: tensor<5xf32>, %b: tensor<10xf32>) -> tensor<10xf32> {
  %one = arith.constant 1.0 : f32
  %r = tensor.pad %a low[4] high[1] {
  ^bb0(%i: index):
    tensor.yield %one : f32
  } : tensor<5xf32> to tensor<10xf32>
  return %r : tensor<10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
