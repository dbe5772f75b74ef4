// A dialect written for C++, of whose hooks the crate implements only some.
include "mlir/IR/OpBase.td"

def Far_Dialect : Dialect { let name = "far"; }

def Far_PlainOp : Op<Far_Dialect, "plain"> {
  let results = (outs Type<CPred<"isFarType($_self)">, "far type">:$value);
  let assemblyFormat = "attr-dict `:` type($value)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Far_CheckedOp : Op<Far_Dialect, "checked"> {
  let hasVerifier = 1;
}

def Far_FancyOp : Op<Far_Dialect, "fancy"> {
  let arguments = (ins I64Attr:$size);
  let assemblyFormat = "custom<Fancy>($size) attr-dict";
}

def Far_Blob : TypeDef<Far_Dialect, "Blob"> {
  let mnemonic = "blob";
  let parameters = (ins "Layout":$layout);
  let hasCustomAssemblyFormat = 1;
}

def Far_BlobOp : Op<Far_Dialect, "make_blob"> {
  let results = (outs Far_Blob:$blob);
  let assemblyFormat = "attr-dict `:` type($blob)";
}
