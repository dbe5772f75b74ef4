//! What the ops compute.

pub(crate) mod floats;
pub(crate) mod integers;

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, NumberType, Planner, Step};
use odsgen_runtime::{BigInt, Float, FloatKind};

use self::floats::{FloatOp, float, native};
use self::integers::Sign::{Signed, Unsigned};
use self::integers::{IntOp, IntRule, Sign, big, exactly, width_of};
use super::*;
use crate::dialects::evaluation::{evaluations, fixed};

evaluations! {
    ConstantOp => constant;
    SelectOp => select;

    AddIOp => |op, plan| wrapping(plan, IntOp::Add, op.overflow_flags(plan.context()));
    SubIOp => |op, plan| wrapping(plan, IntOp::Sub, op.overflow_flags(plan.context()));
    MulIOp => |op, plan| wrapping(plan, IntOp::Mul, op.overflow_flags(plan.context()));
    ShLIOp => |op, plan| wrapping(plan, IntOp::Shl, op.overflow_flags(plan.context()));
    DivSIOp => |op, plan| lossy(plan, IntOp::Div(Signed), op.is_exact(plan.context()));
    DivUIOp => |op, plan| lossy(plan, IntOp::Div(Unsigned), op.is_exact(plan.context()));
    ShRSIOp => |op, plan| lossy(plan, IntOp::Shr(Signed), op.is_exact(plan.context()));
    ShRUIOp => |op, plan| lossy(plan, IntOp::Shr(Unsigned), op.is_exact(plan.context()));
    CeilDivSIOp => |_, plan| integer(plan, IntOp::CeilDiv(Signed));
    CeilDivUIOp => |_, plan| integer(plan, IntOp::CeilDiv(Unsigned));
    FloorDivSIOp => |_, plan| integer(plan, IntOp::FloorDiv);
    RemSIOp => |_, plan| integer(plan, IntOp::Rem(Signed));
    RemUIOp => |_, plan| integer(plan, IntOp::Rem(Unsigned));
    AndIOp => |_, plan| integer(plan, IntOp::And);
    OrIOp => |_, plan| integer(plan, IntOp::Or);
    XOrIOp => |_, plan| integer(plan, IntOp::Xor);
    MaxSIOp => |_, plan| integer(plan, IntOp::Max(Signed));
    MaxUIOp => |_, plan| integer(plan, IntOp::Max(Unsigned));
    MinSIOp => |_, plan| integer(plan, IntOp::Min(Signed));
    MinUIOp => |_, plan| integer(plan, IntOp::Min(Unsigned));
    AddUIExtendedOp => |_, plan| extended(plan, Unsigned, |a, b| a + b);
    MulSIExtendedOp => |_, plan| extended(plan, Signed, |a, b| a * b);
    MulUIExtendedOp => |_, plan| extended(plan, Unsigned, |a, b| a * b);
    CmpIOp => |op, plan| integers::comparison(plan, op.predicate(plan.context()));

    AddFOp => |op, plan| FloatOp::Add.step(plan, op.fastmath(plan.context()));
    SubFOp => |op, plan| FloatOp::Sub.step(plan, op.fastmath(plan.context()));
    MulFOp => |op, plan| FloatOp::Mul.step(plan, op.fastmath(plan.context()));
    DivFOp => |op, plan| FloatOp::Div.step(plan, op.fastmath(plan.context()));
    RemFOp => |op, plan| FloatOp::Rem.step(plan, op.fastmath(plan.context()));
    MaximumFOp => |op, plan| FloatOp::Maximum.step(plan, op.fastmath(plan.context()));
    MinimumFOp => |op, plan| FloatOp::Minimum.step(plan, op.fastmath(plan.context()));
    MaxNumFOp => |op, plan| FloatOp::MaxNum.step(plan, op.fastmath(plan.context()));
    MinNumFOp => |op, plan| FloatOp::MinNum.step(plan, op.fastmath(plan.context()));
    NegFOp => |_, plan| plan.elementwise(|[value]| Ok((-float(value)?).into()));
    CmpFOp => compare_floats;

    ExtSIOp => |_, plan| resize(plan, Signed);
    ExtUIOp => |_, plan| resize(plan, Unsigned);
    IndexCastOp => |_, plan| resize(plan, Signed);
    IndexCastUIOp => |_, plan| resize(plan, Unsigned);
    TruncIOp => truncate;
    ExtFOp => |_, plan| convert_float(plan, None);
    TruncFOp => |op, plan| convert_float(plan, op.roundingmode(plan.context()));
    SIToFPOp => |_, plan| to_float(plan, Signed);
    UIToFPOp => |_, plan| to_float(plan, Unsigned);
    FPToSIOp => |_, plan| to_integer(plan, Signed);
    FPToUIOp => |_, plan| to_integer(plan, Unsigned);
    BitcastOp => |_, plan| reinterpret(plan);
    ScalingExtFOp => scale_up;
    ScalingTruncFOp => scale_down;
}

