// Loop nests: how they index their operands, and how parallel ones combine their results.

include "interfaces/base.td"

def IndexingMap : ShippedOpInterface<"IndexingMapOpInterface",
    "A loop nest that reads and writes each operand through an affine map."> {
  let methods = [
    RustMethod<"For each operand, the map from the loop counters to the indices of its element.",
               "fn indexing_maps(self, cx: &Context) -> Vec<AffineMap>">
  ];
}

def InParallel : ShippedOpInterface<"InParallelOpInterface", [{
    The terminator of a parallel loop, whose one block holds the ops that combine the results of
    the iterations.
  }]>, RustVerifier {
  let methods = [
    RustMethod<"Those ops.", "fn yielding_ops(self, cx: &Context) -> Vec<Op>", [{
      self.into().regions(cx).iter().flat_map(|region| region.ops(cx)).collect()
    }]>,
    RustMethod<"A result of the loop.",
               "fn parent_result(self, cx: &Context, index: usize) -> Option<Value>",
               [{ self.into().parent_op(cx)?.results(cx).get(index).copied() }]>
  ];
}

def ParallelCombining : ShippedOpInterface<"ParallelCombiningOpInterface",
    "An op by which one iteration of a parallel loop writes its part of the shared tensors."> {
  let methods = [
    RustMethod<"The operands that are those tensors.",
               "fn updated_destinations(self, cx: &Context) -> Vec<Use>">,
    RustMethod<"The loop.", "fn iterating_parent(self, cx: &Context) -> Option<Op>",
               [{ self.into().parent_op(cx)?.parent_op(cx) }]>
  ];
}

def DeviceMapping : AttrInterface<"DeviceMappingAttrInterface"> {
  let cppNamespace = "::mlir";
  let description = "An attribute that maps one loop of a parallel nest to processors.";
  let methods = [
    RustMethod<"A number that tells it from the others of its kind.",
               "fn mapping_id(self, cx: &Context) -> i64">,
    RustMethod<"Whether the processors are numbered in one line, and not in a grid.",
               "fn is_linear_mapping(self, cx: &Context) -> bool", [{ false }]>,
    RustMethod<"Its position within the line or the grid.",
               "fn relative_index(self, cx: &Context) -> i64", [{ self.mapping_id(cx) }]>
  ];
}
