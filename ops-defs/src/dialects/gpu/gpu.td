// The structure of a program for a device. What threads compute together is not defined here.

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "dialects/gpu/base.td"

class GPU_Op<string mnemonic, string what, list<Trait> traits = []>
    : Op<GPU_Dialect, mnemonic, traits> {
  let summary = what;
}

// Modules and functions.

def GPU_GPUModuleOp : GPU_Op<"module", "The kernels that are compiled together",
    [IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol] # GraphRegionNoTerminator.traits> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<ConfinedAttr<ArrayAttr, [ArrayMinCount<1>]>>:$targets,
                       OptionalAttr<AnyAttr>:$offloadingHandler);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    $sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion
  }];
}

defvar GPU_AttrLists = OptionalAttr<DictArrayAttr>;
defvar GPU_KnownSize = OptionalAttr<DenseI32ArrayAttr>;

def GPU_GPUFuncOp : GPU_Op<"func", "A function that runs on the device, with buffers of its own",
    [HasParent<"GPUModuleOp">, AffineScope, AutomaticAllocationScope, FunctionOpInterface,
     IsolatedFromAbove]> {
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type, GPU_AttrLists:$arg_attrs,
                       GPU_AttrLists:$res_attrs, GPU_AttrLists:$workgroup_attrib_attrs,
                       GPU_AttrLists:$private_attrib_attrs, GPU_KnownSize:$known_block_size,
                       GPU_KnownSize:$known_grid_size, GPU_KnownSize:$known_cluster_size);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def GPU_ReturnOp : GPU_Op<"return", "Leaves a function of the device with its results",
    [HasParent<"GPUFuncOp">, Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

// Work that the host hands to the device. With `async` it gives a token instead of waiting.

defvar GPU_Dependencies = (ins Variadic<GPU_AsyncToken>:$asyncDependencies);
defvar GPU_AsyncSyntax = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) ";

class GPU_AsyncOp<string mnemonic, string what, dag operands, list<Trait> traits = []>
    : GPU_Op<mnemonic, what, traits> {
  let arguments = !con(GPU_Dependencies, operands);
  let results = (outs Optional<GPU_AsyncToken>:$asyncToken);
}

class GPU_Sizes<Type size> {
  dag grid = (ins size:$gridSizeX, size:$gridSizeY, size:$gridSizeZ,
                  size:$blockSizeX, size:$blockSizeY, size:$blockSizeZ,
                  Optional<size>:$clusterSizeX, Optional<size>:$clusterSizeY,
                  Optional<size>:$clusterSizeZ, Optional<I32>:$dynamicSharedMemorySize);
}

def GPU_LaunchOp : GPU_AsyncOp<"launch", "Runs its body once in each thread of a grid of blocks",
    !con(GPU_Sizes<Index>.grid, (ins OptionalAttr<FlatSymbolRefAttr>:$module,
                                     OptionalAttr<FlatSymbolRefAttr>:$function)),
    [AffineScope, AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasVerifier = 1;
}

def GPU_TerminatorOp : GPU_Op<"terminator", "Ends the body of a launch",
    [HasParent<"LaunchOp">, Pure, Terminator]> {
  let assemblyFormat = "attr-dict";
}

def GPU_LaunchFuncOp : GPU_AsyncOp<"launch_func",
    "Runs a kernel once in each thread of a grid of blocks",
    !con((ins SymbolRefAttr:$kernel), GPU_Sizes<AnyTypeOf<[Index, I32, I64]>>.grid,
         (ins Variadic<AnyType>:$kernelOperands, Optional<AnyType>:$asyncObject)),
    [AttrSizedOperandSegments,
     AllTypesMatch<["gridSizeX", "gridSizeY", "gridSizeZ",
                    "blockSizeX", "blockSizeY", "blockSizeZ"]>]> {
  let assemblyFormat = GPU_AsyncSyntax # [{
    (`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel
    (`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?
    `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
    `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
    custom<SizeType>(type($gridSizeX), ref($clusterSizeX),
                     type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ))
    (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
    custom<KernelOperands>($kernelOperands, type($kernelOperands)) attr-dict
  }];
  let hasVerifier = 1;
}

def GPU_WaitOp : GPU_AsyncOp<"wait", "Waits for some work, or joins its tokens into one", (ins)> {
  let assemblyFormat = GPU_AsyncSyntax # "attr-dict";
  let hasCanonicalizer = 1;
}

