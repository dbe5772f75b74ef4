include "lab.inc"

def UnknownOp : Lab_Op<"unknown"> {
  let arguments = (ins I32:$volume);
  let assemblyFormat = "$volme attr-dict";
}

def TwiceOp : Lab_Op<"twice"> {
  let arguments = (ins I32:$volume);
  let assemblyFormat = "$volume `,` operands attr-dict";
}

def UntypedOp : Lab_Op<"untyped"> {
  let arguments = (ins AnyType:$volume);
  let assemblyFormat = "$volume attr-dict";
}

def RequiredOp : Lab_Op<"required"> {
  let arguments = (ins I32Attr:$volume);
  let assemblyFormat = "(`of` $volume^)? attr-dict";
}

class Pasted<string middle> : Lab_Op<"pasted"> {
  let assemblyFormat = "`(` " # middle # " `)` attr-dict";
}
def PastedOp : Pasted<"$nothing">;
