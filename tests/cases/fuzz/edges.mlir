// RUN: --transform-interpreter --check-behaviour
// One input for each kind of fault that extreme numbers have shown.

// A slice of a dimension without elements gets a dynamic offset, with which it verifies.
!any = !transform.any_op
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%a: memref<0x1xi8>, %b: memref<0x1xi8>) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<0x1xi8>) outs(%b : memref<0x1xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !any
    transform.yield
  }
}

// -----

// So does one that an unpack is lowered to.
!any = !transform.any_op
func.func @f(%a: tensor<0x2xi8>, %b: tensor<0xi8>) -> tensor<0xi8> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %b
      : tensor<0x2xi8> -> tensor<0xi8>
  return %r : tensor<0xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// A padded size that overflows is not taken for a dynamic one.
func.func @f(%a: tensor<2xi8>, %x: i8) {
  // expected-error @below {{does not match the inferred type, whose size overflows}}
  %r = tensor.pad %a low[9223372036854775807] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<4xi8>
  return
}

// -----

// A result too small for its low padding is not spelled out.
!any = !transform.any_op
func.func @f(%a: tensor<?xi8>, %x: i8) -> tensor<4xi8> {
  %r = tensor.pad %a low[9] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<4xi8>
  return %r : tensor<4xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.decompose_pad
    } : !any
    transform.yield
  }
}

// -----

// Slices that run off the start stay apart.
!any = !transform.any_op
func.func @f(%a: tensor<9xi8>) -> tensor<2xi8> {
  %back = tensor.extract_slice %a[1] [6] [-1] : tensor<9xi8> to tensor<6xi8>
  %r = tensor.extract_slice %back[2] [2] [1] : tensor<6xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !any
    transform.yield
  }
}

// -----

// Canonicalization leaves each of these as it is.
!any = !transform.any_op
func.func @off_the_start(%a: tensor<2xi8>, %b: tensor<6xi8>, %x: i8) -> tensor<6xi8> {
  %filled = linalg.fill ins(%x : i8) outs(%b : tensor<6xi8>) -> tensor<6xi8>
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  %r = tensor.insert_slice %p into %filled[0] [3] [-1] : tensor<3xi8> into tensor<6xi8>
  return %r : tensor<6xi8>
}
func.func @shifted(%a: tensor<3xi8>, %x: i8) -> tensor<3xi8> {
  %r = tensor.pad %a low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}
func.func @cut_and_padded(%a: tensor<3xi8>, %x: i8) -> tensor<4xi8> {
  %cut = tensor.pad %a low[0] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<2xi8>
  %r = tensor.pad %cut low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<4xi8>
  return %r : tensor<4xi8>
}
func.func @written_over(%a: tensor<2xi8>, %b: tensor<4xi8>) -> tensor<2xi8> {
  %put = tensor.insert_slice %a into %b[1] [2] [0] : tensor<2xi8> into tensor<4xi8>
  %r = tensor.extract_slice %put[1] [2] [0] : tensor<4xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
func.func @other_count(%x: i8) -> tensor<0xi8> {
  %one = tensor.from_elements %x : tensor<i8>
  %r = tensor.expand_shape %one [] output_shape [0] : tensor<i8> into tensor<0xi8>
  return %r : tensor<0xi8>
}
func.func @bases(%n: index, %m: index) -> (index, index) {
  %d:2 = affine.delinearize_index %n into (4) : index, index
  %huge = affine.linearize_index [%d#0, %d#1, %m] by (9223372036854775807, 4, 2) : index
  %negative = affine.linearize_index disjoint [%m, %d#0, %d#1] by (2, -1, 4) : index
  return %huge, %negative : index, index
}
func.func @wrapping_mask() -> vector<[4]xi1> {
  %most = arith.constant 9223372036854775807 : index
  %scale = vector.vscale
  %count = arith.muli %scale, %most : index
  %r = vector.create_mask %count : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.canonicalization
    } : !any
    transform.yield
  }
}

// -----

// A transfer whose rows would have indices that overflow stays whole.
!any = !transform.any_op
func.func @f(%m: memref<?x2xi8>, %x: i8) -> (vector<2x2xi8>, vector<2xi8>) {
  %i = arith.constant 9223372036854775807 : index
  %box = vector.transfer_read %m[%i, %i], %x : memref<?x2xi8>, vector<2x2xi8>
  %column = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i)>}
      : memref<?x2xi8>, vector<2xi8>
  return %box, %column : vector<2x2xi8>, vector<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.transfer_to_scf
    } : !any
    transform.yield
  }
}

// -----

// The bounds of a slice of the longest vector do not overflow.
func.func @f(%v: vector<9223372036854775807xi1>) {
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [9223372036854775807], strides = [1]}
      : vector<9223372036854775807xi1> to vector<9223372036854775807xi1>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

