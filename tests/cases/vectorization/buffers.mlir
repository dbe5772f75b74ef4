// RUN: --transform-interpreter --check-behaviour --cse

// The two halves are apart.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = vector.transfer_read %m[%c4], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.hoist_redundant_vector_transfers %op : (!any) -> !any
    transform.yield
  }
}

// -----

// These overlap.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = vector.transfer_read %m[%c1], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.hoist_redundant_vector_transfers %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The write may not happen.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = vector.transfer_read %other[%i], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    scf.if %on {
      vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.hoist_redundant_vector_transfers %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The chosen buffer may be the one that is written.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %either = arith.select %on, %m, %other : memref<8xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = vector.transfer_read %either[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.hoist_redundant_vector_transfers %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The loop is not known to run.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %start = arith.select %on, %c0, %c4 : index
  scf.for %i = %start to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = vector.transfer_read %other[%i], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.hoist_redundant_vector_transfers %op
        {verify_non_zero_trip} : (!any) -> !any
    transform.yield
  }
}

// -----

// The scratch buffer goes, and so does the first write.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %scratch = memref.alloc() : memref<8xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    vector.transfer_write %v, %m[%c4] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    %w = vector.transfer_read %scratch[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c4] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  memref.dealloc %scratch : memref<8xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.memref.erase_dead_alloc_and_stores %op : (!any) -> ()
    transform.yield
  }
}

// -----

// A later iteration reads what an earlier one wrote.
!any = !transform.any_op
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %on: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %other[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %w = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %v, %w : vector<4xf32>
    vector.transfer_write %s, %m[%c1] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.memref.erase_dead_alloc_and_stores %op : (!any) -> ()
    transform.yield
  }
}
