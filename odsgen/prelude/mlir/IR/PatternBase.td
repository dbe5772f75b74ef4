// Rewrite rules. "odsgen/Rules.td" adds Rust snippets, canonicalizations and named sets.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

foreach id = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def "" # id;

// Builds `results` where `source` matches and `preds` hold. The last values that they give replace
// those of the matched op. `supplemental_results` run after them, and replace nothing.
class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source; list<dag> constraints = preds; dag benefitDelta = benefitAdded;
  list<dag> resultPatterns = results; list<dag> supplementalPatterns = supplemental_results;
}

// A rule with one result.
class Pat<dag pattern, dag result, list<dag> preds = [],
          list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// A C++ expression of the arguments `$0`, `$1` and so on. It is translated, or becomes a hook.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr; int numReturns = returns;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// Matches any constant op, and gives its value: `(ConstantLikeMatcher I32Attr:$value)`.
def ConstantLikeMatcher : NativeCodeCall<
    "::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;

#endif
