// Transforms of functions and calls.

include "extensions/transform/extension.td"

def FuncToLLVMPatternsOp
    : UpstreamConversionOp<"func.func_to_llvm", "Lowers functions, calls and returns to LLVM's">;

def CastAndCallOp : PortedOp<"func.cast_and_call",
    "Calls a function on some values, and uses its results for others",
    !listconcat([ModifiesPayload, AttrSizedOperandSegments], GraphRegionNoTerminator.traits)> {
  let description = [{
    The call stands before or after one op. The ops in the region say how to cast where the types
    differ. It gives the call. It fails silenceably if the numbers of values do not fit or a cast
    is missing, and definitely if a value would be used before it is defined.

    ```mlir
    %inputs = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %outputs = transform.get_result %op[all] : (!transform.any_op) -> !transform.any_value
    %call = transform.func.cast_and_call @kernel(%inputs) -> %outputs after %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    ```
  }];
  let arguments = (ins Reads<OpHandle>:$insertion_point, UnitAttr:$insert_after,
                       Reads<Optional<ValueHandle>>:$inputs, Reads<Optional<ValueHandle>>:$outputs,
                       OptionalAttr<SymbolRefAttr>:$function_name,
                       Reads<Optional<OpHandle>>:$function);
  let results = (outs OpHandle:$result);
  let regions = (region MaxSizedRegion<1>:$conversions);
  let assemblyFormat = [{
    ($function_name^)? ($function^)? (`(` $inputs^ `)`)? (`->` $outputs^)?
    (`after` $insert_after^):(`before`)? $insertion_point ($conversions^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

let results = (outs OpHandle:$transformed_module, OpHandle:$transformed_function) in {
  def ReplaceFuncSignatureOp : UpstreamOp<"func.replace_func_signature",
      "Reorders the arguments and results of a function"> {
    let arguments = (ins Consumes<OpHandle>:$module, SymbolRefAttr:$function_name,
                         DenseI32ArrayAttr:$args_interchange,
                         DenseI32ArrayAttr:$results_interchange, UnitAttr:$adjust_func_calls);
    let assemblyFormat = [{
      $function_name `args_interchange` `=` $args_interchange
      `results_interchange` `=` $results_interchange `at` $module
      attr-dict `:` functional-type(operands, results)
    }];
  }

  def DeduplicateFuncArgsOp : UpstreamOp<"func.deduplicate_func_args",
      "Merges the arguments of a function that its only call gives the same value"> {
    let arguments = (ins Consumes<OpHandle>:$module, SymbolRefAttr:$function_name);
    let assemblyFormat = [{
      $function_name `at` $module attr-dict `:` functional-type(operands, results)
    }];
  }
}
