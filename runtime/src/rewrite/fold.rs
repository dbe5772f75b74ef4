//! Folding.

use crate::ir::{Attr, Value};

/// A value that is known as a constant, or else as an SSA value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// A constant.
    Attr(Attr),
    /// An existing value.
    Value(Value),
}

/// What a [`Fold`](crate::hooks::Fold) hook made of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// Its only result is this constant.
    Attr(Attr),
    /// Its only result is this value.
    Value(Value),
    /// Its results are these.
    Results(Vec<FoldResult>),
    /// The hook changed the op itself.
    InPlace,
}
