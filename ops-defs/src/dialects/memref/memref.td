#ifndef ODSGEN_MEMREF
#define ODSGEN_MEMREF

include "mlir/Interfaces/MemOpInterfaces.td"
include "dialects/arith/base.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "dialects/shaped/shaped.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers: their allocation, their elements, and views of them";
  let cppNamespace = "::mlir::memref";
  let hasConstantMaterializer = 1;
}

class MemRef_Op<string mnemonic, string what, list<Trait> traits = []>
    : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

defvar MemRef_Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar MemRef_Any = AnyRankedOrUnrankedMemRef;

// Allocation

class MemRef_AllocatingOp<string mnemonic, string what, Resource from>
    : MemRef_Op<mnemonic, what, [AttrSizedOperandSegments, Shaped_NamesResults]> {
  let arguments = !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands),
      MemRef_Alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<from>]>:$memref);
  let assemblyFormat = [{
    `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)
  }];
  let hasCanonicalizer = 1;
}

def MemRef_AllocOp
    : MemRef_AllocatingOp<"alloc", "Allocates a buffer on the heap", DefaultResource>;
def MemRef_AllocaOp : MemRef_AllocatingOp<"alloca",
    "Allocates a buffer that lasts until its scope ends", AutomaticAllocationScopeResource>;

def MemRef_ReallocOp
    : MemRef_Op<"realloc", "Moves a one-dimensional buffer to one of another size"> {
  let arguments = !con((ins Arg<MemRefRankOf<[AnyType], [1]>, "", [MemFree]>:$source,
                            Optional<Index>:$dynamicResultSize), MemRef_Alignment);
  let results = (outs Res<MemRefRankOf<[AnyType], [1]>, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    $source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)
  }];
  let hasCanonicalizer = 1;
}

def MemRef_GlobalOp
    : MemRef_Op<"global", "A named buffer that lasts as long as the program", [Symbol]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                            TypeAttrBase<"::mlir::MemRefType", "memref type attribute">:$type,
                            OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant),
      MemRef_Alignment);
  let hasCustomAssemblyFormat = 1;
}

let hasVerifier = 0 in {
  def MemRef_DeallocOp : MemRef_Op<"dealloc", "Frees a buffer"> {
    let arguments = (ins Arg<MemRef_Any, "", [MemFree]>:$memref);
    let assemblyFormat = "$memref attr-dict `:` type($memref)";
    let hasFolder = 1;
  }

  def MemRef_GetGlobalOp : MemRef_Op<"get_global", "The buffer of a `memref.global`",
      [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
    let arguments = (ins FlatSymbolRefAttr:$name);
    let results = (outs AnyStaticShapeMemRef:$result);
    let assemblyFormat = "$name `:` type($result) attr-dict";
  }

  def MemRef_CopyOp : MemRef_Op<"copy", "Copies the elements of one buffer to another",
      [SameOperandsElementType, SameOperandsShape]> {
    let arguments = (ins Arg<MemRef_Any, "", [MemRead]>:$source,
                         Arg<MemRef_Any, "", [MemWrite]>:$target);
    let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
    let hasFolder = 1;
    let hasCanonicalizer = 1;
  }
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope",
    "A region whose `memref.alloca` buffers end with it",
    [AutomaticAllocationScope, NoRegionArguments, RecursiveMemoryEffects, RegionBranchOpInterface,
     SingleBlockImplicitTerminator<"AllocaScopeReturnOp">]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 0;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return",
    "Gives the results of a `memref.alloca_scope`",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
  let hasVerifier = 0;
}

// Elements

class MemRef_Element<Type buffer, list<OpVariableDecorator> effects> {
  dag address = (ins Arg<buffer, "", effects>:$memref, Variadic<Index>:$indices);
}

defvar MemRef_AccessHints = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal),
    MemRef_Alignment);
defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_Updated = MemRef_Element<MemRefOf<[AnySignlessInteger, AnyFloat]>,
    [MemRead, MemWrite]>.address;

def MemRef_LoadOp : MemRef_Op<"load", "Reads an element",
    [Shaped_ElementOf<"memref", "result", "result type matches element type of 'memref'">]> {
  let arguments = !con(MemRef_Element<AnyMemRef, [MemRead]>.address, MemRef_AccessHints);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_StoreOp : MemRef_Op<"store", "Writes an element",
    [Shaped_ElementOf<"memref", "value", "type of 'value' matches element type of 'memref'">]> {
  let arguments = !con((ins AnyType:$value), MemRef_Element<AnyMemRef, [MemWrite]>.address,
      MemRef_AccessHints);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", "Asks for an element to be brought into a cache"> {
  let arguments = !con(MemRef_Element<AnyMemRef, [MemWrite]>.address,
      (ins BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
           BoolAttr:$isDataCache));
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw",
    "Combines an element with a value atomically, and gives what it was",
    [AllTypesMatch<["value", "result"]>,
     Shaped_ElementOf<"memref", "value", "value type matches element type of memref">]> {
  let arguments = !con((ins AtomicRMWKindAttr:$kind, MemRef_Number:$value), MemRef_Updated);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref)
    `)` `->` type($result)
  }];
  let hasFolder = 1;
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw",
    "Updates an element atomically, as its body says",
    [SingleBlockImplicitTerminator<"AtomicYieldOp">,
     Shaped_ElementOf<"memref", "result", "result type matches element type of memref">]> {
  let arguments = MemRef_Updated;
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let hasCustomAssemblyFormat = 1;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield",
    "Gives the new value in a `memref.generic_atomic_rmw`",
    [HasParent<"GenericAtomicRMWOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
}

def MemRef_DmaStartOp : MemRef_Op<"dma_start", "Starts a copy that runs in the background"> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", "Waits for the copy that was started with this tag"> {
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = [{
    $tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)
  }];
  let hasFolder = 1;
}

// Questions about a buffer

let hasVerifier = 0 in {
  def MemRef_DimOp : MemRef_Op<"dim", "The size of a dimension",
      [ConditionallySpeculatable, NoMemoryEffect, Shaped_NamesResults, ShapedDimOpInterface]> {
    let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
    let hasFolder = 1;
    let hasCanonicalizer = 1;
  }

  def MemRef_RankOp : MemRef_Op<"rank", "The number of dimensions", [Pure]> {
    let arguments = (ins MemRef_Any:$memref);
    let results = (outs Index:$result);
    let assemblyFormat = "$memref attr-dict `:` type($memref)";
    let hasFolder = 1;
  }

  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict" in {
    def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index",
        "The address of a buffer's data", [Pure, Shaped_NamesResults]> {
      let arguments = (ins MemRef_Any:$source);
      let results = (outs Index:$aligned_pointer);
    }

    def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata",
        "Takes a view apart into its buffer, offset, sizes and strides",
        [Pure, SameVariadicResultSize, Shaped_NamesResults, ViewLikeOpInterface,
         DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
      let arguments = (ins AnyStridedMemRef:$source);
      let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                          Variadic<Index>:$sizes, Variadic<Index>:$strides);
      let hasFolder = 1;
      let hasCanonicalizer = 1;
    }
  }
}

def MemRef_DistinctObjectsOp : MemRef_Op<"distinct_objects", "Promises that buffers do not overlap",
    [Pure, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
}

// Views

class MemRef_ViewingOp<string mnemonic, string what, list<Trait> traits = []>
    : MemRef_Op<mnemonic, what, traits # [Pure, Shaped_NamesResults, ViewLikeOpInterface]>;

def MemRef_AssumeAlignmentOp : MemRef_ViewingOp<"assume_alignment",
    "Promises that a buffer is aligned", [SameOperandsAndResultType]> {
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasFolder = 1;
}

class MemRef_CastingOp<string mnemonic, string what, list<Trait> traits = []>
    : MemRef_ViewingOp<mnemonic, what,
    traits # [SameOperandsAndResultShape, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins MemRef_Any:$source);
  let results = (outs MemRef_Any:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 0;
  let hasFolder = 1;
}

def MemRef_CastOp
    : MemRef_CastingOp<"cast", "Changes what the type knows of the shape and the layout">;
def MemRef_MemorySpaceCastOp : MemRef_CastingOp<"memory_space_cast",
    "Names the same buffer in another memory space",
    [SameOperandsAndResultElementType, MemorySpaceCastOpInterface]>;

def MemRef_ReinterpretCastOp : MemRef_ViewingOp<"reinterpret_cast",
    "Views a buffer with a new offset, sizes and strides", [Shaped_IsSlice]> {
  let arguments = !con((ins MemRef_Any:$source), Shaped_SliceArguments);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$source `to` `offset` `` `:`" # Shaped_List<"offsets">.format
      # "`` `,` `sizes` `` `:`" # Shaped_List<"sizes">.format # "`` `,` `strides` `` `:`"
      # Shaped_List<"strides">.format # "attr-dict `:` type($source) `to` type($result)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_SubViewOp : MemRef_ViewingOp<"subview",
    "Views a slice, which may leave out dimensions of size one", [Shaped_IsSlice]> {
  let arguments = !con((ins AnyMemRef:$source), Shaped_SliceArguments);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = Shaped_Slice<"$source", "`to` type($result)">.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_ReshapeOp
    : MemRef_ViewingOp<"reshape", "Views a contiguous buffer in the shape that another one holds"> {
  let arguments = (ins MemRef_Any:$source,
                       Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
  let results = (outs MemRef_Any:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

class MemRef_RegroupingOp<string mnemonic, string what, bit expands>
    : MemRef_ViewingOp<mnemonic, what> {
  let arguments = Shaped_Regrouping<AnyStridedMemRef, expands>.arguments;
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = Shaped_Regrouping<AnyStridedMemRef, expands>.format;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_ExpandShapeOp
    : MemRef_RegroupingOp<"expand_shape", "Views each dimension as a group of them", true>;
def MemRef_CollapseShapeOp
    : MemRef_RegroupingOp<"collapse_shape", "Views groups of dimensions as one each", false>;

def MemRef_TransposeOp : MemRef_Op<"transpose",
    "Views a buffer with its dimensions in another order", [Pure, Shaped_NamesResults]> {
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def MemRef_ViewOp : MemRef_ViewingOp<"view", "Views bytes as a contiguous buffer of any type"> {
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = [{
    $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

#endif