fn constant(op: ConstantOp, plan: &mut Planner) -> Evaluated<Step> {
    let value = op.value(plan.context());
    match Datum::of_number(plan.context(), value) {
        Some(number) => fixed(plan, number),
        None => Ok(plan.value(move |run| run.constant(value))),
    }
}

fn select(op: SelectOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    if op.condition(cx).ty(cx).is_shaped(cx) {
        return plan.elementwise_into(0, |[condition, if_true, if_false]| {
            let chosen =
                condition.as_i64().map(|truth| if truth != 0 { if_true } else { if_false });
            Ok(chosen.unwrap_or(condition).clone())
        });
    }
    let operands = plan.operands();
    Ok(plan.value(move |run| match run.get(operands[0]).as_i64() {
        None => Ok(run.take(operands[0])),
        Some(0) => Ok(run.take(operands[2])),
        Some(_) => Ok(run.take(operands[1])),
    }))
}

pub(crate) fn integer(plan: &mut Planner, kind: IntOp) -> Evaluated<Step> {
    IntRule::new(plan.op(), kind).step(plan)
}

fn wrapping(plan: &mut Planner, kind: IntOp, flags: IntegerOverflowFlags) -> Evaluated<Step> {
    IntRule::new(plan.op(), kind).overflow(flags).step(plan)
}

fn lossy(plan: &mut Planner, kind: IntOp, is_exact: bool) -> Evaluated<Step> {
    IntRule::new(plan.op(), kind).exact(is_exact).step(plan)
}

/// The first result has the low bits of the exact one, and the second those that follow.
fn extended(
    plan: &mut Planner,
    sign: Sign,
    exact: fn(BigInt, BigInt) -> BigInt,
) -> Evaluated<Step> {
    let mut part = |position: usize| {
        let width = result_type(plan, position)?.width();
        plan.elementwise_into(position, move |[a, b]| {
            if let Some(undefined) = [a, b].into_iter().find(|operand| operand.is_undefined()) {
                return Ok(undefined.clone());
            }
            let whole = exact(big(a, sign)?, big(b, sign)?);
            Ok(Datum::wide_int(width, &(whole >> (position as u32 * width_of(a)))))
        })
    };
    Ok(part(0)?.then(part(1)?))
}

fn compare_floats(op: CmpFOp, plan: &mut Planner) -> Evaluated<Step> {
    let predicate = op.predicate(plan.context());
    plan.elementwise(move |[a, b]| Ok(predicate.holds(floats::order(a, b)?).into()))
}

/// The type of the numbers in a result.
pub(crate) fn result_type(plan: &Planner, position: usize) -> Evaluated<NumberType> {
    let cx = plan.context();
    let ty = plan.op().results(cx)[position].ty(cx);
    if ty.is_memref(cx) {
        return Err(Fault::unsupported("cannot be evaluated on memrefs"));
    }
    NumberType::of(cx, ty)
}

fn result_format(plan: &Planner) -> Evaluated<FloatKind> {
    match result_type(plan, 0)? {
        NumberType::Float(kind) => Ok(kind),
        NumberType::Int(_) => Err(Fault::unsupported("gives no float")),
    }
}

/// Widens an integer, or keeps its low bits.
pub(crate) fn resize(plan: &mut Planner, sign: Sign) -> Evaluated<Step> {
    let width = result_type(plan, 0)?.width();
    plan.elementwise(move |[value]| match (sign, value.as_i64(), value.as_u64()) {
        (Signed, Some(signed), _) => Ok(Datum::int(width, signed)),
        (Unsigned, _, Some(bits)) if width <= 64 => Ok(Datum::int(width, bits as i64)),
        _ => Ok(Datum::wide_int(width, &big(value, sign)?)),
    })
}

fn truncate(op: TruncIOp, plan: &mut Planner) -> Evaluated<Step> {
    let flags = op.overflow_flags(plan.context());
    if flags == IntegerOverflowFlags::NONE {
        return resize(plan, Signed);
    }
    let width = result_type(plan, 0)?.width();
    let promises = [(IntegerOverflowFlags::NSW, Signed), (IntegerOverflowFlags::NUW, Unsigned)];
    plan.elementwise(move |[value]| {
        for (flag, sign) in promises {
            if flags.contains(flag) && exactly(&big(value, sign)?, width, sign).is_none() {
                return Ok(Datum::undefined(*op));
            }
        }
        Ok(Datum::wide_int(width, &big(value, Signed)?))
    })
}

fn convert_float(plan: &mut Planner, mode: Option<RoundingMode>) -> Evaluated<Step> {
    let kind = result_format(plan)?;
    plan.elementwise(move |[value]| match mode {
        None => floats::convert(value, kind),
        Some(mode) => Ok(floats::round(float(value)?, kind, mode).into()),
    })
}

