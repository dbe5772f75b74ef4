// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Syntax that is written by hand, or that has several forms.

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 1, target_size = 6} : (!transform.any_op) -> !transform.param<i64>
  %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 12} : (!transform.any_op) -> !transform.any_op
  %halves = transform.structured.split %op after 10 {dimension = 0} : !transform.any_op
  %pieces = transform.structured.split %halves after %point {dimension = 1, multiway} : !transform.any_op, !transform.param<i64>
  %tiled, %loops:2 = transform.structured.tile_using_for %pieces tile_sizes [%low, 0, [6]] interchange = [1, 0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
  %shared, %forall = transform.structured.tile_using_forall %tiled num_threads *(%sizes) (mapping = [#gpu.block<y>]) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
  %turned = transform.structured.transpose_matmul %shared <rhs> : (!transform.any_op) -> !transform.any_op
  transform.structured.vectorize %turned vector_sizes [%high, [2]] : !transform.any_op, !transform.param<i64>
  transform.xegpu.set_op_layout_attr %forall result index = 2 sg_layout = [2, %low] sg_data = [6, 5] inst_data = [3, 1] : !transform.any_op, !transform.param<i64>
  %call = transform.func.cast_and_call @helper after %forall : (!transform.any_op) -> !transform.any_op
  transform.apply_patterns to %forall {
    transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
    transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true lowering_strategy = shuffle_1d
    transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    transform.apply_patterns.arm_sve.vector_contract_to_i8mm
  } : !transform.any_op
  %flat = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %forall : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_conversion_patterns to %op {
    transform.apply_conversion_patterns.dialect_to_llvm "cf"
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 16}
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  transform.smt.constrain_params(%n) : (!transform.param<i64>) -> () {
  ^bb0(%x: !smt.int):
    %t = "smt.eq"(%x, %x) : (!smt.int, !smt.int) -> !smt.bool
  }
}
