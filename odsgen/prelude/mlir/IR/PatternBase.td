// Rewrite patterns. Files that have them can be read, but no code is generated for them.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

foreach id = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def "" # id;

class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source; list<dag> constraints = preds; dag benefitDelta = benefitAdded;
  list<dag> resultPatterns = results; list<dag> supplementalPatterns = supplemental_results;
}
class Pat<dag pattern, dag result, list<dag> preds = [],
          list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

class NativeCodeCall<string expr, int returns = 1> { string expression = expr; int numReturns = returns; }
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

def ConstantLikeMatcher
    : NativeCodeCall<"::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;

#endif
