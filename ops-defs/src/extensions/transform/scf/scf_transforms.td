// Transforms of loops and branches.

include "extensions/transform/extension.td"

// It consumes its target.
class SCF_TransformOp<string mnemonic, string what, list<Trait> traits = []>
    : TransformDialectOp<mnemonic,
    traits # [TransformOpInterface, FunctionalStyleTransformOpTrait]> {
  let summary = what;
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

class SCF_UnrollOp<string mnemonic, string what, list<Trait> traits>
    : SCF_TransformOp<mnemonic, what, traits # [TransformEachOpTrait]> {
  let arguments = (ins TransformHandleTypeInterface:$target,
                       ConfinedAttr<I64Attr, [IntPositive]>:$factor);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def LoopUnrollOp
    : SCF_UnrollOp<"loop.unroll", "Makes each iteration of a loop do the work of `factor`", []> {
  let description = [{
    Iterations that are left over go to a second loop. A loop that ends up with one iteration gives
    way to its body. Bounds may be dynamic, unsigned or of any width.

    It consumes the target. It fails silenceably on an op that is no loop, if the new step does not
    fit the counter, or if millions of ops would result.
    An `affine.for` must not be known to have fewer iterations than `factor`.

    ```mlir
    transform.loop.unroll %loop {factor = 4} : !transform.any_op
    ```
  }];
}

