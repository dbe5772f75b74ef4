//! The ops that combine elements. Each does so in row-major order, starting with the accumulator.

use odsgen_runtime::evaluate::{NumberType, for_each_index};

use super::*;
use crate::dialects::arith::AtomicRMWKind as Rule;
use crate::dialects::arith::evaluate::floats;
use crate::dialects::math::evaluate::multiply_add;

fn rule(kind: CombiningKind, ty: NumberType) -> Rule {
    let is_float = matches!(ty, NumberType::Float(_));
    match kind {
        CombiningKind::Add if is_float => Rule::Addf,
        CombiningKind::Mul if is_float => Rule::Mulf,
        CombiningKind::Add => Rule::Addi,
        CombiningKind::Mul => Rule::Muli,
        CombiningKind::Minui => Rule::Minu,
        CombiningKind::Minsi => Rule::Mins,
        CombiningKind::Minnumf => Rule::Minnumf,
        CombiningKind::Maxui => Rule::Maxu,
        CombiningKind::Maxsi => Rule::Maxs,
        CombiningKind::Maxnumf => Rule::Maxnumf,
        CombiningKind::And => Rule::Andi,
        CombiningKind::Or => Rule::Ori,
        CombiningKind::Xor => Rule::Xori,
        CombiningKind::Minimumf => Rule::Minimumf,
        CombiningKind::Maximumf => Rule::Maximumf,
    }
}

/// Arithmetic in the element type of an op's result.
#[derive(Clone, Copy)]
struct Numbers(Op, NumberType);

impl Numbers {
    fn of(call: &Call) -> Evaluated<Self> {
        Ok(Self(call.op, NumberType::of(call.cx, call.op.results(call.cx)[0].ty(call.cx))?))
    }

    fn combine(self, kind: CombiningKind, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        match [a, b].into_iter().find(|own| own.is_undefined()) {
            Some(undefined) => Ok(undefined.clone()),
            None => rule(kind, self.1).combine(self.0, a, b),
        }
    }

    /// A narrower number in this type. An integer keeps its sign.
    fn widen(self, number: &Datum) -> Evaluated<Datum> {
        match (self.1, number.number_type()) {
            (wanted, found) if found.is_none_or(|found| found == wanted) => Ok(number.clone()),
            (NumberType::Float(kind), Some(NumberType::Float(_))) => floats::convert(number, kind),
            (NumberType::Int(width), Some(NumberType::Int(_))) => {
                Ok(Datum::wide_int(width, &number.as_big_int().unwrap_or_default()))
            }
            _ => unsupported("mixes integers and floats"),
        }
    }
}

/// Combines into `totals` the `term` of each selected point of a nest. The loops `kept` index it.
fn accumulate(
    call: &mut Call,
    kind: CombiningKind,
    (loops, kept): (&[i64], &[i64]),
    mut totals: Array,
    term: &dyn Fn(&[i64]) -> Evaluated<Datum>,
) -> Outputs {
    let numbers = Numbers::of(call)?;
    call.run.spend(loops.iter().fold(1u64, |all, &size| all.saturating_mul(size as u64)))?;
    for_each_index(loops, |at| {
        if is_on(call.mask.as_ref(), at)? {
            let position = totals.position(&permuted(at, kept))?;
            let total = &mut totals.elements_mut()[position];
            *total = numbers.combine(kind, total, &term(at)?)?;
        }
        Ok(())
    })?;
    call.give(totals)
}

pub(super) fn contract(call: &mut Call, op: ContractionOp) -> Outputs {
    let (cx, numbers) = (call.cx, Numbers::of(call)?);
    let loops = concrete_shape(cx, op.expected_mask_type(cx), &[])?;
    let [left, right, kept] = op.loops_of_operands(cx);
    let (lhs, rhs) = (call.get(op.lhs(cx)), call.get(op.rhs(cx)));
    let totals = call.take(op.acc(cx))?;
    accumulate(call, op.kind(cx), (&loops, &kept), totals, &|at| {
        let a = numbers.widen(lane(&lhs, &permuted(at, &left))?)?;
        let b = numbers.widen(lane(&rhs, &permuted(at, &right))?)?;
        numbers.combine(CombiningKind::Mul, &a, &b)
    })
}

