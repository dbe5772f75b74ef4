//! Converts between the Rust values that generated accessors, setters and builders use, and the
//! attributes in slots.

use super::{ParametricDef, Presence, Slot, ValueSyntax};
use crate::ir::{
    AffineMap, Attr, AttrKind, Context, DenseArray, FloatKind, Signedness, Type, TypeKind,
};

/// What an accessor assumes where its type has no value to fall back on.
pub const VERIFIED: &str = "an accessor was called on IR that does not verify";

/// A Rust value that can be read from an attribute.
pub trait FromAttr<'a>: Sized {
    /// The value, if `attr` holds one of this kind.
    fn from_attr(cx: &'a Context, attr: Attr) -> Option<Self>;
}

/// The value in a slot.
pub fn read<'a, T: FromAttr<'a>>(cx: &'a Context, stored: Option<Attr>) -> Option<T> {
    T::from_attr(cx, stored?)
}

#[doc(hidden)]
impl Attr {
    /// The Rust value that this holds.
    pub fn read<'a, T: FromAttr<'a>>(self, cx: &'a Context) -> Option<T> {
        T::from_attr(cx, self)
    }

    /// The attribute inside an `EnumAttr`, or else this one.
    pub fn unwrapped(self, cx: &Context) -> Attr {
        if let [Some(inner)] = self.parameters(cx) { *inner } else { self }
    }
}

/// A Rust value that needs no context, on its way into a slot.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Plain {
    Attr(Attr),
    Type(Type),
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(Box<str>),
    Map(Box<AffineMap>),
    /// A slice, or an `Option` as a list of at most one.
    List(Vec<Plain>),
}

/// A Rust value that can be put in a slot.
pub trait ToPlain {
    /// An owned copy.
    fn to_plain(&self) -> Plain;
}

macro_rules! readable {
    ($($ty:ty = |$cx:pat_param, $attr:ident| $value:expr;)*) => {$(
        impl<'a> FromAttr<'a> for $ty {
            fn from_attr($cx: &'a Context, $attr: Attr) -> Option<Self> {
                $value
            }
        }
    )*};
}

macro_rules! storable {
    ($($ty:ty = |$value:ident| $plain:expr;)*) => {$(
        impl ToPlain for $ty {
            fn to_plain(&self) -> Plain {
                let $value = self;
                $plain
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty),*) => {
        // A signless integer has the same bits as a signed and as an unsigned value.
        readable!($($ty = |cx, attr| attr.unwrapped(cx).as_i128(cx).map(|value| value as $ty);)*);
        storable!($($ty = |value| Plain::Int((*value).into());)*);
    };
}

integers!(i8, i16, i32, i64, u8, u16, u32, u64);

readable! {
    Attr = |_, attr| Some(attr);
    Type = |cx, attr| attr.as_type(cx);
    bool = |cx, attr| attr.as_bool(cx).or_else(|| attr.is_unit(cx).then_some(true));
    f32 = |cx, attr| attr.as_f64(cx).map(|value| value as f32);
    f64 = |cx, attr| attr.as_f64(cx);
    &'a str = |cx, attr| attr.as_str(cx).or_else(|| attr.as_symbol(cx));
    &'a AffineMap = |cx, attr| attr.as_affine_map(cx);
    &'a [Attr] = |cx, attr| attr.as_array(cx);
    &'a [bool] = |cx, attr| attr.as_bool_array(cx);
    &'a [i8] = |cx, attr| attr.as_i8_array(cx);
    &'a [i16] = |cx, attr| attr.as_i16_array(cx);
    &'a [i32] = |cx, attr| attr.as_i32_array(cx);
    &'a [i64] = |cx, attr| attr.as_i64_array(cx);
}

storable! {
    Attr = |attr| Plain::Attr(*attr);
    Type = |ty| Plain::Type(*ty);
    bool = |value| Plain::Bool(*value);
    f32 = |value| Plain::Float((*value).into());
    f64 = |value| Plain::Float(*value);
    str = |text| Plain::Str(text.into());
    AffineMap = |map| Plain::Map(Box::new(map.clone()));
}

impl<'a, T: FromAttr<'a>> FromAttr<'a> for Vec<T> {
    fn from_attr(cx: &'a Context, attr: Attr) -> Option<Self> {
        elements(cx, attr)?.into_iter().map(|element| T::from_attr(cx, element)).collect()
    }
}

impl<'a, T: FromAttr<'a>> FromAttr<'a> for Option<T> {
    fn from_attr(cx: &'a Context, attr: Attr) -> Option<Self> {
        match *attr.as_array(cx)? {
            [] => Some(None),
            [only] => T::from_attr(cx, only).map(Some),
            _ => None,
        }
    }
}

