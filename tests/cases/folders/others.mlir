// RUN: --canonicalize

// What depends on the width of an index stays.
func.func @index(%x: index) -> (index, index, index, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %large = index.constant 4294967296
  %0 = index.add %x, %zero
  %1 = index.mul %two, %two
  %2 = index.divu %large, %two
  %3 = index.cmp slt(%zero, %two)
  return %0, %1, %2, %3 : index, index, index, i1
}

func.func @affine(%x: index) -> (index, index, index) {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 2)>(%c7)
  %1 = affine.min affine_map<(i) -> (i, 4)>(%c7)
  %2 = affine.apply affine_map<(i) -> (i)>(%x)
  return %0, %1, %2 : index, index, index
}

func.func @tensor(%t: tensor<4x?xf32>) -> (index, index, tensor<4x?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.dim %t, %c0 : tensor<4x?xf32>
  %1 = tensor.rank %t : tensor<4x?xf32>
  %2 = tensor.cast %t : tensor<4x?xf32> to tensor<4x?xf32>
  return %0, %1, %2 : index, index, tensor<4x?xf32>
}

func.func @memref(%m: memref<4xf32>) -> (index, index, memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = memref.dim %m, %c0 : memref<4xf32>
  %1 = memref.rank %m : memref<4xf32>
  %2 = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32>
  return %0, %1, %2 : index, index, memref<4xf32>
}

// A loop of one iteration counts only to zero.
func.func @linalg(%m: memref<1xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<1xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

func.func @builtin(%x: i32) -> i32 {
  %there = builtin.unrealized_conversion_cast %x : i32 to f32
  %back = builtin.unrealized_conversion_cast %there : f32 to i32
  return %back : i32
}

func.func @branches(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "always"
  %callee = func.constant @builtin : (i32) -> i32
  %chosen = scf.if %true -> i32 {
    %called = func.call_indirect %callee(%x) : (i32) -> i32
    scf.yield %called : i32
  } else {
    scf.yield %y : i32
  }
  cf.cond_br %true, ^end(%chosen : i32), ^end(%y : i32)
^end(%result: i32):
  return %result : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @merge(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %same = transform.merge_handles %op : !transform.any_op
    transform.yield %same : !transform.any_op
  }
}
