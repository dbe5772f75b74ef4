#ifndef ODSGEN_BUFFERIZATION
#define ODSGEN_BUFFERIZATION

include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "dialects/shaped/shaped.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "Where tensors and buffers meet";
  let cppNamespace = "::mlir::bufferization";
}

class Bufferization_Op<string mnemonic, string what, list<Trait> traits = []>
    : Op<Bufferization_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
}

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor",
    "A tensor that will get a buffer of its own",
    [AttrSizedOperandSegments,
     OptionalTypesMatchWith<"the copy has the type of the result", "result", "copy", "$_self">]> {
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy,
                       Optional<Index>:$size_hint, OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = [{
    `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?
    attr-dict `:` type($result)
  }];
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocTensorOp
    : Bufferization_Op<"dealloc_tensor", "Frees the buffer that a tensor will get"> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasVerifier = 0;
}

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<"materialize_in_destination",
    "The elements of a tensor, in the place of another tensor or in a buffer",
    [DestinationStyleOpInterface, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyTensor:$source, AnyShaped:$dest, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
    attr-dict `:` functional-type(operands, results)
  }];
}

def Bufferization_ToTensorOp : Bufferization_Op<"to_tensor", "What a buffer holds, as a tensor"> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$buffer, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict
    `:` type($buffer) `to` type($result)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_ToBufferOp
    : Bufferization_Op<"to_buffer", "The buffer that a tensor will get", [Pure]> {
  let arguments = (ins AnyType:$tensor, UnitAttr:$read_only);
  let results = (outs AnyType:$buffer);
  let assemblyFormat = [{
    $tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_CloneOp : Bufferization_Op<"clone", "A new buffer with the elements of another"> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$input);
  let results = (outs Res<AnyRankedOrUnrankedMemRef, "", [MemAlloc, MemWrite]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
  let hasVerifier = 0;
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
    "Frees each buffer whose condition holds, unless it is retained",
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyRankedOrUnrankedMemRef>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyRankedOrUnrankedMemRef>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasCanonicalizer = 1;
}

#endif
