// Constraints on params, for a solver.

include "extensions/transform/extension.td"

def ConstrainParamsOp : UpstreamOp<"smt.constrain_params",
    "States in SMT ops what some params must satisfy",
    [ReadsPayload, SingleBlockImplicitTerminator<"smt.yield">]> {
  let description = "The region has a variable for each param, and yields one for each result.";
  let arguments = (ins Reads<Variadic<Param>>:$params);
  let results = (outs Variadic<Param>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "`(` $params `)` attr-dict `:` functional-type(operands, results) $body";
  let hasVerifier = 1;
}
