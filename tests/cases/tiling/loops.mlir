// RUN: --transform-interpreter --check-behaviour --cse --mlir-print-local-scope
// Peeling, joining and regrouping loops.

func.func @f(%low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c0 to %c10 step %c4 iter_args(%sum = %c0) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%c10]
    %next = affine.apply affine_map<(sum, size) -> (sum * 5 + size)>(%sum, %size)
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    %parts:2 = transform.loop.peel %loop
        : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The bounds may be in the wrong order, and the loop must then stay empty.
func.func @f(%low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %low to %high step %c4 iter_args(%sum = %c0) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%high]
    %next = affine.apply affine_map<(sum, size) -> (sum * 5 + size)>(%sum, %size)
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    %parts:2 = transform.loop.peel %loop
        : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %low to %high step %c4 iter_args(%sum = %c0) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%high]
    %next = affine.apply affine_map<(sum, size) -> (sum * 5 + size)>(%sum, %size)
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    %parts:2 = transform.loop.peel %loop {peel_front = true}
        : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c0 to %c12 step %c4 iter_args(%sum = %c0) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%c12]
    %next = affine.apply affine_map<(sum, size) -> (sum * 5 + size)>(%sum, %size)
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{failed to peel the last iteration}}
    %parts:2 = transform.loop.peel %loop
        : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %r = scf.for %i = %c0 to %c12 step %c4 iter_args(%sum = %c0) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%c12]
    %next = affine.apply affine_map<(sum, size) -> (sum * 5 + size)>(%sum, %size)
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.scf.for_loop_canonicalization }
        : !transform.any_op
    transform.yield
  }
}

// -----

// Two negative lengths must not make a positive product.
func.func @f(%m: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %c0) -> index {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> index {
      %term = arith.subi %i, %j : index
      %next = arith.addi %b, %term : index
      scf.yield %next : index
    }
    scf.yield %s : index
  } {outer}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    %one = transform.loop.coalesce %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: i32, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %c0) -> i32 : i32 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> i32 : i32 {
      %term = arith.subi %i, %j : i32
      %next = arith.addi %b, %term : i32
      scf.yield %next : i32
    }
    scf.yield %s : i32
  } {outer}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    %one = transform.loop.coalesce %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%buffer: memref<3x4xindex>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      affine.store %j, %buffer[%i, %j] : memref<3x4xindex>
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    %one = transform.loop.coalesce %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%buffer: memref<4x4xindex>, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c1 to %c4 step %c1 {
      %old = memref.load %buffer[%i, %j] : memref<4x4xindex>
      %new = arith.addi %old, %i : index
      memref.store %new, %buffer[%i, %j] : memref<4x4xindex>
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

// Each row reads the first, which the first iteration is still writing.
func.func @f(%buffer: memref<4x4xindex>, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c1 to %c4 step %c1 {
      %old = memref.load %buffer[%c0, %j] : memref<4x4xindex>
      %new = arith.addi %old, %i : index
      memref.store %new, %buffer[%i, %j] : memref<4x4xindex>
    }
  } {outer}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to unroll and jam}}
    transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

// The start value counts once.
func.func @f(%buffer: memref<7x3xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 7 iter_args(%a = %start) -> i32 {
    %zero = arith.constant 0 : i32
    %row = affine.for %j = 0 to 3 iter_args(%b = %zero) -> i32 {
      %x = affine.load %buffer[%i, %j] : memref<7x3xi32>
      %next = arith.addi %b, %x : i32
      affine.yield %next : i32
    }
    %total = arith.addi %a, %row : i32
    affine.yield %total : i32
  } {outer}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%buffer: memref<7x3xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 7 iter_args(%a = %start) -> i32 {
    %zero = arith.constant 0 : i32
    %row = affine.for %j = 0 to 3 iter_args(%b = %zero) -> i32 {
      %x = affine.load %buffer[%i, %j] : memref<7x3xi32>
      %next = arith.addi %b, %x : i32
      affine.yield %next : i32
    }
    %total = arith.addi %a, %row : i32
    affine.yield %total : i32
  } {outer}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4xindex>, %b: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    memref.store %i, %a[%i] : memref<4xindex>
  } {first}
  scf.for %i = %c0 to %c3 step %c1 {
    %x = memref.load %a[%i] : memref<4xindex>
    memref.store %x, %b[%i] : memref<4xindex>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root
        : (!transform.any_op) -> !transform.any_op
    %second = transform.structured.match attributes {second} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused = transform.loop.fuse_sibling %first into %second
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4xindex>, %b: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    // expected-error @below {{would change its order with another access}}
    memref.store %i, %a[%i] : memref<4xindex>
  } {first}
  scf.for %i = %c0 to %c3 step %c1 {
    // expected-note @below {{the other access}}
    %x = memref.load %a[%c1] : memref<4xindex>
    memref.store %x, %b[%i] : memref<4xindex>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root
        : (!transform.any_op) -> !transform.any_op
    %second = transform.structured.match attributes {second} in %root
        : (!transform.any_op) -> !transform.any_op
    %fused = transform.loop.fuse_sibling %first into %second
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%buffer: memref<2x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c0, %c1) to (%c2, %c2) step (%c1, %c1) {
    memref.store %i, %buffer[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.parallel"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %outer = transform.loop.parallel_for_to_nested_fors %loop
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: index) -> index {
  %c8 = arith.constant 8 : index
  %id = arith.remui %x, %c8 : index
  %less = affine.apply affine_map<()[x] -> (x - 1)>()[%x]
  %r = affine.min affine_map<()[id, x, less] -> (4, 32 - id * 4)>()[%id, %x, %less]
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %min = transform.structured.match ops{["affine.min"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %id = transform.structured.match ops{["arith.remui"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_bounded_affine_ops %min with [%id : !transform.any_op]
        within [0] and [8] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: index) -> index {
  %c8 = arith.constant 8 : index
  %id = arith.remui %x, %c8 : index
  %less = affine.apply affine_map<()[x] -> (x - 1)>()[%x]
  %r = affine.min affine_map<()[id, x, less] -> (x, less, id)>()[%id, %x, %less]
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %min = transform.structured.match ops{["affine.min"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_min_max_affine_ops %min : !transform.any_op
    transform.yield
  }
}
