// A dialect whose rules and passes have one of each feature. The attribute of `drr.case` picks the
// rule, so that the cases do not set each other off.

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
include "odsgen/ApplyRules.td"

def Drr_Dialect : Dialect { let name = "drr"; let cppNamespace = "::drr"; }

class Drr_Op<string name, dag inputs, dag outputs, list<Trait> traits = []>
    : Op<Drr_Dialect, name, traits> {
  let arguments = inputs;
  let results = outputs;
}

def Slow : I32EnumAttrCase<"slow", 0>;
def Fast : I32EnumAttrCase<"fast", 1>;
def Speed : I32EnumAttr<"Speed", "", [Slow, Fast]> { let cppNamespace = "::drr"; }

def CaseOp : Drr_Op<"case", (ins StrAttr:$name, Variadic<AnyType>:$inputs), (outs AnyType)>;
def NegOp : Drr_Op<"neg", (ins AnyType:$x), (outs AnyType), [Pure, SameOperandsAndResultType]>;
def SubOp : Drr_Op<"sub", (ins AnyType:$a, AnyType:$b), (outs AnyType),
                   [Pure, SameOperandsAndResultType]>;
def AddOp : Drr_Op<"add", (ins AnyType:$a, AnyType:$b), (outs AnyType), [Pure]>;
def CastOp : Drr_Op<"cast", (ins AnyType:$x), (outs AnyType), [Pure]>;
def ScaleOp : Drr_Op<"scale", (ins AnyType:$x, I64Attr:$by), (outs AnyType), [Pure]>;
def SplitOp : Drr_Op<"split", (ins AnyType:$x), (outs I32:$low, I32:$high), [Pure]>;
def PairOp : Drr_Op<"pair", (ins I32:$x), (outs I32:$first, I32:$second)>;
def ManyOp : Drr_Op<"many", (ins Variadic<AnyType>:$all), (outs Variadic<AnyType>)>;
def CopyOp : Drr_Op<"copy", (ins Variadic<AnyType>:$all), (outs Variadic<AnyType>)>;
def RunOp : Drr_Op<"run", (ins Speed:$speed, OptionalAttr<I64Attr>:$limit), (outs)>;
def LogOp : Drr_Op<"log", (ins AnyType:$x), (outs)>;
def CountOp : Drr_Op<"count", (ins I64Prop:$count, StringProp:$label), (outs)>;
def FanOp : Drr_Op<"fan", (ins I64Attr:$width), (outs Variadic<I32>), [Pure]> {
  let builders = [OpBuilder<(ins "int":$width)>];
}

class Named<string name> : ConstantStrAttr<StrAttr, name>;

// Nested sources, and a name that is bound twice.
def NegNeg : Canonical<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def NegSub : Pat<(NegOp (SubOp $a, $b)), (SubOp $b, $a)>;
def SubSame : Pat<(SubOp $x, $x), (ScaleOp $x, ConstantAttr<I64Attr, "0">)>;

// `either`, with a type constraint.
def AddNeg : Pat<(AddOp (either (NegOp $b), I32:$a)), (SubOp $a, $b)>;

// Constraints: translated, in Rust, and both at once.
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def CastToSame : Pat<(CastOp:$new $x), (replaceWithValue $x), [(SameType $new, $x)]>;
def ScaleScale : Canonical<(ScaleOp (ScaleOp:$inner $x, $a), $b),
    (ScaleOp $x, (RustCall<"$a.as_i64(cx)?.checked_mul($b.as_i64(cx)?)?">)),
    [(RustIf<"$inner.has_one_use(cx)">)]>;
def IsOne : Constraint<And<[CPred<"$0.getInt() > 0">, Neg<RustPred<"$0.as_i64(cx)? > 1">>]>>;
def ScaleOne : Pat<(ScaleOp $x, $by), (replaceWithValue $x), [(IsOne $by)]>;

// Enums, an optional attribute, and an op without results.
def IsAbsent : AttrConstraint<CPred<"!$_self">>;
def : Pat<(RunOp Slow, IsAbsent), (RunOp Fast, (NativeCodeCall<"$_builder.getI64IntegerAttr(8)">))>;
def : Pat<(RunOp Slow, ConstantAttr<I64Attr, "0">), (RunOp Fast, (NativeCodeCall<"Attribute()">))>;

// Properties.
def : Pat<(CountOp PropConstraint<CPred<"$_self < 0">>:$count, $label),
          (CountOp (NativeCodeCall<"-$0"> $count), (NativeCodeCall<"$0.str() + \"!\""> $label))>;

// Several results, of which some are picked, and an op that replaces nothing.
def : Pattern<(PairOp:$old $x),
              [(SplitOp:$parts $x), (replaceWithValue $parts__1), (NegOp $parts__0)],
              [(HasNoUseOf:$old__0)]>;
def : Pat<(CaseOp Named<"high">, (variadic (SplitOp:$parts__1 $x))), (replaceWithValue $x)>;

