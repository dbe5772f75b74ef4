include "lab.inc"

def BareColonOp : Lab_Op<"bare_colon"> {
  let results = (outs AnyType:$out);
  let assemblyFormat = "attr-dict : type($out)";
}

def MisspeltOp : Lab_Op<"misspelt"> {
  let assemblyFormat = "atr-dict";
}

def NoAnchorOp : Lab_Op<"no_anchor"> {
  let arguments = (ins Optional<I32>:$step);
  let assemblyFormat = [{
    (`by` $step)?
    attr-dict
  }];
}

def BadLiteralOp : Lab_Op<"bad_literal"> {
  let assemblyFormat = "`=>` attr-dict";
}
