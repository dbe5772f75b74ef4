// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// What the verifiers of the extensions refuse.

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected number of loops to tile (2) to match number of `loops` results (1)}}
  %r:2 = transform.structured.tile_using_for %op tile_sizes [6, 0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{either (packed_)num_threads or (packed_)tile_sizes must be specified}}
  %r:2 = transform.structured.tile_using_forall %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{found duplicate interchange value: 1}}
  %r:2 = transform.structured.fuse %op tile_sizes [6, 5] interchange [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects interchange values to be in range [0, 1), found: 3}}
  %r:2 = transform.structured.fuse %op tile_sizes [6] interchange [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects 1 loop results}}
  %r:3 = transform.structured.fuse %op tile_sizes [6, 5] {use_forall} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects a trailing functional type with one argument and one result}}
  %r:3 = transform.structured.multitile_sizes %op {dimension = 1, target_size = 6} : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects all results type to be the same}}
  %r:2 = "transform.structured.continuous_tile_sizes"(%op) <{dimension = 1, target_size = 6}> : (!transform.any_op) -> (!transform.param<i64>, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %other: !transform.any_op):
  // expected-error @below {{expects either a dynamic or a static split point to be provided}}
  %r = "transform.structured.split"(%op, %other) <{dimension = 1, static_chunk_sizes = 6}> : (!transform.any_op, !transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects iterator_interchange to be a permutation, found 2, 0}}
  %r = transform.structured.interchange %op iterator_interchange = [2, 0] : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{"matmul_inner_dims_order" is not a valid permutation}}
  %r = transform.structured.pack_greedily %op matmul_packed_sizes = [6, 5, 4] matmul_inner_dims_order = [0, 2, 2] : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero for the matmul strategy}}
  %r = transform.structured.pack_greedily %op matmul_packed_sizes = [6, 5, 0] matmul_padded_sizes_next_multiple_of = [0, 3, 3]
    matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %other: !transform.any_op):
  // expected-error @below {{at least one of "inner_perm" or "outer_perm" must be specified}}
  %r:3 = transform.structured.pack_transpose %op with_compute_op(%other) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects nofold_flags to contain booleans (0/1), found [0, 3]}}
  %r:3 = transform.structured.pad %op {nofold_flags = [0, 3]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects as many multiples as padding_dimensions}}
  %r:3 = transform.structured.pad %op pad_to_multiple_of [6, 5] {padding_dimensions = [1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects transpose_paddings to be a permutation, found [2, 1]}}
  %r:3 = transform.structured.pad %op {transpose_paddings = [[0], [2, 1]]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects transpose to be a permutation, found 3}}
  %r = transform.structured.hoist_pad %op by 2 loops, transpose by [3] : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unsupported alloc op}}
  %r:2 = transform.structured.bufferize_to_allocation %op {alloc_op = "malloc"} : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected one operation in block}}
  %r = transform.structured.replace %op {
    "some.first"() : () -> ()
    "some.second"() : () -> ()
  } : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %r = transform.structured.replace %op {
  ^bb0(%x: i8):
    // expected-error @below {{expected replacement without operands}}
    %y = arith.addi %x, %x : i8
  } : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %r = transform.structured.replace %op {
    // expected-error @below {{expect op that is isolated from above}}
    scf.execute_region {
      scf.yield
    }
  } : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects parent op to be 'transform.match.structured'}}
  %r = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects nested operations to implement MatchOpInterface}}
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-note @below {{offending operation}}
    transform.apply_cse to %it : !transform.any_op
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected body argument to implement TransformHandleTypeInterface}}
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_value):
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %other: !transform.any_op):
  // expected-error @below {{incorrect number of upper bounds, expected 1 but found 2}}
  transform.affine.simplify_bounded_affine_ops %op with [%other : !transform.any_op] within [0] and [6, 5] : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'dump_alias_sets' requires 'test_analysis_only'}}
  %r = transform.bufferization.one_shot_bufferize %op {dump_alias_sets = true} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{transform requires empty or size-3 grid_dims}}
  %r = transform.gpu.map_forall_to_blocks %op grid_dims = [6, 5] : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected a function handle or name to call}}
  %r = transform.func.cast_and_call before %op : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{function handle and name are mutually exclusive}}
  %r = transform.func.cast_and_call @callee %op before %op : (!transform.any_op, !transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected children ops to implement TypeConverterBuilderOpInterface}}
  %r = transform.func.cast_and_call @callee before %op {
    // expected-note @below {{op without interface}}
    transform.apply_patterns.canonicalization
  } : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{expected predicate to apply to the surrounding structured op}}
    %r = transform.match.structured.num_inits %op : (!transform.any_op) -> !transform.param<i64>
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{only one of {"reduction_position", "passthrough", "elementwise", "contraction"} is allowed}}
    transform.match.structured.body %it {elementwise, passthrough} : !transform.any_op
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{expects "contraction" to contain two elements}}
    transform.match.structured.body %it {contraction = ["arith.muli"]} : !transform.any_op
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{cannot request the same dimension to be both parallel and reduction}}
    transform.match.structured.dim %it[1] {parallel, reduction} : !transform.any_op
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{cannot bind multiple inputs/inits to the same value}}
    %r = transform.match.structured.init %it[0, 1] : (!transform.any_op) -> !transform.any_value
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.match.structured %op : !transform.any_op {
  ^bb0(%it: !transform.any_op):
    // expected-error @below {{expects either the any/single keyword or the type value handle result type}}
    %r = transform.match.structured.result %it[0] single : (!transform.any_op) -> !transform.any_value
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected pattern children ops to implement ConversionPatternDescriptorOpInterface}}
  transform.apply_conversion_patterns to %op {
    // expected-note @below {{op without interface}}
    transform.apply_patterns.canonicalization
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected exactly one op in default type converter region}}
  transform.apply_conversion_patterns to %op {
    transform.apply_conversion_patterns.func.func_to_llvm
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_conversion_patterns to %op {
    // expected-error @below {{expected LLVMTypeConverter}}
    transform.apply_conversion_patterns.func.func_to_llvm
  } with type_converter {
    transform.type_conversion.tensor.cast_shape_dynamic_dims
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_conversion_patterns to %op {
    // expected-error @below {{unknown dialect or dialect not loaded: nowhere}}
    transform.apply_conversion_patterns.dialect_to_llvm "nowhere"
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.apply_conversion_patterns to %op {
    // expected-error @below {{dialect does not implement ConvertToLLVMPatternInterface or extension was not loaded: builtin}}
    transform.apply_conversion_patterns.dialect_to_llvm "builtin"
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } : !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  // expected-error @below {{the type of block arg #0 is expected to be either a !smt.bool, a !smt.int, or a !smt.bv}}
  transform.smt.constrain_params(%n) : (!transform.param<i64>) -> () {
  ^bb0(%x: i64):
    "smt.yield"() : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  // expected-error @below {{the type of block arg #0 is !smt.bool though the corresponding operand type ('!transform.param<i64>') is not wrapping i1}}
  transform.smt.constrain_params(%n) : (!transform.param<i64>) -> () {
  ^bb0(%x: !smt.bool):
    "smt.yield"() : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  %r = transform.smt.constrain_params(%n) : (!transform.param<i64>) -> !transform.param<i64> {
  ^bb0(%x: !smt.int):
    // expected-error @below {{expected terminator to have as many operands as the parent op has results}}
    "smt.yield"() : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  %r = transform.smt.constrain_params(%n) : (!transform.param<i64>) -> !transform.param<i8> {
  ^bb0(%x: !smt.bv<64>):
    // expected-error @below {{the type of terminator operand #0 is '!smt.bv<64>' though the corresponding result type ('!transform.param<i8>') is not wrapping an integer type of the same bitwidth}}
    "smt.yield"(%x) : (!smt.bv<64>) -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %n: !transform.param<i64>):
  // expected-error @below {{ops contained in region should belong to SMT-dialect}}
  transform.smt.constrain_params(%n) : (!transform.param<i64>) -> () {
  ^bb0(%x: !smt.int):
    %y = arith.constant 6 : i8
    "smt.yield"() : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects the body operation to be irdl.dialect}}
  %r = transform.irdl.collect_matching in %op : (!transform.any_op) -> !transform.any_op {
    "some.op"() : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expects IRDL to contain exactly one operation}}
  %r = transform.irdl.collect_matching in %op : (!transform.any_op) -> !transform.any_op {
    "irdl.dialect"() <{sym_name = "hollow"}> ({
    ^bb0:
    }) : () -> ()
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{expects one 'packed_sizes' operand for each dynamic entry of 'static_packed_sizes': 0, but got 1}}
  %0 = "transform.structured.pack"(%root, %root) <{static_packed_sizes = array<i64: 4>}>
      : (!transform.any_op, !transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{expects one 'tile_sizes' operand for each dynamic entry of 'static_tile_sizes': 1, but got 0}}
  %0:2 = "transform.structured.tile_using_forall"(%root)
      <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, static_tile_sizes = array<i64: 4, -9223372036854775808>}>
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}
