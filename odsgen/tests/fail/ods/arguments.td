include "lab.inc"

def MixedUpOp : Lab_Op<"mixed_up"> {
  let arguments = (ins StrAttr, AnyRegion:$body, "int":$count);
  let results = (outs I32Attr:$size);
  let regions = (region VariadicRegion<AnyRegion>:$cases, AnyRegion:$last);
}

def UnsizedOp : Lab_Op<"unsized"> {
  let arguments = (ins Variadic<I32>:$first, Optional<I32>:$second);
}

def NestedOp : Lab_Op<"nested"> {
  let arguments = (ins VariadicOfVariadic<I32, "size">:$rows, DenseI32ArrayAttr:$sizes);
}

def MatchingOp : Lab_Op<"matching", [AllTypesMatch<["input", "ouput"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
