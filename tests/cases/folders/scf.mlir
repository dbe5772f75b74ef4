// RUN: --canonicalize --check-behaviour --allow-unregistered-dialect

// One value never changes, one repeats another, and one is never read.
func.func @carried(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r:4 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x, %b = %y, %c = %x, %d = %y)
      -> (i32, i32, i32, i32) {
    %0 = arith.muli %a, %b : i32
    %1 = arith.addi %0, %c : i32
    scf.yield %1, %b, %1, %0 : i32, i32, i32, i32
  } {tag}
  return %r#2 : i32
}

// The second loop changes the size of what it carries, so its type stays.
func.func @casts(%t: tensor<4xi8>, %v: i8) -> (tensor<?xi8>, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %vague) -> tensor<?xi8> {
    %next = tensor.insert %v into %a[%i] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  %1 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %vague) -> tensor<?xi8> {
    %next = tensor.splat %v[%i] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}

// A dimension that is mapped to a device stays, though its counter is known.
func.func @grids(%m: memref<4x4xi8>, %v: i8) {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) = (2, 0) to (3, %c4) step (1, 1) {
    memref.store %v, %m[%i, %j] : memref<4x4xi8>
  }
  scf.forall (%i) in (1) {
    memref.store %v, %m[%i, %i] : memref<4x4xi8>
  } {mapping = [#gpu.thread<x>]}
  return
}

// The last condition may be poison where it was not looked at, so it is not joined by `andi`.
func.func @nested(%a: i1, %b: i1, %x: i8, %m: memref<i8>) {
  scf.if %a {
    scf.if %b {
      memref.store %x, %m[] : memref<i8>
    }
  }
  %shifted = arith.shli %x, %x : i8
  %c = arith.cmpi sgt, %shifted, %x : i8
  scf.if %b {
    scf.if %c {
      memref.store %shifted, %m[] : memref<i8>
    }
  }
  return
}

func.func @neighbours(%c: i1, %x: i8, %y: i8, %m: memref<i8>) -> i8 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %c -> i8 {
    memref.store %x, %m[] : memref<i8>
    scf.yield %x : i8
  } else {
    scf.yield %y : i8
  }
  scf.if %not {
    memref.store %y, %m[] : memref<i8>
  }
  return %0 : i8
}
