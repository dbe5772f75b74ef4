#ifndef ODSGEN_LINALG
#define ODSGEN_LINALG

include "dialects/linalg/structured.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

class Linalg_Op<string mnemonic, string what, list<Trait> traits>
    : Op<Linalg_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

def Linalg_YieldOp : Linalg_Op<"yield", "Gives an element of each init of a structured op",
    [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^)? attr-dict (`:` type($values)^)?";
}

def Linalg_IndexOp : Linalg_Op<"index", "A loop counter of the structured op around it", [Pure]> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasFolder = 1;
}

// An op that computes its second operand from its first.
class Linalg_TransferOp<string mnemonic, string what, list<Trait> traits>
    : Linalg_Op<mnemonic, what, traits # [DestinationStyleOpInterface]>;

class Linalg_InsOuts<string setting, string input> {
  string format = "attr-dict `" # setting # "` `(` $" # setting # " `)` `ins` `(` $" # input
      # " `:` type($" # input # ") `)` `outs` `(` $output `:` type($output) `)`";
}

def Linalg_SoftmaxOp : Linalg_TransferOp<"softmax",
    "Exponentials that are scaled to sum to one along a dimension",
    [PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = Linalg_InsOuts<"dimension", "input">.format # " (`->` type($result)^)?";
  let hasFolder = 1;
}

class Linalg_WinogradOp<string stage, string what, string input, int inputRank, int rank>
    : Linalg_TransferOp<"winograd_" # stage # "_transform", what,
    [AllElementTypesMatch<[input, "output"]>]> {
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [inputRank]>], [input]),
                       (ins TensorRankOf<[AnyType], [rank]>:$output, WinogradConv2DFmr:$fmr));
  let results = (outs TensorRankOf<[AnyType], [rank]>:$result);
  let assemblyFormat = Linalg_InsOuts<"fmr", input>.format # " `->` type($result)";
}

def Linalg_WinogradFilterTransformOp
    : Linalg_WinogradOp<"filter", "Prepares the filter of a Winograd convolution", "filter", 4, 4>;
def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input",
    "Prepares the tiles of the image of a Winograd convolution", "input", 4, 6>;
def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output",
    "Turns the products of a Winograd convolution into its result", "value", 6, 4>;

class Linalg_RelayoutOp<string mnemonic, string what, dag padding, string paddingFormat,
    list<Trait> traits>
    : Linalg_TransferOp<mnemonic, what,
    traits
    # [ConditionallySpeculatable, NoMemoryEffect, Shaped_NamesResults,
       TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">]> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), padding,
      (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
           DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
           DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source " # paddingFormat # " (`outer_dims_perm` `=` $outer_dims_perm^)?"
      # " `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=`"
      # Shaped_List<"inner_tiles">.format
      # "`into` $dest attr-dict `:` type($source) `->` type($dest)";
  let hasCanonicalizer = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack",
    "Cuts a tensor into tiles, which become its last dimensions",
    (ins Optional<AnyType>:$padding_value),
    "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
    [AttrSizedOperandSegments]> {
  let hasFolder = 1;
}
def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack", "Undoes a `linalg.pack`", (ins), "", []>;

#endif
