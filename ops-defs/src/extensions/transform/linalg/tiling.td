// Tiling, splitting and fusion.

def TileUsingForOp : PortedOp<"structured.tile_using_for",
    "Tiles each op, with an `scf.for` for each size but 0"> {
  let description = [{
    The op is replaced by loops, in which a copy works on slices of its operands. A size is a
    number, or a param or handle with one entry for each target. A size in brackets is multiplied by
    `vector.vscale`. `interchange` orders the new loops.

    It consumes the target, and gives the copies and then each level of loops. It fails silenceably
    on an op with no `TilingInterface`, on too many or negative sizes, and where a map of the op
    does not move evenly with a tile.

    ```mlir
    %tiled, %rows, %columns = transform.structured.tile_using_for %matmul tile_sizes [8, 16]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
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

def TileUsingForallOp : PortedOp<"structured.tile_using_forall",
    "Tiles each op with one `scf.forall`, by the number of threads or by the size of a tile",
    [AttrSizedOperandSegments]> {
  let description = [{
    Each iteration of the loop computes one tile, and the loop counts from zero in steps of one. An
    entry of 0 leaves a dimension whole. With `*(...)`, one param or handle gives the whole list.
    Tiling a reduction draws a warning, since its tiles race.

    It consumes the target. It fails silenceably where `tile_using_for` does, and on a `mapping`
    that has not one entry for each tiled dimension.

    ```mlir
    %tiled, %loop = transform.structured.tile_using_forall %matmul num_threads [2, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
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

def TileReductionUsingForOp : PortedOp<"structured.tile_reduction_using_for",
    "Tiles a reduction into a loop of partial results, and an op that combines them"> {
  let description = [{
    The loop keeps a partial result for each position within a tile, which starts from the neutral
    element. `reduction_dims` says which loops get partial results; by default all that are tiled.
    Floats are summed in another order.

    It consumes the target, and gives the fill, the op in the loop, the op that combines, and the
    loop. It fails silenceably if a parallel loop is tiled, or if the body does not combine with one
    op that has a neutral element.

    ```mlir
    %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %sum
        by tile_sizes = [0, 4] : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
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

def TileReductionUsingForallOp : PortedOp<"structured.tile_reduction_using_forall",
    "Tiles a reduction into threads with partial results, and an op that combines them"> {
  let description = [{
    As `tile_reduction_using_for`, but each tile has one partial result, and the tiles run in an
    `scf.forall`. `num_threads` wins over `tile_sizes`.

    It consumes the target, and fails silenceably in the same cases.

    ```mlir
    %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %sum
        by num_threads = [0, 4] : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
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
    : PortedOp<"structured.scalarize", "Tiles the dynamic dimensions of each op by 1"> {
  let description = [{
    The op that is left in the loops has static shapes. It consumes the target, and fails
    silenceably where `tile_using_for` does.

    ```mlir
    %scalar = transform.structured.scalarize %op : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let results = (outs OpHandle:$result);
}

// As params, the sizes are constants. As handles, they are ops that are added to the payload.
class Linalg_TileSizesOp<string mnemonic, string what>
    : PortedOp<mnemonic, what, [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let hasVerifier = 1;
}

def MultiTileSizesOp : Linalg_TileSizesOp<"structured.multitile_sizes",
    "Finds two tile sizes that cover a dimension exactly, and where to switch between them"> {
  let description = [{
    Both sizes are multiples of `divisor` and near `target_size`, and differ by `divisor`. Split at
    the third result, and tile each part by one size: no tile is then partial. Params need a static
    extent. Handles are to new ops, with an assertion that such sizes exist.

    It only reads the target. It fails silenceably if the dimension does not exist, or no sizes do.

    ```mlir
    %low, %high, %point = transform.structured.multitile_sizes %op
        {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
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
  let description = [{
    The first size is `target_size`, and the others are the powers of two below it that the rest
    needs. The second result suits a multiway `split`. Params need a static extent.

    It only reads the target. It fails silenceably unless that is one op with such a dimension.

    ```mlir
    %sizes, %chunks = transform.structured.continuous_tile_sizes %op
        {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins OpHandle:$target, ConfinedAttr<I64Attr, [IntNonNegative]>:$dimension,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$target_size);
  let results = (outs Size:$tile_sizes, Size:$chunk_sizes);
  let assemblyFormat = [{
    $target attr-dict `:` custom<TwoSizeTypes>(type($target), type($tile_sizes), type($chunk_sizes))
  }];
}

def SplitOp : PortedOp<"structured.split",
    "Cuts each op along a dimension, into ops that do a part of its work"> {
  let description = [{
    The first part runs as many iterations as the chunk size says, and the second the rest. The
    result lists all first parts, and then all second parts. With `multiway`, the only target is cut
    once for each of the sizes.

    It consumes the target. It fails silenceably if the dimension does not exist, or if only some
    targets have a second part.

    ```mlir
    %parts = transform.structured.split %op after 4 {dimension = 0} : !transform.any_op
    ```
  }];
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

def SplitReductionOp : PortedOp<"structured.split_reduction",
    "Turns a reduction into one with a further parallel dimension, and one that finishes it",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    The reduction is cut into `split_factor` parts, which dimension `insert_split_dimension` of a
    new tensor counts. With `inner_parallel`, neighbouring elements go to different parts. With
    `use_scaling_algorithm` the inputs keep their shape, and the factor is the length of a part.
    Floats may round differently.

    It consumes the target, and gives that tensor, its fill and the two ops. It fails definitely
    unless there is one reduction of a static size that the factor divides.

    ```mlir
    %new:4 = transform.structured.split_reduction %target {split_factor = 4}
        : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, DefaultValuedAttr<I64Attr, "0">:$split_factor,
                       DefaultValuedAttr<I64Attr, "0">:$insert_split_dimension,
                       UnitAttr:$inner_parallel, UnitAttr:$use_scaling_algorithm,
                       UnitAttr:$use_alloc);
  let results = (outs OpHandle:$init_or_alloc_op, OpHandle:$fill_op, OpHandle:$split_linalg_op,
                      OpHandle:$combining_linalg_op);
}

def FuseOp : PortedOp<"structured.fuse",
    "Tiles each op, and pulls its producers into the new loops", [AttrSizedOperandSegments]> {
  let description = [{
    Each slice in the new loops whose producer can be tiled is replaced by a tile of that producer,
    and so on up the graph. The producer of an init stays outside if a tiled reduction would run it
    again. With `apply_cleanup`, slices are first merged, and moved above reshapes. With
    `use_forall`, there is one parallel loop.

    It consumes the target. An op with no `TilingInterface` is a definite failure. An op on buffers,
    and what `tile_using_for` refuses, is a silenceable one.

    ```mlir
    %tiled, %loop = transform.structured.fuse %relu tile_sizes [8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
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

def FuseIntoContainingOp : PortedOp<"structured.fuse_into_containing_op",
    "Moves producers into an op that uses them, where they compute only the slice that is needed",
    [DeclareOpInterfaceMethods<TransformOpInterface, ["allowsRepeatedHandleOperands"]>]> {
  let description = [{
    For each use of a producer in the containing op, a slice becomes a tile of the producer, and any
    other use gets a copy of it. The producer of a shared output of an `scf.forall` is fused too.
    Producers may be listed in any order.

    It consumes the producers, and gives the new ops and the containing op, which may be new. It
    fails silenceably on a producer that has no use there, or that has effects.

    ```mlir
    %fused, %new_loop = transform.structured.fuse_into_containing_op %fill into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$producer_op, Reads<OpHandle>:$containing_op);
  let results = (outs OpHandle:$fused_op, OpHandle:$new_containing_op);
  let assemblyFormat = [{
    $producer_op `into` $containing_op attr-dict `:` functional-type(operands, results)
  }];
}
