#ifndef ODSGEN_VECTOR
#define ODSGEN_VECTOR

include "dialects/arith/base.td"
include "dialects/shaped/shaped.td"
include "dialects/vector/base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/SubsetOpInterface.td"
include "mlir/Interfaces/ValueBoundsOpInterface.td"

class Vector_Op<string mnemonic, string what, list<Trait> traits = []>
    : Op<Vector_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

class Vector_PureOp<string mnemonic, string what, list<Trait> traits = []>
    : Vector_Op<mnemonic, what, traits # [Pure]>;

// The trait of an op whose result has the element type of an operand.
class Vector_ElementsOf<int operand, string name = "source operand">
    : PredOpTrait<name # " and result have same element type", TCresVTEtIsSameAsOpBase<0, operand>>;

// The end of the format of an op that turns one type into another.
class Vector_From<string operand, string result> {
  string format = " attr-dict `:` type($" # operand # ") `to` type($" # result # ")";
}

defvar Vector_Any = AnyVectorOfAnyRank;
defvar Vector_Ranked = AnyVectorOfNonZeroRank;
defvar Vector_Mask = VectorOfNonZeroRankOf<[I1]>;
defvar Vector_Kind = DefaultValuedAttr<Vector_CombiningKindAttr, "CombiningKind::Add">;

// Arithmetic.

def Vector_ContractionOp : Vector_PureOp<"contract",
    "Combines the products of two vectors into an accumulator, as a nest of loops would",
    [IndexingMapOpInterface, Vector_Maskable,
     PredOpTrait<"lhs and rhs have same element type", TCopVTEtIsSameAs<0, 1>>,
     Vector_ElementsOf<2, "third operand acc">]> {
  let arguments = (ins Vector_Ranked:$lhs, Vector_Ranked:$rhs, AnyType:$acc,
      AffineMapArrayAttr:$indexing_maps,
      TypedArrayAttrBase<Vector_IteratorTypeAttr,
                         "Iterator type should be an enum.">:$iterator_types,
      Vector_Kind:$kind);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def Vector_ReductionOp : Vector_PureOp<"reduction", "Combines the elements of a 1-D vector",
    [Vector_Maskable, Vector_ElementsOf<0>,
     OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc", "$_self">]> {
  let arguments = !con((ins Vector_CombiningKindAttr:$kind, Vector_Any:$vector,
                            Optional<AnyType>:$acc), Arith_FastMath.attrs);
  let results = (outs AnyType:$dest);
  let assemblyFormat = !strconcat("$kind `,` $vector (`,` $acc^)?", Arith_FastMath.format,
      " attr-dict `:` type($vector) `into` type($dest)");
  let hasCanonicalizer = 1;
}

def Vector_MultiDimReductionOp : Vector_PureOp<"multi_reduction",
    "Combines the elements along some dimensions",
    [Vector_Maskable, AllTypesMatch<["dest", "acc"]>, Vector_ElementsOf<0>]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source, AnyType:$acc,
                       DenseI64ArrayAttr:$reduction_dims);
  let results = (outs AnyType:$dest);
  let assemblyFormat = [{
    $kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)
  }];
  let hasCanonicalizer = 1;
}

def Vector_OuterProductOp : Vector_PureOp<"outerproduct",
    "Multiplies each element of a vector by each of another, or by a scalar",
    [Vector_Maskable, Vector_ElementsOf<0, "lhs operand">, Vector_ElementsOf<1, "rhs operand">]> {
  let arguments = (ins Vector_Ranked:$lhs, AnyType:$rhs, Optional<Vector_Ranked>:$acc,
                       Vector_Kind:$kind);
  let results = (outs Vector_Ranked:$result);
  let hasCustomAssemblyFormat = 1;
}

def Vector_FMAOp : Vector_PureOp<"fma", "Multiplies and adds floats, and rounds once",
    [AllTypesMatch<["lhs", "rhs", "acc", "result"]>] # ElementwiseMappable.traits> {
  defvar floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins floats:$lhs, floats:$rhs, floats:$acc);
  let results = (outs floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
  let hasVerifier = 0;
}

def Vector_ScanOp : Vector_PureOp<"scan", "The running totals along one dimension, and the last",
    [AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source,
                       Vector_Any:$initial_value, I64Attr:$reduction_dim, BoolAttr:$inclusive);
  let results = (outs Vector_Ranked:$dest, Vector_Any:$accumulated_value);
  let assemblyFormat = [{
    $kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)
  }];
}

// Ops that rearrange elements.

