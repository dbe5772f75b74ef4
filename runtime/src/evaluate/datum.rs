//! The values of a running program.

use std::any::Any;
use std::fmt::{self, Display};
use std::rc::Rc;

use num_bigint::BigInt;

use super::{Array, Buffer, Evaluated, Fault};
use crate::ir::{Context, Float, FloatKind, Op, Type};

/// A value of a running program: a number, a tensor or vector, a memref, a function, something of
/// an author's own type, or nothing defined. Cloning one is cheap.
///
/// An integer knows its width but no sign, as in the IR. An `index` has 64 bits.
#[derive(Clone, Debug, Default)]
pub struct Datum(Repr);

#[derive(Clone, Debug, Default)]
enum Repr {
    /// In a slot that has not been written, or has been moved from.
    #[default]
    Unset,
    Undefined(Op),
    /// An element of a slice that lies outside the slice's source.
    Outside(Op),
    /// Sign-extended from a width of at most 64.
    Int {
        value: i64,
        width: u32,
    },
    /// A signed value, and a width of more than 64.
    WideInt(Rc<(BigInt, u32)>),
    F32(f32),
    F64(f64),
    OtherFloat(Rc<Float>),
    Array(Rc<Array>),
    Buffer(Rc<Buffer>),
    Function(Op),
    /// Boxed twice, so that a datum stays at two words.
    Custom(Rc<Box<dyn Any>>),
}

/// What the evaluator needs to know of an integer, index or float type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    /// An integer of this width.
    Int(u32),
    /// A float.
    Float(FloatKind),
}

impl NumberType {
    /// That of `ty`, or of its elements.
    pub fn of(cx: &Context, ty: Type) -> Evaluated<Self> {
        let mut element = ty;
        while let Some(inner) = element.element_type(cx) {
            element = inner;
        }
        match (element.float_kind(cx), element.bit_width(cx)) {
            (Some(kind), _) => Ok(Self::Float(kind)),
            (None, Some(width)) => Ok(Self::Int(width)),
            (None, None) if element.is_index(cx) => Ok(Self::Int(64)),
            (None, None) => Err(Fault::unsupported(format_args!(
                "works on '{}', which cannot be evaluated",
                element.display(cx)
            ))),
        }
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(kind) => kind.width(),
        }
    }

    /// The number of this type that has the low bits of `bits`.
    pub fn with_bits(self, bits: &BigInt) -> Datum {
        match self {
            Self::Int(width) => Datum::wide_int(width, bits),
            Self::Float(kind) => {
                let low = u128::try_from(bits & BigInt::from(u128::MAX)).unwrap_or_default();
                Float::from_bits(kind, low).into()
            }
        }
    }

    /// The number of this type that is nearest to `value`; for an integer, its low bits.
    pub fn whole(self, value: i64) -> Datum {
        match self {
            Self::Int(width) => Datum::int(width, value),
            Self::Float(kind) => Datum::float(kind, value as f64),
        }
    }
}

fn low_mask(width: u32) -> BigInt {
    (BigInt::from(1) << width) - 1
}

impl Datum {
    /// The integer of `width` bits that has the low bits of `value`.
    #[inline]
    pub fn int(width: u32, value: i64) -> Self {
        match width {
            0 => Self(Repr::Int { value: 0, width }),
            1..=64 => Self(Repr::Int { value: value << (64 - width) >> (64 - width), width }),
            _ => Self(Repr::WideInt(Rc::new((value.into(), width)))),
        }
    }

    /// As [`int`](Self::int), from a number of any size.
    pub fn wide_int(width: u32, value: &BigInt) -> Self {
        let mut low = value & low_mask(width);
        if width <= 64 {
            return Self::int(width, u64::try_from(low).unwrap_or_default() as i64);
        }
        if low.bit(u64::from(width - 1)) {
            low -= BigInt::from(1) << width;
        }
        Self(Repr::WideInt(Rc::new((low, width))))
    }

    /// An `index`.
    #[inline]
    pub fn index(value: i64) -> Self {
        Self(Repr::Int { value, width: 64 })
    }

    /// The float of a format that is nearest to `value`.
    #[inline]
    pub fn float(kind: FloatKind, value: f64) -> Self {
        match kind {
            FloatKind::F32 => (value as f32).into(),
            FloatKind::F64 => value.into(),
            _ => Float::from_f64(kind, value).into(),
        }
    }

    /// Poison, or the contents of fresh memory, made by `origin`. It is carried along, and is a
    /// fault only where it [decides](Self::decide) something.
    pub fn undefined(origin: Op) -> Self {
        Self(Repr::Undefined(origin))
    }

