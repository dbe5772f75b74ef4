// Ops that read or replace a part of a tensor.

include "interfaces/base.td"

def Subset : ShippedOpInterface<"SubsetOpInterface", [{
    An op that works on a subset of a tensor. The verifier checks that it either extracts the subset
    or inserts it.
  }]>, RustVerifier {
  let methods = [
    RustMethod<"The tensor that has the subset.", "fn container(self, cx: &Context) -> Value">,
    RustMethod<[{
      The subset as one strided range for each dimension, if it is such a box. By default, that of
      an op with `OffsetSizeAndStrideOpInterface`.
    }], "fn accessed_box(self, cx: &Context) -> Option<Vec<StridedRange>>",
        [{ box_of_slice(cx, self.into()) }]>
  ];
}

def SubsetExtraction : ShippedOpInterface<"SubsetExtractionOpInterface",
    "An op whose only result is a subset of an operand.", [Subset]>, RustVerifier {
  let methods = [RustMethod<"That operand.", "fn source_operand(self, cx: &Context) -> Use">];
}

def SubsetInsertion : ShippedOpInterface<"SubsetInsertionOpInterface",
    "An op that replaces a subset of a tensor.", [Subset]> {
  let methods = [
    RustMethod<"The operand that is inserted.", "fn source_operand(self, cx: &Context) -> Use">,
    RustMethod<"The operand that it is inserted into.",
               "fn destination_operand(self, cx: &Context) -> Use">,
    RustMethod<"The tensor after the insertion, unless the parent op gives it.",
               "fn updated_destination(self, cx: &Context) -> Option<Value>",
               [{ self.into().results(cx).first().copied() }]>,
    RustMethod<"Creates the ops that read the same subset of the destination.",
               "fn build_extraction(self, cx: &mut Rewriter) -> Value">
  ];
}
