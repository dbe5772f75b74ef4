// Other ways to spell what a structured op computes.

def GeneralizeOp : TransformDialectOp<"structured.generalize",
    [TransformOpInterface, TransformEachOpTrait, ReportTrackingListenerFailuresOpTrait]> {
  let summary = "Turns each named op into a `linalg.generic`";
  let description = [{
    The new op has the same maps, loops and body, and keeps the attributes that you put on the old
    one. A `linalg.generic` stays as it is. It consumes the target. An op that is not structured is
    a silenceable failure.

    ```mlir
    %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target);
  let results = (outs OpHandle:$transformed);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def SpecializeOp : PortedOp<"structured.specialize",
    "Turns each `linalg.generic` into the named op that does the same",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A named op fits if it has the same loops and the same body, with the inputs in either order. An
    op that is already named stays.

    It consumes the target, and gives the named op. It fails silenceably if none fits.

    ```mlir
    %new = transform.structured.specialize %target : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def DecomposeOp : PortedOp<"structured.decompose",
    "Drops a window dimension of size 1 from each convolution or pooling",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A named op in two dimensions, whose window and result both have a height or both a width of 1,
    becomes the op for one dimension on slices.

    It consumes the target, and gives the new op. It fails silenceably on any other.

    ```mlir
    %new = transform.structured.decompose %target : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def DecomposeInterfaceOp : PortedOp<"structured.decompose_interface",
    "Spells each compound op, such as softmax, as its steps",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A `linalg.softmax` on tensors becomes a maximum, an exponential, a sum and a division.

    It consumes the target, and gives the last of those. It fails silenceably on any other op.

    ```mlir
    %new = transform.structured.decompose_interface %target
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def DecomposeWinogradOp
    : UpstreamOp<"structured.decompose_winograd_op", "Spells each Winograd transform as matmuls">;
def FlattenElementwiseOp
    : PortedOp<"structured.flatten_elementwise", "Gives each elementwise op a single dimension",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    The operands are collapsed, and the results expanded again.

    It consumes the target, and gives the new op. It fails silenceably on a reduction, on an operand
    that is transposed or broadcast, and on a buffer that may have gaps.

    ```mlir
    %new = transform.structured.flatten_elementwise %target
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def InsertSliceToCopyOp : UpstreamOp<"structured.insert_slice_to_copy",
    "Makes the copy in each slice insertion explicit">;
def LinalgCopyToMemrefOp : PortedOp<"structured.linalg_copy_to_memref",
    "Turns each `linalg.copy` into a `memref.copy`",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    It consumes the target, and gives the new op. It fails silenceably on tensors, on a scalar
    input, and on a copy that converts its elements.

    ```mlir
    %new = transform.structured.linalg_copy_to_memref %target
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def RewriteInDestinationPassingStyleOp
    : PortedOp<"structured.rewrite_in_destination_passing_style",
    "Makes each op that creates a tensor fill an empty one instead",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A `tensor.from_elements` becomes insertions, a `tensor.generate` a `linalg.generic`, and a
    `tensor.pad` a fill and an `insert_slice`.

    It consumes the target, and gives the last op that writes. It fails silenceably on any other op.

    ```mlir
    %new = transform.structured.rewrite_in_destination_passing_style %target
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
def TransposeConv2DOp : UpstreamOp<"structured.transpose_conv2d",
    "Moves the output channel of each convolution's filter last">;
def HoistRedundantVectorBroadcastsOp : UpstreamOp<"structured.hoist_redundant_vector_broadcasts",
    "Moves matching extractions and broadcasts out of the loops in each op">;

def HoistRedundantVectorTransfersOp : PortedOp<"structured.hoist_redundant_vector_transfers",
    "Moves matching vector reads and writes out of the loops in each function",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    A read and a write of the same elements of a buffer become a value that the loop carries, and a
    read of what the loop does not write moves out. Invariant ops move out first. The transfers then
    run even if the loop does not, unless the op is to `verify_non_zero_trip`. Do not use it on a
    loop whose iterations are spread over threads.

    It consumes the target, and gives the same function.

    ```mlir
    %same = transform.structured.hoist_redundant_vector_transfers %function
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, UnitAttr:$verify_non_zero_trip);
}

def ConvertToLoopsOp : PortedOp<"structured.convert_to_loops",
    "Spells each op as a nest of `scf.for`s over scalars"> {
  let description = [{
    The loops load the elements, run the body, and store the results. It consumes the target, and
    gives all loops, outermost first. It fails silenceably on an op on tensors.

    ```mlir
    %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let results = (outs OpHandle:$result);
}

def ConvertConv2DToImg2ColOp : PortedOp<"structured.convert_conv2d_to_img2col",
    "Turns each convolution into a gathering of its windows, and a matmul",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    It takes `conv_2d_nhwc_hwcf`, `conv_2d_nhwc_fhwc`, `conv_2d_nchw_fchw` and
    `depthwise_conv_2d_nhwc_hwc` on tensors of static shapes with dilations of 1, and fails
    silenceably on others. It consumes the target, and gives the op that gathers and the one that
    replaces the convolution.

    ```mlir
    %windows, %last = transform.structured.convert_conv2d_to_img2col %conv
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let results = (outs OpHandle:$img2col_tensor, OpHandle:$transformed);
}

def InterchangeOp
    : PortedOp<"structured.interchange", "Reorders the loops of each `linalg.generic`",
               [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    Entry `i` of the list names the old loop that becomes loop `i`. It consumes the target, and
    gives the same op. It fails silenceably on another kind of op, and on a list of the wrong
    length.

    ```mlir
    %reordered = transform.structured.interchange %generic iterator_interchange = [1, 0]
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target,
                       ConfinedAttr<StaticSizes,
                       [DenseArrayNonNegative<DenseI64ArrayAttr>]>:$iterator_interchange);
  let assemblyFormat = [{
    $target (`iterator_interchange` `=` $iterator_interchange^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def ReplaceOp : UpstreamOp<"structured.replace",
    "Replaces each op by a copy of the one in the region",
    !listconcat([IsolatedFromAbove], GraphRegionNoTerminator.traits)> {
  let results = (outs OpHandle:$replacement);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    $target attr-dict-with-keyword regions `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

include "mlir/Dialect/Linalg/TransformOps/LinalgTransformEnums.td"

let cppNamespace = "::mlir::transform" in {
  def WinogradConv2DFmr : I32EnumAttr<"WinogradConv2DFmr", "",
      [I32EnumAttrCase<"F_2_3", 0>, I32EnumAttrCase<"F_4_3", 1>, I32EnumAttrCase<"F_2_5", 2>]>;
}

def TransposeMatmulOp
    : UpstreamOp<"structured.transpose_matmul", "Makes each matmul take one input transposed"> {
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<TransposeMatmulInput,
                       "TransposeMatmulInput::lhs">:$inputToTranspose);
  let assemblyFormat = [{
    $target (`<` $inputToTranspose^ `>`)? attr-dict `:` functional-type(operands, results)
  }];
}

def WinogradConv2DOp
    : UpstreamOp<"structured.winograd_conv2d", "Computes each convolution by Winograd's method"> {
  let arguments = (ins Consumes<OpHandle>:$target, WinogradConv2DFmr:$fmr);
}

def VectorizeOp : PortedOp<"structured.vectorize",
    "Spells each op as vector ops, masked if the sizes ask for it"> {
  let description = [{
    It takes structured ops, `linalg.pack` and `unpack`, and `tensor.pad` and `insert_slice`. There
    is a size for each loop, which is at least the loop's own; a size in brackets is scalable.
    Without sizes the shapes must be static. A spare lane is never seen, and never traps.

    It consumes the target, and fails silenceably on an op that it cannot vectorize.

    ```mlir
    transform.structured.vectorize %matmul vector_sizes [8, [16], 4] : !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, DynamicSizes:$vector_sizes,
                       StaticSizes:$static_vector_sizes,
                       OptionalAttr<UnitAttr>:$vectorize_nd_extract,
                       OptionalAttr<UnitAttr>:$assume_dynamic_dims_match_vec_sizes,
                       OptionalAttr<UnitAttr>:$create_named_contraction,
                       DefaultValuedOptionalAttr<DenseBoolArrayAttr, "{}">:$scalable_sizes);
  let results = (outs);
  let assemblyFormat = [{
    $target
    oilist(`vector_sizes`
           custom<DynamicIndexList>($vector_sizes, $static_vector_sizes, $scalable_sizes))
    attr-dict `:` type($target) (`,` type($vector_sizes)^)?
  }];
  let hasVerifier = 1;
}

def VectorizeChildrenAndApplyPatternsOp
    : PortedOp<"structured.vectorize_children_and_apply_patterns",
    "Vectorizes all that each op holds, and tidies the result",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    An op that cannot be vectorized stays. Afterwards sums of products become `vector.contract`,
    and slices, broadcasts and transpositions are merged with transfers or moved out of them.

    It consumes the target, and gives the same op. It fails definitely unless that is isolated from
    above.

    ```mlir
    %same = transform.structured.vectorize_children_and_apply_patterns %function
        {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, UnitAttr:$fold_type_extensions_into_contract,
                       UnitAttr:$vectorize_padding, UnitAttr:$vectorize_nd_extract,
                       UnitAttr:$flatten_1d_depthwise_conv,
                       UnitAttr:$disable_multi_reduction_to_contract_patterns,
                       UnitAttr:$disable_transfer_permutation_map_lowering_patterns);
}
