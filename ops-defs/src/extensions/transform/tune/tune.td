// Choices that a script leaves open for a tuner to make.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "mlir/IR/BuiltinAttributes.td"
include "odsgen/Rust.td"

let cppNamespace = "::mlir::transform::tune" in {

def Tune_KnobOp : TransformDialectOp<"tune.knob", [TransformOpInterface, NoMemoryEffect]> {
  let summary = "A param to be chosen from some options";
  let description = [{
    It gives `selected`, and without that is a definite failure. If `options` is an array,
    `selected` must be one of its elements.

    ```mlir
    %size = transform.tune.knob<"tile"> = 16 from options = [8, 16, 32] -> !transform.param<i64>
    ```
  }];
  let arguments = (ins Builtin_StringAttr:$name, AnyAttr:$options, OptionalAttr<AnyAttr>:$selected);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = [{
    `<` $name `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict `->` type(results)
  }];
  let hasVerifier = 1;
}

def Tune_AlternativesOp : TransformDialectOp<"tune.alternatives",
    [TransformOpInterface, UntypedApply, ModifiesPayload, NoRegionArguments,
     RegionBranchOpInterface, SingleBlockImplicitTerminator<"transform.yield">]> {
  let summary = "Regions of which one is to be chosen and run";
  let description = [{
    It runs the region that `selected_region` numbers, as an integer or as a param of one, and gives
    what that yields. It fails as the region does, and definitely if none is selected. Its own
    operand is not consumed.

    ```mlir
    transform.tune.alternatives<"clean-up"> selected_region = 1 {
      transform.apply_cse to %function : !transform.any_op
    }, {
      transform.apply_dce to %function : !transform.any_op
    }
    ```
  }];
  let arguments = (ins Builtin_StringAttr:$name, OptionalAttr<APIntAttr>:$selected_region_attr,
                       Reads<Optional<TransformParamTypeInterface>>:$selected_region_param);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$alternatives);
  let assemblyFormat = [{
    `<` $name `>`
    (`selected_region` `=` custom<SelectedRegion>($selected_region_attr, $selected_region_param)^)?
    attr-dict-with-keyword (`:` type($selected_region_param)^)? (`->` type($results)^)? regions
  }];
  let hasVerifier = 1;
}

}
