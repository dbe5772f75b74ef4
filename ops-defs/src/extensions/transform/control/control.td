// Ops that run other transform ops.

#ifndef ODSGEN_TRANSFORM_CONTROL
#define ODSGEN_TRANSFORM_CONTROL

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

// Its results are whatever a block yields, and its effects depend on that block.
class Transform_ControlOp<string mnemonic, list<Trait> traits>
    : TransformDialectOp<mnemonic, traits # [TransformOpInterface, UntypedApply,
                                             DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

def Transform_EndsWithYield
    : TraitList<[SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]>;

def YieldOp : TransformDialectOp<"yield", [Terminator]> {
  let summary = "Ends a block, and gives handles to the op that ran it";
  let description = [{
    It consumes nothing. Yielding a handle that has been consumed is a definite failure.

    ```mlir
    transform.yield %loops : !transform.any_op
    ```
  }];
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$operands);
  let assemblyFormat = "operands attr-dict (`:` type($operands)^)?";
}

def SequenceOp : Transform_ControlOp<"sequence", [AttrSizedOperandSegments, MatchOpInterface,
    PossibleTopLevelTransformOpTrait, RegionBranchOpInterface, Transform_EndsWithYield]> {
  let summary = "Runs its ops in order";
  let description = [{
    The block's arguments stand for the operands. With no operands, they stand for the payload root
    and the interpreter's extra arguments. It consumes an operand if its block consumes the
    argument.

    When an op fails silenceably, `failures(propagate)` stops and fails too; `failures(suppress)`
    goes on. A definite failure always ends the script.

    ```mlir
    transform.sequence %function : !transform.any_op failures(suppress) {
    ^bb0(%inside: !transform.any_op):
      transform.apply_cse to %inside : !transform.any_op
    }
    ```
  }];
  let arguments = (ins FailurePropagationMode:$failure_propagation_mode,
                       Optional<TransformHandleTypeInterface>:$root,
                       Variadic<Transform_AnyHandleOrParamType>:$extra_bindings);
  let results = (outs Variadic<TransformHandleTypeInterface>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    custom<SequenceOpOperands>($root, type($root), $extra_bindings, type($extra_bindings))
    (`->` type($results)^)? `failures` `(` $failure_propagation_mode
    `)` attr-dict-with-keyword regions
  }];
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "transform"; } }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def NamedSequenceOp
    : Transform_ControlOp<"named_sequence", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A sequence that is called by name";
  let description = [{
    It lives in a symbol table that has the attribute `transform.with_named_sequence`. To be called,
    it marks each argument `transform.readonly` or `transform.consumed`. It may not call itself,
    even through others. The interpreter starts at `@__transform_main`, and stops at the first op
    that fails.

    ```mlir
    transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
      transform.annotate %op "seen" : !transform.any_op
      transform.yield
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrBase<"::mlir::FunctionType",
                       "function type attribute">:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region MaxSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def IncludeOp : Transform_ControlOp<"include",
    [CallOpInterface, MatchOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a named sequence";
  let description = [{
    It consumes the operands whose arguments are marked `transform.consumed`, and gives what the
    sequence yields. `failures` treats a silenceable failure inside as `transform.sequence` does.
    Calling a sequence that is only declared is a definite failure.

    ```mlir
    transform.named_sequence @tidy(%op: !transform.any_op {transform.readonly}) {
      transform.apply_dce to %op : !transform.any_op
      transform.yield
    }
    transform.include @tidy failures(propagate) (%function) : (!transform.any_op) -> ()
    ```
  }];
  let arguments = (ins SymbolRefAttr:$target,
                       FailurePropagationMode:$failure_propagation_mode,
                       Variadic<Transform_AnyHandleOrParamType>:$operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let assemblyFormat = [{
    $target `failures` `(` $failure_propagation_mode `)` `(` $operands `)` attr-dict
    `:` functional-type($operands, $results)
  }];
}

def ForeachOp : Transform_ControlOp<"foreach", [RegionBranchOpInterface, Transform_EndsWithYield]> {
  let summary = "Runs its body once for each element of its operands";
  let description = [{
    The operands are walked side by side, and must be equally long unless `with_zip_shortest` is
    given. Each result joins what all iterations yield. It consumes an operand if its body consumes
    the argument. The first failure ends the loop, and is its own.

    ```mlir
    transform.foreach %loops : !transform.any_op {
    ^bb0(%loop: !transform.any_op):
      transform.loop.unroll %loop {factor = 2} : !transform.any_op
    }
    ```
  }];
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$targets,
                       UnitAttr:$with_zip_shortest);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets)
    (`->` type($results)^)? $body attr-dict
  }];
  let hasVerifier = 1;
}

def AlternativesOp : Transform_ControlOp<"alternatives",
    [IsolatedFromAbove, PossibleTopLevelTransformOpTrait, RegionBranchOpInterface,
     Transform_EndsWithYield]> {
  let summary = "Tries its regions in turn, and keeps the work of the first that succeeds";
  let description = [{
    Each region runs on a copy of the scope ops, and the scope is consumed. A silenceable failure
    throws the copy away; success puts it in place of the original. If all regions fail, so does it,
    silenceably. A scope that is not isolated from above, or that holds the script, is a definite
    failure.

    ```mlir
    transform.alternatives %function : !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      transform.match.operation_name %copy ["func.func"] : !transform.any_op
      transform.apply_cse to %copy : !transform.any_op
    }, {
    ^bb0(%copy: !transform.any_op):
      transform.apply_dce to %copy : !transform.any_op
    }
    ```
  }];
  let arguments = (ins Optional<TransformHandleTypeInterface>:$scope);
  let results = (outs Variadic<TransformHandleTypeInterface>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$alternatives);
  let assemblyFormat = [{
    ($scope^ `:` type($scope))? (`->` type($results)^)? attr-dict-with-keyword regions
  }];
  let hasVerifier = 1;
}

def ForeachMatchOp : Transform_ControlOp<"foreach_match", [
    DeclareOpInterfaceMethods<TransformOpInterface, ["allowsRepeatedHandleOperands"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs an action on each nested op that its matcher accepts";
  let description = [{
    It visits what the root ops hold, innermost first, and the roots too with `restrict_root`. Ops
    that an action makes further on are visited as well. The first matcher that succeeds on an op
    passes what it yields to its action. Each action yields one element for each forwarded output,
    or any number with `flatten_results`.

    It consumes the root, and its first result holds the same ops. If an action fails silenceably,
    the walk goes on and the op fails so at its end.

    ```mlir
    transform.named_sequence @is_loop(%op: !transform.any_op {transform.readonly})
        -> !transform.any_op {
      transform.match.operation_name %op ["scf.for"] : !transform.any_op
      transform.yield %op : !transform.any_op
    }
    transform.named_sequence @hoist(%op: !transform.any_op {transform.readonly}) {
      transform.apply_licm to %op : !transform.any_op
      transform.yield
    }
    %same = transform.foreach_match in %root @is_loop -> @hoist
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$root,
                       Variadic<Transform_AnyHandleOrParamType>:$forwarded_inputs,
                       UnitAttr:$restrict_root,
                       UnitAttr:$flatten_results,
                       SymbolRefArrayAttr:$matchers,
                       SymbolRefArrayAttr:$actions);
  let results = (outs TransformHandleTypeInterface:$updated,
                      Variadic<Transform_AnyHandleOrParamType>:$forwarded_outputs);
  let assemblyFormat = [{
    oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)
    `in` $root (`,` $forwarded_inputs^)? custom<ForeachMatchSymbols>($matchers, $actions)
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def CollectMatchingOp : TransformDialectOp<"collect_matching",
    [TransformOpInterface, UntypedApply, ReadsPayload,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Gathers what a matcher yields for each op that it accepts";
  let description = [{
    It visits the root ops and all that they hold, innermost first, and consumes nothing. It fails
    silenceably if the matcher yields a handle with no element or with several.

    ```mlir
    transform.named_sequence @is_call(%op: !transform.any_op {transform.readonly})
        -> !transform.any_op {
      transform.match.operation_name %op ["func.call"] : !transform.any_op
      transform.yield %op : !transform.any_op
    }
    %calls = transform.collect_matching @is_call in %root : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$root, SymbolRefAttr:$matcher);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let assemblyFormat = "$matcher `in` $root attr-dict `:` functional-type($root, $results)";
}

#endif
