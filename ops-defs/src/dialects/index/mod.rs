//! Arithmetic on `index`, whose width is the target's. It folds only where 32 and 64 bits give the
//! same.

pub(super) mod evaluate;

use odsgen_runtime::hooks::MaterializeConstant;
use odsgen_runtime::interfaces::CastOpImpl;
use odsgen_runtime::prelude::*;

use crate::dialects::arith::CmpIPredicate;
use crate::dialects::arith::numbers::operations::*;
use crate::dialects::arith::numbers::{Int, IntOperation};

odsgen_runtime::include_ops!("index");

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op> {
        match value.as_bool(cx) {
            Some(truth) => ty.is_bool(cx).then(|| BoolConstantOp::builder(truth).build(cx).into()),
            None => value
                .as_i64(cx)
                .filter(|_| ty.is_index(cx))
                .map(|value| ConstantOp::builder(value).build(cx).into()),
        }
    }
}

/// Both constants, at 32 and at 64 bits.
fn at_both_widths(cx: &Context, constants: &[Option<Attr>]) -> Option<[(Int, Int); 2]> {
    let (a, b) = (constants[0]?.as_i128(cx)?, constants[1]?.as_i128(cx)?);
    Some([32, 64].map(|width| (Int::new(a, width), Int::new(b, width))))
}

fn fold(
    cx: &Context,
    op: Op,
    constants: &[Option<Attr>],
    operation: IntOperation,
    neutral: Option<i64>,
) -> Option<Folded> {
    let Some(pairs) = at_both_widths(cx, constants) else {
        return (constants[1]?.as_i64(cx)? == neutral?)
            .then_some(Folded::Value(op.operands(cx)[0]));
    };
    let [narrow, wide] = pairs.map(|(a, b)| operation(a, b));
    // Dividing the lowest 32-bit integer by -1 is undefined, so any answer will do for that width.
    let narrow = narrow.or(wide.filter(|_| pairs[1].1.signed == -1));
    (narrow? as i32 == wide? as i32).then_some(Folded::Attr(cx.index_attr(wide? as i64)))
}

macro_rules! folders {
    ($($op:ident: $operation:ident, $neutral:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                fold(cx, *self, constants, $operation, $neutral)
            }
        }
    )*};
}

folders! {
    AddOp: ADD, Some(0);
    SubOp: SUB, Some(0);
    DivSOp: DIV_S, None;
    DivUOp: DIV_U, None;
    CeilDivSOp: CEIL_DIV_S, None;
    CeilDivUOp: CEIL_DIV_U, None;
    FloorDivSOp: FLOOR_DIV_S, None;
    RemSOp: REM_S, None;
    RemUOp: REM_U, None;
    MaxSOp: MAX_S, None;
    MaxUOp: MAX_U, None;
    MinSOp: MIN_S, None;
    MinUOp: MIN_U, None;
    ShlOp: SHL, None;
    ShrSOp: SHR_S, None;
    ShrUOp: SHR_U, None;
    AndOp: AND, None;
    OrOp: OR, None;
    XOrOp: XOR, None;
}

impl Fold for MulOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        if constants[1].and_then(|factor| factor.as_i64(cx)) == Some(0) {
            return Some(Folded::Value(self.rhs(cx)));
        }
        fold(cx, *self, constants, MUL, Some(1))
    }
}

/// The lowest and the highest that `value` can be at a width, and whether that is as signed.
fn range_of(cx: &Context, value: Value, width: u32) -> Option<([Int; 2], bool)> {
    let op = value.defining_op(cx)?;
    let bound = Int::new(op.operands(cx).get(1)?.constant_int(cx)?.into(), width);
    let int = |number| Int::new(number, width);
    match op.name(cx) {
        "index.maxs" => Some(([bound, int(!bound.min_signed())], true)),
        "index.mins" => Some(([int(bound.min_signed()), bound], true)),
        "index.maxu" => Some(([bound, int(-1)], false)),
        "index.minu" => Some(([int(0), bound], false)),
        _ => None,
    }
}

/// What a comparison with `bound` gives, if that is the same all through a range.
fn compare_range(
    predicate: CmpIPredicate,
    ([low, high], is_signed): ([Int; 2], bool),
    bound: Int,
) -> Option<bool> {
    let at_most = if is_signed { CmpIPredicate::Sle } else { CmpIPredicate::Ule };
    // The answer can only change at the bound, and where either order wraps around.
    let turns = [bound.signed, 0, -1, bound.min_signed(), !bound.min_signed()];
    let turns = turns.map(|number| Int::new(number, bound.width)).into_iter();
    let inside = turns.filter(|&turn| at_most.holds(low, turn) && at_most.holds(turn, high));
    let answer = predicate.holds(low, bound);
    inside.chain([high]).all(|point| predicate.holds(point, bound) == answer).then_some(answer)
}

impl Fold for CmpOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate: CmpIPredicate = self.pred(cx).to_string().parse().ok()?;
        let lhs = self.lhs(cx);
        let at_width = |width| {
            let int = |constant: Option<Attr>| Some(Int::new(constant?.as_i128(cx)?, width));
            match (int(constants[0]), int(constants[1])) {
                _ if lhs == self.rhs(cx) => Some(predicate.holds(Int::new(0, 1), Int::new(0, 1))),
                (Some(a), Some(b)) => Some(predicate.holds(a, b)),
                (_, bound) => compare_range(predicate, range_of(cx, lhs, width)?, bound?),
            }
        };
        let (narrow, wide) = (at_width(32)?, at_width(64)?);
        (narrow == wide).then_some(Folded::Attr(cx.bool_attr(wide)))
    }
}

/// Casts a constant to one of the two types that this dialect has constants of.
fn fold_cast(cx: &Context, to: Type, constant: Attr, read: fn(Int) -> i128) -> Option<Folded> {
    let number = read(Int::of(cx, constant)?);
    (to.is_index(cx) || to.is_bool(cx)).then(|| Folded::Attr(cx.int_attr(to, number)))
}

macro_rules! casts {
    ($($op:ident: $read:expr),*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                fold_cast(cx, self.output(cx).ty(cx), constants[0]?, $read)
            }
        }

        impl CastOpImpl for $op {
            fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                inputs[0].is_index(cx) != outputs[0].is_index(cx)
            }
        }
    )*};
}

casts!(CastSOp: |int| int.signed, CastUOp: |int| int.unsigned() as i128);

impl NameResults for ConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &format!("idx{}", self.value(cx)));
    }
}

impl NameResults for BoolConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &self.value(cx).to_string());
    }
}
