// Tiling, splitting and fusion.

def TileUsingForOp : UpstreamOp<"structured.tile_using_for",
    "Tiles each op, with an `scf.for` for each size but 0"> {
  let arguments = (ins Consumes<OpHandle>:$target, DynamicSizes:$dynamic_sizes,
                       StaticSizes:$static_sizes, StaticSizes:$interchange,
                       DefaultValuedOptionalAttr<DenseBoolArrayAttr, "{}">:$scalable_sizes);
  let results = (outs OpHandle:$tiled_linalg_op, Variadic<OpHandle>:$loops);
  let assemblyFormat = [{
    $target `tile_sizes` custom<DynamicIndexList>($dynamic_sizes, $static_sizes, $scalable_sizes)
    (`interchange` `=` $interchange^)? attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def TileUsingForallOp : UpstreamOp<"structured.tile_using_forall",
    "Tiles each op with one `scf.forall`, by the number of threads or by the size of a tile",
    [AttrSizedOperandSegments]> {
  let arguments = (ins Consumes<OpHandle>:$target, DynamicSizes:$num_threads,
                       DynamicSizes:$tile_sizes, Reads<Optional<Size>>:$packed_num_threads,
                       Reads<Optional<Size>>:$packed_tile_sizes, StaticSizes:$static_num_threads,
                       StaticSizes:$static_tile_sizes,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let results = (outs OpHandle:$tiled_op, OpHandle:$forall_op);
  let assemblyFormat = [{
    $target
    oilist(`num_threads`
      custom<PackedOrDynamicIndexList>($packed_num_threads, $num_threads, $static_num_threads)
    | `tile_sizes`
      custom<PackedOrDynamicIndexList>($packed_tile_sizes, $tile_sizes, $static_tile_sizes))
    (`(` `mapping` `=` $mapping^ `)`)? attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def TileReductionUsingForOp : UpstreamOp<"structured.tile_reduction_using_for",
    "Tiles a reduction into a loop of partial results, and an op that combines them"> {
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$reduction_dims,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$tile_sizes);
  let results = (outs Variadic<OpHandle>:$fill_op, OpHandle:$split_op, OpHandle:$combining_op,
                      OpHandle:$for_op);
  let assemblyFormat = [{
    $target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes
    attr-dict `:` functional-type(operands, results)
  }];
}

def TileReductionUsingForallOp : UpstreamOp<"structured.tile_reduction_using_forall",
    "Tiles a reduction into threads with partial results, and an op that combines them"> {
  let arguments = (ins Consumes<OpHandle>:$target,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$reduction_dims,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$num_threads,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$tile_sizes,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let results = (outs Variadic<OpHandle>:$fill_op, OpHandle:$split_op, OpHandle:$combining_op,
                      OpHandle:$forall_op);
  let assemblyFormat = [{
    $target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)?
    (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def MapCopyToThreadsOp : UpstreamOp<"structured.gpu.map_copy_to_threads",
    "Shares a copy or a pad among GPU threads, in aligned pieces"> {
  let arguments = (ins Consumes<OpHandle>:$target, I64Attr:$total_num_threads,
                       I64Attr:$desired_bit_alignment);
  let results = (outs OpHandle:$forall_op, OpHandle:$tiled_op);
  let assemblyFormat = [{
    $target `total_num_threads` `=` $total_num_threads
    `desired_bit_alignment` `=` $desired_bit_alignment
    attr-dict `:` functional-type(operands, results)
  }];
}

def ScalarizeOp
    : UpstreamOp<"structured.scalarize", "Tiles the dynamic dimensions of each op by 1"> {
  let results = (outs OpHandle:$result);
}

// As params, the sizes are constants. As handles, they are ops that are added to the payload.
class Linalg_TileSizesOp<string mnemonic, string what>
    : UpstreamOp<mnemonic, what, [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let hasVerifier = 1;
}

def MultiTileSizesOp : Linalg_TileSizesOp<"structured.multitile_sizes",
    "Finds two tile sizes that cover a dimension exactly, and where to switch between them"> {
  let arguments = (ins OpHandle:$target, I64Attr:$dimension, I64Attr:$target_size,
                       DefaultValuedAttr<I64Attr, "1">:$divisor);
  let results = (outs Size:$low_size, Size:$high_size, Size:$split_point);
  let assemblyFormat = [{
    $target attr-dict `:`
    custom<ThreeSizeTypes>(type($target), type($low_size), type($high_size), type($split_point))
  }];
}

def ContinuousTileSizesOp : Linalg_TileSizesOp<"structured.continuous_tile_sizes",
    "Finds ever smaller tile sizes that cover a dimension exactly, and how much each covers"> {
  let arguments = (ins OpHandle:$target, ConfinedAttr<I64Attr, [IntNonNegative]>:$dimension,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$target_size);
  let results = (outs Size:$tile_sizes, Size:$chunk_sizes);
  let assemblyFormat = [{
    $target attr-dict `:` custom<TwoSizeTypes>(type($target), type($tile_sizes), type($chunk_sizes))
  }];
}

def SplitOp : UpstreamOp<"structured.split",
    "Cuts each op along a dimension, into ops that do a part of its work"> {
  let arguments = (ins Consumes<OpHandle>:$target, I64Attr:$dimension,
                       Reads<Optional<Size>>:$dynamic_chunk_sizes, I64Attr:$static_chunk_sizes,
                       UnitAttr:$multiway);
  let results = (outs OpHandle:$split_list);
  let assemblyFormat = [{
    $target `after` custom<ChunkSizes>($dynamic_chunk_sizes, $static_chunk_sizes) attr-dict `:`
    custom<SplitTypes>(type($target), type($split_list)) (`,` type($dynamic_chunk_sizes)^)?
  }];
  let hasVerifier = 1;
}

def SplitReductionOp : UpstreamOp<"structured.split_reduction",
    "Turns a reduction into one with a further parallel dimension, and one that finishes it"> {
  let arguments = (ins Consumes<OpHandle>:$target, DefaultValuedAttr<I64Attr, "0">:$split_factor,
                       DefaultValuedAttr<I64Attr, "0">:$insert_split_dimension,
                       UnitAttr:$inner_parallel, UnitAttr:$use_scaling_algorithm,
                       UnitAttr:$use_alloc);
  let results = (outs OpHandle:$init_or_alloc_op, OpHandle:$fill_op, OpHandle:$split_linalg_op,
                      OpHandle:$combining_linalg_op);
}

def FuseOp : UpstreamOp<"structured.fuse",
    "Tiles each op, and pulls its producers into the new loops", [AttrSizedOperandSegments]> {
  let arguments = (ins Consumes<OpHandle>:$target, DynamicSizes:$tile_sizes,
                       DynamicSizes:$tile_interchange, StaticSizes:$static_tile_sizes,
                       StaticSizes:$static_tile_interchange, UnitAttr:$apply_cleanup,
                       UnitAttr:$use_forall);
  let results = (outs OpHandle:$transformed, Variadic<OpHandle>:$loops);
  let assemblyFormat = [{
    $target oilist(`tile_sizes` custom<DynamicIndexList>($tile_sizes, $static_tile_sizes)
    | `interchange` custom<DynamicIndexList>($tile_interchange, $static_tile_interchange))
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def FuseIntoContainingOp : UpstreamOp<"structured.fuse_into_containing_op",
    "Moves producers into an op that uses them, where they compute only the slice that is needed",
    [DeclareOpInterfaceMethods<TransformOpInterface, ["allowsRepeatedHandleOperands"]>]> {
  let arguments = (ins Consumes<OpHandle>:$producer_op, Reads<OpHandle>:$containing_op);
  let results = (outs OpHandle:$fused_op, OpHandle:$new_containing_op);
  let assemblyFormat = [{
    $producer_op `into` $containing_op attr-dict `:` functional-type(operands, results)
  }];
}
