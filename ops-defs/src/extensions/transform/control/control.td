// Ops that run other transform ops.

#ifndef ODSGEN_TRANSFORM_CONTROL
#define ODSGEN_TRANSFORM_CONTROL

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

// Its results are whatever a block yields, and its effects depend on that block.
class Transform_ControlOp<string mnemonic, list<Trait> traits>
    : TransformDialectOp<mnemonic, traits # [TransformOpInterface, UntypedApply,
                                             DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

def Transform_EndsWithYield : TraitList<[SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]>;

def YieldOp : TransformDialectOp<"yield", [Terminator]> {
  let summary = "Ends a block, and gives handles to the op that ran it";
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$operands);
  let assemblyFormat = "operands attr-dict (`:` type($operands)^)?";
}

def SequenceOp : Transform_ControlOp<"sequence", [AttrSizedOperandSegments, MatchOpInterface,
    PossibleTopLevelTransformOpTrait, RegionBranchOpInterface, Transform_EndsWithYield]> {
  let summary = "Runs its ops in order";
  let description = [{
    The block's arguments stand for the operands. With no operands, they stand for the payload root and the
    interpreter's extra arguments.

    When an op fails silenceably, `failures(propagate)` stops and fails too; `failures(suppress)` goes on.
  }];
  let arguments = (ins FailurePropagationMode:$failure_propagation_mode,
                       Optional<TransformHandleTypeInterface>:$root,
                       Variadic<Transform_AnyHandleOrParamType>:$extra_bindings);
  let results = (outs Variadic<TransformHandleTypeInterface>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    custom<SequenceOpOperands>($root, type($root), $extra_bindings, type($extra_bindings))
    (`->` type($results)^)? `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions
  }];
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "transform"; } }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def NamedSequenceOp : Transform_ControlOp<"named_sequence", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A sequence that is called by name";
  let description = [{
    It lives in a symbol table that has the attribute `transform.with_named_sequence`. To be called, it marks each
    argument `transform.readonly` or `transform.consumed`. It may not call itself, even through others.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrBase<"::mlir::FunctionType", "function type attribute">:$function_type,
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
  let description = "It consumes the operands whose arguments are marked `transform.consumed`.";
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
    The operands are walked side by side, and must be equally long unless `with_zip_shortest` is given. Each result
    joins what all iterations yield. The first failure ends the loop.
  }];
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$targets, UnitAttr:$with_zip_shortest);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets) (`->` type($results)^)? $body attr-dict
  }];
  let hasVerifier = 1;
}

def AlternativesOp : Transform_ControlOp<"alternatives",
    [IsolatedFromAbove, PossibleTopLevelTransformOpTrait, RegionBranchOpInterface, Transform_EndsWithYield]> {
  let summary = "Tries its regions in turn, and keeps the work of the first that succeeds";
  let description = [{
    Each region runs on a copy of the scope ops, which must be isolated from above. A silenceable failure throws the
    copy away; success puts it in place of the original.
  }];
  let arguments = (ins Optional<TransformHandleTypeInterface>:$scope);
  let results = (outs Variadic<TransformHandleTypeInterface>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$alternatives);
  let assemblyFormat = "($scope^ `:` type($scope))? (`->` type($results)^)? attr-dict-with-keyword regions";
  let hasVerifier = 1;
}

def ForeachMatchOp : Transform_ControlOp<"foreach_match", [
    DeclareOpInterfaceMethods<TransformOpInterface, ["allowsRepeatedHandleOperands"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs an action on each nested op that its matcher accepts";
  let description = [{
    It visits what the root ops hold, innermost first, and the roots too with `restrict_root`. The first matcher that
    succeeds on an op passes what it yields to its action. Each action yields one element for each forwarded output,
    or any number with `flatten_results`.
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
    [TransformOpInterface, UntypedApply, ReadsPayload, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Gathers what a matcher yields for each op that it accepts";
  let description = "It visits the root ops and all that they hold, innermost first.";
  let arguments = (ins Reads<TransformHandleTypeInterface>:$root, SymbolRefAttr:$matcher);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let assemblyFormat = "$matcher `in` $root attr-dict `:` functional-type($root, $results)";
}

#endif
