//! Comparisons and `arith.select`.

use std::cmp::Ordering;

use odsgen_runtime::prelude::*;

use super::elementwise::fold_each;
use super::numbers::{Int, float_of, is_poison, splat};
use super::*;

impl CmpIPredicate {
    pub(crate) fn holds(self, a: Int, b: Int) -> bool {
        let (signed, unsigned) = (a.signed.cmp(&b.signed), a.unsigned().cmp(&b.unsigned()));
        match self {
            Self::Eq => signed.is_eq(),
            Self::Ne => signed.is_ne(),
            Self::Slt => signed.is_lt(),
            Self::Sle => signed.is_le(),
            Self::Sgt => signed.is_gt(),
            Self::Sge => signed.is_ge(),
            Self::Ult => unsigned.is_lt(),
            Self::Ule => unsigned.is_le(),
            Self::Ugt => unsigned.is_gt(),
            Self::Uge => unsigned.is_ge(),
        }
    }

    /// The predicate that holds where this one does not.
    pub fn inverse(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }
}

impl CmpFPredicate {
    /// `order` is `None` if an operand is a NaN.
    pub(super) fn holds(self, order: Option<Ordering>) -> bool {
        match self {
            Self::AlwaysFalse => false,
            Self::Oeq => order.is_some_and(Ordering::is_eq),
            Self::Ogt => order.is_some_and(Ordering::is_gt),
            Self::Oge => order.is_some_and(Ordering::is_ge),
            Self::Olt => order.is_some_and(Ordering::is_lt),
            Self::Ole => order.is_some_and(Ordering::is_le),
            Self::One => order.is_some_and(Ordering::is_ne),
            Self::Ord => order.is_some(),
            Self::Ueq => order.is_none_or(Ordering::is_eq),
            Self::Ugt => order.is_none_or(Ordering::is_gt),
            Self::Uge => order.is_none_or(Ordering::is_ge),
            Self::Ult => order.is_none_or(Ordering::is_lt),
            Self::Ule => order.is_none_or(Ordering::is_le),
            Self::Une => order.is_none_or(Ordering::is_ne),
            Self::Uno => order.is_none(),
            Self::AlwaysTrue => true,
        }
    }
}

/// The `i1` that a comparison with `bound` only asks about: `%bit != 0`, where it may have been
/// widened, or `%bit == true`.
fn tested_bit(cx: &Context, op: CmpIOp, bound: Int) -> Option<Value> {
    let lhs = op.lhs(cx);
    let bit = match (op.predicate(cx), bound.unsigned()) {
        (CmpIPredicate::Eq, 1) => lhs,
        (CmpIPredicate::Ne, 0) => {
            let is_widening = |op: &Op| op.is::<ExtSIOp>(cx) || op.is::<ExtUIOp>(cx);
            lhs.defining_op(cx).filter(is_widening).map_or(lhs, |op| op.operands(cx)[0])
        }
        _ => return None,
    };
    (bit.ty(cx) == op.result(cx).ty(cx)).then_some(bit)
}

impl Fold for CmpIOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate = self.predicate(cx);
        let lhs = self.lhs(cx);
        let rhs = self.rhs(cx);
        if lhs == rhs {
            return splat(
                cx,
                self.result(cx).ty(cx),
                cx.bool_attr(predicate.holds(Int::new(0, 1), Int::new(0, 1))),
            );
        }
        if let Some(bit) = constants[1].and_then(|bound| tested_bit(cx, self, Int::of(cx, bound)?))
        {
            return Some(Folded::Value(bit));
        }
        if let [Some(_), None] = constants {
            self.set_predicate(cx, predicate.swapped());
            cx.set_operands(self, &[rhs, lhs]);
            return Some(Folded::InPlace);
        }
        fold_each(cx, *self, constants, |[a, b], _| {
            Some(predicate.holds(a.int()?, b.int()?).into())
        })
    }
}

impl Fold for CmpFOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate = self.predicate(cx);
        if constants
            .iter()
            .flatten()
            .any(|&attr| float_of(cx, attr).is_some_and(|value| value.is_nan()))
        {
            return splat(cx, self.result(cx).ty(cx), cx.bool_attr(predicate.holds(None)));
        }
        fold_each(cx, *self, constants, |[a, b], _| {
            Some(predicate.holds(a.float()?.compare(b.float()?)).into())
        })
    }
}

impl Fold for SelectOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let truth = |index: usize| {
            constants[index].and_then(|attr| attr.splat_value(cx).unwrap_or(attr).as_bool(cx))
        };
        let is_poison = |index: usize| constants[index].is_some_and(|attr| is_poison(cx, attr));
        let condition = self.condition(cx);
        let if_true = self.true_value(cx);
        let if_false = self.false_value(cx);
        let comparison = condition.defining_op(cx).and_then(|op| op.cast::<CmpIOp>(cx));
        let of_both = comparison.filter(|op| {
            op.operands(cx) == [if_true, if_false] || op.operands(cx) == [if_false, if_true]
        });
        Some(Folded::Value(match (truth(0), of_both.map(|op| op.predicate(cx))) {
            _ if if_true == if_false => if_true,
            (Some(true), _) | (_, Some(CmpIPredicate::Ne)) => if_true,
            (Some(false), _) | (_, Some(CmpIPredicate::Eq)) => if_false,
            _ if is_poison(1) => if_false,
            _ if is_poison(2) => if_true,
            _ if (truth(1), truth(2)) == (Some(true), Some(false))
                && condition.ty(cx) == if_true.ty(cx) =>
            {
                condition
            }
            _ => {
                return fold_each(cx, *self, constants, |[bit, a, b], _| {
                    Some(if bit.int()?.signed != 0 { a } else { b })
                });
            }
        }))
    }
}

impl CustomSyntax for SelectOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let operands = parser.operands()?;
        if operands.len() != 3 {
            return Err(parser.error("expected 3 operands"));
        }
        parser.attr_dict_into(state)?;
        let first = parser.colon_type()?;
        let (condition, ty) =
            if parser.eat(",") { (first, parser.ty()?) } else { (parser.int_type(1), first) };
        state
            .operands(&parser.resolve_all(
                &operands,
                &[condition, ty, ty],
                parser.name_location(),
            )?)
            .results(&[ty]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.text(" ").values(self.operands(cx)).op_attr_dict(self, &[]).text(" : ");
        if self.condition(cx).ty(cx).is_shaped(cx) {
            printer.ty(self.condition(cx).ty(cx)).text(", ");
        }
        printer.ty(self.result(cx).ty(cx));
    }
}

impl Verify for SelectOp {
    fn verify(self, cx: &Context) -> Verified {
        let (condition, result) = (self.condition(cx).ty(cx), self.result(cx).ty(cx));
        if condition.is_bool(cx) {
            return Ok(());
        }
        ensure!(
            cx,
            self,
            condition.shape(cx) == result.shape(cx),
            "failed to verify that condition is signless i1 or has matching shape"
        );
        let (wanted, found) = (result.with_element_type(cx, cx.int_type(1)), condition.display(cx));
        ensure!(
            cx,
            self,
            condition == wanted,
            "expected condition type to have the same shape as the result type, expected '{}', but \
             got '{found}'",
            wanted.display(cx)
        );
        Ok(())
    }
}

impl crate::interfaces::SelectLikeOpImpl for SelectOp {
    fn condition(self, cx: &Context) -> Value {
        SelectOp::condition(self, cx)
    }

    fn true_value(self, cx: &Context) -> Value {
        SelectOp::true_value(self, cx)
    }

    fn false_value(self, cx: &Context) -> Value {
        SelectOp::false_value(self, cx)
    }
}
