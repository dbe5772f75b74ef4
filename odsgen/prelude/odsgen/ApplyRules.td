// Rewrite rules as a step of a transform script.

#ifndef ODSGEN_APPLY_RULES_TD
#define ODSGEN_APPLY_RULES_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "odsgen/Rules.td"

// The op `transform.apply_patterns.NAME`, which needs no Rust. It stands for `members`, or if there
// are none, for all rules of its file.
//
//   def ApplyLabRulesOp : ApplyRulesOp<"lab.simplify">;
class ApplyRulesOp<string name, list<Pattern> members = []>
    : Op<Transform_Dialect, "apply_patterns." # name,
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  list<Pattern> appliedRules = members;
  let assemblyFormat = "attr-dict";
}

#endif // ODSGEN_APPLY_RULES_TD
