// What a definition can say to Rust alone. This is plain TableGen: it works on
// top of odsgen's prelude and on top of LLVM's own headers.
//
//   include "odsgen/Rust.td"

#ifndef ODSGEN_RUST_TD
#define ODSGEN_RUST_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

// A predicate written as a Rust expression of type `bool`. The expression sees
// the context as `cx`, and the type, attribute or op under test as `$_self`.
// It goes wherever a `Pred` does, inside `And`, `Or`, `Neg` and container
// constraints too.
//
//   def Even : ConfinedAttr<I64Attr, [
//       AttrConstraint<RustPred<"crate::is_even(cx, $_self)">, "that is even">]>;
//
// Its C++ side is an undeclared name, so a C++ build fails instead of skipping
// the check.
class RustPred<code expr> : CPred<"odsgen_predicate_is_written_in_rust"> {
  code rustExpr = expr;
}

// A parameter of a `TypeDef` or `AttrDef` that is held as a Rust type. The type
// must implement the runtime's parameter trait, which parses and prints it.
//
//   let parameters = (ins RustParameter<"crate::Layout", "tile layout">:$layout);
class RustParameter<string type, string desc = "">
    : AttrOrTypeParameter<type, desc> {
  string rustType = type;
}

// The Rust type for a C++ type in the signatures of methods and builders.
//
//   def : RustType<"::acme::Layout", "crate::Layout">;
class RustType<string cpp, string rust> {
  string cppName = cpp;
  string rustName = rust;
}

// A second base class of a custom builder, which names its function.
//
//   def Splat : OpBuilder<(ins "double":$value)>, RustName<"splat">;
class RustName<string name> {
  string rustName = name;
}

// A type or an attribute that C++ writes by hand, with no definition. `cppClass`
// is what constraints call it. Implement `ParameterSyntax` on its struct.
//
//   def : RustTypeDef<Toy_Dialect, "StructType", "struct", (ins "ArrayRef<Type>":$elements)>;
class RustTypeDef<Dialect owner, string cppClass, string keyword, dag parts = (ins)>
    : TypeDef<owner, cppClass> {
  let cppClassName = cppClass;
  let mnemonic = keyword;
  let parameters = parts;
  let hasCustomAssemblyFormat = 1;
}
class RustAttrDef<Dialect owner, string cppClass, string keyword, dag parts = (ins)>
    : AttrDef<owner, cppClass> {
  let cppClassName = cppClass;
  let mnemonic = keyword;
  let parameters = parts;
  let hasCustomAssemblyFormat = 1;
}

// A method of an interface, with a Rust signature and perhaps a default body.
// Both see the names of the module that includes the generated code. After
// `self`, which a static method leaves out, comes `cx`: the context or the
// rewriter.
//
//   RustMethod<"Splits it in two.",
//              "fn split(self, cx: &mut Rewriter, at: i64) -> Verified<Halves>">,
//   RustMethod<"What it costs.", "fn cost(self, cx: &Context) -> u64", [{ 1 }]>
class RustMethod<string desc, string signature, code defaultCode = "">
    : InterfaceMethod<desc, "odsgen_method_is_written_in_rust", "rustMethod"> {
  string rustSignature = signature;
  code rustDefault = defaultCode;
}

// A second base class of an op interface, whose struct then implements `Verify`.
// It runs on each op that has the interface, before or after the op's regions
// are verified.
//
//   def Sliced : OpInterface<"SlicedInterface">, RustVerifier { ... }
class RustVerifier<bit afterRegions = 0> {
  code verify = "return odsgen_verifier_is_written_in_rust($_op);";
  bit verifyWithRegions = afterRegions;
}

// What a transform op does to the handle in one operand. With `ReadsPayload` or
// `ModifiesPayload`, these replace a hand-written effects hook.
//
//   let arguments = (ins Arg<TransformHandleTypeInterface, "", [ConsumesHandle]>:$loop);
class HandleEffect : OpVariableDecorator;

// The handle stays valid after the op.
def ReadsHandle : HandleEffect;

// The op invalidates the handle, and every handle to its payload or to anything
// nested in that payload.
def ConsumesHandle : HandleEffect;

// Shorthands for an `Arg` with one of those effects.
//
//   let arguments = (ins Consumes<TransformHandleTypeInterface>:$loop,
//                        Reads<TransformParamTypeInterface, "how often">:$factor);
class Reads<Constraint constraint, string desc = "">
    : Arg<constraint, desc, [ReadsHandle]>;
class Consumes<Constraint constraint, string desc = "">
    : Arg<constraint, desc, [ConsumesHandle]>;

// A trait that steers odsgen and means nothing to a C++ build.
class RustTrait<string name> : GenInternalOpTrait<name>;

// The op only looks at the payload: its body gets a context with no rewriter.
def ReadsPayload : RustTrait<"ReadsPayload">;

// The op may change the payload: its body gets the rewriter.
def ModifiesPayload : RustTrait<"ModifiesPayload">;

// The op has no Rust body: the interpreter hands it to `mlir-opt`.
def RunsUpstream : RustTrait<"RunsUpstream">;

// The op has a Rust body, and `mlir-opt` has one too, which `--upstream` prefers.
def HasRustBody : RustTrait<"HasRustBody">;
def RunsInBoth : TraitList<[RunsUpstream, HasRustBody]>;

// The body implements the lower-level trait and sets its results one by one,
// instead of returning the generated struct.
def UntypedApply : RustTrait<"UntypedApply">;

// Gives the body of `apply_to_one` in place, for an op with
// `TransformEachOpTrait`. `target` is the Rust type of each payload op: `Op`,
// the struct of one op, or an interface.
//
//   def TouchOp : Op<...>, RustApplyToOne<"Op", [{ ... }]> { ... }
class RustApplyToOne<string target, code body> {
  string rustTarget = target;
  code rustBody = body;
}

// Gives the body of `apply` in place.
//
//   def ReportOp : Op<...>, RustApply<[{ ... }]> { ... }
class RustApply<code body> {
  code rustBody = body;
}

// Gives ops and enums other names in Python than in Rust.
//
//   def : PythonNames<(ins SinkPatternsOp:$ApplySinkPatternsOp, Mode:$SinkMode)>;
class PythonNames<dag entries> {
  dag names = entries;
}

// Does the same for the cases of an enum, in their order.
class PythonCases<Constraint info, list<string> cases> {
  Constraint enum = info;
  list<string> names = cases;
}

#endif // ODSGEN_RUST_TD
