// Transform ops that call the library of transforms, and a payload op that they can tile.

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"
include "odsgen/ApplyRules.td"
include "odsgen/Rust.td"

def TileAndFuseOp : TransformDialectOp<"my.tile_and_fuse",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Tiles an op in parallel, and pulls in the producers that only it needs";
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target,
                       Reads<Variadic<Transform_AnyHandleOrParamType>>:$dynamic_sizes,
                       DenseI64ArrayAttr:$static_sizes);
  let results = (outs TransformHandleTypeInterface:$tiled, TransformHandleTypeInterface:$forall);
  let assemblyFormat = [{
    $target custom<DynamicIndexList>($dynamic_sizes, $static_sizes) attr-dict
    `:` functional-type(operands, results)
  }];
}

def PadAndVectorizeOp : TransformDialectOp<"my.pad_and_vectorize",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Pads each loop of an op to a multiple, and spells the op with whole vectors";
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target,
                       DenseI64ArrayAttr:$multiples);
  let assemblyFormat = "$target $multiples attr-dict `:` type($target)";
}

def Rows_Dialect : Dialect {
  let name = "rows";
}

def ScanOp : Op<Rows_Dialect, "scan",
    [Pure, AllTypesMatch<["input", "init", "result"]>, DestinationStyleOpInterface,
     DeclareOpInterfaceMethods<TilingInterface>]> {
  let summary = "The running sum of each row";
  let arguments = (ins TensorRankOf<[F32], [2]>:$input, TensorRankOf<[F32], [2]>:$init);
  let results = (outs TensorRankOf<[F32], [2]>:$result);
  let assemblyFormat = "$input `into` $init attr-dict `:` type($result)";
}

def HoistAllocOp : TransformDialectOp<"my.hoist_alloc",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Allocates once before a loop, as much as any iteration needs";
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target);
  let results = (outs TransformHandleTypeInterface:$hoisted);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def ComputeAheadOp : TransformDialectOp<"my.compute_ahead",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Computes an op's results one iteration early, in a function of their own";
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target, StrAttr:$func_name);
  let results = (outs TransformHandleTypeInterface:$function);
  let assemblyFormat = "$target `in` $func_name attr-dict `:` functional-type(operands, results)";
}

def ScanOfOneColumn : Pat<(ScanOp $x, $_), (replaceWithValue $x),
                          [(RustIf<"$x.ty(cx).shape(cx)?[1] == 1">)]>;
def ScanIntoScan : Pat<(ScanOp $x, (ScanOp $_, $init)), (ScanOp $x, $init)>;

def TidyOp : Op<Transform_Dialect, "apply_patterns.my.tidy",
                [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let summary = "The rules of this file, and the shipped patterns that clean up after tiling";
  let assemblyFormat = "attr-dict";
}