fn to_float(plan: &mut Planner, sign: Sign) -> Evaluated<Step> {
    let kind = result_format(plan)?;
    plan.elementwise(move |[value]| {
        // Such an integer is an `f64` exactly, so it is rounded only once.
        let small = value.as_i64().and_then(|small| i32::try_from(small).ok());
        match small.filter(|&small| sign == Signed || small >= 0) {
            Some(small) => Ok(Datum::float(kind, small.into())),
            None => Ok(Float::from_integer(kind, big(value, sign)?).into()),
        }
    })
}

/// A float that does not fit gives poison.
fn to_integer(plan: &mut Planner, sign: Sign) -> Evaluated<Step> {
    let (op, width) = (plan.op(), result_type(plan, 0)?.width());
    plan.elementwise(move |[value]| {
        let whole = match native(value) {
            Some(small) if small.abs() < 1e18 => Some(BigInt::from(small as i64)),
            _ => float(value)?.to_integer(),
        };
        let integer = whole.and_then(|whole| exactly(&whole, width, sign));
        Ok(integer.unwrap_or_else(|| Datum::undefined(op)))
    })
}

/// Reads the bits of each number as one of the result's type.
pub(crate) fn reinterpret(plan: &mut Planner) -> Evaluated<Step> {
    let ty = result_type(plan, 0)?;
    plan.elementwise(move |[value]| Ok(ty.with_bits(&big(value, Unsigned)?)))
}

/// The power of two that a scale stands for, in the format `kind`.
fn scale_factor(scale: &Datum, kind: FloatKind) -> Evaluated<Float> {
    let power = floats::round(float(scale)?.abs(), FloatKind::F8E8M0FNU, RoundingMode::TowardZero);
    Ok(power.convert(kind))
}

fn scale_up(_: ScalingExtFOp, plan: &mut Planner) -> Evaluated<Step> {
    let kind = result_format(plan)?;
    plan.elementwise(move |[value, scale]| {
        Ok((float(value)?.convert(kind) * scale_factor(scale, kind)?).into())
    })
}

fn scale_down(op: ScalingTruncFOp, plan: &mut Planner) -> Evaluated<Step> {
    let kind = result_format(plan)?;
    let mode = op.roundingmode(plan.context()).unwrap_or(RoundingMode::ToNearestEven);
    plan.elementwise(move |[value, scale]| {
        let value = float(value)?;
        Ok(floats::round(value / scale_factor(scale, value.kind())?, kind, mode).into())
    })
}

#[cfg(any(feature = "affine", feature = "memref"))]
impl AtomicRMWKind {
    /// What the op `op` makes of an `old` value and a `new` one.
    pub(crate) fn combine(self, op: Op, old: &Datum, new: &Datum) -> Evaluated<Datum> {
        let integer = |kind| IntRule::new(op, kind).apply(old, new);
        match self {
            Self::Assign => Ok(new.clone()),
            Self::Addf => FloatOp::Add.apply(old, new),
            Self::Mulf => FloatOp::Mul.apply(old, new),
            Self::Maximumf => FloatOp::Maximum.apply(old, new),
            Self::Minimumf => FloatOp::Minimum.apply(old, new),
            Self::Maxnumf => FloatOp::MaxNum.apply(old, new),
            Self::Minnumf => FloatOp::MinNum.apply(old, new),
            Self::Addi => integer(IntOp::Add),
            Self::Muli => integer(IntOp::Mul),
            Self::Andi => integer(IntOp::And),
            Self::Ori => integer(IntOp::Or),
            Self::Xori => integer(IntOp::Xor),
            Self::Maxs => integer(IntOp::Max(Signed)),
            Self::Maxu => integer(IntOp::Max(Unsigned)),
            Self::Mins => integer(IntOp::Min(Signed)),
            Self::Minu => integer(IntOp::Min(Unsigned)),
        }
    }

    /// What a reduction of nothing gives.
    #[cfg(any(feature = "affine", feature = "vector"))]
    pub(crate) fn identity(self, op: Op, ty: NumberType) -> Datum {
        let sign_bit = || BigInt::from(1) << ty.width() >> 1;
        match (self, ty) {
            (Self::Assign, _) => Datum::undefined(op),
            (Self::Maximumf, NumberType::Float(kind)) => Float::infinity(kind, true).into(),
            (Self::Minimumf, NumberType::Float(kind)) => Float::infinity(kind, false).into(),
            (Self::Maxnumf | Self::Minnumf, NumberType::Float(kind)) => Float::nan(kind).into(),
            (Self::Mulf | Self::Muli, _) => ty.whole(1),
            (Self::Andi | Self::Minu, _) => ty.whole(-1),
            (Self::Maxs, _) => ty.with_bits(&sign_bit()),
            (Self::Mins, _) => ty.with_bits(&(sign_bit() - 1)),
            _ => ty.whole(0),
        }
    }
}