def Vector_BroadcastOp : Vector_PureOp<"broadcast",
    "Repeats a value along new leading dimensions, and along its own of size 1",
    [Vector_ElementsOf<0>]> {
  let arguments = (ins AnyType:$source);
  let results = (outs Vector_Any:$vector);
  let assemblyFormat = "$source" # Vector_From<"source", "vector">.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_TransposeOp
    : Vector_PureOp<"transpose", "Permutes the dimensions", [Vector_ElementsOf<0, "operand">]> {
  let arguments = (ins Vector_Any:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$vector `,` $permutation" # Vector_From<"vector", "result">.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

class Vector_CastOp<string mnemonic, string what, list<Trait> traits = []>
    : Vector_PureOp<mnemonic, what, traits> {
  let arguments = (ins Vector_Any:$source);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$source" # Vector_From<"source", "result">.format;
}

def Vector_ShapeCastOp : Vector_CastOp<"shape_cast", "The same elements in another shape"> {
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Vector_BitCastOp : Vector_CastOp<"bitcast", "Reads the bits of each row as other elements",
    [AllRanksMatch<["source", "result"]>]> {
  let hasFolder = 1;
}

def Vector_ShuffleOp : Vector_PureOp<"shuffle", "Picks rows of two vectors by their numbers",
    [Vector_ElementsOf<0, "first operand v1">, Vector_ElementsOf<1, "second operand v2">,
     DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2,
                       DenseI64ArrayAttr:$mask);
  let results = (outs Vector_Ranked:$vector);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InterleaveOp : Vector_PureOp<"interleave",
    "Takes elements from the rows of two vectors in turn", [AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins Vector_Any:$lhs, Vector_Any:$rhs);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Vector_DeinterleaveOp : Vector_PureOp<"deinterleave",
    "The even and the odd elements of each row", [AllTypesMatch<["res1", "res2"]>]> {
  let arguments = (ins Vector_Ranked:$source);
  let results = (outs Vector_Ranked:$res1, Vector_Ranked:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
}

// Parts of vectors.

defvar Vector_Position = (ins Variadic<Index>:$dynamic_position,
                              DenseI64ArrayAttr:$static_position);
defvar Vector_PositionFormat = " custom<DynamicIndexList>($dynamic_position, $static_position) ";

def Vector_ExtractOp : Vector_PureOp<"extract",
    "The element or the vector at a position in the leading dimensions",
    [Vector_ElementsOf<0, "operand">]> {
  let arguments = !con((ins Vector_Any:$source), Vector_Position);
  let results = (outs AnyType:$result);
  let assemblyFormat = !strconcat("$source ``", Vector_PositionFormat,
      "attr-dict `:` type($result) `from` type($source)");
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InsertOp : Vector_PureOp<"insert",
    "Replaces the element or the vector at a position in the leading dimensions",
    [Vector_ElementsOf<0>, AllTypesMatch<["dest", "result"]>]> {
  let arguments = !con((ins AnyType:$valueToStore, Vector_Any:$dest), Vector_Position);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = !strconcat("$valueToStore `,` $dest", Vector_PositionFormat,
      "attr-dict `:` type($valueToStore) `into` type($dest)");
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ExtractStridedSliceOp : Vector_PureOp<"extract_strided_slice", "A box of a vector",
    [Vector_ElementsOf<0, "operand">]> {
  let arguments = (ins Vector_Ranked:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes,
                       I64ArrayAttr:$strides);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$source" # Vector_From<"source", "result">.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InsertStridedSliceOp : Vector_PureOp<"insert_strided_slice",
    "Replaces a box of a vector",
    [Vector_ElementsOf<0, "operand #0">, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins Vector_Ranked:$valueToStore, Vector_Ranked:$dest, I64ArrayAttr:$offsets,
                       I64ArrayAttr:$strides);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ScalableExtractOp : Vector_PureOp<"scalable.extract", "A part of a scalable vector",
    [AllElementTypesMatch<["source", "result"]>]> {
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
}

def Vector_ScalableInsertOp : Vector_PureOp<"scalable.insert",
    "Replaces a part of a scalable vector",
    [AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest,
                       I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat = [{
    $valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)
  }];
}

def Vector_ToElementsOp : Vector_PureOp<"to_elements", "Each element, in row-major order"> {
  let arguments = (ins Vector_Any:$source);
  let results = (outs Variadic<AnyType>:$elements);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_FromElementsOp
    : Vector_PureOp<"from_elements", "A vector of these elements, in row-major order"> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyFixedVectorOfAnyRank:$dest);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// Tensors and buffers.

class Vector_TransferOp<string mnemonic, string what, Trait subset> : Vector_Op<mnemonic, what,
    [Vector_Transfers, Vector_Maskable, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     ConditionallySpeculatable, AttrSizedOperandSegments, DestinationStyleOpInterface, subset]> {
  let hasCustomAssemblyFormat = 1;
}

def Vector_TransferReadOp : Vector_TransferOp<"transfer_read",
    "Reads a box of a tensor or a buffer, with padding for what is masked off or out of bounds",
    SubsetExtractionOpInterface> {
  let arguments = (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map,
                       AnyType:$padding, Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs Vector_Any:$vector);
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_TransferWriteOp : Vector_TransferOp<"transfer_write",
    "Writes a box of a tensor or a buffer, but for what is masked off or out of bounds",
    SubsetInsertionOpInterface> {
  let arguments = (ins Vector_Any:$valueToStore, AnyShaped:$base, Variadic<Index>:$indices,
                       AffineMapAttr:$permutation_map, Optional<Vector_Mask>:$mask,
                       BoolArrayAttr:$in_bounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

defvar Vector_Aligned = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar Vector_Cached = (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal);

def Vector_LoadOp : Vector_Op<"load", "Reads neighbouring elements of a buffer"> {
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices),
                       Vector_Cached, Vector_Aligned);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  let hasFolder = 1;
}

def Vector_StoreOp : Vector_Op<"store", "Writes neighbouring elements of a buffer"> {
  let arguments = !con((ins Vector_Any:$valueToStore, Arg<AnyMemRef, "", [MemWrite]>:$base,
                            Variadic<Index>:$indices), Vector_Cached, Vector_Aligned);
  let assemblyFormat = [{
    $valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)
  }];
  let hasFolder = 1;
}

class Vector_MaskedLoad<string mnemonic, string what, Type mask> : Vector_Op<mnemonic, what> {
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices,
                            mask:$mask, Vector_Ranked:$pass_thru), Vector_Aligned);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
    `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

class Vector_MaskedStore<string mnemonic, string what, Type mask> : Vector_Op<mnemonic, what> {
  let arguments = !con((ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices,
                            mask:$mask, Vector_Ranked:$valueToStore), Vector_Aligned);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
    `:` type($base) `,` type($mask) `,` type($valueToStore)
  }];
}

def Vector_MaskedLoadOp
    : Vector_MaskedLoad<"maskedload", "Loads the elements that a mask selects", Vector_Mask> {
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Vector_MaskedStoreOp
    : Vector_MaskedStore<"maskedstore", "Stores the elements that a mask selects", Vector_Mask> {
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Vector_ExpandLoadOp : Vector_MaskedLoad<"expandload",
    "Loads neighbouring elements into the places that a mask selects",
    FixedVectorOfNonZeroRankOf<[I1]>> {
  let hasCanonicalizer = 1;
}
def Vector_CompressStoreOp : Vector_MaskedStore<"compressstore",
    "Stores the elements that a mask selects, next to each other",
    FixedVectorOfNonZeroRankOf<[I1]>> {
  let hasCanonicalizer = 1;
}

defvar Vector_Distances = VectorOfNonZeroRankOf<[AnyInteger, Index]>;

def Vector_GatherOp : Vector_Op<"gather",
    "Reads each element at its own distance from one place", [Vector_Maskable]> {
  let arguments = !con((ins Arg<TensorOrMemRef<[AnyType]>, "", [MemRead]>:$base,
                            Variadic<Index>:$offsets, Vector_Distances:$indices, Vector_Mask:$mask,
                            Vector_Ranked:$pass_thru), Vector_Aligned);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
    `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
  let hasCanonicalizer = 1;
}

def Vector_ScatterOp
    : Vector_Op<"scatter", "Writes each element at its own distance from one place"> {
  let arguments = !con((ins Arg<TensorOrMemRef<[AnyType]>, "", [MemWrite]>:$base,
                            Variadic<Index>:$offsets, Vector_Distances:$indices, Vector_Mask:$mask,
                            Vector_Ranked:$valueToStore), Vector_Aligned);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
    `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore)
    (`->` type($result)^)?
  }];
  let hasCanonicalizer = 1;
}

def Vector_TypeCastOp : Vector_PureOp<"type_cast",
    "Views a buffer with more or fewer of its dimensions inside its elements",
    [ViewLikeOpInterface]> {
  let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref" # Vector_From<"memref", "result">.format;
}

// Masks.

def Vector_ConstantMaskOp
    : Vector_PureOp<"constant_mask", "A mask that is on below a number in each dimension"> {
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$mask_dim_sizes attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Vector_CreateMaskOp
    : Vector_PureOp<"create_mask", "A mask that is on below an index in each dimension"> {
  let arguments = (ins Variadic<Index>:$operands);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$operands attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
}

def Vector_YieldOp
    : Vector_PureOp<"yield", "Gives the results of a `vector.mask`", [ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 0;
}

def Vector_MaskOp : Vector_Op<"mask", "Runs one op on the elements that a mask selects",
    [SingleBlockImplicitTerminator<"vector.yield">, Vector_Masking, RecursiveMemoryEffects,
     NoRegionArguments]> {
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// The rest.

let hasVerifier = 0 in {
  def Vector_StepOp : Vector_PureOp<"step", "The indices 0, 1, 2 and so on"> {
    let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
    let assemblyFormat = "attr-dict `:` type($result)";
    let hasCanonicalizer = 1;
  }

  def Vector_VectorScaleOp : Vector_PureOp<"vscale",
      "What each scalable dimension is multiplied by",
      [Shaped_NamesResults, ValueBoundsOpInterface]> {
    let results = (outs Index:$res);
    let assemblyFormat = "attr-dict";
  }
}

def Vector_PrintOp : Vector_Op<"print", "Prints a value, a string or punctuation",
    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Optional<AnyTypeOf<[Vector_Any, AnyInteger, Index, AnyFloat]>>:$source,
      DefaultValuedAttr<Vector_PunctuationAttr, "PrintPunctuation::NewLine">:$punctuation,
      OptionalAttr<StrAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation)
    attr-dict
  }];
}

#endif
