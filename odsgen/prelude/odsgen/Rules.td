// What a rewrite rule can say to Rust alone. It works on top of odsgen's prelude and on top of
// LLVM's own headers.

#ifndef ODSGEN_RULES_TD
#define ODSGEN_RULES_TD

include "mlir/IR/PatternBase.td"
include "odsgen/Rust.td"

// A condition of a rule, as a Rust expression of type `bool`. It sees the context as `cx`, its
// arguments as `$0`, `$1` and so on, and every name that the source binds. A `?` on `None` makes
// it false.
//
//   [(RustIf<"$x.ty(cx) == $result.ty(cx)">)]
class RustIf<code expr, string desc = ""> : Constraint<RustPred<expr>, desc>;

// A `NativeCodeCall` that is written in Rust. In a result, `cx` is the rewriter, and the
// expression gives what its place needs: a `Value`, a `Type`, or for an attribute an `Attr` or what
// the op's setter takes. In the source, `$_self` is the op that defines the operand, and the
// expression gives what its arguments bind. A `?` on `None` keeps the rule from firing.
//
//   (Lab_ScaleOp $x, (RustCall<"$a.as_i64(cx)?.checked_mul($b.as_i64(cx)?)?">))
//
// Where its place does not say, as in the arguments of another call, `gives` does: it is "Value",
// "Attr" or "Type".
class RustCall<code expr, string gives = "", int returns = 1>
    : NativeCodeCall<"odsgen_call_is_written_in_rust", returns> {
  code rustExpr = expr;
  string rustGives = gives;
}
class RustCallVoid<code expr> : RustCall<expr, "", 0>;

// Makes a rule one of the canonicalizations of the op at its root.
//
//   def : Pattern<...>, Canonicalization;
class Canonicalization;

// A `Pat` that is a canonicalization.
//
//   def NegNeg : Canonical<(Lab_NegOp (Lab_NegOp $x)), (replaceWithValue $x)>;
class Canonical<dag source, dag result, list<dag> preds = [], int benefit = 0>
    : Pat<source, result, preds, [], (addBenefit benefit)>, Canonicalization;

// Some rules under a name of their own. This one is the static `LOWERING`, and `Lowering` to
// `--apply-rules`.
//
//   def Lowering : RuleSet<[LowerAdd, LowerMul]>;
class RuleSet<list<Pattern> members> {
  list<Pattern> rules = members;
}

#endif // ODSGEN_RULES_TD
