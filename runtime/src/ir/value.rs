//! SSA values.

use super::arena::Key;
use super::uses::Link;
use super::{Block, Context, Location, Op, Type};

/// The result of an op, or the argument of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub(super) Key);

/// What defines a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueOwner {
    /// It is a result of this op.
    Op(Op),
    /// It is an argument of this block.
    Block(Block),
    /// Nothing: its definition was erased while it was still used. The verifier refuses such a use.
    None,
}

pub(super) struct ValueData {
    pub ty: Type,
    pub owner: ValueOwner,
    pub index: u32,
    pub first_use: Option<Link>,
}

impl Value {
    #[track_caller]
    #[inline]
    pub(super) fn data(self, cx: &Context) -> &ValueData {
        cx.values.get(self.0).expect("the value was erased")
    }

    /// A small number that no other live value has, for side tables.
    pub(crate) fn slot(self) -> usize {
        self.0.index()
    }

    /// Whether it has not been erased.
    #[inline]
    pub fn is_live(self, cx: &Context) -> bool {
        cx.values.get(self.0).is_some_and(|data| data.owner != ValueOwner::None)
    }

    /// Its type.
    #[inline]
    pub fn ty(self, cx: &Context) -> Type {
        self.data(cx).ty
    }

    /// What defines it.
    #[inline]
    pub fn owner(self, cx: &Context) -> ValueOwner {
        self.data(cx).owner
    }

    /// Its position among its owner's results or arguments.
    #[inline]
    pub fn index(self, cx: &Context) -> usize {
        self.data(cx).index as usize
    }

    /// The op that it is a result of.
    #[inline]
    pub fn defining_op(self, cx: &Context) -> Option<Op> {
        match self.owner(cx) {
            ValueOwner::Op(op) => Some(op),
            _ => None,
        }
    }

    /// The block that it is defined in.
    #[inline]
    pub fn parent_block(self, cx: &Context) -> Option<Block> {
        match self.owner(cx) {
            ValueOwner::Op(op) => op.parent_block(cx),
            ValueOwner::Block(block) => Some(block),
            ValueOwner::None => None,
        }
    }

    /// Where it is defined.
    pub fn location(self, cx: &Context) -> Location {
        match self.owner(cx) {
            ValueOwner::Op(op) => op.location(cx),
            ValueOwner::Block(block) => block.data(cx).argument_locations[self.index(cx)],
            ValueOwner::None => Location::UNKNOWN,
        }
    }

    /// Whether it is defined somewhere in the regions of `op`.
    pub fn is_defined_inside(self, cx: &Context, op: Op) -> bool {
        self.parent_block(cx)
            .and_then(|block| block.parent_op(cx))
            .is_some_and(|parent| op.contains(cx, parent))
    }
}

impl Context {
    /// The types of some values.
    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|value| value.ty(self)).collect()
    }

    pub(crate) fn new_value(&mut self, ty: Type, owner: ValueOwner, index: usize) -> Value {
        Value(self.values.insert(ValueData { ty, owner, index: index as u32, first_use: None }))
    }

    /// Frees a value. One that is still used stays behind without an owner, so that no operand
    /// dangles.
    pub(crate) fn release_value(&mut self, value: Value) {
        match &mut self.values[value.0] {
            ValueData { first_use: Some(_), owner, .. } => *owner = ValueOwner::None,
            _ => drop(self.values.remove(value.0)),
        }
    }

    pub(crate) fn set_value_type(&mut self, value: Value, ty: Type) {
        self.values[value.0].ty = ty;
    }
}
