// From tensors to buffers.

include "extensions/transform/extension.td"
include "mlir/Dialect/Bufferization/IR/BufferizationEnums.td"

def OneShotBufferizeOp : UpstreamOp<"bufferization.one_shot_bufferize",
    "Replaces the tensors in each module or function by buffers, copying only where it must"> {
  let arguments = (ins Consumes<OpHandle>:$target,
                       OptionalAttr<LayoutMapOption>:$function_boundary_type_conversion,
                       Flag<>:$allow_return_allocs_from_loops, Flag<>:$allow_unknown_ops,
                       Flag<>:$bufferize_function_boundaries, Flag<>:$dump_alias_sets,
                       Flag<>:$test_analysis_only, Flag<>:$print_conflicts,
                       Flag<"true">:$check_parallel_regions,
                       DefaultValuedAttr<StrAttr, "\"memref.copy\"">:$memcpy_op);
  let assemblyFormat = [{
    (`layout` `{` $function_boundary_type_conversion^ `}`)? $target
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def BufferLoopHoistingOp : PortedInPlaceOp<"bufferization.buffer_loop_hoisting",
    "Moves allocations out of the loops in each op",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    An allocation leaves each sequential loop that its sizes do not depend on. One that is freed, or
    that may outlive its iteration, stays. It consumes nothing, and cannot fail.

    ```mlir
    transform.bufferization.buffer_loop_hoisting %target : !transform.any_op
    ```
  }];
}

def Bufferization_EliminateEmptyTensorsOp
    : UpstreamInPlaceOp<"bufferization.eliminate_empty_tensors",
    "Replaces empty tensors by the slices that their contents end up in">;

def EmptyTensorToAllocTensorOp : PortedOp<"bufferization.empty_tensor_to_alloc_tensor",
    "Marks each empty tensor as one that needs a buffer",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    It consumes the target, gives the `bufferization.alloc_tensor` ops, and cannot fail.

    ```mlir
    %empty = transform.cast %target : !transform.any_op to !transform.op<"tensor.empty">
    %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    ```
  }];
  let arguments = (ins Consumes<Transform_ConcreteOpType<"tensor.empty">>:$target);
  let results = (outs Transform_ConcreteOpType<"bufferization.alloc_tensor">:$transformed);
}
