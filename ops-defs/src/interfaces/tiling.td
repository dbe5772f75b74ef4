// Ops that can be computed a tile at a time.

include "interfaces/base.td"

def Tiling : ShippedOpInterface<"TilingInterface", [{
    An op that is a nest of loops, and that can build the op for any box of their iterations.

    Tiling, fusion and splitting know ops only through this. The first four methods are enough to
    tile an op. `tile_of_result` lets it be fused as a producer, and `tile_of_operands` as a
    consumer.

    A method builds at the rewriter's insertion point, and leaves the ops that are there alone. It
    may refuse after it has built something, which its caller then erases.
  }]> {
  let methods = [
    RustMethod<"The kind of each loop, outermost first.",
               "fn loop_kinds(self, cx: &Context) -> Vec<LoopKind>">,
    RustMethod<"How often each loop runs. Each counts from zero in steps of one.",
               "fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index>">,
    RustMethod<"Builds the ops that run the iterations in `tile`, on slices of the operands.",
               "fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused>">,
    RustMethod<"The part of a result that the iterations in `tile` write.", [{
      fn result_part(self, cx: &mut Rewriter, result: usize, tile: &Tile) -> Result<Tile, Refused>
    }]>,
    RustMethod<"All the iterations that it takes to compute a part of a result.", [{
      fn tile_of_result(self, cx: &mut Rewriter, result: usize, part: &Tile)
          -> Result<Tile, Refused>
    }], [{ Err(Refused::op(cx, self, "cannot be fused as a producer")) }]>,
    RustMethod<"The iterations that read just these parts of the operands at these positions.", [{
      fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused>
    }], [{ Err(Refused::op(cx, self, "cannot be fused as a consumer")) }]>,
    RustMethod<"As `build_tile`, for the iterations that `tile_of_operands` gives.", [{
      fn build_tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)])
          -> Result<Tiled, Refused>
    }], [{
      let tile = self.tile_of_operands(cx, parts)?;
      self.build_tile(cx, &tile)
    }]>,
    RustMethod<"Whether a result depends on what its init held.",
               "fn reads_init(self, cx: &Context, result: usize) -> bool", [{ true }]>,
    RustMethod<"Builds the scalar ops of one iteration, for an op on buffers.", [{
      fn build_iteration(self, cx: &mut Rewriter, counters: &[Value]) -> Result<(), Refused>
    }], [{ Err(Refused::op(cx, self, "cannot be spelled as scalar ops")) }]>
  ];
}

def PartialReduction : ShippedOpInterface<"PartialReductionOpInterface", [{
    An op with `TilingInterface` whose reductions can be done in parts that do not wait for each
    other.

    Each result gets a tensor of partial results, which has one more dimension for each of the
    reduction loops that are split, after those of the result.
  }]> {
  let methods = [
    RustMethod<[{
      Builds those tensors, filled with the neutral element. `sizes` has an entry for each loop.
    }], [{
      fn build_partial_inits(self, cx: &mut Rewriter, split: &Split, sizes: &[Index])
          -> Result<Vec<Value>, Refused>
    }]>,
    RustMethod<"Builds the op that adds the iterations in `tile` to a part of `partials`.", [{
      fn build_partial_tile(self, cx: &mut Rewriter, split: &Split, tile: &Tile, partials: &[Value])
          -> Result<Tiled, Refused>
    }]>,
    RustMethod<"That part, for one result.",
      "fn partial_part(self, cx: &Context, split: &Split, result: usize, tile: &Tile) -> Tile">,
    RustMethod<"Builds the ops that fold the partial results into the op's inits.", [{
      fn merge_partials(self, cx: &mut Rewriter, split: &Split, partials: &[Value]) -> Tiled
    }]>
  ];
}

def Reify : ShippedOpInterface<"ReifyRankedShapedTypeOpInterface",
    "An op that can compute the shapes of its results from its operands."> {
  let methods = [
    RustMethod<"Builds the size of one dimension of a result.", [{
      fn result_size(self, cx: &mut Rewriter, result: usize, dimension: usize) -> Index
    }]>
  ];
}
