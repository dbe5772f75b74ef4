// Ops that change the payload whatever its dialects.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

def AnnotateOp : TransformDialectOp<"annotate", [TransformOpInterface, ModifiesPayload]> {
  let summary = "Sets an attribute on each op";
  let description = [{
    The value is `unit`, or comes from the param: its only attribute for all ops, or one attribute
    for each. Any other number of attributes is a silenceable failure. It consumes nothing.

    ```mlir
    transform.annotate %loops "unroll" = %factor : !transform.any_op, !transform.param<i64>
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target, StrAttr:$name,
                       Reads<Optional<TransformParamTypeInterface>>:$param);
  let assemblyFormat = [{
    $target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?
  }];
}

// The target stays valid, and handles to what it holds follow the changes.
class Transform_CleanupOp<string mnemonic, list<Trait> traits = []>
    : TransformDialectOp<mnemonic,
    traits
    # [TransformOpInterface, TransformEachOpTrait, ModifiesPayload,
       ReportTrackingListenerFailuresOpTrait]> {
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target);
  let assemblyFormat = "`to` $target attr-dict `:` type($target)";
}

def ApplyCommonSubexpressionEliminationOp : Transform_CleanupOp<"apply_cse"> {
  let summary = "Merges equal ops inside each op";
  let description = [{
    An op gives way to an equal one that dominates it, if it has no effect or reads memory that
    nothing between them writes. Handles follow, and nothing is consumed. A target that holds the
    script is a definite failure.

    ```mlir
    transform.apply_cse to %function : !transform.any_op
    ```
  }];
}

def ApplyDeadCodeEliminationOp : Transform_CleanupOp<"apply_dce"> {
  let summary = "Erases unused ops that have no effect inside each op";
  let description = [{
    What only the erased ops used goes too. They drop out of their handles, and nothing is consumed.
    A target that holds the script is a definite failure.

    ```mlir
    transform.apply_dce to %function : !transform.any_op
    ```
  }];
}

def ApplyLoopInvariantCodeMotionOp : Transform_CleanupOp<"apply_licm"> {
  let summary = "Moves what does not change between iterations out of each loop";
  let description = [{
    An op is moved if its operands come from outside, it has no effect, and it cannot trap: the loop
    may not run at all. It consumes nothing. An op that is no loop is a silenceable failure.

    ```mlir
    transform.apply_licm to %loops : !transform.any_op
    ```
  }];
}

def ApplyPatternsOp : Transform_CleanupOp<"apply_patterns", GraphRegionNoTerminator.traits> {
  let summary = "Applies patterns and folders inside each op until nothing changes";
  let description = [{
    Each op of the region adds a set of patterns. With `apply_cse`, equal ops are merged between
    rounds. A limit of -1 means none of its own; patterns that never settle are a silenceable
    failure.

    It consumes nothing, and handles follow replacements. It fails silenceably if one cannot be
    found for an op that a later step needs, and definitely if the target holds the script.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target,
                       UnitAttr:$apply_cse,
                       DefaultValuedAttr<I64Attr, "-1">:$max_iterations,
                       DefaultValuedAttr<I64Attr, "-1">:$max_num_rewrites);
  let regions = (region MaxSizedRegion<1>:$patterns);
  let assemblyFormat = "`to` $target $patterns attr-dict `:` type($target)";
  let hasVerifier = 1;
}

def ApplyCanonicalizationPatternsOp : TransformDialectOp<"apply_patterns.canonicalization",
    [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let summary = "Stands for the canonicalization patterns of all registered ops";
  let description = [{
    It is not run itself, but adds its patterns to the `transform.apply_patterns` around it.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    ```
  }];
  let assemblyFormat = "attr-dict";
}

def ApplyRegisteredPassOp
    : TransformDialectOp<"apply_registered_pass", [TransformOpInterface, ModifiesPayload]> {
  let summary = "Runs a pass on each op";
  let description = [{
    Handles do not follow what a pass does, so the target is consumed; the result holds the same
    ops. The value of an option is an attribute, a param, or a list of those. A pass that fails is a
    silenceable failure; an unknown pass or option is a definite one.

    ```mlir
    %clean = transform.apply_registered_pass "canonicalize"
        with options = {"top-down" = false} to %function : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target,
                       StrAttr:$pass_name,
                       DefaultValuedAttr<DictionaryAttr, "{}">:$options,
                       Reads<Variadic<TransformParamTypeInterface>>:$dynamic_options);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = [{
    $pass_name
    (`with` `options` `=` custom<ApplyRegisteredPassOptions>($options, $dynamic_options)^)?
    `to` $target attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}
