// The canonicalizations of arith that are rules. The functions that they call are in canonical.rs.

include "odsgen/Rules.td"

def Arith_MayWrap : RustCall<"IntegerOverflowFlags::NONE">;
def Arith_Zero : RustCall<"canonical::constant_like(cx, $x, 0)?">;
def Arith_SameType : RustIf<"$x.ty(cx) == $y.ty(cx)">;
def Arith_IsTrue : RustIf<"$0.as_bool(cx)?">;
def Arith_IsFalse : RustIf<"!$0.as_bool(cx)?">;
def Arith_IsMinusOne : RustIf<"numbers::Int::of(cx, $c)?.signed == -1">;

// Two constants become one

// What `expr` makes of the constants `a` and `b`, and those of the flags `f` and `g` that survive.
class Arith_Merged<code expr> : RustCall<"canonical::merged(cx, [$a, $b], |a, b| " # expr # ")?">;
class Arith_Surviving<code expr, string isMinuend = "false"> : RustCall<
    "canonical::surviving_flags(cx, [$f, $g], [$a, $b], " # isMinuend # ", |a, b| " # expr # ")?">;

// `source` is `x op expr`, or `expr - x`. Fusing the locations would cost more with each link of a
// chain.
class Arith_MergeRight<dag source, Op op, code expr>
    : Canonical<source, (op $x, (Arith_Merged<expr>), (Arith_Surviving<expr>), (location $last))>;
class Arith_MergeLeft<dag source, code expr> : Canonical<source,
    (Arith_SubIOp (Arith_Merged<expr>), $x, (Arith_Surviving<expr, "true">), (location $last))>;

defvar Arith_A = (ConstantLikeMatcher APIntAttr:$a);
defvar Arith_B = (ConstantLikeMatcher APIntAttr:$b);
defvar Arith_XPlusA = (Arith_AddIOp $x, Arith_A, $f);
defvar Arith_XMinusA = (Arith_SubIOp $x, Arith_A, $f);
defvar Arith_AMinusX = (Arith_SubIOp Arith_A, $x, $f);

def AddIAddConstant
    : Arith_MergeRight<(Arith_AddIOp:$last Arith_XPlusA, Arith_B, $g), Arith_AddIOp, "a + b">;
def AddISubConstantRHS
    : Arith_MergeRight<(Arith_AddIOp:$last Arith_XMinusA, Arith_B, $g), Arith_AddIOp, "b - a">;
def AddISubConstantLHS : Arith_MergeLeft<(Arith_AddIOp:$last Arith_AMinusX, Arith_B, $g), "a + b">;
def SubIRHSAddConstant
    : Arith_MergeRight<(Arith_SubIOp:$last Arith_XPlusA, Arith_B, $g), Arith_AddIOp, "a - b">;
def SubIRHSSubConstantRHS
    : Arith_MergeRight<(Arith_SubIOp:$last Arith_XMinusA, Arith_B, $g), Arith_SubIOp, "a + b">;
def SubIRHSSubConstantLHS
    : Arith_MergeLeft<(Arith_SubIOp:$last Arith_AMinusX, Arith_B, $g), "a - b">;
def SubILHSAddConstant : Arith_MergeLeft<(Arith_SubIOp:$last Arith_B, Arith_XPlusA, $g), "b - a">;
def SubILHSSubConstantRHS
    : Arith_MergeLeft<(Arith_SubIOp:$last Arith_B, Arith_XMinusA, $g), "a + b">;
def SubILHSSubConstantLHS
    : Arith_MergeRight<(Arith_SubIOp:$last Arith_B, Arith_AMinusX, $g), Arith_AddIOp, "b - a">;
def MulIMulIConstant : Arith_MergeRight<
    (Arith_MulIOp:$last (Arith_MulIOp $x, Arith_A, $f), Arith_B, $g), Arith_MulIOp, "a * b">;

// Negations

defvar Arith_MinusY = (Arith_MulIOp $y, (ConstantLikeMatcher $c), $_);
class Arith_AddsNegated<dag source>
    : Canonical<source, (Arith_SubIOp $x, $y, (Arith_MayWrap)), [(Arith_IsMinusOne)]>;
def AddIMulNegativeOneRhs : Arith_AddsNegated<(Arith_AddIOp $x, Arith_MinusY, $_)>;
def AddIMulNegativeOneLhs : Arith_AddsNegated<(Arith_AddIOp Arith_MinusY, $x, $_)>;

def SubISubILHSRHSLHS : Canonical<(Arith_SubIOp (Arith_SubIOp $x, $y, $f), $x, $g),
    (Arith_SubIOp (Arith_Zero), $y, (RustCall<"canonical::common_flags(cx, [$f, $g])?">))>;

class Arith_SignsCancel<Op op>
    : Canonical<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
def MulFOfNegF : Arith_SignsCancel<Arith_MulFOp>;
def DivFOfNegF : Arith_SignsCancel<Arith_DivFOp>;

// Ops with two results

// The second result is unused, so anything can stand for it.
class Arith_LowHalf<Op wide, Op plain> : Pattern<(wide:$both $x, $y),
    [(plain $x, $y, (Arith_MayWrap)), (replaceWithValue $x)],
    [(RustIf<"!$both[1].is_used(cx)">)]>, Canonicalization;
def AddUIExtendedToAddI : Arith_LowHalf<Arith_AddUIExtendedOp, Arith_AddIOp>;
def MulSIExtendedToMulI : Arith_LowHalf<Arith_MulSIExtendedOp, Arith_MulIOp>;
def MulUIExtendedToMulI : Arith_LowHalf<Arith_MulUIExtendedOp, Arith_MulIOp>;