/// The elements of an array or a dense array.
fn elements(cx: &Context, attr: Attr) -> Option<Vec<Attr>> {
    fn each<T: Copy>(values: &[T], make: impl Fn(T) -> Attr) -> Vec<Attr> {
        values.iter().copied().map(make).collect()
    }
    let float = |value| cx.float_attr(cx.float_type(FloatKind::F64), value);
    let AttrKind::DenseArray(dense) = attr.kind(cx) else {
        return attr.as_array(cx).map(<[_]>::to_vec);
    };
    Some(match dense {
        DenseArray::Bool(values) => each(values, |value| cx.bool_attr(value)),
        DenseArray::I8(values) => each(values, |value| cx.i64_attr(value.into())),
        DenseArray::I16(values) => each(values, |value| cx.i64_attr(value.into())),
        DenseArray::I32(values) => each(values, |value| cx.i64_attr(value.into())),
        DenseArray::I64(values) => each(values, |value| cx.i64_attr(value)),
        DenseArray::F32(values) => each(values, |bits| float(f32::from_bits(bits).into())),
        DenseArray::F64(values) => each(values, |bits| float(f64::from_bits(bits))),
        DenseArray::Other { values, .. } => values.to_vec(),
    })
}

impl<T: ToPlain + ?Sized> ToPlain for &T {
    fn to_plain(&self) -> Plain {
        T::to_plain(self)
    }
}

impl<T: ToPlain> ToPlain for [T] {
    fn to_plain(&self) -> Plain {
        Plain::List(self.iter().map(T::to_plain).collect())
    }
}

impl<T: ToPlain> ToPlain for Vec<T> {
    fn to_plain(&self) -> Plain {
        self.as_slice().to_plain()
    }
}

impl<T: ToPlain> ToPlain for Option<T> {
    fn to_plain(&self) -> Plain {
        self.as_slice().to_plain()
    }
}