def GPU_AllocOp : GPU_AsyncOp<"alloc", "A new buffer on the device",
    (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, UnitAttr:$hostShared),
    [AttrSizedOperandSegments]> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$memref, Optional<GPU_AsyncToken>:$asyncToken);
  let assemblyFormat = GPU_AsyncSyntax # [{
    (` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)?
    attr-dict `:` type($memref)
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def GPU_DeallocOp : GPU_AsyncOp<"dealloc", "Frees a buffer on the device",
    (ins Arg<AnyMemRef, "", [MemFree]>:$memref)> {
  let assemblyFormat = GPU_AsyncSyntax # "$memref attr-dict `:` type($memref)";
}

def GPU_MemcpyOp : GPU_AsyncOp<"memcpy", "Copies a buffer to, from or within the device",
    (ins Arg<AnyMemRef, "", [MemWrite]>:$dst, Arg<AnyMemRef, "", [MemRead]>:$src)> {
  let assemblyFormat = GPU_AsyncSyntax # "$dst `,` $src `:` type($dst) `,` type($src) attr-dict";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_MemsetOp : GPU_AsyncOp<"memset", "Fills a buffer with one value",
    (ins Arg<AnyMemRef, "", [MemWrite]>:$dst, AnyType:$value),
    [AllElementTypesMatch<["dst", "value"]>]> {
  let assemblyFormat =
      GPU_AsyncSyntax # "$dst `,` $value `:` type($dst) `,` type($value) attr-dict";
  let hasFolder = 1;
}

class GPU_HostOp<string mnemonic, string what> : GPU_Op<mnemonic, what> {
  let arguments = (ins AnyUnrankedMemRef:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def GPU_HostRegisterOp : GPU_HostOp<"host_register", "Lets the device reach a buffer of the host">;
def GPU_HostUnregisterOp : GPU_HostOp<"host_unregister", "Takes that back">;

def GPU_SetDefaultDeviceOp : GPU_Op<"set_default_device", "Chooses the device for what follows",
    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I32:$devIndex);
  let assemblyFormat = "attr-dict $devIndex";
}

// What a thread knows about its place.

class GPU_AxisOp<string mnemonic, string what> : GPU_Op<mnemonic, what # ", along one axis",
    [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins GPU_DimensionAttr:$dimension, OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index:$result);
  let assemblyFormat = "$dimension (`upper_bound` $upper_bound^)? attr-dict";
}

def GPU_ThreadIdOp : GPU_AxisOp<"thread_id", "The place of the thread in its block">;
def GPU_GlobalIdOp : GPU_AxisOp<"global_id", "The place of the thread in the grid">;
def GPU_BlockIdOp : GPU_AxisOp<"block_id", "The place of the block in the grid">;
def GPU_ClusterBlockIdOp : GPU_AxisOp<"cluster_block_id", "The place of the block in its cluster">;
def GPU_ClusterIdOp : GPU_AxisOp<"cluster_id", "The place of the cluster in the grid">;
def GPU_BlockDimOp : GPU_AxisOp<"block_dim", "How many threads a block has">;
def GPU_GridDimOp : GPU_AxisOp<"grid_dim", "How many blocks the grid has">;
def GPU_ClusterDimBlocksOp : GPU_AxisOp<"cluster_dim_blocks", "How many blocks a cluster has">;
def GPU_ClusterDimOp : GPU_AxisOp<"cluster_dim", "How many clusters the grid has">;

class GPU_SubgroupOp<string mnemonic, string what, string suffix = " `:` type($result)">
    : GPU_Op<mnemonic, what, [Pure]> {
  let arguments = (ins OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index:$result);
  let assemblyFormat = "(`upper_bound` $upper_bound^)? attr-dict" # suffix;
}

def GPU_LaneIdOp : GPU_SubgroupOp<"lane_id", "The place of the thread in its subgroup", "">;
def GPU_SubgroupIdOp : GPU_SubgroupOp<"subgroup_id", "The place of the subgroup in its block">;
def GPU_SubgroupSizeOp : GPU_SubgroupOp<"subgroup_size", "How many threads a subgroup has">;
def GPU_NumSubgroupsOp : GPU_SubgroupOp<"num_subgroups", "How many subgroups a block has">;

// Other ops of a kernel.

def GPU_BarrierOp : GPU_Op<"barrier", "Waits until all threads of the block are here"> {
  let assemblyFormat = "attr-dict";
  let hasCanonicalizer = 1;
}

def GPU_DynamicSharedMemoryOp : GPU_Op<"dynamic_shared_memory",
    "The bytes that the launch gave to the block", [Pure]> {
  let results = (outs MemRefRankOf<[I8], [1]>:$resultMemref);
  let assemblyFormat = "attr-dict `:` type($resultMemref)";
  let hasVerifier = 1;
}

def GPU_PrintfOp : GPU_Op<"printf", "Prints numbers from a kernel", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins StrAttr:$format, Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$args);
  let assemblyFormat = "$format attr-dict (`,` $args^ `:` type($args))?";
}
