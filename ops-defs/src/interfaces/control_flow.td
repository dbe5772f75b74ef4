// How control and values flow through regions and branches.

include "interfaces/base.td"

def RegionBranch : ShippedOpInterface<"RegionBranchOpInterface", [{
    An op that passes control and values among its regions.

    The verifier checks along each edge that the values passed fit those that receive them.
  }]>, RustVerifier</*afterRegions=*/1> {
  let methods =
      [ RustMethod<
       "Where control may go from the end of a region, or from the op itself for `None`.",
       "fn region_successors(self, cx: &Context, from: Option<Region>)"
       " -> Vec<RegionSuccessor<'_>>">,
       RustMethod<"What the op itself passes to a region, or to its results for `None`.",
       "fn entry_operands(self, cx: &Context, to: Option<Region>) -> &[Value]", [{ &[] }]>,
       RustMethod<"Whether a value of one type may be received as the other.",
       "fn are_types_compatible(self, cx: &Context, passed: Type, received: Type) -> bool",
       [{ passed == received }]> ];
}

def RegionBranchTerminator : ShippedOpInterface<"RegionBranchTerminatorOpInterface", [{
    A terminator that passes values to where its parent sends control. An op with `ReturnLike` has
    it with no `impl`.
  }]>, RustVerifier {
  let methods = [
    RustMethod<"What it passes to a region, or to the parent's results. By default, each operand.",
               "fn passed_operands(self, cx: &Context, to: Option<Region>) -> &[Value]",
               [{ self.into().operands(cx) }]>
  ];
}

class Weighted<string name, string what> : ShippedOpInterface<name, what>, RustVerifier {
  let methods = [
    RustMethod<"How likely each one is, relative to the others. Empty if that is not known.",
               "fn weights(self, cx: &Context) -> &[i32]">
  ];
}

def WeightedBranch
    : Weighted<"WeightedBranchOpInterface", "A branch that may have a weight for each successor.">;
def WeightedRegionBranch
    : Weighted<"WeightedRegionBranchOpInterface", "An op that may have a weight for each region.">;

def SelectLike : ShippedOpInterface<"SelectLikeOpInterface",
    "An op whose result is one of two operands, or is put together from their elements."> {
  let methods = [
    RustMethod<"What chooses.", "fn condition(self, cx: &Context) -> Value">,
    RustMethod<"What is chosen where it holds.", "fn true_value(self, cx: &Context) -> Value">,
    RustMethod<"What is chosen elsewhere.", "fn false_value(self, cx: &Context) -> Value">
  ];
}