/// The attribute that a [`Slot`] keeps its value in, where the value's Rust type does not say.
pub enum Storage {
    /// The obvious one: a string attribute for a string, an `i64` for an integer, and so on.
    Plain,
    /// A unit attribute for `true`, and nothing for `false`.
    Unit,
    /// A unit attribute for `true`, and a boolean for `false`.
    UnitOrFalse,
    /// An integer of type `iN`.
    Signless(u32),
    /// An integer of type `siN`.
    Signed(u32),
    /// An integer of type `uiN`.
    Unsigned(u32),
    /// An integer of type `index`.
    Index,
    /// A float of type `f32`.
    F32,
    /// A flat symbol reference.
    Symbol,
    /// The only parameter of a dialect attribute.
    Wrapped(fn() -> &'static ParametricDef),
    /// A dense array.
    Dense(&'static Storage),
    /// An array.
    Array(&'static Storage),
}

impl Storage {
    /// The type of the integer or float that this stores. For [`Storage::Plain`] that is `f64`.
    pub fn number_type(&self, cx: &Context) -> Option<Type> {
        Some(match *self {
            Self::Signless(width) => cx.int_type(width),
            Self::Signed(width) => {
                cx.ty(TypeKind::Integer { width, signedness: Signedness::Signed })
            }
            Self::Unsigned(width) => {
                cx.ty(TypeKind::Integer { width, signedness: Signedness::Unsigned })
            }
            Self::Index => cx.index_type(),
            Self::F32 => cx.float_type(FloatKind::F32),
            Self::Plain => cx.float_type(FloatKind::F64),
            _ => return None,
        })
    }

    /// The attribute for `value`.
    pub fn store(&self, cx: &Context, value: &dyn ToPlain) -> Option<Attr> {
        self.attr(cx, &value.to_plain())
    }

    pub(crate) fn attr(&self, cx: &Context, value: &Plain) -> Option<Attr> {
        Some(match (self, value) {
            (_, Plain::Attr(attr)) => *attr,
            (Self::Wrapped(def), _) => {
                def().make_attr(cx, &[def().parameters.first()?.storage.attr(cx, value)])
            }
            (Self::Unit, Plain::Bool(false)) => return None,
            (Self::Unit | Self::UnitOrFalse, Plain::Bool(true)) => cx.unit_attr(),
            (Self::Symbol, Plain::Str(name)) => cx.symbol_attr(name),
            (Self::Dense(element), Plain::List(values)) => {
                cx.attr(AttrKind::DenseArray(element.dense(values)))
            }
            (Self::Array(element), Plain::List(values)) => {
                cx.array_attr(values.iter().filter_map(|value| element.attr(cx, value)))
            }
            (_, Plain::List(values)) => {
                cx.array_attr(values.iter().filter_map(|value| self.attr(cx, value)))
            }
            (Self::Plain, Plain::Int(value)) => cx.int_attr(cx.int_type(64), *value),
            (_, Plain::Int(value)) => cx.int_attr(self.number_type(cx)?, *value),
            (_, Plain::Float(value)) => cx.float_attr(self.number_type(cx)?, *value),
            (_, Plain::Bool(value)) => cx.bool_attr(*value),
            (_, Plain::Str(text)) => cx.string_attr(text),
            (_, Plain::Type(ty)) => cx.type_attr(*ty),
            (_, Plain::Map(map)) => cx.affine_map_attr(AffineMap::clone(map)),
        })
    }

    /// The value that `attr` holds, in whatever width or wrapper, if it is of a kind that this
    /// stores differently.
    fn decode(&self, cx: &Context, attr: Attr) -> Option<Plain> {
        Some(match self {
            Self::Signless(_) | Self::Wrapped(_) => Plain::Int(attr.unwrapped(cx).as_i128(cx)?),
            Self::UnitOrFalse => Plain::Bool(attr.read(cx)?),
            Self::Array(element) => {
                let decode = |&attr: &Attr| element.decode(cx, attr).unwrap_or(Plain::Attr(attr));
                Plain::List(attr.as_array(cx)?.iter().map(decode).collect())
            }
            _ => return None,
        })
    }

    fn dense(&self, values: &[Plain]) -> DenseArray {
        let integers = values.iter().map(|value| match *value {
            Plain::Int(value) => value,
            Plain::Bool(value) => value.into(),
            _ => 0,
        });
        let floats =
            values.iter().map(|value| if let Plain::Float(value) = *value { value } else { 0.0 });
        match self {
            Self::Signless(1) => DenseArray::Bool(integers.map(|value| value != 0).collect()),
            Self::Signless(8) => DenseArray::I8(integers.map(|value| value as i8).collect()),
            Self::Signless(16) => DenseArray::I16(integers.map(|value| value as i16).collect()),
            Self::Signless(32) => DenseArray::I32(integers.map(|value| value as i32).collect()),
            Self::F32 => DenseArray::F32(floats.map(|value| (value as f32).to_bits()).collect()),
            Self::Plain => DenseArray::F64(floats.map(f64::to_bits).collect()),
            _ => DenseArray::I64(integers.map(|value| value as i64).collect()),
        }
    }
}

impl Slot {
    /// What a property with no default holds until it is set, if it is of a kind that has such a
    /// value.
    pub(crate) fn zero(&self, cx: &Context) -> Option<Attr> {
        let zero = match (&self.storage, &self.syntax) {
            (Storage::Signless(_) | Storage::Wrapped(_), _) => Plain::Int(0),
            (Storage::Array(_) | Storage::Dense(_), _) => Plain::List(Vec::new()),
            (_, ValueSyntax::Bool) => Plain::Bool(false),
            (_, ValueSyntax::String) => Plain::Str("".into()),
            _ => return None,
        };
        self.storage.attr(cx, &zero)
    }

    /// What to keep for an attribute that was parsed. A property holds a value, not an attribute,
    /// so `1 : i8` and `1 : i64` are the same to it.
    pub(crate) fn normalize(&self, cx: &Context, attr: Attr) -> Attr {
        let value = self.is_property.then(|| self.storage.decode(cx, attr)).flatten();
        value.and_then(|value| self.storage.attr(cx, &value)).unwrap_or(attr)
    }

    /// What to keep for a value of the accessor's type, which is an `Option` if the slot is
    /// optional and has no default.
    pub(crate) fn store(&self, cx: &Context, value: &dyn ToPlain) -> Option<Attr> {
        let is_option = self.presence == Presence::Optional && self.default.is_none();
        match value.to_plain() {
            Plain::List(present) if is_option => self.storage.attr(cx, present.first()?),
            value => self.storage.attr(cx, &value),
        }
    }
}

impl ParametricDef {
    /// The parameters for these values.
    pub fn store(&self, cx: &Context, values: &[&dyn ToPlain]) -> Vec<Option<Attr>> {
        self.parameters.iter().zip(values).map(|(slot, value)| slot.store(cx, *value)).collect()
    }
}