def MulSIExtendedRHSOne : Pattern<(Arith_MulSIExtendedOp $x, (ConstantLikeMatcher $c)),
    [(replaceWithValue $x),
     (Arith_ExtSIOp (Arith_CmpIOp (RustCall<"CmpIPredicate::Slt">), $x, (Arith_Zero)))],
    [(RustIf<"numbers::Int::of(cx, $c)?.signed == 1">),
     (RustIf<"$x.ty(cx).element_type_or_self(cx).is_integer(cx)">)]>, Canonicalization;

// Work is done before widening

class Arith_WidenLater<Op op, Op widen>
    : Canonical<(op (widen $x), (widen $y)), (widen (op $x, $y)), [(Arith_SameType)]>;
def AndOfExtSI : Arith_WidenLater<Arith_AndIOp, Arith_ExtSIOp>;
def AndOfExtUI : Arith_WidenLater<Arith_AndIOp, Arith_ExtUIOp>;
def OrOfExtSI : Arith_WidenLater<Arith_OrIOp, Arith_ExtSIOp>;
def OrOfExtUI : Arith_WidenLater<Arith_OrIOp, Arith_ExtUIOp>;
def XOrIOfExtSI : Arith_WidenLater<Arith_XOrIOp, Arith_ExtSIOp>;
def XOrIOfExtUI : Arith_WidenLater<Arith_XOrIOp, Arith_ExtUIOp>;

class Arith_CompareNarrow<Op widen>
    : Canonical<(Arith_CmpIOp $p, (widen $x), (widen $y)), (Arith_CmpIOp $p, $x, $y),
    [(Arith_SameType), (RustIf<"matches!($p.read(cx)?, CmpIPredicate::Eq | CmpIPredicate::Ne)">)]>;
def CmpIExtSI : Arith_CompareNarrow<Arith_ExtSIOp>;
def CmpIExtUI : Arith_CompareNarrow<Arith_ExtUIOp>;

// Conditions

def XOrINotCmpI : Canonical<(Arith_XOrIOp (Arith_CmpIOp $p, $x, $y), (ConstantLikeMatcher $c)),
    (Arith_CmpIOp (RustCall<"$p.read::<CmpIPredicate>(cx)?.inverse()">), $x, $y),
    [(Arith_IsTrue $c)]>;

def SelectNotCond : Canonical<(Arith_SelectOp (Arith_XOrIOp $p, (ConstantLikeMatcher $c)), $x, $y),
    (Arith_SelectOp $p, $y, $x), [(Arith_IsTrue $c)]>;
def RedundantSelectTrue
    : Canonical<(Arith_SelectOp $p, (Arith_SelectOp $p, $x, $_), $y), (Arith_SelectOp $p, $x, $y)>;
def RedundantSelectFalse
    : Canonical<(Arith_SelectOp $p, $x, (Arith_SelectOp $p, $_, $y)), (Arith_SelectOp $p, $x, $y)>;
def SelectI1ToNot : Canonical<(Arith_SelectOp $p, Arith_A, Arith_B),
    (replaceWithValue (RustCall<"logic::negate(cx, $p)", "Value">)),
    [(Arith_IsFalse $a), (Arith_IsTrue $b)]>;

// Casts of casts

class Arith_OneCast<Op outer, Op inner, Op both, list<dag> conditions = []>
    : Canonical<(outer (inner $x)), (both $x), conditions>;
def ExtSIOfExtUI : Arith_OneCast<Arith_ExtSIOp, Arith_ExtUIOp, Arith_ExtUIOp>;
def BitcastOfBitcast : Arith_OneCast<Arith_BitcastOp, Arith_BitcastOp, Arith_BitcastOp>;
def IndexCastOfExtSI : Arith_OneCast<Arith_IndexCastOp, Arith_ExtSIOp, Arith_IndexCastOp>;
def IndexCastUIOfExtUI : Arith_OneCast<Arith_IndexCastUIOp, Arith_ExtUIOp, Arith_IndexCastUIOp>;

class Arith_WidenLess<Op widen> : Canonical<(Arith_TruncIOp:$result (widen $x), $_), (widen $x),
    [(RustIf<"numbers::width_of(cx, $x) < numbers::width_of(cx, $result)">)]>;
def TruncIExtSIToExtSI : Arith_WidenLess<Arith_ExtSIOp>;
def TruncIExtUIToExtUI : Arith_WidenLess<Arith_ExtUIOp>;

// The copies of the sign are cut off anyway. Without them, `nsw` no longer holds.
def TruncIShrSIToTrunciShrUI : Canonical<
    (Arith_TruncIOp:$result (Arith_ShRSIOp $x, $count, $exact), $f),
    (Arith_TruncIOp (Arith_ShRUIOp $x, $count, $exact),
        (RustCall<"$f.read::<IntegerOverflowFlags>(cx)?.without(IntegerOverflowFlags::NSW)">)),
    [(RustIf<"canonical::is_lost_width(cx, $count, $result)?">)]>;

// Rounding twice may differ from rounding once, so the first conversion has to be exact.
class Arith_RoundOnce<Op convert, string isSigned> : Canonical<
    (Arith_TruncFOp (convert:$wide $x), $mode, $_), (convert $x),
    [(RustIf<"$mode.is_none() && canonical::is_exact(cx, $x, $wide, " # isSigned # ")?">)]>;
def TruncFSIToFPToSIToFP : Arith_RoundOnce<Arith_SIToFPOp, "true">;
def TruncFUIToFPToUIToFP : Arith_RoundOnce<Arith_UIToFPOp, "false">;
