// Ops that find payload, or test it.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"
include "mlir/Dialect/Linalg/TransformOps/LinalgTransformEnums.td"

def StructuredMatchOp : TransformDialectOp<"structured.match",
    [TransformOpInterface, NavigationTransformOpTrait, MemoryEffectsOpInterface]> {
  let summary = "Finds the ops in a single op that pass all given filters";
  let description = [{
    It visits the op and all that it holds, innermost first. An op passes `filter_result_type` if it
    has one result, of that type. One type in `filter_operand_types` applies to every operand;
    several apply one to each.

    It consumes nothing, and finding nothing is no failure. A handle that does not hold exactly one
    op is a definite one.

    ```mlir
    %hot = transform.structured.match ops{["linalg.matmul"]} attributes {hot} in %root
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<StrArrayAttr>:$ops,
                       OptionalAttr<MatchInterfaceEnum>:$interface,
                       OptionalAttr<DictionaryAttr>:$op_attrs,
                       OptionalAttr<TypeAttr>:$filter_result_type,
                       OptionalAttr<TypeArrayAttr>:$filter_operand_types);
  let results = (outs TransformHandleTypeInterface:$results);
  let assemblyFormat = [{
    (`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?
    (`filter_result_type` `=` $filter_result_type^)?
    (`filter_operand_types` `=` $filter_operand_types^)? `in` $target
    attr-dict `:` functional-type($target, results)
  }];
}

def MatchOperationEmptyOp : TransformDialectOp<"match.operation_empty",
    [AtMostOneOpMatcher, MatchOpInterface, MemoryEffectsOpInterface]> {
  let summary = "Matches a handle that holds no op";
  let description = [{
    One op is a silenceable failure, and several are a definite one. It consumes nothing.

    ```mlir
    transform.match.operation_empty %users : !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$operand_handle);
  let assemblyFormat = "$operand_handle attr-dict `:` type($operand_handle)";
}

def MatchOperationNameOp : TransformDialectOp<"match.operation_name",
    [SingleOpMatcher, MatchOpInterface, MemoryEffectsOpInterface]> {
  let summary = "Matches an op that has one of some names";
  let description = [{
    Another name is a silenceable failure, and a handle that does not hold exactly one op is a
    definite one. It consumes nothing.

    ```mlir
    transform.match.operation_name %op ["scf.for", "scf.forall"] : !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$operand_handle, StrArrayAttr:$op_names);
  let assemblyFormat = "$operand_handle $op_names attr-dict `:` type($operand_handle)";
}

def MatchParamCmpIOp : TransformDialectOp<"match.param.cmpi",
    [TransformOpInterface, MatchOpInterface, SameTypeOperands]> {
  let summary = "Matches if two params of signed integers compare as asked, element by element";
  let description = [{
    The predicate is `eq`, `ne`, `lt`, `le`, `gt` or `ge`. A comparison that does not hold, or
    params of unequal length, are a silenceable failure. Attributes that are not integers of one
    type are a definite one.

    ```mlir
    transform.match.param.cmpi le %rank, %limit : !transform.param<i64>
    ```
  }];
  let arguments = (ins Reads<TransformParamTypeInterface>:$param,
                       Reads<TransformParamTypeInterface>:$reference,
                       MatchCmpIPredicateAttr:$predicate);
  let assemblyFormat = "$predicate $param `,` $reference attr-dict `:` type($param)";
}

// What MLIR's bindings call them.
def : PythonNames<(ins StructuredMatchOp:$MatchOp)>;
