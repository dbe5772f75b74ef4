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
    MulOp: MUL, Some(1);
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

impl Fold for CmpOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate: CmpIPredicate = self.pred(cx).to_string().parse().ok()?;
        let [narrow, wide] = at_both_widths(cx, constants)?.map(|(a, b)| predicate.holds(a, b));
        (narrow == wide).then_some(Folded::Attr(cx.bool_attr(wide)))
    }
}

macro_rules! casts {
    ($($op:ident),*) => {$(
        impl CastOpImpl for $op {
            fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                inputs[0].is_index(cx) != outputs[0].is_index(cx)
            }
        }
    )*};
}

casts!(CastSOp, CastUOp);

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
