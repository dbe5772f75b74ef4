// Questions about the data layout and the target.

include "extensions/transform/extension.td"

def QueryOp : UpstreamOp<"dlti.query",
    "Looks up a path of keys in the description that is nearest to each op", [ReadsPayload]> {
  let arguments = (ins Reads<OpHandle>:$target, ArrayAttr:$keys);
  let results = (outs Param:$associated_attr);
  let assemblyFormat = "$keys `at` $target attr-dict `:` functional-type(operands, results)";
}
