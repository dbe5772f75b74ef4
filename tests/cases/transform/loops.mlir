// Seven iterations by three: two rounds, and one iteration left over.
func.func @constant_bounds(%start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %end = scf.for %i = %c0 to %c7 step %c1 iter_args(%old = %start) -> f32 {
    %new = arith.mulf %old, %old : f32
    scf.yield %new : f32
  }
  return %end : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %target = transform.structured.match ops{["scf.for"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %target {factor = 3} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @dynamic_bounds(%buffer: memref<?xindex>, %from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    memref.store %i, %buffer[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %target = transform.structured.match ops{["scf.for"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %target {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @outlined(%buffer: memref<?xf32>, %to: index, %value: f32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %to step %c1 {
    memref.store %value, %buffer[%i] : memref<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %target = transform.structured.match ops{["scf.for"]} in %top : (!transform.any_op) -> !transform.any_op
    %function, %call = transform.loop.outline %target {func_name = "fill"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @grid(%buffer: memref<?x4xf32>, %rows: index, %value: f32) {
  scf.forall (%row, %column) in (%rows, 4) {
    memref.store %value, %buffer[%row, %column] : memref<?x4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %target = transform.structured.match ops{["scf.forall"]} in %top : (!transform.any_op) -> !transform.any_op
    %loops:2 = transform.loop.forall_to_for %target : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @assumed(%condition: i1, %a: i8, %b: i8) -> i8 {
  %chosen = scf.if %condition -> i8 {
    scf.yield %a : i8
  } else {
    scf.yield %b : i8
  }
  return %chosen : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %target = transform.structured.match ops{["scf.if"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %target take_else_branch : (!transform.any_op) -> ()
    transform.yield
  }
}
