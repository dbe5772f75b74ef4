// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<?x3xf32>) -> tensor<?x5xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = tensor.pad %a low[0, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op
        {memory_space = 3, emit_dealloc} : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2xindex>) -> tensor<4xindex> {
  %0 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<4xindex>
  return %0 : tensor<4xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op
        {memcpy_op = "linalg.copy"} : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op
        {alloc_op = "memref.alloca"} : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op
        {bufferize_destination_only, memcpy_op = "memref.copy"} : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<3xf32>, %o: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %0 = tensor.insert_slice %a into %o[1, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<6x5xf32>
  return %0 : tensor<6x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !any
    transform.yield
  }
}

// -----

// The copy is kept.
!any = !transform.any_op
func.func @f(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = bufferization.alloc_tensor() copy(%a) : tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["bufferization.alloc_tensor"]} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<3xf32>) -> tensor<3xf32> {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<1.0> : vector<4xf32>
  %on = vector.constant_mask [2] : vector<4xi1>
  %0 = vector.mask %on { vector.transfer_write %v, %a[%c1] : vector<4xf32>, tensor<3xf32> }
      : vector<4xi1> -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["vector.mask"]} in %root : (!any) -> !any
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: f32) -> f32 {
  // expected-note @below {{target payload op}}
  %0 = arith.negf %a : f32
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!any) -> !any
    // expected-error @below {{failed to bufferize operation}}
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !any
    transform.yield
  }
}