    /// An element of the result of `slice` that lies outside its source. It is undefined, and
    /// [accessing](Self::accessed) it is a fault.
    pub fn outside(slice: Op) -> Self {
        Self(Repr::Outside(slice))
    }

    /// A function as a value.
    pub fn function(function: Op) -> Self {
        Self(Repr::Function(function))
    }

    /// A value of an author's own type.
    pub fn custom(value: impl Any) -> Self {
        Self(Repr::Custom(Rc::new(Box::new(value))))
    }

    /// Whether it is poison, or was never written. An array with such elements is not.
    #[inline]
    pub fn is_undefined(&self) -> bool {
        matches!(self.0, Repr::Unset | Repr::Undefined(_) | Repr::Outside(_))
    }

    /// Whether it is an element [outside](Self::outside) the source of a slice.
    pub fn is_outside(&self) -> bool {
        matches!(self.0, Repr::Outside(_))
    }

    /// The type of a number.
    #[inline]
    pub fn number_type(&self) -> Option<NumberType> {
        Some(match &self.0 {
            Repr::Int { width, .. } => NumberType::Int(*width),
            Repr::WideInt(wide) => NumberType::Int(wide.1),
            Repr::F32(_) => NumberType::Float(FloatKind::F32),
            Repr::F64(_) => NumberType::Float(FloatKind::F64),
            Repr::OtherFloat(float) => NumberType::Float(float.kind()),
            _ => return None,
        })
    }

    /// An integer of at most 64 bits, read as signed. So `true` is -1.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        if let Repr::Int { value, .. } = self.0 { Some(value) } else { None }
    }

    /// An integer of at most 64 bits, read as unsigned.
    #[inline]
    pub fn as_u64(&self) -> Option<u64> {
        let Repr::Int { value, width } = self.0 else { return None };
        Some(value as u64 & u64::MAX.checked_shr(64 - width).unwrap_or(0))
    }

    /// An integer of any width, read as signed.
    pub fn as_big_int(&self) -> Option<BigInt> {
        match &self.0 {
            Repr::Int { value, .. } => Some((*value).into()),
            Repr::WideInt(wide) => Some(wide.0.clone()),
            _ => None,
        }
    }

    /// The bits of any number. For an integer, that is reading it as unsigned.
    pub fn bits(&self) -> Option<BigInt> {
        match &self.0 {
            Repr::Int { .. } => self.as_u64().map(BigInt::from),
            Repr::WideInt(wide) => Some(&wide.0 & low_mask(wide.1)),
            _ => self.as_float().map(|float| float.bits().into()),
        }
    }

    /// An `f32`, and no other float.
    #[inline]
    pub fn as_f32(&self) -> Option<f32> {
        if let Repr::F32(value) = self.0 { Some(value) } else { None }
    }

    /// The `f64` nearest to any float. It is exact but for `f80` and `f128`.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        match &self.0 {
            Repr::F32(value) => Some((*value).into()),
            Repr::F64(value) => Some(*value),
            Repr::OtherFloat(float) => Some(float.to_f64()),
            _ => None,
        }
    }

    /// A float of any format.
    pub fn as_float(&self) -> Option<Float> {
        match &self.0 {
            Repr::F32(value) => Some(Float::from_bits(FloatKind::F32, value.to_bits().into())),
            Repr::F64(value) => Some(Float::from_bits(FloatKind::F64, value.to_bits().into())),
            Repr::OtherFloat(float) => Some(**float),
            _ => None,
        }
    }

    /// A tensor or a vector.
    #[inline]
    pub fn as_array(&self) -> Option<&Array> {
        if let Repr::Array(array) = &self.0 { Some(array) } else { None }
    }

    /// A memref.
    #[inline]
    pub fn as_buffer(&self) -> Option<&Buffer> {
        if let Repr::Buffer(buffer) = &self.0 { Some(buffer) } else { None }
    }

    /// The op of a function value.
    pub fn as_function(&self) -> Option<Op> {
        if let Repr::Function(function) = self.0 { Some(function) } else { None }
    }

    /// What [`custom`](Self::custom) was given, if that is a `T`.
    pub fn as_custom<T: Any>(&self) -> Option<&T> {
        if let Repr::Custom(value) = &self.0 { value.downcast_ref() } else { None }
    }

    /// The signed value of an integer that decides something. `role` says what, as in `an address`
    /// or `a branch`, for the fault if it is undefined.
    #[inline]
    pub fn decide(&self, role: &str) -> Evaluated<i64> {
        match &self.0 {
            Repr::Int { value, .. } => Ok(*value),
            Repr::WideInt(wide) => i64::try_from(&wide.0).map_err(|_| self.unfit_for(role)),
            _ => Err(self.unfit_for(role)),
        }
    }

    /// The tensor or vector that it must be.
    #[inline]
    pub fn array(&self) -> Evaluated<&Array> {
        self.as_array().ok_or_else(|| self.unfit_for("a shape"))
    }

    /// The memref that it must be.
    #[inline]
    pub fn buffer(&self) -> Evaluated<&Buffer> {
        self.as_buffer().ok_or_else(|| self.unfit_for("an address"))
    }

    /// The shape of a tensor or a vector, or the sizes of a memref.
    pub fn shape(&self) -> Evaluated<&[i64]> {
        match self.as_buffer() {
            Some(buffer) => Ok(&buffer.layout().sizes),
            None => self.array().map(Array::shape),
        }
    }

    /// Itself, unless it is an element [outside](Self::outside) the source of a slice.
    #[inline]
    pub fn accessed(&self) -> Evaluated<&Self> {
        let Repr::Outside(slice) = self.0 else { return Ok(self) };
        let fault = Fault::undefined("accesses an element that lies outside the source of a slice");
        Err(fault.because_of(slice, "this slice reaches past its source"))
    }

    /// The fault for a datum that cannot decide `role`, being undefined or of the wrong kind.
    #[cold]
    pub fn unfit_for(&self, role: &str) -> Fault {
        let undefined = || Fault::undefined(format_args!("lets an undefined value decide {role}"));
        match self.0 {
            Repr::Undefined(origin) => undefined().because_of(origin, "the value comes from here"),
            Repr::Outside(slice) => {
                undefined().because_of(slice, "this slice reaches past its source")
            }
            Repr::Unset => undefined(),
            _ => Fault::unsupported(format_args!("cannot take {self} for {role}")),
        }
    }

    /// The array itself if nothing else holds it, and else the datum back.
    pub(super) fn into_array(self) -> Result<Array, Self> {
        match self.0 {
            Repr::Array(array) => Rc::try_unwrap(array).map_err(|array| Self(Repr::Array(array))),
            other => Err(Self(other)),
        }
    }
}

