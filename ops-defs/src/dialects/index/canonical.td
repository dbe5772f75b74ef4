// The canonicalizations of index.

include "odsgen/Rules.td"

// `(x op a) op b` becomes `x op (a op b)`, in which the constants can fold.
class Index_JoinConstants<Op op> : Canonical<(op:$last (op $x, $a), $b),
    (op $x, (op $a, $b, (location $last)), (location $last)),
    [(RustIf<"$a.constant(cx).and($b.constant(cx)).is_some() && $x.constant(cx).is_none()">)]>;

foreach name = ["Add", "And", "MaxS", "MaxU", "MinS", "MinU", "Mul", "Or", "XOr"] in
  def Index # name # "OfConstants" : Index_JoinConstants<!cast<Op>("Index_" # name # "Op")>;

// Only equality survives a difference that wraps.
class Index_CompareDirectly<dag source> : Canonical<source, (Index_CmpOp $p, $x, $y),
    [(RustIf<"$zero.constant_int(cx)? == 0">),
     (RustIf<"matches!($p.read(cx)?, IndexCmpPredicate::Eq | IndexCmpPredicate::Ne)">)]>;
def IndexCmpOfSubLhs : Index_CompareDirectly<(Index_CmpOp $p, (Index_SubOp $x, $y), $zero)>;
def IndexCmpOfSubRhs : Index_CompareDirectly<(Index_CmpOp $p, $zero, (Index_SubOp $y, $x))>;
