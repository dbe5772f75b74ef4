// Ops that view, slice or measure a buffer or a tensor.

include "interfaces/base.td"

def ViewLike : ShippedOpInterface<"ViewLikeOpInterface",
    "An op whose result is another view of the memory of an operand."> {
  let methods = [
    RustMethod<"The buffer that is viewed.", "fn view_source(self, cx: &Context) -> Value">,
    RustMethod<"The view. By default, the first result.",
               "fn view_dest(self, cx: &Context) -> Value", [{ self.into().results(cx)[0] }]>
  ];
}

def OffsetSizeAndStride : ShippedOpInterface<"OffsetSizeAndStrideOpInterface", [{
    An op that addresses a slice by a list of offsets, one of sizes and one of strides.

    The verifier checks the length of each list, that each dynamic entry has its operand, and that
    no offset or size is negative.
  }]>, RustVerifier {
  let methods = [
    RustMethod<"The three lists, as the op stores them.",
               "fn slice(self, cx: &Context) -> Slice<'_>">,
    RustMethod<"How many offsets, sizes and strides there must be.",
               "fn list_lengths(self, cx: &Context) -> [usize; 3]">
  ];
}

def ShapedDim : ShippedOpInterface<"ShapedDimOpInterface",
    "An op whose only result is the size of one dimension of a shaped value.">, RustVerifier {
  let methods = [
    RustMethod<"What is measured.", "fn shaped_value(self, cx: &Context) -> Value">,
    RustMethod<"The position of the dimension.", "fn dimension(self, cx: &Context) -> Index">
  ];
}

def MemorySpaceCast : ShippedOpInterface<"MemorySpaceCastOpInterface", [{
    An op that names the same memory in another memory space.

    The verifier checks that the two types differ in nothing else.
  }]>, RustVerifier {
  let methods = [
    RustMethod<"The pointer or buffer that is cast.",
               "fn source_ptr(self, cx: &Context) -> Value">,
    RustMethod<"What it is cast to.", "fn target_ptr(self, cx: &Context) -> Value">
  ];
}
