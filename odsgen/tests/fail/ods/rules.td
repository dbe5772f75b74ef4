include "lab.inc"
include "odsgen/Rules.td"

def NegOp : Lab_Op<"neg"> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }
def MulOp : Lab_Op<"mul"> { let arguments = (ins I32:$x, I64Attr:$by); let results = (outs I32); }
def TwoOp : Lab_Op<"two"> { let results = (outs I32, I32); }
def AllOp : Lab_Op<"all"> { let arguments = (ins Variadic<I32>:$all); }

def A : Pat<(NegOp $value), (NegOp $valeu)>;
def B : Pat<(MulOp $x), (NegOp $x)>;
def C : Pat<(NegOp $x), (NegOp $x, $x)>;
def D : Pat<(NegOp $x), (NegOp (NegOp $x))>;
def E : Pat<(TwoOp), (MulOp $x, $y)>;
def F : Pat<(NegOp $x), (TwoOp)>;
def G : Pat<(MulOp $x, $by), (MulOp $by, $x)>;
def H : Pat<(MulOp $x, $x), (NegOp $x)>;
def I_ : Pat<(MulOp I64Attr:$x, $_), (NegOp $x)>;
def J : Pat<(AllOp (NegOp $x)), (AllOp $x)>;
def K : Pat<(NegOp (TwoOp:$two)), (replaceWithValue $two__2)>;
def L : Pat<(NegOp $x), (NegOp (NativeCodeCall<"pick($0, $1)"> $x))>;
def M : Pat<(NegOp $x), (NegOp $x), [(RustIf<"$y == $x">)]>;
def N : Pat<(NegOp $x), (NegOp $x), [(RustIf<"$x == ">)]>;
def O : Pat<(NegOp $x), (NegOp (NegOp $x, (returnType $x, $x)))>;
def P : Pat<(MulOp $x, 1), (NegOp $x)>;
def Q : Pat<(NegOp $x), (NegOp:$x $x)>;
def R : Pat<(NegOp $x), (NegOp $x), [], [], (addBenefit -5)>;
def : Pat<(MulOp (either $x, $by)), (NegOp $x)>;
