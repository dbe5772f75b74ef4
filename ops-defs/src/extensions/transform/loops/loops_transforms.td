// Transforms of the loops of any dialect.

include "extensions/transform/extension.td"

def HoistLoopInvariantSubsetsOp : PortedInPlaceOp<"loop.hoist_loop_invariant_subsets",
    "Makes each loop carry a slice, instead of extracting and inserting it in every iteration",
    [ModifiesPayload, TransformEachOpTrait]> {
  let description = [{
    The slice must be the same in each iteration, and no other op in the loop may touch it. The
    handle follows the new loop. It fails silenceably on an op that is no loop.

    ```mlir
    transform.loop.hoist_loop_invariant_subsets %target : !transform.any_op
    ```
  }];
}
