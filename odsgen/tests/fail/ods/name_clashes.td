include "lab.inc"

def FillOp : Lab_Op<"fill"> {
  let arguments = (ins I32:$maxLevel, I64Attr:$max_level);
}

def DrainOp : Lab_Op<"drain"> {
  let arguments = (ins I32:$level);
  let results = (outs I32:$level);
}

def Old_StirOp : Lab_Op<"stir">;
def New_StirOp : Lab_Op<"stir_fast">;
def ShakeOp : Lab_Op<"stir">;
