#ifndef ODSGEN_TENSOR
#define ODSGEN_TENSOR

include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SubsetOpInterface.td"
include "dialects/shaped/shaped.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Making tensors, and taking them apart";
  let cppNamespace = "::mlir::tensor";
  let hasConstantMaterializer = 1;
}

class Tensor_Op<string mnemonic, string what, list<Trait> traits>
    : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

// An op with no effects, whose result has a name.
class Tensor_ValueOp<string mnemonic, string what, list<Trait> traits = [],
    Type type = AnyRankedTensor> : Tensor_Op<mnemonic, what, traits # [Pure, Shaped_NamesResults]> {
  let results = (outs type:$result);
}

// New tensors

def Tensor_EmptyOp : Tensor_Op<"empty", "A tensor of which only the shape is defined", [Pure]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
}

def Tensor_SplatOp : Tensor_ValueOp<"splat", "A tensor whose elements are all one value",
    [Shaped_ElementOf<"aggregate", "input", "operand type matches element type of result">]> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasFolder = 1;
}

def Tensor_FromElementsOp : Tensor_ValueOp<"from_elements",
    "A tensor of the operands, in row-major order", [], AnyStaticShapeTensor> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_GenerateOp : Tensor_Op<"generate",
    "A tensor whose elements the body computes from their indices",
    [RecursiveMemoryEffects, Shaped_NamesResults, SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_PadOp : Tensor_ValueOp<"pad", "Surrounds a tensor with elements that the body computes",
    [AttrSizedOperandSegments, SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high,
                       UnitAttr:$nofold);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$source (`nofold` $nofold^)? `low` ``" # Shaped_List<"low">.format
      # "`high` ``" # Shaped_List<"high">.format
      # "$region attr-dict `:` type($source) `to` type($result)";
  let hasRegionVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_YieldOp : Tensor_Op<"yield", "Gives an element in a `tensor.generate` or a `tensor.pad`",
    [Pure, ReturnLike, Terminator, ParentOneOf<["GenerateOp", "PadOp"]>]> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
  let hasVerifier = 0;
}

def Tensor_ConcatOp : Tensor_ValueOp<"concat", "Joins tensors along a dimension"> {
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let assemblyFormat = [{
    `dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// Types and shapes

class Tensor_CastingOp<string mnemonic, string what, Type type, list<Trait> traits = []>
    : Tensor_Op<mnemonic, what, traits # [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 0;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_BitcastOp : Tensor_CastingOp<"bitcast", "Reads the bits of each element as another type",
    TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>>;

def Tensor_CastOp : Tensor_CastingOp<"cast", "Changes what the type knows of the shape", AnyTensor,
    [Shaped_NamesResults]>;

let hasVerifier = 0, hasFolder = 1 in {
  def Tensor_DimOp : Tensor_Op<"dim", "The size of a dimension",
      [ConditionallySpeculatable, NoMemoryEffect, Shaped_NamesResults, ShapedDimOpInterface]> {
    let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
    let hasCanonicalizer = 1;
  }

  def Tensor_RankOp : Tensor_ValueOp<"rank", "The number of dimensions", [], Index> {
    let arguments = (ins AnyTensor:$tensor);
    let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  }
}

class Tensor_ReshapingOp<string mnemonic, string what>
    : Tensor_ValueOp<mnemonic, what, [FindPayloadReplacementOpInterface], AnyTensor>;

def Tensor_ReshapeOp
    : Tensor_ReshapingOp<"reshape", "The same elements, in the shape that another tensor holds"> {
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasFolder = 1;
}

class Tensor_RegroupingOp<string mnemonic, string what, bit expands>
    : Tensor_ReshapingOp<mnemonic, what> {
  let arguments = Shaped_Regrouping<AnyTensor, expands>.arguments;
  let assemblyFormat = Shaped_Regrouping<AnyTensor, expands>.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_ExpandShapeOp
    : Tensor_RegroupingOp<"expand_shape", "Splits each dimension into a group of them", true>;
def Tensor_CollapseShapeOp
    : Tensor_RegroupingOp<"collapse_shape", "Merges groups of dimensions into one each", false>;

// Elements and slices

class Tensor_LikeDest<string summary> : TypesMatchWith<summary, "dest", "result", "$_self">;

def Tensor_ExtractOp : Tensor_ValueOp<"extract", "One element",
    [Shaped_ElementOf<"tensor", "result", "result type matches element type of tensor">], AnyType> {
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_InsertOp : Tensor_ValueOp<"insert", "A tensor with one element replaced",
    [DestinationStyleOpInterface, Tensor_LikeDest<"result type matches type of dest">,
     Shaped_ElementOf<"dest", "scalar", "scalar type matches element type of dest">]> {
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasFolder = 1;
}

def Tensor_ExtractSliceOp : Tensor_ValueOp<"extract_slice",
    "A slice, which may leave out dimensions of size one",
    [Shaped_IsSlice, FindPayloadReplacementOpInterface, SubsetExtractionOpInterface]> {
  let arguments = !con((ins AnyRankedTensor:$source), Shaped_SliceArguments);
  let assemblyFormat = Shaped_Slice<"$source", "`to` type($result)">.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Shaped_SliceArguments),
    assemblyFormat = Shaped_Slice<"$source `into` $dest", "`into` type($dest)">.format,
    hasCanonicalizer = 1 in {
  def Tensor_InsertSliceOp : Tensor_ValueOp<"insert_slice", "A tensor with a slice replaced",
      [Shaped_IsSlice, DestinationStyleOpInterface, FindPayloadReplacementOpInterface,
       SubsetInsertionOpInterface, Tensor_LikeDest<"expected result type to match dest type">]> {
    let hasFolder = 1;
  }

  def Tensor_ParallelInsertSliceOp : Tensor_Op<"parallel_insert_slice",
      "Replaces a slice of a result of the parallel loop around it",
      [Shaped_IsSlice, ParallelCombiningOpInterface, SubsetInsertionOpInterface]>;
}

class Tensor_IndexedOp<string mnemonic, string what, dag tensors, string head>
    : Tensor_ValueOp<mnemonic, what> {
  defvar dims = mnemonic # "_dims";
  let arguments = !con(tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices),
                       !dag(ins, [DenseI64ArrayAttr], [dims]), (ins UnitAttr:$unique));
  let assemblyFormat = !strconcat(head, " `[` $indices `]` `", dims, "` `(` $", dims,
      " `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)");
}

def Tensor_GatherOp : Tensor_IndexedOp<"gather", "The slices at a tensor of coordinates",
    (ins AnyRankedTensor:$source), "$source"> {
  let hasFolder = 1;
}
def Tensor_ScatterOp : Tensor_IndexedOp<"scatter",
    "A tensor with the slices at a tensor of coordinates replaced",
    (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), "$source `into` $dest">;

#endif
