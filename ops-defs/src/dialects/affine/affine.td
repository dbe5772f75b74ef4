#ifndef ODSGEN_AFFINE
#define ODSGEN_AFFINE

include "dialects/arith/base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops, conditions and accesses whose indices are affine functions";
  let cppNamespace = "::mlir::affine";
  let hasConstantMaterializer = 1;
}

class Affine_Op<string mnemonic, string what, list<Trait> traits = []>
    : Op<Affine_Dialect, mnemonic, traits> {
  let summary = what;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

// Indices

class Affine_MapOp<string mnemonic, string what, string operands>
    : Affine_Op<mnemonic, what, [Pure]> {
  let arguments = !con((ins AffineMapAttr:$map), !dag(ins, [Variadic<Index>], [operands]));
  let results = (outs Index:$result);
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def AffineApplyOp : Affine_MapOp<"apply", "The one result of a map", "mapOperands">;
def AffineMinOp : Affine_MapOp<"min", "The least result of a map", "operands">;
def AffineMaxOp : Affine_MapOp<"max", "The greatest result of a map", "operands">;

class Affine_BasisOp<string mnemonic, string what, list<Trait> traits, string head, string result>
    : Affine_Op<mnemonic, what, traits # [Pure]> {
  let assemblyFormat = head
      # [{ custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}",
                                    "::mlir::AsmParser::Delimiter::Paren") }]
      # "attr-dict `:` type($" # result # ")";
  let hasCustomAssemblyFormat = 0;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

defvar Affine_Basis = (ins Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);

def AffineDelinearizeIndexOp : Affine_BasisOp<"delinearize_index",
    "The digits of an index in a mixed basis", [], "$linear_index `into`", "multi_index"> {
  let arguments = !con((ins Index:$linear_index), Affine_Basis);
  let results = (outs Variadic<Index>:$multi_index);
}

def AffineLinearizeIndexOp : Affine_BasisOp<"linearize_index",
    "The index that has these digits in a mixed basis", [AttrSizedOperandSegments],
    "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`", "linear_index"> {
  let arguments = !con((ins Variadic<Index>:$multi_index), Affine_Basis, (ins UnitProp:$disjoint));
  let results = (outs Index:$linear_index);
}

// Control flow

class Affine_RegionOp<string mnemonic, string what, list<Trait> traits>
    : Affine_Op<mnemonic, what,
    traits # [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"AffineYieldOp">]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasFolder = 1;
}

def AffineForOp : Affine_RegionOp<"for",
    "A loop from the greatest of some bounds up to the least of others",
    [AttrSizedOperandSegments, AutomaticAllocationScope, ConditionallySpeculatable,
     LoopLikeOpInterface, RegionBranchOpInterface]> {
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap,
                       AffineMapAttr:$upperBoundMap, IndexAttr:$step);
  let hasVerifier = 0;
  let hasRegionVerifier = 1;
}

def AffineParallelOp : Affine_RegionOp<"parallel",
    "A nest of loops whose iterations may run in any order",
    [AutomaticAllocationScope, LoopLikeOpInterface, RecursivelySpeculatable]> {
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                       I64ArrayAttr:$steps, Variadic<Index>:$mapOperands);
}

def AffineIfOp : Affine_RegionOp<"if",
    "Runs one region if its operands are in a set, and otherwise the other",
    [NoRegionArguments, RecursivelySpeculatable, RegionBranchOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$operands, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let hasCanonicalizer = 1;
}

def AffineYieldOp : Affine_Op<"yield", "Ends a region of an affine op with its values",
    [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasCustomAssemblyFormat = 0;
}

// Accesses

class Affine_Address<list<OpVariableDecorator> effects> {
  dag arguments = (ins Arg<AnyMemRef, "", effects>:$memref, Variadic<Index>:$indices,
                       AffineMapAttr:$map);
}

class Affine_ReadOp<string mnemonic, string what, Type type> : Affine_Op<mnemonic, what> {
  let arguments = Affine_Address<[MemRead]>.arguments;
  let results = (outs type:$result);
  let hasCanonicalizer = 1;
}

class Affine_WriteOp<string mnemonic, string what, Type type> : Affine_Op<mnemonic, what> {
  let arguments = !con((ins type:$value), Affine_Address<[MemWrite]>.arguments);
  let hasCanonicalizer = 1;
}

let hasFolder = 1 in {
  def AffineLoadOp : Affine_ReadOp<"load", "Reads an element", AnyType>;
  def AffineStoreOp : Affine_WriteOp<"store", "Writes an element", AnyType>;
}

def AffineVectorLoadOp
    : Affine_ReadOp<"vector_load", "Reads a vector of elements", AnyVectorOfNonZeroRank>;
def AffineVectorStoreOp
    : Affine_WriteOp<"vector_store", "Writes a vector of elements", AnyVectorOfNonZeroRank>;

def AffinePrefetchOp : Affine_Op<"prefetch", "Asks for an element to be brought into a cache"> {
  let arguments = !con(Affine_Address<[]>.arguments,
      (ins BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
           BoolAttr:$isDataCache));
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// As in LLVM, the maps of these two are discardable attributes: `src_map`, `dst_map` and `tag_map`.
let arguments = (ins Variadic<AnyType>:$operands), hasFolder = 1 in {
  def AffineDmaStartOp : Affine_Op<"dma_start", "Starts a copy that runs in the background",
                                   [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
  def AffineDmaWaitOp : Affine_Op<"dma_wait", "Waits for the copy that was started with this tag">;
}

#endif
