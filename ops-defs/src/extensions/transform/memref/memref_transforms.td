// Transforms of buffers.

include "extensions/transform/extension.td"

def AllocaToGlobalOp
    : PortedOp<"memref.alloca_to_global", "Replaces each stack buffer by a new global",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    All runs of the code then share the buffer, also those on other threads.

    It consumes the target, and gives the `memref.get_global` ops and the globals. It fails
    silenceably on a dynamic shape.

    ```mlir
    %alloca = transform.cast %target : !transform.any_op to !transform.op<"memref.alloca">
    %get, %global = transform.memref.alloca_to_global %alloca
        : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<Transform_ConcreteOpType<"memref.alloca">>:$alloca);
  let results = (outs OpHandle:$getGlobal, OpHandle:$global);
  let assemblyFormat = "$alloca attr-dict `:` functional-type(operands, results)";
}

def MultiBufferOp : PortedOp<"memref.multibuffer",
    "Gives a loop `factor` copies of each buffer, to use in turn"> {
  let description = [{
    Each iteration must start by overwriting the buffer with a `memref.copy`; `skip_analysis`
    vouches that it does not read what an earlier one wrote. A buffer that is used outside all loops
    is passed over.

    It consumes the target, and gives the new allocations. It fails silenceably if no loop holds all
    uses, or if a use cannot take a view.

    ```mlir
    %alloc = transform.cast %target : !transform.any_op to !transform.op<"memref.alloc">
    %new = transform.memref.multibuffer %alloc {factor = 2}
        : (!transform.op<"memref.alloc">) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<Transform_ConcreteOpType<"memref.alloc">>:$target,
                       ConfinedAttr<I64Attr, [IntPositive]>:$factor, UnitAttr:$skip_analysis);
}

def EraseDeadAllocAndStoresOp : PortedInPlaceOp<"memref.erase_dead_alloc_and_stores",
    "Forwards stored vectors to their reads inside each op, and erases unread buffers",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A vector that is read where it was written is used directly, and a write that is overwritten
    unread goes. Then each buffer that nothing reads is erased, with its views and its writes.

    ```mlir
    transform.memref.erase_dead_alloc_and_stores %function : (!transform.any_op) -> ()
    ```
  }];
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def MemRef_MakeLoopIndependentOp : PortedOp<"memref.make_loop_independent",
    "Enlarges each stack buffer until its size is the same in all iterations of some loops",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    The sizes become their upper bounds over the `num_loops` innermost `scf.for` loops, and each
    iteration uses a part.

    It consumes the target, and gives the op that takes the part. It fails silenceably if a loop is
    missing, or a size has no bound.

    ```mlir
    %new = transform.memref.make_loop_independent %target {num_loops = 1}
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, I64Attr:$num_loops);
}

def MemRefToLLVMTypeConverterOp
    : UpstreamDescriptorOp<"apply_conversion_patterns.memref.memref_to_llvm_type_converter",
    "Converts builtin types, memrefs among them, to LLVM's",
    [TypeConverterBuilderOpInterface, ConvertsToLLVMTypes]> {
  defvar Off = DefaultValuedOptionalAttr<BoolAttr, "false">;
  let arguments = (ins Off:$use_aligned_alloc,
                       DefaultValuedOptionalAttr<I64Attr, "64">:$index_bitwidth,
                       Off:$use_generic_functions, Off:$use_bare_ptr_call_conv,
                       OptionalAttr<StrAttr>:$data_layout);
}

def AllocToAllocaPatternsOp
    : UpstreamPatternsOp<"memref.alloc_to_alloca", "Moves short-lived buffers to the stack"> {
  let arguments = (ins OptionalAttr<I64Attr>:$size_limit);
  let assemblyFormat = "(`size_limit` `(` $size_limit^ `)`)? attr-dict";
}
def ExpandOpsPatternsOp : UpstreamPatternsOp<"memref.expand_ops",
    "Spells memref ops that have no direct lowering as simpler ones">;
def ExpandStridedMetadataPatternsOp : UpstreamPatternsOp<"memref.expand_strided_metadata",
    "Spells views as arithmetic on offsets, sizes and strides">;
def ExtractAddressComputationsPatternsOp : UpstreamPatternsOp<"memref.extract_address_computations",
    "Moves the indices of each access into a subview">;
def FoldMemRefAliasOpsPatternsOp : PortedPatternsOp<"memref.fold_memref_alias_ops",
    "Makes accesses through a view go to its source"> {
  let description = [{
    A `memref.load` or `memref.store` on a `subview`, an `expand_shape` or a `collapse_shape` goes
    to the source of that, at indices that affine ops compute. Two subviews without strides merge.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    ```
  }];
}
def ResolveRankedShapedTypeResultDimsPatternsOp
    : PortedPatternsOp<"memref.resolve_ranked_shaped_type_result_dims",
    "Computes the sizes of results from those of operands"> {
  let description = [{
    A `dim` of the result of an op with `ReifyRankedShapedTypeOpInterface` is computed from the
    operands of that op, which may leave the op unused.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    ```
  }];
}

// What MLIR's bindings call them.
def : PythonNames<(ins
    AllocaToGlobalOp:$MemRefAllocaToGlobalOp,
    MultiBufferOp:$MemRefMultiBufferOp,
    EraseDeadAllocAndStoresOp:$MemRefEraseDeadAllocAndStoresOp,
    MemRef_MakeLoopIndependentOp:$MemRefMakeLoopIndependentOp,
    MemRefToLLVMTypeConverterOp:$MemrefToLLVMTypeConverterOp,
    AllocToAllocaPatternsOp:$ApplyAllocToAllocaOp,
    ExpandOpsPatternsOp:$ApplyExpandOpsPatternsOp,
    ExpandStridedMetadataPatternsOp:$ApplyExpandStridedMetadataPatternsOp,
    ExtractAddressComputationsPatternsOp:$ApplyExtractAddressComputationsPatternsOp,
    FoldMemRefAliasOpsPatternsOp:$ApplyFoldMemrefAliasOpsPatternsOp,
    ResolveRankedShapedTypeResultDimsPatternsOp:$ApplyResolveRankedShapedTypeResultDimsPatternsOp)>;
