//! The bodies that named ops leave unwritten.

use std::cmp::Ordering;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{FloatKind, TypeKind};

use super::{ElementwiseKind as Kind, IndexOp, YieldOp};
use crate::dialects::arith::{ConstantOp, FastMathFlags, FastMathFlagsAttr};
use crate::dialects::shaped::quoted;

/// The ops that the body of an op on complex numbers may hold. Their dialect is not shipped.
pub(super) const COMPLEX_OPS: [&str; 7] = [
    "complex.add",
    "complex.sub",
    "complex.mul",
    "complex.div",
    "complex.re",
    "complex.im",
    "complex.create",
];

/// What a body computes. Unless it is a `Function`, it first converts the inputs to the type of the
/// init.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// The input.
    Convert,
    /// A function of the inputs.
    Function(Kind),
    /// `init + a * b`
    MultiplyAdd,
    /// `init + (a - zero of a) * (b - zero of b)`
    Quantized,
    /// A function of the init and the first of two inputs.
    Pool(Kind),
    /// A number between two bounds, from a seed and the position.
    Random,
}

impl Body {
    /// How many operands an op with this body has, its init included.
    pub fn operand_count(self) -> usize {
        match self {
            Self::Function(Kind::Select) | Self::Random => 4,
            Self::Function(kind) if unary_op(kind).is_none() => 3,
            Self::Convert | Self::Function(_) => 2,
            Self::MultiplyAdd | Self::Pool(_) => 3,
            Self::Quantized => 5,
        }
    }

    /// Builds a region that no op owns yet. There is one of `types` for each operand.
    pub fn build(self, cx: &mut Rewriter, types: &[Type], is_unsigned: bool) -> Built<Region> {
        let region = cx.create_region();
        self.build_in(cx, region, types, is_unsigned).map(|()| region)
    }

    /// Builds the block of `region`.
    pub fn build_in(
        self,
        cx: &mut Rewriter,
        region: Region,
        types: &[Type],
        is_unsigned: bool,
    ) -> Built<()> {
        cx.build_block(region, types, |cx, block| {
            let arguments = block.arguments(cx).to_vec();
            let is_unsigned =
                is_unsigned || matches!(self, Self::Pool(Kind::MaxUnsigned | Kind::MinUnsigned));
            let value = Scalars { cx: &mut *cx, is_unsigned }.body(self, &arguments)?;
            YieldOp::builder().values(&[value]).build(cx);
            Ok(())
        })
    }
}

/// The error says why the types do not suit the body.
pub(super) type Built<T = Value> = Result<T, String>;

fn unary_op(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Abs => "math.absf",
        Kind::Ceil => "math.ceil",
        Kind::Erf => "math.erf",
        Kind::Exp => "math.exp",
        Kind::Floor => "math.floor",
        Kind::Log => "math.log",
        Kind::Negf => "arith.negf",
        Kind::Reciprocal => "arith.divf",
        Kind::Round => "math.round",
        Kind::Rsqrt => "math.rsqrt",
        Kind::Sqrt => "math.sqrt",
        Kind::Square => "arith.mulf",
        Kind::Tanh => "math.tanh",
        _ => return None,
    })
}