def LoopOutlineOp
    : SCF_TransformOp<"loop.outline", "Moves each loop into a new function, and calls that"> {
  let description = [{
    What the loop uses from outside becomes the arguments, and the call stands in an
    `scf.execute_region`. If `func_name` is taken, it gets a number at its end. It consumes the
    target. An op that has not exactly one region, or is in no function, is a silenceable failure.

    ```mlir
    %function, %call = transform.loop.outline %loop {func_name = "kernel"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, StrAttr:$func_name);
  let results = (outs TransformHandleTypeInterface:$function, TransformHandleTypeInterface:$call);
}

def LoopPromoteIfOneIterationOp : SCF_TransformOp<"loop.promote_if_one_iteration",
    "Replaces each loop that is known to run once by its body", [TransformEachOpTrait]> {
  let description = [{
    It works on `scf.for` and `scf.forall` with constant bounds, and leaves other loops as they are.
    It consumes the target. An op that is no loop is a silenceable failure.

    ```mlir
    transform.loop.promote_if_one_iteration %loop : !transform.any_op
    ```
  }];
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

let results = (outs Variadic<TransformHandleTypeInterface>:$transformed) in {
  def ForallToForOp : SCF_TransformOp<"loop.forall_to_for",
      "Turns an `scf.forall` with no outputs into nested `scf.for`s"> {
    let description = [{
      It has one result for each new loop, outermost first, and consumes the target. It fails
      silenceably unless that is one `scf.forall` with no shared outputs and as many dimensions.

      ```mlir
      %rows, %columns = transform.loop.forall_to_for %forall
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      ```
    }];
  }
  def ForallToParallelOp : SCF_TransformOp<"loop.forall_to_parallel",
      "Turns an `scf.forall` with no outputs into an `scf.parallel`"> {
    let description = [{
      The new loop, which is the one result, takes over the `mapping`. It consumes the target, and
      fails silenceably unless that is one `scf.forall` with no shared outputs.

      ```mlir
      %parallel = transform.loop.forall_to_parallel %forall
          : (!transform.any_op) -> !transform.any_op
      ```
    }];
  }
  def ParallelForToNestedForOps : SCF_TransformOp<"loop.parallel_for_to_nested_fors",
      "Turns an `scf.parallel` into nested `scf.for`s", [RunsInBoth]> {
  let description = [{
    It consumes the target, and gives the outermost loop. It fails silenceably unless the target is
    one `scf.parallel` with no reductions.

    ```mlir
    %outer = transform.loop.parallel_for_to_nested_fors %parallel
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
}
}

def TakeAssumedBranchOp : TransformDialectOp<"scf.take_assumed_branch",
    [TransformOpInterface, TransformEachOpTrait, ModifiesPayload]> {
  let summary = "Replaces each `scf.if` by one branch, which the script vouches is always taken";
  let description = [{
    Nothing checks the promise, so this can change what a program computes. The `scf.if` drops out
    of its handle, which is not consumed. Another op is a silenceable failure, and asking for an
    `else` that is not there a definite one.

    ```mlir
    transform.scf.take_assumed_branch %guard take_else_branch : (!transform.any_op) -> ()
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target,
                       OptionalAttr<UnitAttr>:$take_else_branch);
  let assemblyFormat = [{
    $target (`take_else_branch` $take_else_branch^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def LoopUnrollAndJamOp : SCF_UnrollOp<"loop.unroll_and_jam",
    "Unrolls a loop, and fuses the copies of its inner loops", [RunsInBoth]> {
  let description = [{
    Each run of ops between the inner loops is followed by its copies for the next iterations. It
    consumes the target, an `scf.for` or an `affine.for`.

    It fails silenceably if an inner bound depends on the loop, or if its iterations may meet in
    memory. An `scf.for` must carry nothing, and have a known number of iterations that `factor`
    divides or exceeds.

    ```mlir
    transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    ```
  }];
}

def LoopPeelOp : SCF_TransformOp<"loop.peel",
    "Splits off the partial last iteration of each loop, or the first",
    [TransformEachOpTrait, RunsInBoth]> {
  let description = [{
    Afterwards each iteration of the main loop is a whole step, and each `affine.min` and
    `affine.max` that this decides is gone. With `peel_front`, the new loop runs the first
    iteration.

    It consumes the target, and gives the main loop and the new one. It fails silenceably if there
    is known to be nothing to split off, and on a counter that is not a signed `index`.

    ```mlir
    %main, %rest = transform.loop.peel %loop
        : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_ConcreteOpType<"scf.for">:$target,
                       DefaultValuedAttr<BoolAttr, "false">:$peel_front,
                       DefaultValuedAttr<BoolAttr, "false">:$fail_if_already_divisible);
  let results = (outs TransformHandleTypeInterface:$peeled_loop,
                      TransformHandleTypeInterface:$remainder_loop);
}

def LoopFuseSiblingOp : SCF_TransformOp<"loop.fuse_sibling",
    "Joins two independent loops with equal bounds", [RunsInBoth]> {
  let description = [{
    Both are `scf.for` or both `scf.forall`, in one block. The new loop stands where the source did,
    and does the work of the target first.

    It consumes both. It fails silenceably if the bounds differ, if one needs the other's results,
    or if they touch one buffer in a way that makes their order matter.

    ```mlir
    %fused = transform.loop.fuse_sibling %first into %second
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, TransformHandleTypeInterface:$source);
  let results = (outs TransformHandleTypeInterface:$fused_loop);
  let assemblyFormat = "$target `into` $source attr-dict `:` functional-type(operands, results)";
}

def LoopCoalesceOp : SCF_TransformOp<"loop.coalesce",
    "Turns each perfect nest of loops into one loop", [TransformEachOpTrait, RunsInBoth]> {
  let description = [{
    The loop counts the points of the nest, and works out the old counters from that. Where the
    bounds of a loop depend on an outer one, the loops on each side are joined.

    It consumes the target, an `scf.for` or an `affine.for`, and gives the same op. It fails
    silenceably if no two loops can be joined.

    ```mlir
    %one = transform.loop.coalesce %outer : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let results = (outs OpHandle:$transformed);
}

def LoopPipelineOp : SCF_TransformOp<"loop.pipeline",
    "Overlaps the iterations of each loop, to hide the latency of reads",
    [TransformEachOpTrait, RunsUpstream]> {
  let arguments = (ins Transform_ConcreteOpType<"scf.for">:$target,
                       DefaultValuedAttr<I64Attr, "1">:$iteration_interval,
                       DefaultValuedAttr<I64Attr, "10">:$read_latency);
  let results = (outs OpHandle:$transformed);
}

def ApplyForLoopCanonicalizationPatternsOp : PortedPatternsOp<"scf.for_loop_canonicalization",
    "Simplifies ops by what the bounds of the loops around them imply"> {
  let description = [{
    An `affine.min` or `affine.max` that the range of a counter decides becomes that result. A `dim`
    of what an `scf.for` carries asks the value that it starts from.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    ```
  }];
}
def ApplySCFStructuralConversionPatternsOp : UpstreamConversionOp<"scf.structural_conversions",
    "Converts the types that scf ops carry", []> {
  let description = [{
    Keeps each `scf.for`, `scf.if`, `scf.index_switch` and `scf.while`, and converts the types of
    its operands, results and block arguments. It also marks each as legal exactly when the type
    converter leaves those types alone.

    ```mlir
    transform.apply_conversion_patterns to %target {
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {partial_conversion} : !transform.any_op
    ```
  }];
}
def ApplySCFToControlFlowPatternsOp : UpstreamConversionOp<"scf.scf_to_control_flow",
    "Lowers scf ops to branches", []>;
