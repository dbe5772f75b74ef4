// The ops by which MLIR's own tests reach its tiling interface. `mlir-opt` runs them too.

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

defvar SizeList = DefaultValuedAttr<I64ArrayAttr, "{}">;
defvar LoopOrder = DefaultValuedOptionalAttr<I64ArrayAttr, "{}">;
defvar Mapping = OptionalAttr<DeviceMappingArrayAttr>;

class TilingTestOp<string name, string format, list<Trait> traits = []>
    : TransformDialectOp<"test." # name, !listconcat([TransformOpInterface, RunsUpstream], traits)> {
  let results = (outs OpHandle:$tiled_ops, Variadic<OpHandle>:$loops);
  let assemblyFormat = format # " attr-dict `:` functional-type(operands, results)";
}

class PortedTilingTestOp<string name, string format, list<Trait> traits = []>
    : TilingTestOp<name, format, traits # [HasRustBody]>;

def FuseAndYieldOp : PortedTilingTestOp<"fuse_and_yield",
    "$target ($tile_sizes^)? (`interchange` $tile_interchange^)? (`use_forall` $use_forall^)?"> {
  let arguments = (ins Consumes<OpHandle>:$target, SizeList:$tile_sizes, SizeList:$tile_interchange,
                       DefaultValuedAttr<BoolAttr, "false">:$use_forall);
  // The misspelling shows in printed IR.
  let results = (outs OpHandle:$transfomed, Variadic<OpHandle>:$loops);
}
def FuseConsumerUsingSliceOp : PortedTilingTestOp<"fuse_consumer_using_slice",
    "$targets `in` `(` $loops `)` (`num_consumer_to_fuse` `=` $num_consumer_to_fuse^)?", [AttrSizedOperandSegments]> {
  let arguments = (ins Consumes<Variadic<OpHandle>>:$targets, Consumes<Variadic<OpHandle>>:$loops,
                       DefaultValuedAttr<I32Attr, "1">:$num_consumer_to_fuse);
  let results = (outs OpHandle:$consumer, OpHandle:$fused_consumer);
}
def FuseConsumerOp : PortedTilingTestOp<"fuse_consumer", "$consumer `into` `(` $loops `)`"> {
  let arguments = (ins Consumes<OpHandle>:$consumer, Consumes<Variadic<OpHandle>>:$loops);
  let results = (outs OpHandle:$fused_consumer, Variadic<OpHandle>:$result_loops);
}
def TileUsingForallOp : PortedTilingTestOp<"tile_using_forall",
    "$target ($tile_sizes^)? (`interchange` `=` $interchange^)? (`mapping` `=` $mapping^)?"> {
  let arguments = (ins Consumes<OpHandle>:$target, SizeList:$tile_sizes, LoopOrder:$interchange, Mapping:$mapping);
  let results = (outs OpHandle:$tiled_op, Variadic<OpHandle>:$loops);
}
def FuseUsingForallOp : PortedTilingTestOp<"fuse_using_forall",
    "$root_op ($tile_sizes^)? (`interchange` $interchange^)? (`mapping` `=` $mapping^)?"> {
  let arguments = (ins Consumes<OpHandle>:$root_op, SizeList:$tile_sizes, LoopOrder:$interchange, Mapping:$mapping);
}
def TileAndFusePartialReductionOp : TilingTestOp<"tile_and_fuse_outer_parallel_partial_reduction",
    "$root_op (`reduction_dims` `=` $reduction_dims^)? (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)?"> {
  let arguments = (ins Consumes<OpHandle>:$root_op, SizeList:$reduction_dims, SizeList:$tile_sizes, Mapping:$mapping);
}
def TileUsingCustomLoopOp : TilingTestOp<"tile_using_custom_loop", "$root_op `tile_sizes` `=` $tile_sizes"> {
  let arguments = (ins Consumes<OpHandle>:$root_op, SizeList:$tile_sizes);
}

let arguments = (ins Reads<OpHandle>:$target), results = (outs), assemblyFormat = "$target attr-dict `:` type($target)" in {
  def QueryProducerFusabilityOp : TilingTestOp<"query_producer_fusability", "">;
  def QueryConsumerFusabilityOp : TilingTestOp<"query_consumer_fusability", "">;
}
