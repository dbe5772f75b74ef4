// Conversion between dialects.

include "extensions/transform/extension.td"

def ApplyConversionPatternsOp : UpstreamInPlaceOp<"apply_conversion_patterns",
    "Applies patterns inside each op until all that it holds is legal",
    !listconcat([DeclareOpInterfaceMethods<MemoryEffectsOpInterface>], GraphRegionNoTerminator.traits)> {
  let description = "It consumes its target, unless it is to `preserve_handles`.";
  let arguments = (ins OpHandle:$target, OptionalAttr<StrArrayAttr>:$legal_ops, OptionalAttr<StrArrayAttr>:$illegal_ops,
                       OptionalAttr<StrArrayAttr>:$legal_dialects, OptionalAttr<StrArrayAttr>:$illegal_dialects,
                       UnitAttr:$partial_conversion, UnitAttr:$preserve_handles);
  let regions = (region MaxSizedRegion<1>:$patterns, VariadicRegion<MaxSizedRegion<1>>:$default_type_converter_region);
  let assemblyFormat = [{
    `to` $target $patterns (`with` `type_converter` $default_type_converter_region^)? attr-dict `:` type($target)
  }];
  let hasVerifier = 1;
}

def DialectToLLVMPatternsOp : UpstreamConversionOp<"dialect_to_llvm", "Lowers the ops of one dialect to LLVM's"> {
  let arguments = (ins StrAttr:$dialect_name);
  let assemblyFormat = "$dialect_name attr-dict";
  let hasVerifier = 1;
}
