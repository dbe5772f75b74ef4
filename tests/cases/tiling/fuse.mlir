// RUN: --transform-interpreter --check-behaviour --cse --mlir-print-local-scope
// Fusion of producers and consumers.

func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.fuse %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The fill stays outside, since each tile of the sum would run it again.
func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.fuse %op tile_sizes [3, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.test.fuse_and_yield %op [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.test.fuse_using_forall %op [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The fill is fused through the shared output.
func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.test.tile_using_forall %op [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p = transform.structured.match ops{["linalg.fill"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %c = transform.structured.match ops{["linalg.mul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.test.fuse_consumer %c into (%t#1)
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The consumer would see sums that are not finished.
func.func @f(%a: tensor<6x4xi32>, %b: tensor<4xi32>, %c: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %five = arith.constant 5 : i32
  %start = linalg.fill ins(%five : i32) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  %p = linalg.matvec ins(%a, %b : tensor<6x4xi32>, tensor<4xi32>)
      outs(%start : tensor<6xi32>) -> tensor<6xi32>
  // expected-error @below {{failed to fuse consumer}}
  %r = linalg.mul ins(%p, %c : tensor<6xi32>, tensor<6xi32>) outs(%c : tensor<6xi32>)
      -> tensor<6xi32>
  return %r, %p : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %c = transform.structured.match ops{["linalg.mul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.test.fuse_consumer %c into (%t#1)
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The producer reads its init, which the loop also starts from, and overwrites.
func.func @f(%a: tensor<3x2xi32>, %b: tensor<2xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %p = linalg.matvec ins(%a, %b : tensor<3x2xi32>, tensor<2xi32>)
      outs(%c : tensor<3xi32>) -> tensor<3xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %c) -> tensor<3xi32> {
    %first = tensor.extract_slice %p[0] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %next = tensor.insert_slice %first into %t[%i] [1] [1] : tensor<1xi32> into tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %p = transform.structured.match ops{["linalg.matvec"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %p into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The slice is moved above the reshape, so that the producer can be fused.
func.func @f(%a: tensor<12xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %p = linalg.abs ins(%a : tensor<12xf32>) outs(%a : tensor<12xf32>) -> tensor<12xf32>
  %e = tensor.expand_shape %p [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %r = linalg.negf ins(%e : tensor<3x4xf32>) outs(%b : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.fuse %op tile_sizes [1, 2] {apply_cleanup}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<20xi8>) -> tensor<2xi8> {
  %outer = tensor.extract_slice %a[1] [6] [3] : tensor<20xi8> to tensor<6xi8>
  %inner = tensor.extract_slice %outer[2] [2] [2] : tensor<6xi8> to tensor<2xi8>
  return %inner : tensor<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice }
        : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: i8) -> tensor<2xi8> {
  %empty = tensor.empty() : tensor<20xi8>
  %part = tensor.extract_slice %empty[1] [2] [1] : tensor<20xi8> to tensor<2xi8>
  %r = linalg.fill ins(%x : i8) outs(%part : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.tensor.fold_tensor_empty }
        : !transform.any_op
    transform.yield
  }
}
