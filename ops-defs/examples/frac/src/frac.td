// A dialect of fractions.

include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
include "odsgen/ApplyRules.td"

def Frac_Dialect : Dialect {
  let name = "frac";
  let summary = "Fractions of 64-bit integers";
}

def Ratio : TypeDef<Frac_Dialect, "Ratio"> {
  let mnemonic = "ratio";
  let summary = "A numerator and a denominator, not reduced";
}

def Expandable : OpInterface<"Expandable"> {
  let description = "An op that can be spelled with simpler ones.";
  let methods = [
    InterfaceMethod<"Builds the simpler ops, and gives the value that replaces this one.",
                    "::mlir::Value", "expand", (ins "::mlir::RewriterBase &":$rewriter)>,
  ];
}

class Frac_Op<string name, string what, dag inputs, list<Trait> traits = []>
    : Op<Frac_Dialect, name, [Pure] # traits> {
  let summary = what;
  let arguments = inputs;
  let results = (outs Ratio:$result);
  let assemblyFormat = "operands attr-dict";
}

defvar Expands = [DeclareOpInterfaceMethods<Expandable>];

def MakeOp : Frac_Op<"make", "A fraction of two integers", (ins I64:$top, I64:$bottom)>;
def InvOp : Frac_Op<"inv", "The reciprocal", (ins Ratio:$x)>;
def MulOp : Frac_Op<"mul", "The product", (ins Ratio:$lhs, Ratio:$rhs)>;
def DivOp : Frac_Op<"div", "The quotient", (ins Ratio:$lhs, Ratio:$rhs), Expands>;
def PowOp : Frac_Op<"pow", "A positive power",
                    (ins Ratio:$x, ConfinedAttr<I64Attr, [IntPositive]>:$exponent), Expands> {
  let assemblyFormat = "$x `,` $exponent attr-dict";
}
def FloorOp : Frac_Op<"floor", "The largest integer that is not greater", (ins Ratio:$x)> {
  let results = (outs I64:$result);
}

def InvInv : Canonical<(InvOp (InvOp $x)), (replaceWithValue $x)>;
def PowPow : Canonical<(PowOp (PowOp $x, $a), $b),
                       (PowOp $x, (RustCall<"$a.as_i64(cx)?.checked_mul($b.as_i64(cx)?)?">))>;
def InvMake : Pat<(InvOp (MakeOp $top, $bottom)), (MakeOp $bottom, $top)>;
def MulInvInv : Pat<(MulOp (InvOp $a), (InvOp $b)), (InvOp (MulOp $a, $b))>;

def ApplyFracRulesOp : ApplyRulesOp<"frac.simplify"> {
  let summary = "Saves reciprocals and powers";
  let description = [{
    Adds all rules of the frac dialect to the patterns of the op around it.

    ```mlir
    transform.apply_patterns to %target {
      transform.apply_patterns.frac.simplify
    } : !transform.any_op
    ```
  }];
}

def ExpandPass : Pass<"frac-expand", "func::FuncOp"> {
  let summary = "Spell ops with simpler ones";
  let options = [ListOption<"keep", "keep", "std::string", "The names of ops to leave alone">];
  let statistics = [Statistic<"numExpanded", "expanded", "Ops that were expanded">];
}

def LowerFracOp : Op<Transform_Dialect, "apply_conversion_patterns.frac.to_arith",
                     [DeclareOpInterfaceMethods<ConversionPatternDescriptorOpInterface>]> {
  let summary = "Lowers each fraction to two integers";
  let description = [{
    Makes the frac dialect illegal, and lowers it to arith. It also converts the signatures of
    functions and calls. An op that is `Expandable` must have been expanded, or the conversion
    fails.

    ```mlir
    transform.apply_conversion_patterns to %target {
      transform.apply_conversion_patterns.frac.to_arith
    } : !transform.any_op
    ```
  }];
  let assemblyFormat = "attr-dict";
}
