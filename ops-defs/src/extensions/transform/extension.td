// What the shipped extensions have in common.

#ifndef ODSGEN_TRANSFORM_EXTENSION_TD
#define ODSGEN_TRANSFORM_EXTENSION_TD

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "odsgen/Rust.td"

defvar OpHandle = TransformHandleTypeInterface;
defvar ValueHandle = TransformValueHandleTypeInterface;
defvar Param = TransformParamTypeInterface;

// A number that is known when the script runs: a param, or a handle to an op with one `index`
// result.
defvar Size = TransformAnyParamTypeOrAnyHandle;
// The operands and the attribute of a `custom<DynamicIndexList>`.
defvar DynamicSizes = Reads<Variadic<Size>>;
defvar StaticSizes = DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">;

class Flag<string default = "false"> : DefaultValuedAttr<BoolAttr, default>;

// An op that `mlir-opt` runs. Unless it says otherwise, it consumes its target and gives the ops
// that replace it.
class UpstreamOp<string mnemonic, string what, list<Trait> traits = [ModifiesPayload]>
    : TransformDialectOp<mnemonic, !listconcat([TransformOpInterface, RunsUpstream], traits)> {
  let summary = what;
  let arguments = (ins Consumes<OpHandle>:$target);
  let results = (outs OpHandle:$transformed);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

// One that works inside its target, which stays valid.
class UpstreamInPlaceOp<string mnemonic, string what, list<Trait> traits = [ModifiesPayload]>
    : UpstreamOp<mnemonic, what, traits> {
  let arguments = (ins Reads<OpHandle>:$target);
  let results = (outs);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

// An op that is not run, but tells the op around it what to use.
class UpstreamDescriptorOp<string mnemonic, string what, list<Trait> traits>
    : TransformDialectOp<mnemonic, !listconcat([RunsUpstream], traits)> {
  let summary = what;
  let assemblyFormat = "attr-dict";
}

class UpstreamPatternsOp<string name, string what>
    : UpstreamDescriptorOp<"apply_patterns." # name, what, [PatternDescriptorOpInterface]>;

// The same three for an op that has a Rust body too. `--upstream` still hands it to `mlir-opt`.
class PortedOp<string mnemonic, string what, list<Trait> traits = [ModifiesPayload]>
    : UpstreamOp<mnemonic, what, traits # [HasRustBody]>;
class PortedInPlaceOp<string mnemonic, string what, list<Trait> traits = [ModifiesPayload]>
    : UpstreamInPlaceOp<mnemonic, what, traits # [HasRustBody]>;
class PortedPatternsOp<string name, string what> : UpstreamDescriptorOp<"apply_patterns." # name,
    what, [PatternDescriptorOpInterface, HasRustBody]>;

// Conversion patterns that work only with a type converter to LLVM's types, and such a converter.
def NeedsLLVMTypes : NativeOpTrait<"NeedsLLVMTypes">;
def ConvertsToLLVMTypes : NativeOpTrait<"ConvertsToLLVMTypes">;

class UpstreamConversionOp<string name, string what, list<Trait> traits = [NeedsLLVMTypes]>
    : UpstreamDescriptorOp<"apply_conversion_patterns." # name, what,
                           !listconcat([ConversionPatternDescriptorOpInterface], traits)>;

#endif
