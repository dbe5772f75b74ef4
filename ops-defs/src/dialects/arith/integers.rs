//! Folding of integer arithmetic.

use odsgen_runtime::interfaces::{Speculatability, Speculate};
use odsgen_runtime::prelude::*;

use super::elementwise::fold_each;
use super::numbers::operations::*;
use super::numbers::{Int, IntOperation, splat};
use super::*;
use crate::dialects::simplify::producer;

/// A binary op, as its identities see it.
struct Operands<'a> {
    cx: &'a Context,
    lhs: Value,
    rhs: Value,
    /// The right operand, if it is a constant. Commutative ops get their constants there.
    constant: Option<Int>,
}

impl Operands<'_> {
    /// The left operand, if the right one is `neutral`.
    fn neutral(&self, neutral: impl Fn(Int) -> bool) -> Option<Folded> {
        self.constant.is_some_and(neutral).then_some(Folded::Value(self.lhs))
    }

    /// The right operand, if it is `absorbing`.
    fn absorbing(&self, absorbing: impl Fn(Int) -> bool) -> Option<Folded> {
        self.constant.is_some_and(absorbing).then_some(Folded::Value(self.rhs))
    }

    fn zero_if(&self, condition: bool) -> Option<Folded> {
        let (cx, ty) = (self.cx, self.lhs.ty(self.cx));
        condition.then(|| splat(cx, ty, cx.int_attr(ty.element_type_or_self(cx), 0))).flatten()
    }

    /// `a`, if `outer` is `T(a, b)`; or also `T(b, a)` if `T` is commutative.
    fn undoes<T: Cast<Op> + Into<Op>>(&self, outer: Value, b: Value) -> Option<Folded> {
        let inner: Op = outer.defining_op(self.cx)?.cast::<T>(self.cx)?.into();
        match *inner.operands(self.cx) {
            [a, other] if other == b => Some(Folded::Value(a)),
            [other, a] if other == b && inner.has_trait(self.cx, Trait::IsCommutative) => {
                Some(Folded::Value(a))
            }
            _ => None,
        }
    }

    /// As [`undoes`](Self::undoes), with the operands in either order.
    fn either_undoes<T: Cast<Op> + Into<Op>>(&self) -> Option<Folded> {
        self.undoes::<T>(self.lhs, self.rhs).or_else(|| self.undoes::<T>(self.rhs, self.lhs))
    }

    /// `a`, if the left operand is a product of `a` and the right one that has the flag `no_wrap`.
    fn cancels_factor(&self, no_wrap: IntegerOverflowFlags) -> Option<Folded> {
        let flags = producer::<MulIOp>(self.cx, self.lhs)?.overflow_flags(self.cx);
        self.undoes::<MulIOp>(self.lhs, self.rhs).filter(|_| flags.contains(no_wrap))
    }

    /// The constant with all bits set, if one operand is the other with that flipped.
    fn flipping_mask(&self) -> Option<Value> {
        let cx = self.cx;
        [(self.lhs, self.rhs), (self.rhs, self.lhs)].into_iter().find_map(|(plain, flipped)| {
            let flip = producer::<XOrIOp>(cx, flipped).filter(|flip| flip.lhs(cx) == plain)?;
            ALL_ONES(Int::of(cx, flip.rhs(cx).constant(cx)?)?).then(|| flip.rhs(cx))
        })
    }

    /// The operand that is a `T` of the other one already.
    fn repeats<T: Cast<Op> + Into<Op>>(&self) -> Option<Folded> {
        let holds = |outer, part| self.undoes::<T>(outer, part).map(|_| Folded::Value(outer));
        holds(self.lhs, self.rhs).or_else(|| holds(self.rhs, self.lhs))
    }

    fn extreme(&self, wins: fn(Int) -> bool, loses: fn(Int) -> bool) -> Option<Folded> {
        (self.lhs == self.rhs)
            .then_some(Folded::Value(self.lhs))
            .or(self.absorbing(wins))
            .or(self.neutral(loses))
    }
}

const ZERO: fn(Int) -> bool = |int| int.signed == 0;
const ONE: fn(Int) -> bool = |int| int.unsigned() == 1;
const ALL_ONES: fn(Int) -> bool = |int| int.signed == -1;
const LOWEST: fn(Int) -> bool = |int| int.signed == int.min_signed();
const HIGHEST: fn(Int) -> bool = |int| int.signed == !int.min_signed();

