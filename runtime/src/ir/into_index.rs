//! What may stand where an index, or a list of them, is wanted.

use super::schema::DefinedOp;
use super::{Context, FoldResult, Index, Op, Value};

/// A number, a value, or an op with one result.
pub trait IntoIndex: Copy {
    /// The index that it stands for.
    ///
    /// # Panics
    /// For an op that has not exactly one result, and for a constant that is no integer.
    fn into_index(self, cx: &Context) -> Index;
}

impl IntoIndex for Index {
    fn into_index(self, _: &Context) -> Index {
        self
    }
}

impl IntoIndex for i64 {
    fn into_index(self, _: &Context) -> Index {
        Index::Static(self)
    }
}

impl IntoIndex for Value {
    fn into_index(self, _: &Context) -> Index {
        Index::Dynamic(self)
    }
}

impl IntoIndex for FoldResult {
    fn into_index(self, cx: &Context) -> Index {
        self.to_index(cx).expect("a constant that stands for an index is an integer")
    }
}

impl IntoIndex for Op {
    fn into_index(self, cx: &Context) -> Index {
        match *self.results(cx) {
            [only] => Index::Dynamic(only),
            _ => panic!("'{}' stands for an index, but has not one result", self.name(cx)),
        }
    }
}

impl<T: DefinedOp> IntoIndex for T {
    fn into_index(self, cx: &Context) -> Index {
        self.into().into_index(cx)
    }
}

/// An array, a slice or a vector of one kind of [`IntoIndex`], or a tuple of up to four kinds.
pub trait IntoIndices {
    /// The indices that it stands for.
    fn into_indices(self, cx: &Context) -> Vec<Index>;
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<T: IntoIndex, $($generics)*> IntoIndices for $list {
            fn into_indices(self, cx: &Context) -> Vec<Index> {
                self.iter().map(|item| item.into_index(cx)).collect()
            }
        }
    )*};
}

lists! {
    [] &[T];
    [] Vec<T>;
    [] &Vec<T>;
    [const N: usize] [T; N];
    [const N: usize] &[T; N];
}

impl IntoIndices for () {
    fn into_indices(self, _: &Context) -> Vec<Index> {
        Vec::new()
    }
}

macro_rules! tuples {
    ($(($($kind:ident $position:tt),*))*) => {$(
        impl<$($kind: IntoIndex),*> IntoIndices for ($($kind,)*) {
            fn into_indices(self, cx: &Context) -> Vec<Index> {
                vec![$(self.$position.into_index(cx)),*]
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
