// Transforms for NVIDIA's GPUs.

include "extensions/transform/extension.td"

def NvgpuToNVVMPatternsOp
    : UpstreamConversionOp<"nvgpu.nvgpu_to_nvvm", "Lowers nvgpu ops to NVVM's">;

def CreateAsyncGroupsOp : UpstreamOp<"nvgpu.create_async_groups",
    "Makes copies to shared memory in each op asynchronous, and waits for neighbours together"> {
  let arguments = (ins Consumes<OpHandle>:$target, UnitAttr:$bypass_l1);
  let results = (outs OpHandle:$result);
}

def PipelineSharedMemoryCopiesOp : UpstreamOp<"nvgpu.pipeline_shared_memory_copies",
    "Starts each loop's copies to shared memory `depth` iterations early"> {
  let arguments = (ins Consumes<OpHandle>:$for_op, I64Attr:$depth, UnitAttr:$peel_epilogue,
                       DefaultValuedAttr<FailurePropagationMode,
                       "FailurePropagationMode::Suppress">:$failure_propagation_mode);
  let results = (outs OpHandle:$result);
  let assemblyFormat = [{
    `failures` `(` $failure_propagation_mode `)` $for_op
    attr-dict `:` functional-type(operands, results)
  }];
}

let results = (outs) in {
  def RewriteCopyAsTmaOp
      : UpstreamOp<"nvgpu.rewrite_copy_as_tma", "Hands each copy to the tensor memory accelerator">;
  def RewriteMatmulAsMmaSyncOp
      : UpstreamOp<"nvgpu.rewrite_matmul_as_mma_sync", "Hands each matmul to the tensor cores">;
}

// What MLIR's bindings call them.
def : PythonNames<(ins NvgpuToNVVMPatternsOp:$ApplyNVGPUToNVVMConversionPatternsOp)>;
