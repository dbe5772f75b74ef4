include "lab.inc"

def RoomOp : Lab_Op<"room"> {
  let regions = (region AnyRegion:$contents);
  let assemblyFormat = "attr-dict $contents";
}

def SampleOp : Lab_Op<"sample"> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$value attr-dict `:` type($out)";
}
