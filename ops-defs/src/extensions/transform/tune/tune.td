// Choices that a script leaves open for a tuner to make.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "mlir/IR/BuiltinAttributes.td"
include "odsgen/Rust.td"

let cppNamespace = "::mlir::transform::tune" in {

def Tune_KnobOp : TransformDialectOp<"tune.knob", [TransformOpInterface, NoMemoryEffect]> {
  let summary = "A param to be chosen from some options";
  let description = "It runs only once `selected` is given. If `options` is an array, that must be one of its elements.";
  let arguments = (ins Builtin_StringAttr:$name, AnyAttr:$options, OptionalAttr<AnyAttr>:$selected);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = "`<` $name `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict `->` type(results)";
  let hasVerifier = 1;
}

def Tune_AlternativesOp : TransformDialectOp<"tune.alternatives", [TransformOpInterface, UntypedApply, ModifiesPayload,
    NoRegionArguments, RegionBranchOpInterface, SingleBlockImplicitTerminator<"transform.yield">]> {
  let summary = "Regions of which one is to be chosen and run";
  let description = "It runs only once `selected_region` is given, as an integer or as a param of one.";
  let arguments = (ins Builtin_StringAttr:$name, OptionalAttr<APIntAttr>:$selected_region_attr,
                       Reads<Optional<TransformParamTypeInterface>>:$selected_region_param);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$alternatives);
  let assemblyFormat = [{
    `<` $name `>` (`selected_region` `=` custom<SelectedRegion>($selected_region_attr, $selected_region_param)^)?
    attr-dict-with-keyword (`:` type($selected_region_param)^)? (`->` type($results)^)? regions
  }];
  let hasVerifier = 1;
}

}
