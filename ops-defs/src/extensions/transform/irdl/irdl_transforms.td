// Matching ops by a description in IRDL.

include "extensions/transform/extension.td"

def IRDL_CollectMatchingOp : UpstreamOp<"irdl.collect_matching",
    "Finds the ops that fit the `irdl.operation` in the region",
    [ReadsPayload, SymbolTable, NoTerminator]> {
  let arguments = (ins Reads<OpHandle>:$root);
  let results = (outs OpHandle:$matched);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    `in` $root `:` functional-type(operands, results) attr-dict-with-keyword regions
  }];
  let hasVerifier = 1;
}
