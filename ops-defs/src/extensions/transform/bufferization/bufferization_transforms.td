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

def BufferLoopHoistingOp : UpstreamInPlaceOp<"bufferization.buffer_loop_hoisting",
    "Moves allocations out of the loops in each op">;

def Bufferization_EliminateEmptyTensorsOp
    : UpstreamInPlaceOp<"bufferization.eliminate_empty_tensors",
    "Replaces empty tensors by the slices that their contents end up in">;

def EmptyTensorToAllocTensorOp : UpstreamOp<"bufferization.empty_tensor_to_alloc_tensor",
    "Marks each empty tensor as one that needs a buffer"> {
  let arguments = (ins Consumes<Transform_ConcreteOpType<"tensor.empty">>:$target);
  let results = (outs Transform_ConcreteOpType<"bufferization.alloc_tensor">:$transformed);
}
