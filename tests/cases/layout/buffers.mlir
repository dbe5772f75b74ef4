// RUN: --transform-interpreter --check-behaviour

!any = !transform.any_op
func.func @f(%a: memref<5x6xf32>, %y: memref<5xf32>) {
  linalg.reduce { arith.maximumf } ins(%a : memref<5x6xf32>) outs(%y : memref<5xf32>) dimensions = [1]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match ops{["linalg.reduce"]} in %root
        : (!any) -> !any
    %op, %for:2 = transform.structured.tile_using_for %all tile_sizes [2, 4]
        : (!any) -> (!any, !any, !any)
    %new = transform.structured.promote %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The zeros of a full tile are no candidates for the maximum.
!any = !transform.any_op
func.func @f(%a: memref<5x6xf32>, %y: memref<5xf32>) {
  linalg.reduce { arith.maximumf } ins(%a : memref<5x6xf32>) outs(%y : memref<5xf32>) dimensions = [1]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match ops{["linalg.reduce"]} in %root
        : (!any) -> !any
    %op, %for:2 = transform.structured.tile_using_for %all tile_sizes [2, 4]
        : (!any) -> (!any, !any, !any)
    %new = transform.structured.promote %op
        {use_full_tiles_by_default, use_alloca, alignment = 16} : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %t = memref.alloc() : memref<2xf32>
    %part = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    linalg.copy ins(%part : memref<2xf32, strided<[1], offset: ?>>) outs(%t : memref<2xf32>)
    linalg.negf ins(%t : memref<2xf32>) outs(%part : memref<2xf32, strided<[1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!any) -> !any
    transform.bufferization.buffer_loop_hoisting %f : !any
    %op = transform.structured.match ops{["linalg.copy"]} in %root
        : (!any) -> !any
    %new = transform.structured.linalg_copy_to_memref %op : (!any) -> !any
    %alloc = transform.structured.match ops{["memref.alloc"]} in %root
        : (!any) -> !transform.op<"memref.alloc">
    %all = transform.memref.multibuffer %alloc {factor = 3}
        : (!transform.op<"memref.alloc">) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %t = memref.alloca() : memref<2xf32>
    %part = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    linalg.copy ins(%part : memref<2xf32, strided<[1], offset: ?>>) outs(%t : memref<2xf32>)
    linalg.negf ins(%t : memref<2xf32>) outs(%part : memref<2xf32, strided<[1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["memref.alloca"]} in %root
        : (!any) -> !transform.op<"memref.alloca">
    %get, %global = transform.memref.alloca_to_global %op
        : (!transform.op<"memref.alloca">) -> (!any, !any)
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1.0 : f32
  scf.for %i = %c2 to %c8 step %c2 {
    %t = memref.alloca(%i) : memref<?xf32>
    linalg.fill ins(%one : f32) outs(%t : memref<?xf32>)
    %first = memref.load %t[%c0] : memref<?xf32>
    memref.store %first, %m[%i] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["memref.alloca"]} in %root
        : (!any) -> !any
    %new = transform.memref.make_loop_independent %op {num_loops = 1} : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %x: tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1.0 : f32
  scf.for %i = %c2 to %c8 step %c2 {
    %padded = tensor.pad %x low[%i] high[1] {
    ^bb0(%at: index):
      tensor.yield %one : f32
    } : tensor<2xf32> to tensor<?xf32>
    %element = tensor.extract %padded[%c2] : tensor<?xf32>
    memref.store %element, %m[%i] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root
        : (!any) -> !any
    %new = transform.tensor.make_loop_independent %op {num_loops = 1} : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.negf ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root
        : (!any) -> !transform.op<"tensor.empty">
    %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    %op = transform.structured.match ops{["linalg.negf"]} in %root
        : (!any) -> !any
    %input = transform.get_operand %op[0] : (!any) -> !transform.any_value
    %own = transform.structured.promote_tensor to 1 %input : !transform.any_value
    transform.yield
  }
}
