include "lab.inc"

def TouchOp : Step<"lab.touch", [ReadsPayload]>, RustApply<[{
  let count = 1
  Ok(())
}]>;

def EachOp : Step<"lab.each", [ReadsPayload]>, RustApplyToOne<"Op", [{ Ok(()) }]>;

def Box : TypeDef<Lab, "Box"> {
  let mnemonic = "box";
  let assemblyFormat = "`<` $size `>`";
  let parameters = (ins RustParameter<"crate::Size(">:$size);
}
