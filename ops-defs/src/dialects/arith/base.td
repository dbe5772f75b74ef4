// What the arith dialect shares with others.

#ifndef ODSGEN_ARITH_BASE
#define ODSGEN_ARITH_BASE

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Attributes that an op has after its operands, with how its format shows them.
class Arith_Flags<dag attributes, string syntax> {
  dag attrs = attributes;
  string format = syntax;
}

def Arith_NoFlags : Arith_Flags<(ins), "">;
def Arith_FastMath : Arith_Flags<
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath),
    " (`fastmath` `` $fastmath^)?">;

// The trait of an op that gives one `i1` for each element of `source`.
class Arith_BoolsLike<string source>
    : TypesMatchWith<"result type has i1 element type and same shape as operands", source, "result",
    "::getI1SameShape($_self)">;

#endif