/// The op for complex numbers, floats, integers and booleans, or `""`; and what to say where there
/// is none.
fn binary_ops(kind: Kind) -> ([&'static str; 4], &'static str) {
    match kind {
        Kind::Add => (["complex.add", "arith.addf", "arith.addi", "arith.ori"], ""),
        Kind::Sub => (["complex.sub", "arith.subf", "arith.subi", ""], "sub with bools"),
        Kind::Mul => (["complex.mul", "arith.mulf", "arith.muli", "arith.andi"], ""),
        Kind::Div => (["complex.div", "arith.divf", "arith.divsi", ""], "div with bools"),
        Kind::DivUnsigned => (["", "", "arith.divui", ""], "unsigned div not on uint"),
        Kind::MaxSigned => {
            (["", "arith.maximumf", "arith.maxsi", "arith.maxsi"], "max of complex numbers")
        }
        Kind::MinSigned => {
            (["", "arith.minimumf", "arith.minsi", "arith.minsi"], "min of complex numbers")
        }
        Kind::MaxUnsigned => (["", "", "arith.maxui", ""], "unsigned max not on uint"),
        Kind::MinUnsigned => (["", "", "arith.minui", ""], "unsigned min not on uint"),
        _ => (["", "math.powf", "", ""], "powf not on floats"),
    }
}

fn complex_part(cx: &Context, ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = ty.kind(cx) { Some(*part) } else { None }
}

/// Creates scalar ops, each chosen by the types of its operands.
struct Scalars<'a, 'cx> {
    cx: &'a mut Rewriter<'cx>,
    is_unsigned: bool,
}

impl Scalars<'_, '_> {
    fn body(&mut self, body: Body, arguments: &[Value]) -> Built {
        let init = arguments[arguments.len() - 1];
        let ty = init.ty(self.cx);
        let term = match (body, arguments) {
            (Body::Function(Kind::Select), &[condition, yes, no, _]) => {
                return Ok(self.op("arith.select", &[condition, yes, no], yes.ty(self.cx)));
            }
            (Body::Function(kind), &[lhs, rhs, _]) => return self.binary(kind, lhs, rhs),
            (Body::Function(kind), _) => return self.unary(kind, arguments[0]),
            (Body::Convert, _) => return self.convert(arguments[0], ty),
            (Body::Random, _) => return self.random(arguments[0], arguments[1], arguments[2], ty),
            (Body::Pool(_), _) => self.convert(arguments[0], ty)?,
            (Body::MultiplyAdd, _) => self.converted(Kind::Mul, arguments[0], arguments[1], ty)?,
            (Body::Quantized, _) => {
                let lhs = self.converted(Kind::Sub, arguments[0], arguments[2], ty)?;
                let rhs = self.converted(Kind::Sub, arguments[1], arguments[3], ty)?;
                self.binary(Kind::Mul, lhs, rhs)?
            }
        };
        self.binary(if let Body::Pool(kind) = body { kind } else { Kind::Add }, init, term)
    }

    fn op(&mut self, name: &str, operands: &[Value], ty: Type) -> Value {
        let cx = &mut *self.cx;
        let mut state = OpState::new(cx, name);
        if cx.registry().op(name).is_none() && name != "complex.create" {
            let flags = cx.named_attr("fastmath", *FastMathFlagsAttr::get(cx, FastMathFlags::NONE));
            state.unregistered_properties(cx.dictionary_attr([flags]));
        }
        cx.create(state.operands(operands).results(&[ty])).results(cx)[0]
    }

    fn float(&mut self, ty: Type, value: f64) -> Value {
        ConstantOp::builder(self.cx.float_attr(ty, value)).build(self.cx).result(self.cx)
    }

    fn unary(&mut self, kind: Kind, value: Value) -> Built {
        let ty = value.ty(self.cx);
        let name = unary_op(kind)
            .filter(|_| ty.is_float(self.cx))
            .ok_or("unsupported non numeric type")?;
        let operands = match kind {
            Kind::Reciprocal => vec![self.float(ty, 1.0), value],
            Kind::Square => vec![value, value],
            _ => vec![value],
        };
        Ok(self.op(name, &operands, ty))
    }

    fn binary(&mut self, kind: Kind, lhs: Value, rhs: Value) -> Built {
        let cx: &Context = self.cx;
        let types = [lhs.ty(cx), rhs.ty(cx)];
        let column = if types.iter().all(|&ty| complex_part(cx, ty).is_some()) {
            0
        } else if types.iter().all(|ty| ty.is_float(cx)) {
            1
        } else if types.iter().all(|ty| ty.is_integer(cx)) {
            2 + usize::from(types.iter().all(|ty| ty.bit_width(cx) == Some(1)))
        } else {
            let [lhs, rhs] = types.map(|ty| quoted(cx, ty));
            return Err(format!(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or \
                 allInteger, got {lhs} and {rhs}"
            ));
        };
        match binary_ops(kind) {
            (names, reason) if names[column].is_empty() => {
                Err(format!("unsupported operation: {reason}"))
            }
            (names, _) => Ok(self.op(names[column], &[lhs, rhs], types[0])),
        }
    }

    fn converted(&mut self, kind: Kind, lhs: Value, rhs: Value, ty: Type) -> Built {
        let (lhs, rhs) = (self.convert(lhs, ty)?, self.convert(rhs, ty)?);
        self.binary(kind, lhs, rhs)
    }

    /// Converts `value` to `to`. Where no op does that, the value stays as it is, and its user is
    /// then refused.
    fn convert(&mut self, value: Value, to: Type) -> Built {
        let cx: &Context = self.cx;
        let from = value.ty(cx);
        if let Some(part) = complex_part(cx, to).filter(|part| from != to && part.is_float(cx)) {
            let parts = match complex_part(cx, from) {
                Some(own) => {
                    ["complex.re", "complex.im"].map(|name| Some(self.op(name, &[value], own)))
                }
                None => [Some(value), None],
            };
            let [real, imaginary] = parts.map(|own| match own {
                Some(own) => self.convert(own, part),
                None => Ok(self.float(part, 0.0)),
            });
            return Ok(self.op("complex.create", &[real?, imaginary?], to));
        }
        let by_sign = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let [from_integer, to_integer] = [from, to].map(|ty| ty.is_integer(cx));
        let [from_float, to_float] = [from, to].map(|ty| ty.is_float(cx));
        let name = match from.bit_width(cx).cmp(&to.bit_width(cx)) {
            _ if from.is_index(cx) && to_integer => "arith.index_cast",
            _ if from_float && to_integer => by_sign("arith.fptosi", "arith.fptoui"),
            _ if from_integer && to_float => by_sign("arith.sitofp", "arith.uitofp"),
            Ordering::Less if from_integer && to_integer => by_sign("arith.extsi", "arith.extui"),
            Ordering::Greater if from_integer && to_integer => "arith.trunci",
            Ordering::Less if from_float && to_float => "arith.extf",
            Ordering::Greater if from_float && to_float => "arith.truncf",
            _ => return Ok(value),
        };
        Ok(self.op(name, &[value], to))
    }

    fn integer(&mut self, value: i64, ty: Type) -> Built {
        let wide = ConstantOp::create_int(self.cx, self.cx.int_type(64), value);
        self.convert(wide, ty)
    }

    fn counter(&mut self, position: i64, ty: Type) -> Built {
        let index = IndexOp::builder(position).build(self.cx).result(self.cx);
        self.convert(index, ty)
    }

    /// Two steps of a linear congruential generator, one for each loop counter, scaled from 32 bits
    /// to the bounds.
    fn random(&mut self, low: Value, high: Value, seed: Value, ty: Type) -> Built {
        let (word, double) = (self.cx.int_type(32), self.cx.float_type(FloatKind::F64));
        let half_range = self.integer(i32::MAX.into(), double)?;
        let (column, row) = (self.counter(1, word)?, self.counter(0, word)?);
        let mut state = seed;
        for counter in [row, column] {
            state = self.binary(Kind::Add, counter, state)?;
            for (kind, constant) in [(Kind::Mul, 1_103_515_245), (Kind::Add, 12_345)] {
                let constant = self.integer(constant, word)?;
                state = self.binary(kind, state, constant)?;
            }
        }
        let positive = self.converted(Kind::Add, half_range, state, double)?;
        let width = self.binary(Kind::Sub, high, low)?;
        let unit = self.float(double, 2.328_306_4e-10);
        let scale = self.binary(Kind::Mul, width, unit)?;
        let scaled = self.binary(Kind::Mul, positive, scale)?;
        let value = self.binary(Kind::Add, scaled, low)?;
        self.convert(value, ty)
    }
}