// The end of the last whole step would be below the least index.
!any = !transform.any_op
func.func @f() {
  %step = arith.constant 3 : index
  %from = arith.constant -1 : index
  %to = arith.constant -9223372036854775808 : index
  scf.for %i = %from to %to step %step {
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !transform.op<"scf.for">
    // expected-error @below {{failed to peel the last iteration}}
    %new:2 = transform.loop.peel %op : (!transform.op<"scf.for">) -> (!any, !any)
    transform.yield
  }
}

// -----

// One counter of eight bits cannot count 16 times 16 trips.
!any = !transform.any_op
func.func @f() {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %end = arith.constant 16 : i8
  scf.for %i = %zero to %end step %one : i8 {
    scf.for %j = %zero to %end step %one : i8 {
      vector.print %j : i8
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {outer} in %root : (!any) -> !any
    // expected-error @below {{failed to coalesce}}
    %new = transform.loop.coalesce %op : (!any) -> !any
    transform.yield
  }
}

// -----

// A scalable tile size is checked before it is multiplied.
!any = !transform.any_op
func.func @f(%a: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @below {{'linalg.abs' cannot have the scalable tile size -1}}
  %r = linalg.abs ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!any) -> !any
    %new:2 = transform.structured.tile_using_for %op tile_sizes [[-1]] : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// There are no two sizes for no iteration.
!any = !transform.any_op
func.func @f(%a: tensor<0xf32>) -> tensor<0xf32> {
  %r = linalg.abs ins(%a : tensor<0xf32>) outs(%a : tensor<0xf32>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!any) -> !any
    // expected-error @below {{failed to compute multi-size tiling sizes}}
    %new:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 2}
        : (!any) -> !any
    transform.yield
  }
}

// -----

// The first tile has more elements than it is to be padded to.
!any = !transform.any_op
func.func @f(%a: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{target op}}
  %r = linalg.abs ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!any) -> !any
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!any) -> (!any, !any)
    // expected-error @below {{failed to pad op}}
    %new:2 = transform.structured.pad_tiling_interface %tile to padding_sizes [2]
        : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// The first tile has more elements than its vector.
!any = !transform.any_op
func.func @f(%a: tensor<6xf32>) -> tensor<6xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %r = linalg.abs ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!any) -> !any
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!any) -> (!any, !any)
    transform.structured.vectorize %tile vector_sizes [2] : !any
    transform.yield
  }
}

// -----

// The image of a padded window would be too wide.
!any = !transform.any_op
func.func @f(%a: tensor<5xf32>, %w: tensor<2xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{target op}}
  %r = linalg.conv_1d ins(%a, %w : tensor<5xf32>, tensor<2xf32>) outs(%o : tensor<4xf32>)
      -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!any) -> !any
    // expected-error @below {{failed to pad op}}
    %new:2 = transform.structured.pad_tiling_interface %op
        to padding_sizes [9223372036854775807, 8] : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// Sizes that disagree show once none is dynamic.
!any = !transform.any_op
func.func @f(%o: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %k = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %a = tensor.empty(%k) : tensor<3x?xf32>
  %v = tensor.empty(%k) : tensor<?xf32>
  // expected-note @below {{target op}}
  %r = linalg.matvec ins(%a, %v : tensor<3x?xf32>, tensor<?xf32>) outs(%o : tensor<2xf32>)
      -> tensor<2xf32>
  return %r : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!any) -> !any
    // expected-error @below {{failed to pad op}}
    %new:3 = transform.structured.pad %op {padding_dimensions = [1]} : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// The arithmetic for an affine division holds for positive divisors only.
!any = !transform.any_op
func.func @f(%o: tensor<4xindex>) -> tensor<4xindex> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %r = linalg.map outs(%o : tensor<4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %q = affine.apply affine_map<(i) -> ((i - 2) ceildiv -3)>(%i)
    linalg.yield %q : index
  }
  return %r : tensor<4xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.map"]} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// Only a tile that starts at 0 can be all that a pack reads.
!any = !transform.any_op
func.func @f(%a: tensor<4xi8>, %o: tensor<1x8xi8>, %x: i8) -> tensor<1x8xi8> {
  %all = scf.forall (%i) in (4) shared_outs(%out = %a) -> tensor<4xi8> {
    %n = affine.apply affine_map<(i) -> (4 - i)>(%i)
    %tail = tensor.extract_slice %a[%i] [%n] [1] : tensor<4xi8> to tensor<?xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tail into %out[%i] [%n] [1] : tensor<?xi8> into tensor<4xi8>
    }
  }
  // expected-error @below {{'linalg.pack' op failed to fuse consumer of slice}}
  %r = linalg.pack %all padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [8] into %o
      : tensor<4xi8> -> tensor<1x8xi8>
  return %r : tensor<1x8xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!any) -> !any
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!any) -> !any
    %new:2 = transform.test.fuse_consumer %op into (%loop) : (!any, !any) -> (!any, !any)
    transform.yield
  }
}

// -----