// Variadic operands and results.
def : Pat<(ManyOp (variadic $a, $b)), (CopyOp (variadic $b, $a))>;

// Result types and locations.
def : Pat<(CaseOp:$root Named<"types">, (variadic $x, $y)),
          (AddOp (CastOp $x, (returnType "$_builder.getI8Type()"), (location "narrow")),
                 (CastOp $x, (returnType $y), (location "both", $root, $y)), (location $x))>;
def : Pat<(CaseOp Named<"builder">, $_),
          (CaseOp Named<"built">, (FanOp ConstantAttr<I64Attr, "3">))>;

// The second has the higher benefit, though the first sorts before it.
def Benefit1 : Pat<(CaseOp Named<"benefit">, $all), (CaseOp Named<"low">, $all)>;
def Benefit2 : Pat<(CaseOp Named<"benefit">, $all), (CaseOp Named<"won">, $all),
                   [], [], (addBenefit 1)>;

def : Pat<(CaseOp Named<"supplement">, (variadic $x)), (CastOp:$new $x), [], [(LogOp $new)]>;

// Hooks of each kind, a call that gives two values, and a rule whose hook is not written.
def Doubled : NativeCodeCall<"success(matchDoubled($_self, $0))">;
def Halves : NativeCodeCall<"makeHalves($_builder, $0)", 2>;
def IsWide : Constraint<CPred<"isWide($0)">>;
def : Pat<(CaseOp Named<"hooks">, (variadic (Doubled $x))),
          (SubOp (Halves:$halves__1 $x), $halves__0), [(IsWide $x)]>;
def : Pat<(CaseOp Named<"unwritten">, $all), (NativeCodeCall<"neverWritten($0)"> $all)>;

// A constant of any dialect. For 0, the call fails after an op is built.
def : Pat<(CaseOp Named<"constant">, (variadic $x, (ConstantLikeMatcher I64Attr:$by))),
          (ScaleOp (NegOp $x), (RustCall<"12_i64.checked_div($by.as_i64(cx)?)?">))>;

// Rust that matches, and Rust that builds.
def : Pat<(CaseOp Named<"rust">, (variadic (RustCall<"*$_self.operands(cx).last()?"> $x))),
          (RustCall<"NegOp::builder($0).build(cx).results(cx)[0]"> $x)>;

def Ping : Pat<(CaseOp Named<"ping">, $all), (CaseOp Named<"pong">, $all)>;
def Pong : Pat<(CaseOp Named<"pong">, $all), (CaseOp Named<"ping">, $all)>;
def Grow : Pat<(CaseOp Named<"grow">, (variadic $x)),
               (CaseOp Named<"grow">, (variadic (CastOp $x, (returnType $x))))>;

def Negations : RuleSet<[NegNeg, NegSub]>;
def ApplyAllRulesOp : ApplyRulesOp<"drr.all">;
def ApplyCastRulesOp : ApplyRulesOp<"drr.casts", [CastToSame]>;

def StampPass : Pass<"drr-stamp", "func::FuncOp"> {
  let summary = "Writes its options on each function";
  let options = [
    Option<"isOn", "on", "bool", "true", "A switch">,
    Option<"width", "width", "unsigned", "-1u", "A number">,
    Option<"ratio", "ratio", "double", "0.5f", "A fraction">,
    Option<"type", "label", "std::string", "\"a \\\"b\\\"\"", "A text">,
    ListOption<"sizes", "sizes", "int64_t", "Some numbers">,
    Option<"mode", "mode", "drr::Mode", "drr::Mode::kSafe", "A choice", [{::llvm::cl::values(
        clEnumValN(drr::Mode::kSafe, "safe", "With " "care"),
        clEnumValN(drr::Mode::kFast, "very-fast", "Without"))}]>,
  ];
  let statistics = [Statistic<"numStamped", "stamped", "Functions that got a stamp">];
}

def NameFunctionsPass : InterfacePass<"drr-name", "mlir::FunctionOpInterface"> {
  let summary = "Remarks on each function of any dialect";
}

def UnwrittenPass : Pass<"drr-unwritten">;

// A function as a value and a call of it, for the inliner.
def LambdaOp : Drr_Op<"lambda", (ins), (outs AnyType), [Pure, CallableOpInterface]> {
  let regions = (region AnyRegion:$body);
}
def InvokeOp : Drr_Op<"invoke", (ins AnyType:$function, Variadic<AnyType>:$inputs),
                      (outs Variadic<AnyType>), [CallOpInterface]>;
def YieldOp : Drr_Op<"yield", (ins Variadic<AnyType>:$values), (outs), [Pure, Terminator]>;

def Priced : DialectInterface<"Priced"> {
  let methods = [
    InterfaceMethod<"What an op costs.", "int64_t", "getPrice", (ins "::mlir::Operation *":$op)>,
    InterfaceMethod<"Whether no op costs anything.", "bool", "isFree", (ins), [{ return false; }]>,
  ];
}
