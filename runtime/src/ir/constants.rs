//! Constants, and the types that hold either a constant or a value.

use super::schema::Trait;
use super::{Attr, Context, DYNAMIC, Op, Value};

/// A value that is known as a constant, or else as an SSA value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// A constant.
    Attr(Attr),
    /// An existing value.
    Value(Value),
}

/// An offset, size, stride or bound: a number where it is known, and else a value of type `index`.
///
/// It is what C++ keeps in an `OpFoldResult` for these. Unlike a [`FoldResult`], it is made without
/// a context: `4.into()`, `value.into()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    /// It is known.
    Static(i64),
    /// It is computed at run time, if only by a constant op.
    Dynamic(Value),
}

impl Index {
    /// The number, also where a constant op defines it.
    pub fn constant(self, cx: &Context) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => value.constant_int(cx),
        }
    }

    /// Whether it is known to be `number`.
    pub fn is(self, cx: &Context, number: i64) -> bool {
        self.constant(cx) == Some(number)
    }

    /// The same index, but static if a constant op defines it.
    pub fn folded(self, cx: &Context) -> Self {
        self.constant(cx).map_or(self, Self::Static)
    }

    /// The value, if it is dynamic.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Static(_) => None,
            Self::Dynamic(value) => Some(value),
        }
    }

    /// Whether both are the same value or the same number.
    pub fn is_same(self, cx: &Context, other: Self) -> bool {
        self.folded(cx) == other.folded(cx)
    }

    /// A list as ops store it: the integers, with [`DYNAMIC`] for each value, and those values.
    pub fn split(list: &[Self]) -> (Vec<i64>, Vec<Value>) {
        let integer = |index: &Self| match *index {
            Self::Static(number) => number,
            Self::Dynamic(_) => DYNAMIC,
        };
        let values = list.iter().filter_map(|index| index.value());
        (list.iter().map(integer).collect(), values.collect())
    }

    /// The opposite of [`split`](Self::split). The list ends early if a value is missing.
    pub fn join(integers: &[i64], values: &[Value]) -> Vec<Self> {
        let mut values = values.iter();
        let entry = |&integer| match integer {
            DYNAMIC => values.next().map(Self::from),
            _ => Some(Self::Static(integer)),
        };
        integers.iter().map_while(entry).collect()
    }

    /// As a [`FoldResult`], in which a number is an attribute of type `index`.
    pub fn to_fold_result(self, cx: &Context) -> FoldResult {
        match self {
            Self::Static(number) => FoldResult::Attr(cx.int_attr(cx.index_type(), number)),
            Self::Dynamic(value) => FoldResult::Value(value),
        }
    }
}

impl From<i64> for Index {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Index {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl<T: Copy + Into<Index>> From<&T> for Index {
    fn from(index: &T) -> Self {
        (*index).into()
    }
}

impl Value {
    /// Its value, if a `ConstantLike` op defines it: that op's first attribute.
    pub fn constant(self, cx: &Context) -> Option<Attr> {
        self.defining_op(cx)?.constant(cx)
    }

    /// Its value, if it is an integer or index constant that fits.
    pub fn constant_int(self, cx: &Context) -> Option<i64> {
        self.constant(cx)?.as_i64(cx)
    }
}

impl FoldResult {
    /// Its value, if it is an integer or index constant that fits.
    pub fn constant_int(self, cx: &Context) -> Option<i64> {
        match self {
            Self::Attr(attr) => attr.as_i64(cx),
            Self::Value(value) => value.constant_int(cx),
        }
    }

    /// As an [`Index`], unless it is a constant of another kind.
    pub fn to_index(self, cx: &Context) -> Option<Index> {
        match self {
            Self::Attr(attr) => attr.as_i64(cx).map(Index::Static),
            Self::Value(value) => Some(Index::Dynamic(value)),
        }
    }
}

impl Op {
    pub(crate) fn constant(self, cx: &Context) -> Option<Attr> {
        if !self.has_trait(cx, Trait::ConstantLike) {
            return None;
        }
        *self.slots(cx).first()?
    }
}
