//! What the names of a rule stand for while it runs.

use crate::ir::{Attr, Context, Location, Op, Type, Value};

/// Something that a rewrite rule has matched or built.
///
/// A hook takes or gives one where the rule does not say of which kind it is, as when one call is
/// the argument of another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Captured {
    /// An optional attribute or operand that is absent.
    #[default]
    Nothing,
    /// One value.
    Value(Value),
    /// Any number of values.
    Values(Vec<Value>),
    /// An attribute.
    Attr(Attr),
    /// One type.
    Type(Type),
    /// Any number of types.
    Types(Vec<Type>),
    /// An op.
    Op(Op),
}

impl Captured {
    /// The value, if it is exactly one.
    pub fn value(&self) -> Option<Value> {
        match *self.values()? {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The values, unless it is of another kind.
    pub fn values(&self) -> Option<&[Value]> {
        match self {
            Self::Nothing => Some(&[]),
            Self::Value(value) => Some(std::slice::from_ref(value)),
            Self::Values(values) => Some(values),
            _ => None,
        }
    }

    /// The attribute, if it is one.
    pub fn attr(&self) -> Option<Attr> {
        if let Self::Attr(attr) = *self { Some(attr) } else { None }
    }

    /// The type, if it is one.
    pub fn ty(&self) -> Option<Type> {
        if let Self::Type(ty) = *self { Some(ty) } else { None }
    }

    /// The op, if it is one.
    pub fn op(&self) -> Option<Op> {
        if let Self::Op(op) = *self { Some(op) } else { None }
    }

    /// The types that it is, holds or has.
    pub fn types(&self, cx: &Context) -> Option<Vec<Type>> {
        match self {
            Self::Type(ty) => Some(vec![*ty]),
            Self::Types(types) => Some(types.clone()),
            Self::Attr(attr) => Some(vec![attr.as_type(cx).or_else(|| attr.ty(cx))?]),
            _ => Some(cx.types_of(self.values_or_results(cx)?)),
        }
    }

    pub(super) fn values_or_results<'a>(&'a self, cx: &'a Context) -> Option<&'a [Value]> {
        self.values().or_else(|| Some(self.op()?.results(cx)))
    }

    pub(super) fn location(&self, cx: &Context) -> Location {
        match (self.op(), self.values()) {
            (Some(op), _) => op.location(cx),
            (_, Some([first, ..])) => first.location(cx),
            _ => Location::UNKNOWN,
        }
    }
}

/// Equal lists become equal, and the usual ones need no allocation.
impl From<&[Value]> for Captured {
    fn from(values: &[Value]) -> Self {
        match *values {
            [] => Self::Nothing,
            [only] => Self::Value(only),
            _ => Self::Values(values.to_vec()),
        }
    }
}

impl From<Vec<Value>> for Captured {
    fn from(values: Vec<Value>) -> Self {
        values.as_slice().into()
    }
}

impl<T: Into<Captured>> From<Option<T>> for Captured {
    fn from(present: Option<T>) -> Self {
        present.map_or(Self::Nothing, Into::into)
    }
}

macro_rules! captures {
    ($($variant:ident($ty:ty)),*) => {$(
        impl From<$ty> for Captured {
            fn from(held: $ty) -> Self {
                Self::$variant(held)
            }
        }
    )*};
}

captures!(Value(Value), Attr(Attr), Type(Type), Types(Vec<Type>), Op(Op));