// An image of one row keeps that row in its type, though the tile is larger.
!any = !transform.any_op
func.func @f(%a: tensor<1x1x6x1xf32>, %o: tensor<1x4x1x2x1x1xf32>) -> tensor<1x4x1x2x1x1xf32> {
  %r = linalg.winograd_input_transform fmr(F_2_3) ins(%a : tensor<1x1x6x1xf32>)
      outs(%o : tensor<1x4x1x2x1x1xf32>) -> tensor<1x4x1x2x1x1xf32>
  return %r : tensor<1x4x1x2x1x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.winograd_input_transform"]} in %root : (!any) -> !any
    %new:3 = transform.structured.tile_using_for %op tile_sizes [0, 0, 3, 1]
        : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// A target that is itself a transfer has none inside it.
!any = !transform.any_op
func.func @f(%m: memref<4xi8>, %v: vector<4xi8>, %i: index) {
  vector.transfer_write %v, %m[%i] {in_bounds = [true]} : vector<4xi8>, memref<4xi8>
  vector.transfer_write %v, %m[%i] {in_bounds = [true]} : vector<4xi8>, memref<4xi8>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["vector.transfer_write"]} in %root : (!any) -> !any
    transform.memref.erase_dead_alloc_and_stores %op : (!any) -> ()
    transform.yield
  }
}

// -----

// Among the producers is an op in the loop, which is gone once the first is fused.
!any = !transform.any_op
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %p = linalg.abs ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{containing op}}
  %r = linalg.negf ins(%p : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!any) -> !any
    %tile, %loop = transform.structured.tile_using_forall %op tile_sizes [2]
        : (!any) -> (!any, !any)
    %all = transform.structured.match ops{["linalg.abs", "tensor.extract_slice"]} in %root
        : (!any) -> !any
    // expected-error @below {{could not}}
    %new:2 = transform.structured.fuse_into_containing_op %all into %loop
        : (!any, !any) -> (!any, !any)
    transform.yield
  }
}

// -----

// The distance between the bounds overflows.
!any = !transform.any_op
func.func @f() {
  affine.for %i = 3 to -9223372036854775808 {
    vector.print %i : index
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["affine.for"]} in %root : (!any) -> !any
    // expected-error @below {{failed to unroll}}
    transform.loop.unroll %op {factor = 3} : !any
    transform.yield
  }
}

// -----

// A step of 0 does no harm in a loop that is not reached, so nothing may divide by it.
!any = !transform.any_op
func.func @f(%m: i32, %n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for %i = %zero to %m step %one : i32 {
    scf.for %j = %zero to %n step %zero : i32 {
      vector.print %j : i32
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {outer} in %root : (!any) -> !any
    // expected-error @below {{failed to coalesce}}
    %new = transform.loop.coalesce %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The trips are few, but the distance between the bounds exceeds eight bits.
!any = !transform.any_op
func.func @f() {
  %start = arith.constant -100 : i8
  %end = arith.constant 100 : i8
  %step = arith.constant 50 : i8
  scf.for %i = %start to %end step %step : i8 {
    scf.for %j = %start to %end step %step : i8 {
      vector.print %j : i8
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {outer} in %root : (!any) -> !any
    // expected-error @below {{failed to coalesce}}
    %new = transform.loop.coalesce %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The distance from the least index overflows for any end that is not negative.
!any = !transform.any_op
func.func @f(%end: index) {
  %start = arith.constant -9223372036854775808 : index
  %step = arith.constant 9223372036854775807 : index
  scf.for %i = %start to %end step %step {
    scf.for %j = %start to %end step %step {
      vector.print %j : index
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {outer} in %root : (!any) -> !any
    // expected-error @below {{failed to coalesce}}
    %new = transform.loop.coalesce %op : (!any) -> !any
    transform.yield
  }
}

// -----

// Each iteration writes the same part, and no other. The fused op must not add to it again.
!any = !transform.any_op
func.func @f(%a: tensor<3x2xi32>, %b: tensor<2xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %p = linalg.matvec ins(%a, %b : tensor<3x2xi32>, tensor<2xi32>)
      outs(%c : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %c) -> tensor<3xi32> {
    %first = tensor.extract_slice %p[0] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %next = tensor.insert_slice %first into %t[0] [1] [1] : tensor<1xi32> into tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!any) -> !any
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop
        : (!any, !any) -> (!any, !any)
    transform.yield
  }
}

// -----

// A diagonal meets every row and every column, but not every element.
!any = !transform.any_op
!square = tensor<2x2xi32>
func.func @f(%a: tensor<1x1xi32>, %b: !square, %c: !square) -> !square {
  %l = scf.forall (%i) in (2) shared_outs(%t = %b) -> !square {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %t[%i, %i] [1, 1] [1, 1] : tensor<1x1xi32> into !square
    }
  }
  // expected-error @below {{failed to fuse consumer of slice}}
  %r = linalg.copy ins(%l : !square) outs(%c : !square) -> !square
  return %r : !square
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!any) -> !any
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!any) -> !any
    %new:2 = transform.test.fuse_consumer %op into (%loop) : (!any, !any) -> (!any, !any)
    transform.yield
  }
}