pub(super) fn reduction(call: &mut Call, op: ReductionOp) -> Outputs {
    let (cx, Numbers(_, ty)) = (call.cx, Numbers::of(call)?);
    let first = match (op.acc(cx), rule(op.kind(cx), ty), ty) {
        (Some(acc), ..) => call.get(acc),
        (None, Rule::Addf, NumberType::Float(kind)) => Datum::float(kind, -0.0),
        (None, rule, _) => rule.identity(*op, ty),
    };
    let (source, loops) = (call.get(op.vector(cx)), call.shape(op.vector(cx))?);
    let totals = call.run.new_array(&[], first)?;
    accumulate(call, op.kind(cx), (&loops, &[]), totals, &|at| lane(&source, at).cloned())
}

pub(super) fn multi_reduction(call: &mut Call, op: MultiDimReductionOp) -> Outputs {
    let cx = call.cx;
    let (source, loops) = (call.get(op.source(cx)), call.shape(op.source(cx))?);
    if !op.kind(cx).supports(cx, op.dest(cx).ty(cx).element_type_or_self(cx)) {
        return unsupported("has a kind that does not suit its elements");
    }
    let is_kept = |dim: &i64| !op.reduction_dims(cx).contains(dim);
    let kept = Vec::from_iter((0..loops.len() as i64).filter(is_kept));
    let totals = call.take(op.acc(cx))?;
    accumulate(call, op.kind(cx), (&loops, &kept), totals, &|at| lane(&source, at).cloned())
}

pub(super) fn outer_product(call: &mut Call, op: OuterProductOp) -> Outputs {
    let (cx, numbers, mask) = (call.cx, Numbers::of(call)?, call.mask.take());
    let (lhs, rhs, kind) = (call.get(op.lhs(cx)), call.get(op.rhs(cx)), op.kind(cx));
    let acc = op.acc(cx).map(|acc| call.get(acc));
    call.build(&mut |at| {
        let (a, b) = (lane(&lhs, &at[..1])?, lane(&rhs, &at[1..])?);
        let old = acc.as_ref().map(|acc| lane(acc, at)).transpose()?;
        match old {
            _ if !is_on(mask.as_ref(), at)? => Ok(old.cloned().unwrap_or(Datum::undefined(*op))),
            None => numbers.combine(CombiningKind::Mul, a, b),
            Some(old)
                if rule(kind, numbers.1) == Rule::Addf
                    && ![a, b, old].iter().any(|own| own.is_undefined()) =>
            {
                multiply_add([a, b, old])
            }
            Some(old) => numbers.combine(kind, old, &numbers.combine(CombiningKind::Mul, a, b)?),
        }
    })
}

/// As LLVM lowers it, an inclusive scan starts with the first element, and not the initial value.
pub(super) fn scan(call: &mut Call, op: ScanOp) -> Outputs {
    let (cx, numbers) = (call.cx, Numbers::of(call)?);
    let (source, along) = (call.get(op.source(cx)), op.reduction_dim(cx) as usize);
    let mut totals = call.take(op.initial_value(cx))?;
    let mut results = call.build(&mut |at| {
        let mut place = at.to_vec();
        let is_first = place.remove(along) == 0;
        let mut term = at.to_vec();
        term[along] -= i64::from(!op.inclusive(cx));
        let total = match (is_first, op.inclusive(cx)) {
            (true, true) => lane(&source, at)?.clone(),
            (true, false) => totals.get(&place)?.clone(),
            _ => numbers.combine(op.kind(cx), totals.get(&place)?, lane(&source, &term)?)?,
        };
        totals.set(&place, total.clone())?;
        Ok(total)
    })?;
    results.push(totals.into());
    Ok(results)
}
