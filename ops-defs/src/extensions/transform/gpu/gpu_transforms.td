// Mapping loops to a GPU, and lowering GPU ops.

include "extensions/transform/extension.td"

def MapForallToBlocksOp : UpstreamOp<"gpu.map_forall_to_blocks",
    "Makes the blocks of a launch run the outermost `scf.forall`"> {
  let arguments = (ins Consumes<OpHandle>:$target, StaticSizes:$grid_dims,
                       UnitAttr:$generate_gpu_launch);
  let results = (outs OpHandle:$result);
  let assemblyFormat = [{
    $target (`generate_gpu_launch` $generate_gpu_launch^)? (`grid_dims` `=` $grid_dims^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def MapNestedForallToThreadsOp : UpstreamOp<"gpu.map_nested_forall_to_threads",
    "Makes the threads of a launch run each `scf.forall` in it"> {
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$block_dims,
                       Flag<"true">:$sync_after_distribute,
                       DefaultValuedAttr<I64Attr, "32">:$warp_size);
  let results = (outs OpHandle:$result);
  let assemblyFormat = [{
    $target `block_dims` `=` $block_dims (`sync_after_distribute` `=` $sync_after_distribute^)?
    (`warp_size` `=` $warp_size^)? attr-dict `:` functional-type(operands, results)
  }];
}

def EliminateBarriersPatternsOp : UpstreamPatternsOp<"gpu.eliminate_barriers",
    "Erases barriers that order no conflicting accesses">;
def GpuRewritePatternsOp
    : UpstreamPatternsOp<"gpu.gpu_rewrite_patterns", "Spells compound GPU ops as simpler ones">;
def ShuffleToAMDGPUPatternsOp
    : UpstreamPatternsOp<"gpu.gpu_shuffle_to_amdgpu", "Uses AMD's own ops for shuffles"> {
  let arguments = (ins OptionalAttr<StrAttr>:$chipset);
  let assemblyFormat = "(`chipset` `=` $chipset^)? attr-dict";
}
def UnrollVectorsSubgroupMmaPatternsOp : UpstreamPatternsOp<"gpu.unroll_vectors_subgroup_mma",
    "Cuts contractions, and the ops around them, to the size of a subgroup's matmul"> {
  let arguments = (ins I64Attr:$m, I64Attr:$n, I64Attr:$k);
  let assemblyFormat = "`[` $m `,` $n `,` $k `]` attr-dict";
}

def GpuToNVVMPatternsOp : UpstreamConversionOp<"gpu.gpu_to_nvvm", "Lowers GPU ops for NVIDIA"> {
  let arguments = (ins DefaultValuedAttr<I16Attr, "1">:$benefit);
}
def SubgroupReduceToNVVMPatternsOp : UpstreamConversionOp<"gpu.gpu_subgroup_reduce_to_nvvm",
    "Lowers subgroup reductions for NVIDIA">;
def WmmaToNVVMPatternsOp
    : UpstreamConversionOp<"gpu.gpu_wmma_to_nvvm", "Lowers subgroup matrix ops for NVIDIA">;
def GpuToROCDLPatternsOp : UpstreamConversionOp<"gpu.gpu_to_rocdl", "Lowers GPU ops for AMD"> {
  let arguments = (ins StrAttr:$chipset);
  let assemblyFormat = "`chipset` `=` $chipset attr-dict";
}

// What MLIR's bindings call them.
def : PythonNames<(ins
    MapForallToBlocksOp:$MapForallToBlocks,
    MapNestedForallToThreadsOp:$MapNestedForallToThreads,
    EliminateBarriersPatternsOp:$EliminateBarriersOp,
    GpuRewritePatternsOp:$ApplyGPURewritePatternsOp,
    ShuffleToAMDGPUPatternsOp:$ApplyGPUPromoteShuffleToAMDGPUPatternsOp,
    UnrollVectorsSubgroupMmaPatternsOp:$ApplyUnrollVectorsSubgroupMmaOp,
    GpuToNVVMPatternsOp:$ApplyGPUToNVVMConversionPatternsOp,
    SubgroupReduceToNVVMPatternsOp:$ApplyGPUSubgroupReduceToNVVMConversionPatternsOp,
    WmmaToNVVMPatternsOp:$ApplyGPUWwmaToNVVMConversionPatternsOp,
    GpuToROCDLPatternsOp:$ApplyGPUToROCDLConversionPatternsOp)>;
