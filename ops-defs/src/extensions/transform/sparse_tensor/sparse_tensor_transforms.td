// Matching ops on sparse tensors.

include "extensions/transform/extension.td"

def MatchSparseInOutOp : UpstreamOp<"sparse_tensor.match.sparse_inout",
    "Matches an op with a sparse operand or result", [MatchOpInterface, SingleOpMatcher]> {
  let arguments = (ins OpHandle:$target);
  let results = (outs OpHandle:$result);
}

// What MLIR's bindings call them.
def : PythonNames<(ins MatchSparseInOutOp:$MatchSparseInOut)>;
