// Changes to how operands are laid out: packing, padding, and buffers of their own.

defvar IntegerList = DefaultValuedAttr<DenseI64ArrayAttr, "{}">;

def PackOp
    : PortedOp<"structured.pack", "Makes each op work on operands that are stored tile by tile"> {
  let description = [{
    The one target gets a size for each loop, and 0 leaves a loop alone. Each operand that a packed
    loop indexes goes through a `linalg.pack`, and each such result through a `linalg.unpack`. Last
    tiles are filled with zeros; where those would change a result or trap, the body skips them.

    It consumes the target, and gives the new `linalg.generic`. It fails silenceably on a wrong
    number of targets or sizes, and definitely if a packed loop shares a dimension of an operand
    with another.

    ```mlir
    %packed = transform.structured.pack %target packed_sizes = [4, 8, 0] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, Reads<Variadic<OpHandle>>:$packed_sizes,
                       IntegerList:$static_packed_sizes);
  let results = (outs OpHandle:$packed_op);
  let assemblyFormat = [{
    $target `packed_sizes` `=` custom<DynamicIndexList>($packed_sizes, $static_packed_sizes)
    attr-dict `:` functional-type(operands, results)
  }];
}

def PackGreedilyOp : UpstreamOp<"structured.pack_greedily",
    "Finds a matmul within each op, and packs its m, n and k"> {
  let arguments = (ins Consumes<OpHandle>:$target, Reads<Variadic<OpHandle>>:$matmul_packed_sizes,
                       ConfinedAttr<IntegerList, [DenseArrayCount<3>]>:$static_matmul_packed_sizes,
                       ConfinedAttr<IntegerList,
                       [AttrConstraint<Or<[DenseArrayCount<0>.predicate,
                       DenseArrayCount<3>.predicate]>,
                       "with 0 or 3 elements">]>:$matmul_padded_sizes_next_multiple_of,
                       ConfinedAttr<IntegerList, [DenseArrayCount<3>]>:$matmul_inner_dims_order);
  let results = (outs OpHandle:$packed_op);
  let assemblyFormat = [{
    $target
    oilist(`matmul_packed_sizes` `=`
           custom<DynamicIndexList>($matmul_packed_sizes, $static_matmul_packed_sizes)
           (`matmul_padded_sizes_next_multiple_of` `=` $matmul_padded_sizes_next_multiple_of^)?
           `matmul_inner_dims_order` `=` $matmul_inner_dims_order)
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def PackTransposeOp : PortedOp<"structured.pack_transpose",
    "Reorders the dimensions of a packed operand, and adapts the op that computes on it"> {
  let description = [{
    `outer_perm` reorders the dimensions that count tiles, and `inner_perm` those within a tile. The
    first handle holds a pack that only the op uses, or the unpack of one of its results.

    It consumes both handles, and gives the new op, pack and unpack. It fails silenceably if the ops
    are not connected in that way, or an order does not fit.

    ```mlir
    %op, %pack, %unpack = transform.structured.pack_transpose %target with_compute_op(%other)
        inner_perm = [1, 0] : (!transform.any_op, !transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target_pack_or_un_pack_op,
                       Consumes<OpHandle>:$target_linalg_op, StaticSizes:$outer_perm,
                       StaticSizes:$inner_perm);
  let results = (outs OpHandle:$packed_op, OpHandle:$pack_op, OpHandle:$un_pack_op);
  let assemblyFormat = [{
    $target_pack_or_un_pack_op `with_compute_op` `(` $target_linalg_op
    `)` (`outer_perm` `=` $outer_perm^)? (`inner_perm` `=` $inner_perm^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def LowerPackOp
    : PortedOp<"structured.lower_pack", "Spells each pack as a pad, a reshape and a transpose"> {
  let description = [{
    A pack of one tile becomes only a pad and an `insert_slice`, unless
    `lowerPadLikeWithInsertSlice` is false.

    It consumes the target, and gives the ops that it made. It fails silenceably on tiles of a
    dynamic size.

    ```mlir
    %pack = transform.cast %target : !transform.any_op to !transform.op<"linalg.pack">
    %pad, %expand, %transpose = transform.structured.lower_pack %pack
        : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
           !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    ```
  }];
  let arguments = (ins Consumes<Transform_ConcreteOpType<"linalg.pack">>:$target,
                       Flag<"true">:$lowerPadLikeWithInsertSlice);
  let results = (outs Transform_ConcreteOpType<"tensor.pad">:$pad_op,
                      Transform_ConcreteOpType<"tensor.expand_shape">:$expand_shape_op,
                      Transform_ConcreteOpType<"linalg.transpose">:$transpose_op);
}

def LowerUnPackOp : PortedOp<"structured.lower_unpack",
    "Spells each unpack as a transpose, a reshape and a slice"> {
  let description = [{
    An unpack of one tile becomes only a slice, unless `lowerUnpadLikeWithExtractSlice` is false.

    It consumes the target, gives the ops that it made, and cannot fail.

    ```mlir
    %unpack = transform.cast %target : !transform.any_op to !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    ```
  }];
  let arguments = (ins Consumes<Transform_ConcreteOpType<"linalg.unpack">>:$target,
                       Flag<"true">:$lowerUnpadLikeWithExtractSlice);
  let results = (outs Transform_ConcreteOpType<"tensor.empty">:$empty_op,
                      Transform_ConcreteOpType<"linalg.transpose">:$transpose_op,
                      Transform_ConcreteOpType<"tensor.collapse_shape">:$collapse_shape_op,
                      Transform_ConcreteOpType<"tensor.extract_slice">:$extract_slice_op);
}

defvar Materialize = "\"bufferization.materialize_in_destination\"";

def PadOp
    : PortedOp<"structured.pad", "Pads the operands of each structured op to static sizes"> {
  let description = [{
    Each dimension that one of `padding_dimensions` indexes grows to its constant upper bound, and
    then to a multiple of that loop's entry of `pad_to_multiple_of`. The results are cut back, and
    copied into the inits by `copy_back_op`. If a padding value would change a result or trap, the
    op becomes a `linalg.generic` that skips it.

    It consumes the target, and gives the padded ops, the pads and the copies. It fails silenceably
    if a size has no bound, and definitely on a value of the wrong type.

    ```mlir
    %padded, %pads, %copies = transform.structured.pad %target {padding_dimensions = [0, 1]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<ArrayAttr, "{}">:$padding_values,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$padding_dimensions,
                       DynamicSizes:$pad_to_multiple_of, StaticSizes:$static_pad_to_multiple_of,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$nofold_flags,
                       DefaultValuedAttr<TypedArrayAttrBase<I64ArrayAttr, "array of arrays of i64">,
                       "{}">:$transpose_paddings,
                       DefaultValuedAttr<StrAttr, Materialize>:$copy_back_op,
                       UnitAttr:$use_prescribed_tensor_shapes);
  let results = (outs OpHandle:$padded, OpHandle:$pad, OpHandle:$copy);
  let assemblyFormat = [{
    $target
    (`pad_to_multiple_of`
     custom<DynamicIndexList>($pad_to_multiple_of, $static_pad_to_multiple_of)^)?
    (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def PadTilingInterfaceOp : PortedOp<"structured.pad_tiling_interface",
    "Pads the iteration space of each tileable op to some sizes, or to their multiples"> {
  let description = [{
    There is a size for each of the first loops of a structured op, and 0 leaves a loop alone. Each
    operand grows to what the longer loops reach, and the results are cut back. No result depends on
    the padding values.

    It consumes the target, and gives the padded ops and the pads. It fails silenceably on a loop
    that is known to be longer than its size.

    ```mlir
    %padded, %pads = transform.structured.pad_tiling_interface %target to
        padding_sizes [8, 0] pad_to_multiple_of
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<ArrayAttr, "{}">:$padding_values,
                       DynamicSizes:$padding_sizes, StaticSizes:$static_padding_sizes,
                       UnitAttr:$pad_to_multiple_of);
  let results = (outs OpHandle:$padded, OpHandle:$pad);
  let assemblyFormat = [{
    $target `to` (`padding_sizes` custom<DynamicIndexList>($padding_sizes, $static_padding_sizes)^)?
    (`pad_to_multiple_of` $pad_to_multiple_of^)? attr-dict `:` functional-type(operands, results)
  }];
}

def HoistPadOp : UpstreamOp<"structured.hoist_pad",
    "Pads all tiles ahead of some loops, instead of one in each iteration"> {
  let arguments = (ins Consumes<OpHandle>:$target, I64Attr:$num_loops, IntegerList:$transpose);
  let assemblyFormat = [{
    $target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def HoistPadBuildPackingLoopNestOp : UpstreamOp<"structured.hoist_pad.build_packing_loop_nest",
    "Builds the loops that would pad all tiles ahead of a loop, and leaves the pad as it is"> {
  let arguments = (ins Reads<OpHandle>:$target, Reads<OpHandle>:$loop, IntegerList:$transpose);
  let results = (outs OpHandle:$packing_loop);
  let assemblyFormat = [{
    $target `above` $loop (`,` `transpose` `by` $transpose^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def PromoteOp : PortedOp<"structured.promote",
    "Copies the subviews that each op works on into buffers of their own",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    Each chosen operand that is a `memref.subview` is copied into a new buffer, and back if the op
    writes it. A buffer has the constant upper bounds of the sizes. With full tiles the op works on
    all of it, filled up with zeros that no result sees. With the `mapping`
    `[#gpu.memory_space<workgroup>]` or `<private>`, the buffers are made in that memory at the
    start of the function.

    It consumes the target, and gives the op. It fails definitely if there is nothing to promote.

    ```mlir
    %new = transform.structured.promote %target {operands_to_promote = [0], use_alloca}
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$operands_to_promote,
                       DefaultValuedAttr<BoolArrayAttr, "{}">:$use_full_tile_buffers,
                       UnitAttr:$use_full_tiles_by_default, UnitAttr:$use_original_subview_size,
                       UnitAttr:$use_alloca, OptionalAttr<AnyAttr>:$memory_space,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping,
                       OptionalAttr<I64Attr>:$alignment);
}

def PromoteTensorOp : PortedOp<"structured.promote_tensor",
    "Asks that each tensor get a buffer of its own", [ModifiesPayload, SameOperandsAndResultType]> {
  let description = [{
    The users of each tensor get a `bufferization.alloc_tensor` in its place, into which it is
    copied unless none reads it.

    It gives the new values, and fails silenceably on what is no ranked tensor.

    ```mlir
    %value = transform.get_operand %target[0] : (!transform.any_op) -> !transform.any_value
    %promoted = transform.structured.promote_tensor to 1 %value : !transform.any_value
    ```
  }];
  let arguments = (ins Reads<ValueHandle>:$tensor, OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs ValueHandle:$promoted);
  let assemblyFormat = "(`to` $memory_space^)? $tensor attr-dict `:` type($tensor)";
}

def BufferizeToAllocationOp : PortedInPlaceOp<"structured.bufferize_to_allocation",
    "Makes each op write its result to a new buffer",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let description = [{
    It takes `tensor.pad`, `bufferization.alloc_tensor`, and an op with one init: a structured op,
    an insertion, or a `vector.transfer_write`, which may be masked. With
    `bufferize_destination_only` any op with one init stays on tensors, and its handle stays valid;
    otherwise the target is consumed.

    It gives the buffers and all new ops, and fails silenceably on any other op.

    ```mlir
    %buffer, %new = transform.structured.bufferize_to_allocation %pad
        {memory_space = 3, emit_dealloc} : !transform.any_op
    ```
  }];
  let arguments = (ins OpHandle:$target, OptionalAttr<AnyAttr>:$memory_space,
                       DefaultValuedAttr<StrAttr, Materialize>:$memcpy_op,
                       DefaultValuedAttr<StrAttr, "\"memref.alloc\"">:$alloc_op,
                       UnitAttr:$bufferize_destination_only, UnitAttr:$emit_dealloc);
  let results = (outs Transform_AnyValue:$allocated_buffer, Transform_AnyOpType:$new_ops);
  let hasVerifier = 1;
}

def EliminateEmptyTensorsOp : UpstreamInPlaceOp<"structured.eliminate_empty_tensors",
    "Lets producers write to the unused inits of the structured ops that take their results">;
