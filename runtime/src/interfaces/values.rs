//! Interfaces that relate an op's results to its operands.

use std::ops::Range;

use crate::define_interface;
use crate::ir::{Context, Op, Type, Value};

define_interface! {
    /// An op that converts its operands to other types. Handles follow a replacement through it.
    pub struct CastOpInterface(Op) = "CastOpInterface";
    /// Gives an op [`CastOpInterface`].
    pub trait CastOpImpl,
    missing "`{Self}` has `CastOpInterface`: write `impl CastOpImpl for {Self}`" {
        /// Whether it can convert `inputs` to `outputs`.
        fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool;
    }
}

define_interface! {
    /// An op that writes into some of its operands, its *inits*, and has a result for each that is
    /// a tensor.
    pub struct DestinationStyleOpInterface(Op) = "DestinationStyleOpInterface";
    /// Gives an op [`DestinationStyleOpInterface`].
    pub trait DestinationStyleOpImpl,
    missing "`{Self}` has `DestinationStyleOpInterface`: write `impl DestinationStyleOpImpl for \
             {Self}`" {
        /// The positions of the inits among the operands.
        fn init_range(self, cx: &Context) -> Range<usize>;
    }
}

impl DestinationStyleOpInterface {
    /// The operands that are written.
    pub fn inits(self, cx: &Context) -> &[Value] {
        self.operands(cx).get(self.init_range(cx)).unwrap_or_default()
    }

    /// The other operands.
    pub fn inputs(self, cx: &Context) -> impl Iterator<Item = Value> {
        let inits = self.init_range(cx);
        let operands = self.operands(cx).iter().enumerate();
        operands.filter(move |(index, _)| !inits.contains(index)).map(|(_, &value)| value)
    }
}
