// Ops that test a structured op, and give its parts.

class Linalg_MatchOp<string suffix, string what, list<Trait> traits>
    : TransformDialectOp<"match.structured" # suffix, !listconcat([MatchOpInterface], traits)> {
  let summary = what;
}

def MatchStructuredOp : Linalg_MatchOp<"",
    "Matches a structured op that passes all matchers in the region",
    [SingleOpMatcher, SingleBlockImplicitTerminator<"transform.match.structured.yield">]> {
  let description = [{
    The block gets the op, and the results are what it yields. An op that is not structured, or a
    matcher that says no, is a silenceable failure. With `failures(suppress)` it always succeeds,
    and after a mismatch the results that were not yet computed are empty. It consumes nothing.

    ```mlir
    %matched = transform.match.structured %candidate
        : (!transform.any_op) -> !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.body %op {elementwise} : !transform.any_op
      transform.match.structured.yield %op : !transform.any_op
    }
    ```
  }];
  let arguments = (ins OpHandle:$current,
                       OptionalAttr<FailurePropagationMode>:$failure_propagation_mode);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$outputs);
  let regions = (region SizedRegion<1>:$body_region);
  let assemblyFormat = [{
    (`failures` `(` $failure_propagation_mode^ `)`)? $current
    `:` custom<SemiFunctionType>(type($current), type($outputs)) attr-dict-with-keyword regions
  }];
  let hasVerifier = 1;
}

def MatchStructuredYieldOp : TransformDialectOp<"match.structured.yield",
    [Terminator, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Gives the results of `transform.match.structured`";
  let description = [{
    It consumes nothing, and can be left out if there are no results.

    ```mlir
    %loops = transform.match.structured %candidate
        : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%op: !transform.any_op):
      %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %rank : !transform.param<i64>
    }
    ```
  }];
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$handles);
  let assemblyFormat = "$handles attr-dict (`:` type($handles)^)?";
}

// It stands directly in `match.structured` and takes its argument, so its target is known to be
// structured.
class Linalg_PredicateOp<string name, string what>
    : Linalg_MatchOp<"." # name, what, [SingleOpMatcher]> {
  let arguments = (ins OpHandle:$operand_handle);
  let assemblyFormat = "$operand_handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def MatchStructuredRankOp : Linalg_PredicateOp<"rank", "Gives the number of loops"> {
  let description = [{
    It counts parallel loops and reductions alike: a matmul has three. It consumes nothing and never
    fails.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
    }
    ```
  }];
  let results = (outs Param:$rank);
}

let results = (outs Param:$result) in {
  def MatchStructuredNumInputsOp : Linalg_PredicateOp<"num_inputs", "Gives the number of inputs"> {
    let description = [{
      Scalar inputs count too. It consumes nothing and never fails.

      ```mlir
      transform.match.structured %candidate : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %count = transform.match.structured.num_inputs %op
            : (!transform.any_op) -> !transform.param<i64>
      }
      ```
    }];
  }
  def MatchStructuredNumInitsOp : Linalg_PredicateOp<"num_inits", "Gives the number of inits"> {
    let description = [{
      The inits are the operands after `outs`. It consumes nothing and never fails.

      ```mlir
      transform.match.structured %candidate : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %count = transform.match.structured.num_inits %op
            : (!transform.any_op) -> !transform.param<i64>
      }
      ```
    }];
  }
}

def MatchStructuredBodyOp
    : Linalg_PredicateOp<"body", "Matches what the op computes, in one of four ways"> {
  let description = [{
    - `reduction_position`: it reduces into that init, with a single op.
    - `passthrough`: it yields its inputs unchanged.
    - `elementwise`: it maps elements to elements.
    - `contraction`: it joins two inputs with the first op named, and accumulates with the second.

    Any other body is a silenceable failure. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]}
          : !transform.any_op
    }
    ```
  }];
  let arguments = (ins OpHandle:$operand_handle, OptionalAttr<I64Attr>:$reduction_position,
                       UnitAttr:$passthrough, UnitAttr:$elementwise,
                       OptionalAttr<StrArrayAttr>:$contraction);
  let assemblyFormat = "$operand_handle attr-dict `:` type($operand_handle)";
}

