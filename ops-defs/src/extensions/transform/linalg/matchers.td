// Ops that test a structured op, and give its parts.

class Linalg_MatchOp<string suffix, string what, list<Trait> traits>
    : TransformDialectOp<"match.structured" # suffix, !listconcat([MatchOpInterface], traits)> {
  let summary = what;
}

def MatchStructuredOp : Linalg_MatchOp<"", "Matches a structured op that passes all matchers in the region",
    [SingleOpMatcher, SingleBlockImplicitTerminator<"transform.match.structured.yield">]> {
  let description = [{
    With `failures(suppress)` it always succeeds. After a mismatch, the results that were not yet computed are empty.
  }];
  let arguments = (ins OpHandle:$current, OptionalAttr<FailurePropagationMode>:$failure_propagation_mode);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$outputs);
  let regions = (region SizedRegion<1>:$body_region);
  let assemblyFormat = [{
    (`failures` `(` $failure_propagation_mode^ `)`)? $current `:` custom<SemiFunctionType>(type($current), type($outputs))
    attr-dict-with-keyword regions
  }];
  let hasVerifier = 1;
}

def MatchStructuredYieldOp : TransformDialectOp<"match.structured.yield",
    [Terminator, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Gives the results of `transform.match.structured`";
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$handles);
  let assemblyFormat = "$handles attr-dict (`:` type($handles)^)?";
}

// It stands directly in `match.structured` and takes its argument, so its target is known to be
// structured.
class Linalg_PredicateOp<string name, string what> : Linalg_MatchOp<"." # name, what, [SingleOpMatcher]> {
  let arguments = (ins OpHandle:$operand_handle);
  let assemblyFormat = "$operand_handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def MatchStructuredRankOp : Linalg_PredicateOp<"rank", "Gives the number of loops"> {
  let results = (outs Param:$rank);
}

let results = (outs Param:$result) in {
  def MatchStructuredNumInputsOp : Linalg_PredicateOp<"num_inputs", "Gives the number of inputs">;
  def MatchStructuredNumInitsOp : Linalg_PredicateOp<"num_inits", "Gives the number of inits">;
}

def MatchStructuredBodyOp : Linalg_PredicateOp<"body", "Matches what the op computes, in one of four ways"> {
  let description = [{
    - `reduction_position`: it reduces into that init, with a single op.
    - `passthrough`: it yields its inputs unchanged.
    - `elementwise`: it maps elements to elements.
    - `contraction`: it joins two inputs with the first op named, and accumulates with the second.
  }];
  let arguments = (ins OpHandle:$operand_handle, OptionalAttr<I64Attr>:$reduction_position, UnitAttr:$passthrough,
                       UnitAttr:$elementwise, OptionalAttr<StrArrayAttr>:$contraction);
  let assemblyFormat = "$operand_handle attr-dict `:` type($operand_handle)";
}

def MatchStructuredClassifyContractionDimsOp
    : Linalg_PredicateOp<"classify_contraction_dims", "Sorts the loops by the part that they play in a matmul"> {
  let results = (outs Param:$batch, Param:$m, Param:$n, Param:$k);
}

def MatchStructuredClassifyConvolutionDimsOp
    : Linalg_PredicateOp<"classify_convolution_dims", "Sorts the loops by the part that they play in a convolution"> {
  let results = (outs Param:$batch, Param:$output_image, Param:$output_channel, Param:$filter_loop,
                      Param:$input_channel, Param:$depth, Param:$strides, Param:$dilations);
}

def MatchStructuredDimOp : Linalg_PredicateOp<"dim", "Matches the kind of some loops, and gives their sizes"> {
  let arguments = (ins OpHandle:$operand_handle, DenseI64ArrayAttr:$raw_dim_list, UnitAttr:$is_inverted,
                       UnitAttr:$is_all, UnitAttr:$parallel, UnitAttr:$reduction);
  let results = (outs Optional<Param>:$result);
  let assemblyFormat = [{
    $operand_handle `[` custom<TransformMatchDims>($raw_dim_list, $is_inverted, $is_all) `]`
    attr-dict `:` custom<SemiFunctionType>(type($operand_handle), type($result))
  }];
}

class Linalg_OperandPredicateOp<string name> : Linalg_PredicateOp<name, "Matches how some " # name # "s are indexed"> {
  let description = "The type of the result says what it gives: the values, their producers, or their indexing maps.";
  let arguments = (ins OpHandle:$operand_handle, DenseI64ArrayAttr:$raw_position_list, UnitAttr:$is_inverted,
                       UnitAttr:$is_all, UnitAttr:$permutation, UnitAttr:$projected_permutation);
  let results = (outs Optional<AnyTypeOf<[TransformAnyHandle, Transform_AffineMapParamType]>>:$result);
  let assemblyFormat = [{
    $operand_handle `[` custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all) `]`
    attr-dict `:` custom<SemiFunctionType>(type($operand_handle), type($result))
  }];
}
def MatchStructuredInputOp : Linalg_OperandPredicateOp<"input">;
def MatchStructuredInitOp : Linalg_OperandPredicateOp<"init">;

def MatchStructuredResultOp : Linalg_PredicateOp<"result", "Gives a result, or `any` of its users, or its `single` user"> {
  let arguments = (ins OpHandle:$operand_handle, I64Attr:$position, UnitAttr:$any, UnitAttr:$single);
  let results = (outs TransformAnyHandle:$result);
  let assemblyFormat = [{
    $operand_handle `[` $position `]` (`any` $any^)? (`single` $single^)? attr-dict `:` functional-type(operands, results)
  }];
}

def MatchStructuredElementalBitwidthOp
    : Linalg_MatchOp<".elemental_bitwidth", "Gives the width in bits of a value, or of its elements", [SingleValueMatcher]> {
  let arguments = (ins ValueHandle:$operand_handle);
  let results = (outs Param:$result);
  let assemblyFormat = "$operand_handle attr-dict `:` functional-type(operands, results)";
}