impl From<bool> for Datum {
    #[inline]
    fn from(truth: bool) -> Self {
        Self(Repr::Int { value: -i64::from(truth), width: 1 })
    }
}

impl From<i32> for Datum {
    fn from(value: i32) -> Self {
        Self::int(32, value.into())
    }
}

impl From<i64> for Datum {
    fn from(value: i64) -> Self {
        Self::int(64, value)
    }
}

impl From<f32> for Datum {
    #[inline]
    fn from(value: f32) -> Self {
        Self(Repr::F32(value))
    }
}

impl From<f64> for Datum {
    #[inline]
    fn from(value: f64) -> Self {
        Self(Repr::F64(value))
    }
}

impl From<Float> for Datum {
    fn from(float: Float) -> Self {
        match float.kind() {
            FloatKind::F32 => f32::from_bits(float.bits() as u32).into(),
            FloatKind::F64 => f64::from_bits(float.bits() as u64).into(),
            _ => Self(Repr::OtherFloat(Rc::new(float))),
        }
    }
}

impl From<Array> for Datum {
    fn from(array: Array) -> Self {
        Self(Repr::Array(Rc::new(array)))
    }
}

impl From<Buffer> for Datum {
    fn from(buffer: Buffer) -> Self {
        Self(Repr::Buffer(Rc::new(buffer)))
    }
}

/// Integers are signed, floats have the fewest digits that tell them apart, and tensors and vectors
/// are nested lists.
impl Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Unset | Repr::Undefined(_) | Repr::Outside(_) => f.write_str("undefined"),
            Repr::Int { value, width: 1 } => write!(f, "{}", *value != 0),
            Repr::Int { value, .. } => write!(f, "{value}"),
            Repr::WideInt(wide) => write!(f, "{}", wide.0),
            Repr::F32(value) => write!(f, "{value:?}"),
            Repr::F64(value) => write!(f, "{value:?}"),
            Repr::OtherFloat(float) if float.kind().width() > 64 => write!(f, "{float}"),
            Repr::OtherFloat(float) => write!(f, "{:?}", float.to_f64() as f32),
            Repr::Array(array) => write!(f, "{array}"),
            // Its elements may be memrefs that lead back to it, so they are not shown.
            Repr::Buffer(buffer) => write!(f, "a memref of sizes {:?}", buffer.layout().sizes),
            Repr::Function(_) => f.write_str("a function"),
            Repr::Custom(_) => f.write_str("a value of a custom type"),
        }
    }
}