def MatchStructuredClassifyContractionDimsOp : Linalg_PredicateOp<"classify_contraction_dims",
    "Sorts the loops by the part that they play in a matmul"> {
  let description = [{
    Each result lists positions of loops: those of all three operands, of the first input and the
    init, of the second input and the init, and the reductions. An op whose maps are not those of a
    contraction is a silenceable failure. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %op
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>,
                                    !transform.param<i64>, !transform.param<i64>)
    }
    ```
  }];
  let results = (outs Param:$batch, Param:$m, Param:$n, Param:$k);
}

def MatchStructuredClassifyConvolutionDimsOp : Linalg_PredicateOp<"classify_convolution_dims",
    "Sorts the loops by the part that they play in a convolution"> {
  let description = [{
    The first six results list positions of loops. The last two give how far each loop of
    `output_image` and of `filter_loop` steps in the image. Scalar inputs, such as zero points, are
    ignored. An op in which no window moves over the first input is a silenceable failure. It
    consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %roles:8 = transform.match.structured.classify_convolution_dims %op
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>,
                                    !transform.param<i64>, !transform.param<i64>,
                                    !transform.param<i64>, !transform.param<i64>,
                                    !transform.param<i64>, !transform.param<i64>)
    }
    ```
  }];
  let results = (outs Param:$batch, Param:$output_image, Param:$output_channel, Param:$filter_loop,
                      Param:$input_channel, Param:$depth, Param:$strides, Param:$dilations);
}

def MatchStructuredDimOp
    : Linalg_PredicateOp<"dim", "Matches the kind of some loops, and gives their sizes"> {
  let description = [{
    The loops are a list, `except(list)` or `all`, and a negative position counts from the end. It
    fails silenceably if the op lacks one of them, or if one is not `parallel` or a `reduction` as
    asked. A dynamic size is the least `i64`. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %size = transform.match.structured.dim %op[-1] {reduction}
          : (!transform.any_op) -> !transform.param<i64>
    }
    ```
  }];
  let arguments = (ins OpHandle:$operand_handle, DenseI64ArrayAttr:$raw_dim_list,
                       UnitAttr:$is_inverted, UnitAttr:$is_all, UnitAttr:$parallel,
                       UnitAttr:$reduction);
  let results = (outs Optional<Param>:$result);
  let assemblyFormat = [{
    $operand_handle `[` custom<TransformMatchDims>($raw_dim_list, $is_inverted, $is_all) `]`
    attr-dict `:` custom<SemiFunctionType>(type($operand_handle), type($result))
  }];
}

class Linalg_OperandPredicateOp<string name>
    : Linalg_PredicateOp<name, "Matches how some " # name # "s are indexed"> {
  let arguments = (ins OpHandle:$operand_handle, DenseI64ArrayAttr:$raw_position_list,
                       UnitAttr:$is_inverted, UnitAttr:$is_all, UnitAttr:$permutation,
                       UnitAttr:$projected_permutation);
  let results = (outs Optional<AnyTypeOf<[TransformAnyHandle,
                      Transform_AffineMapParamType]>>:$result);
  let assemblyFormat = [{
    $operand_handle `[` custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all) `]`
    attr-dict `:` custom<SemiFunctionType>(type($operand_handle), type($result))
  }];
}
def MatchStructuredInputOp : Linalg_OperandPredicateOp<"input"> {
  let description = [{
    It fails silenceably if the op lacks one of the inputs, or if its map is no `permutation` or
    `projected_permutation` as asked. The type of the result says what it gives: the values, their
    indexing maps, or their producers, which must then exist. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %producers = transform.match.structured.input %op[all] {projected_permutation}
          : (!transform.any_op) -> !transform.any_op
    }
    ```
  }];
}
def MatchStructuredInitOp : Linalg_OperandPredicateOp<"init"> {
  let description = [{
    It fails silenceably if the op lacks one of the inits, or if its map is no `permutation` or
    `projected_permutation` as asked. The type of the result says what it gives: the values, their
    indexing maps, or their producers, which must then exist. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %map = transform.match.structured.init %op[0] : (!transform.any_op) -> !transform.affine_map
    }
    ```
  }];
}

def MatchStructuredResultOp
    : Linalg_PredicateOp<"result", "Gives a result, or `any` of its users, or its `single` user"> {
  let description = [{
    A negative position counts from the end. It fails silenceably if the op lacks that result, if a
    user is asked for and there is none, or if `single` finds several uses. It consumes nothing.

    ```mlir
    transform.match.structured %candidate : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %user = transform.match.structured.result %op[0] {single}
          : (!transform.any_op) -> !transform.any_op
    }
    ```
  }];
  let arguments = (ins OpHandle:$operand_handle, I64Attr:$position, UnitAttr:$any,
                       UnitAttr:$single);
  let results = (outs TransformAnyHandle:$result);
  let assemblyFormat = [{
    $operand_handle `[` $position `]` (`any` $any^)? (`single` $single^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def MatchStructuredElementalBitwidthOp : Linalg_MatchOp<".elemental_bitwidth",
    "Gives the width in bits of a value, or of its elements", [SingleValueMatcher]> {
  let description = [{
    The handle holds one value. Anything but integers and floats, an `index` too, is a silenceable
    failure. It consumes nothing.

    ```mlir
    %bits = transform.match.structured.elemental_bitwidth %value
        : (!transform.any_value) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins ValueHandle:$operand_handle);
  let results = (outs Param:$result);
  let assemblyFormat = "$operand_handle attr-dict `:` functional-type(operands, results)";
}
