// Transforms of the loops of any dialect.

include "extensions/transform/extension.td"

def HoistLoopInvariantSubsetsOp : UpstreamInPlaceOp<"loop.hoist_loop_invariant_subsets",
    "Makes each loop carry a slice, instead of extracting and inserting it in every iteration">;