fn fold(
    cx: &Context,
    op: Op,
    constants: &[Option<Attr>],
    operation: IntOperation,
    identities: fn(&Operands) -> Option<Folded>,
) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(cx) else { return None };
    identities(&Operands {
        cx,
        lhs,
        rhs,
        constant: constants[1].and_then(|attr| Int::of(cx, attr)),
    })
    .or_else(|| {
        fold_each(cx, op, constants, |[a, b], _| Some(operation(a.int()?, b.int()?)?.into()))
    })
}

macro_rules! folders {
    ($($op:ident: $operation:ident, $identities:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                fold(cx, *self, constants, $operation, $identities)
            }
        }
    )*};
}

folders! {
    AddIOp: ADD, |x| x.neutral(ZERO).or(x.either_undoes::<SubIOp>());
    SubIOp: SUB, |x| {
        x.zero_if(x.lhs == x.rhs).or(x.neutral(ZERO)).or(x.undoes::<AddIOp>(x.lhs, x.rhs))
    };
    MulIOp: MUL, |x| x.absorbing(ZERO).or(x.neutral(ONE));
    DivUIOp: DIV_U, |x| x.neutral(ONE).or(x.cancels_factor(IntegerOverflowFlags::NUW));
    DivSIOp: DIV_S, |x| x.neutral(ONE).or(x.cancels_factor(IntegerOverflowFlags::NSW));
    CeilDivUIOp: CEIL_DIV_U, |x| x.neutral(ONE);
    CeilDivSIOp: CEIL_DIV_S, |x| x.neutral(ONE);
    FloorDivSIOp: FLOOR_DIV_S, |x| x.neutral(ONE);
    RemUIOp: REM_U, |x| x.zero_if(x.constant.is_some_and(ONE));
    RemSIOp: REM_S, |x| x.zero_if(x.constant.is_some_and(ONE));
    AndIOp: AND, |x| {
        let opposed = x.zero_if(x.flipping_mask().is_some());
        x.absorbing(ZERO).or(x.neutral(ALL_ONES)).or(opposed).or(x.repeats::<AndIOp>())
    };
    OrIOp: OR, |x| {
        x.neutral(ZERO).or(x.absorbing(ALL_ONES)).or(x.flipping_mask().map(Folded::Value))
    };
    XOrIOp: XOR, |x| {
        x.neutral(ZERO).or(x.zero_if(x.lhs == x.rhs)).or(x.either_undoes::<XOrIOp>())
    };
    ShLIOp: SHL, |x| x.neutral(ZERO);
    ShRUIOp: SHR_U, |x| x.neutral(ZERO);
    ShRSIOp: SHR_S, |x| x.neutral(ZERO);
    MaxSIOp: MAX_S, |x| x.extreme(HIGHEST, LOWEST);
    MinSIOp: MIN_S, |x| x.extreme(LOWEST, HIGHEST);
    MaxUIOp: MAX_U, |x| x.extreme(ALL_ONES, ZERO);
    MinUIOp: MIN_U, |x| x.extreme(ZERO, ALL_ONES);
}

macro_rules! divisions {
    ($($op:ident traps on $($trap:ident),+;)*) => {$(
        impl Speculate for $op {
            fn speculatability(self, cx: &Context) -> Speculatability {
                match self.rhs(cx).constant(cx).and_then(|attr| Int::of(cx, attr)) {
                    Some(divisor) if $(!$trap(divisor))&&+ => Speculatability::Always,
                    _ => Speculatability::Never,
                }
            }
        }
    )*};
}

divisions! {
    DivUIOp traps on ZERO;
    CeilDivUIOp traps on ZERO;
    RemUIOp traps on ZERO;
    DivSIOp traps on ZERO, ALL_ONES;
    FloorDivSIOp traps on ZERO, ALL_ONES;
    RemSIOp traps on ZERO, ALL_ONES;
    CeilDivSIOp traps on ZERO, ALL_ONES;
}

impl NameResults for MulIOp {
    /// A multiple of the vector scale is named as a constant is.
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let is_scale =
            |value: Value| value.defining_op(cx).is_some_and(|op| op.name(cx) == "vector.vscale");
        let (lhs, rhs) = (self.lhs(cx), self.rhs(cx));
        let factor = if is_scale(rhs) { Some(lhs) } else { is_scale(lhs).then_some(rhs) };
        if let Some(factor) = factor.and_then(|factor| factor.constant_int(cx)) {
            name(self.result(cx), &format!("c{factor}_vscale"));
        }
    }
}
