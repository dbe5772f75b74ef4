// Transforms of tensors.

include "extensions/transform/extension.td"

def Tensor_MakeLoopIndependentOp : PortedOp<"tensor.make_loop_independent",
    "Enlarges each pad or empty tensor until it has one size in all iterations of some loops",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    The sizes become their upper bounds over the `num_loops` innermost `scf.for` loops, and each
    iteration uses a part.

    It consumes the target, and gives the op that takes the part. It fails silenceably if a loop is
    missing, or a size has no bound.

    ```mlir
    %new = transform.tensor.make_loop_independent %target {num_loops = 1}
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, I64Attr:$num_loops);
}

def CastShapeDynamicDimsOp : UpstreamDescriptorOp<"type_conversion.tensor.cast_shape_dynamic_dims",
    "Converts between compatible tensor types with `tensor.cast`",
    [TypeConverterBuilderOpInterface, HasRustBody]> {
  let description = [{
    An argument is cast only to a type that says less, unless the op is to `ignore_dynamic_info`.

    ```mlir
    %call = transform.func.cast_and_call @kernel before %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
    } : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins UnitAttr:$ignore_dynamic_info);
  let assemblyFormat = "(`ignore_dynamic_info` $ignore_dynamic_info^)? attr-dict";
}

def BubbleUpExtractSlicePatternsOp
    : UpstreamPatternsOp<"tensor.bubble_up_extract_slice", "Slices before reshaping, not after">;
def DecomposeConcatPatternsOp
    : UpstreamPatternsOp<"tensor.decompose_concat", "Spells a concatenation as insertions">;
def DropRedundantInsertSliceRankExpansionPatternsOp
    : UpstreamPatternsOp<"tensor.drop_redundant_insert_slice_rank_expansion",
    "Removes insertions that only add dimensions of size 1">;
def FoldTensorEmptyPatternsOp : PortedPatternsOp<"tensor.fold_tensor_empty",
    "Replaces a slice or reshape of an empty tensor by an empty tensor"> {
  let description = [{
    A slice, a reshape or a concatenation of `tensor.empty` becomes a new one of that shape. With
    `fold_single_use_only`, the old one must have no other use.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    ```
  }];
  let arguments = (ins Flag<>:$fold_single_use_only);
}
def FoldTensorSubsetOpsPatternsOp : UpstreamPatternsOp<"tensor.fold_tensor_subset_ops",
    "Merges slices with the slices and transfers beside them">;
def FoldTensorSubsetOpsIntoVectorTransfersPatternsOp
    : PortedPatternsOp<"tensor.fold_tensor_subset_ops_into_vector_transfers",
    "Makes vector transfers on a slice go to the whole tensor"> {
  let description = [{
    A read skips a `tensor.extract_slice`. A write that fills a tensor takes the place of the
    `tensor.insert_slice` of it. The transfer must be in bounds, and the slice have no strides.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    ```
  }];
}
def MergeConsecutiveInsertExtractSlicePatternsOp
    : PortedPatternsOp<"tensor.merge_consecutive_insert_extract_slice",
    "Turns a slice of a slice into one slice"> {
  let description = [{
    A slice of a slice becomes one slice. An insertion of what another only padded with dimensions
    of size one inserts that directly.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    ```
  }];
}
def ReassociativeReshapeFoldingPatternsOp
    : UpstreamPatternsOp<"tensor.reassociative_reshape_folding",
    "Merges reshapes with the slices that undo them">;
def RewriteAsConstantPatternsOp : UpstreamPatternsOp<"tensor.rewrite_as_constant",
    "Computes tensors whose elements are known"> {
  let arguments = (ins UnitAttr:$aggressive);
  let assemblyFormat = "(`aggressive` $aggressive^)? attr-dict";
}

// What MLIR's bindings call them.
def : PythonNames<(ins
    CastShapeDynamicDimsOp:$TypeConversionCastShapeDynamicDimsOp,
    BubbleUpExtractSlicePatternsOp:$ApplyBubbleUpExtractSlicePatternsOp,
    DecomposeConcatPatternsOp:$ApplyDecomposeTensorConcatPatternsOp,
    DropRedundantInsertSliceRankExpansionPatternsOp
        :$ApplyDropRedundantInsertSliceRankExpansionPatternsOp,
    FoldTensorEmptyPatternsOp:$ApplyFoldTensorEmptyPatternsOp,
    FoldTensorSubsetOpsPatternsOp:$ApplyFoldTensorSubsetOpsPatternsOp,
    FoldTensorSubsetOpsIntoVectorTransfersPatternsOp
        :$ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp,
    MergeConsecutiveInsertExtractSlicePatternsOp
        :$ApplyMergeConsecutiveInsertExtractSlicePatternsOp,
    ReassociativeReshapeFoldingPatternsOp:$ApplyReassociativeReshapeFoldingPatternsOp,
    RewriteAsConstantPatternsOp:$ApplyRewriteTensorOpsAsConstantPatternsOp)>;
