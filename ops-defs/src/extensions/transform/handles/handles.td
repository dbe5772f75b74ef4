// Ops that make handles from other handles.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

class Transform_NavigationOp<string mnemonic, list<Trait> traits = []>
    : TransformDialectOp<mnemonic, traits # [TransformOpInterface, NavigationTransformOpTrait,
                                             MemoryEffectsOpInterface]>;

def GetParentOp : Transform_NavigationOp<"get_parent_op", [MatchOpInterface]> {
  let summary = "Finds the closest enclosing op that meets some requirements";
  let description = [{
    `nth_parent` counts only the ops that meet them, and `deduplicate` gives each parent once. An op
    with no such parent is a silenceable failure; with `allow_empty_results` it ends the search
    instead. It consumes nothing.

    ```mlir
    %loops = transform.get_parent_op %loads {op_name = "scf.for", deduplicate}
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$isolated_from_above,
                       UnitAttr:$allow_empty_results,
                       OptionalAttr<StrAttr>:$op_name,
                       UnitAttr:$deduplicate,
                       DefaultValuedAttr<ConfinedAttr<I64Attr, [IntPositive]>, "1">:$nth_parent);
  let results = (outs TransformHandleTypeInterface:$parent);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def GetConsumersOfResult : Transform_NavigationOp<"get_consumers_of_result"> {
  let summary = "Finds the users of one result of a single op";
  let description = [{
    An op is listed once for each use. An empty handle gives an empty one; several ops, or a result
    that the op lacks, are a definite failure. It consumes nothing.

    ```mlir
    %users = transform.get_consumers_of_result %matmul[0] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, I64Attr:$result_number);
  let results = (outs TransformHandleTypeInterface:$consumers);
  let assemblyFormat = [{
    $target `[` $result_number `]` attr-dict `:` functional-type(operands, results)
  }];
}

def GetProducerOfOperand : Transform_NavigationOp<"get_producer_of_operand", [MatchOpInterface]> {
  let summary = "Finds the op that defines one operand of each op";
  let description = [{
    It fails silenceably if an op lacks that operand, or if the operand is a block argument. It
    consumes nothing.

    ```mlir
    %fill = transform.get_producer_of_operand %matmul[2] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, I64Attr:$operand_number);
  let results = (outs TransformHandleTypeInterface:$producer);
  let assemblyFormat = [{
    $target `[` $operand_number `]` attr-dict `:` functional-type(operands, results)
  }];
}

def GetDefiningOp : Transform_NavigationOp<"get_defining_op", [MatchOpInterface]> {
  let summary = "Finds the op that defines each value";
  let description = [{
    A block argument is a silenceable failure. It consumes nothing.

    ```mlir
    %producers = transform.get_defining_op %values : (!transform.any_value) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

class Transform_GetValuesOp<string part, list<Trait> traits = []>
    : Transform_NavigationOp<"get_" # part, traits> {
  let summary = "Picks " # part # "s of each op by position";
  let arguments = (ins TransformHandleTypeInterface:$target, DenseI64ArrayAttr:$raw_position_list,
                       UnitAttr:$is_inverted, UnitAttr:$is_all);
  let results = (outs TransformValueHandleTypeInterface:$result);
  let assemblyFormat = [{
    $target `[` custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all) `]`
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def GetOperandOp : Transform_GetValuesOp<"operand", [MatchOpInterface]> {
  let description = [{
    The positions are a list, `except(list)` or `all`. A negative one counts from the end. One that
    an op lacks, or that is repeated, is a silenceable failure. It consumes nothing.

    ```mlir
    %init = transform.get_operand %matmul[-1] : (!transform.any_op) -> !transform.any_value
    ```
  }];
}
def GetResultOp : Transform_GetValuesOp<"result"> {
  let description = [{
    The positions are a list, `except(list)` or `all`. A negative one counts from the end. One that
    an op lacks, or that is repeated, is a silenceable failure. It consumes nothing.

    ```mlir
    %carried = transform.get_result %loop[all] : (!transform.any_op) -> !transform.any_value
    ```
  }];
}

def GetTypeOp : Transform_NavigationOp<"get_type", [MatchOpInterface]> {
  let summary = "Gives the type of each value, or with `elemental` its element type";
  let description = [{
    With `elemental`, a type that is not shaped stays as it is. It consumes nothing and never fails.

    ```mlir
    %types = transform.get_type elemental %values : (!transform.any_value) -> !transform.type
    ```
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$value, UnitAttr:$elemental);
  let results = (outs TransformParamTypeInterface:$type_param);
  let assemblyFormat = [{
    (`elemental` $elemental^)? $value attr-dict `:` functional-type(operands, results)
  }];
}

def SelectOp : Transform_NavigationOp<"select"> {
  let summary = "Keeps the ops that have a name";
  let description = [{
    It looks only at the ops of the handle, not inside them, and keeps their order. It consumes
    nothing and never fails.

    ```mlir
    %fills = transform.select "linalg.fill" in %producers : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, StrAttr:$op_name);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = "$op_name `in` $target attr-dict `:` functional-type(operands, results)";
}

def CastOp : Transform_NavigationOp<"cast",
    [TransformEachOpTrait, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "Gives the same ops a handle of another type, which checks them";
  let description = [{
    It fails if an op does not suit the new type. It consumes nothing, so both handles can be used
    until either is consumed.

    ```mlir
    %typed = transform.cast %loops : !transform.any_op to !transform.op<"scf.for">
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$input);
  let results = (outs TransformHandleTypeInterface:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def MergeHandlesOp : TransformDialectOp<"merge_handles",
    [TransformOpInterface, MatchOpInterface, SameOperandsAndResultType]> {
  let summary = "Joins handles in order; `deduplicate` keeps only the first of equal elements";
  let description = [{
    It works on ops, values and params, and consumes nothing. A result of more than 2^26 elements is
    a definite failure.

    ```mlir
    %both = transform.merge_handles deduplicate %loads, %stores : !transform.any_op
    ```
  }];
  let arguments = (ins Reads<Variadic<Transform_AnyHandleOrParamType>>:$handles,
                       UnitAttr:$deduplicate);
  let results = (outs Transform_AnyHandleOrParamType:$result);
  let assemblyFormat = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)";
  let hasFolder = 1;
}

def SplitHandleOp : TransformDialectOp<"split_handle", [TransformOpInterface]> {
  let summary = "Gives each element of a handle a handle of its own";
  let description = [{
    Elements beyond the last result go to the result numbered `overflow_result`, and without that
    are a silenceable failure. So are too few, unless `fail_on_payload_too_small` is false, or there
    are none at all and `pass_through_empty_handle` is true. It consumes nothing.

    ```mlir
    %inner, %others = transform.split_handle %loops {overflow_result = 1}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Reads<Transform_AnyHandleOrParamType>:$handle,
                       DefaultValuedAttr<BoolAttr, "true">:$pass_through_empty_handle,
                       DefaultValuedAttr<BoolAttr, "true">:$fail_on_payload_too_small,
                       OptionalAttr<I64Attr>:$overflow_result);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let assemblyFormat = "$handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def ReplicateOp : TransformDialectOp<"replicate",
    [TransformOpInterface, AllTypesMatch<["handles", "replicated"]>]> {
  let summary = "Repeats the content of each handle once for each op of `pattern`";
  let description = [{
    It makes handles as long as another, for an op that walks its operands side by side. It consumes
    nothing. A result of more than 2^26 elements is a definite failure.

    ```mlir
    %sizes = transform.replicate num(%loops) %size : !transform.any_op, !transform.param<i64>
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$pattern,
                       Reads<Variadic<Transform_AnyHandleOrParamType>>:$handles);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$replicated);
  let assemblyFormat = [{
    `num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)
  }];
}

class Transform_ParamOp<string mnemonic>
    : TransformDialectOp<mnemonic,
    [TransformOpInterface, MatchOpInterface, ParamProducerTransformOpTrait,
     MemoryEffectsOpInterface]>;

def NumAssociationsOp : Transform_ParamOp<"num_associations"> {
  let summary = "Counts the elements of a handle";
  let description = [{
    The result is one `i64`, whether the handle holds ops, values or params. It consumes nothing and
    never fails.

    ```mlir
    %count = transform.num_associations %loops : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins Transform_AnyHandleOrParamType:$handle);
  let results = (outs TransformParamTypeInterface:$num);
  let assemblyFormat = "$handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def ParamConstantOp : Transform_ParamOp<"param.constant"> {
  let summary = "Makes a param of one attribute";
  let description = [{
    It fails if the attribute does not suit the type of the param.

    ```mlir
    %size = transform.param.constant 32 : i64 -> !transform.param<i64>
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs TransformParamTypeInterface:$param);
  let assemblyFormat = "$value attr-dict `->` type($param)";
}
