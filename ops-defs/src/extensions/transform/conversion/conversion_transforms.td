// Conversion between dialects.

include "extensions/transform/extension.td"

def ApplyConversionPatternsOp : TransformDialectOp<"apply_conversion_patterns",
    [TransformOpInterface, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     ReportTrackingListenerFailuresOpTrait] # GraphRegionNoTerminator.traits> {
  let summary = "Rewrites each op and all that it holds until everything is legal";
  let description = [{
    Each op of the first region adds conversion patterns, and the op of the second says what each
    type becomes. The four lists say what is legal. An op that is in none must be converted, unless
    this is a `partial_conversion`.

    It consumes its target. With `preserve_handles` it does not, and handles follow each op to its
    replacement. If an op stays illegal, an error says why, that target is put back as it was, and
    the failure is silenceable.

    ```mlir
    transform.apply_conversion_patterns to %target {
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {partial_conversion} : !transform.any_op
    ```
  }];
  let arguments = (ins OpHandle:$target, OptionalAttr<StrArrayAttr>:$legal_ops,
                       OptionalAttr<StrArrayAttr>:$illegal_ops,
                       OptionalAttr<StrArrayAttr>:$legal_dialects,
                       OptionalAttr<StrArrayAttr>:$illegal_dialects, UnitAttr:$partial_conversion,
                       UnitAttr:$preserve_handles);
  let regions = (region MaxSizedRegion<1>:$patterns,
                        VariadicRegion<MaxSizedRegion<1>>:$default_type_converter_region);
  let assemblyFormat = [{
    `to` $target $patterns (`with` `type_converter` $default_type_converter_region^)?
    attr-dict `:` type($target)
  }];
  let hasVerifier = 1;
}

def DialectToLLVMPatternsOp
    : UpstreamConversionOp<"dialect_to_llvm", "Lowers the ops of one dialect to LLVM's"> {
  let arguments = (ins StrAttr:$dialect_name);
  let assemblyFormat = "$dialect_name attr-dict";
  let hasVerifier = 1;
}

// What MLIR's bindings call them.
def : PythonNames<(ins DialectToLLVMPatternsOp:$ApplyToLLVMConversionPatternsOp)>;
