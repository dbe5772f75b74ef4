//! Use lists, linked through the operand slots. The newest use comes first, as in MLIR.

use std::iter::successors;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Context, Op, Value};

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    op: Op,
    index: u32,
}

/// A [`Use`] in a list. Its op is live, so its place in the arena is enough to name it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    place: u32,
    /// The operand's position, plus one.
    number: NonZeroU32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct UseLinks {
    previous: Option<Link>,
    next: Option<Link>,
}

impl Link {
    #[inline]
    fn to(at: Use) -> Self {
        Self { place: at.op.0.index() as u32, number: NonZeroU32::MIN.saturating_add(at.index) }
    }

    #[inline]
    fn target(self, cx: &Context) -> Use {
        Use { op: Op(cx.ops.key_at(self.place)), index: self.number.get() - 1 }
    }

    /// Follows its op, if `places` says that it moves.
    pub(super) fn moved(self, places: &FxHashMap<u32, u32>) -> Self {
        Self { place: *places.get(&self.place).unwrap_or(&self.place), ..self }
    }
}

impl UseLinks {
    #[inline]
    pub(super) fn none(count: usize) -> SmallVec<[Self; 2]> {
        match count {
            ..=2 => SmallVec::from_buf_and_len([Self::default(); 2], count),
            _ => SmallVec::from_elem(Self::default(), count),
        }
    }

    pub(super) fn follow(&mut self, places: &FxHashMap<u32, u32>) {
        let moved = |link: Link| link.moved(places);
        *self = Self { previous: self.previous.map(moved), next: self.next.map(moved) };
    }
}

impl Use {
    pub(crate) fn new(op: Op, index: usize) -> Self {
        Self { op, index: index as u32 }
    }

    /// The op that has the operand.
    pub fn op(self) -> Op {
        self.op
    }

    /// The operand's position.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The value that is used.
    pub fn value(self, cx: &Context) -> Value {
        self.op.operands(cx)[self.index()]
    }
}

impl Value {
    /// The operands that refer to it, newest first.
    pub fn uses(self, cx: &Context) -> impl Iterator<Item = Use> {
        let first = self.data(cx).first_use.map(|link| link.target(cx));
        successors(first, |at| Some(at.op.data(cx).use_links[at.index()].next?.target(cx)))
    }

    /// The op of each use.
    pub fn users(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.uses(cx).map(Use::op)
    }

    /// Whether any operand refers to it.
    #[inline]
    pub fn is_used(self, cx: &Context) -> bool {
        self.data(cx).first_use.is_some()
    }

    /// Whether exactly one operand refers to it.
    pub fn has_one_use(self, cx: &Context) -> bool {
        self.uses(cx).take(2).count() == 1
    }
}

impl Op {
    /// Its operand at `index`, as a use.
    ///
    /// # Panics
    ///
    /// If it has no such operand.
    pub fn operand_use(self, cx: &Context, index: usize) -> Use {
        assert!(index < self.operands(cx).len(), "`{}` has no operand #{index}", self.name(cx));
        Use::new(self, index)
    }

    /// The op of each use of each result.
    pub fn users(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.results(cx).iter().flat_map(|result| result.users(cx))
    }

    /// Whether any result is used.
    #[inline]
    pub fn is_used(self, cx: &Context) -> bool {
        self.results(cx).iter().any(|result| result.is_used(cx))
    }
}

impl Context {
    #[inline]
    fn links(&mut self, at: Use) -> &mut UseLinks {
        &mut self.op_mut(at.op).use_links[at.index()]
    }

    #[inline]
    fn link(&mut self, at: Use, value: Value) {
        let link = Link::to(at);
        let next =
            self.values.get_mut(value.0).expect("the value was erased").first_use.replace(link);
        *self.links(at) = UseLinks { previous: None, next };
        if let Some(next) = next {
            self.links(next.target(self)).previous = Some(link);
        }
    }

    #[inline]
    fn unlink(&mut self, at: Use) {
        let UseLinks { previous, next } = *self.links(at);
        match previous {
            Some(previous) => self.links(previous.target(self)).next = next,
            None => {
                let value = at.value(self);
                self.values[value.0].first_use = next;
            }
        }
        if let Some(next) = next {
            self.links(next.target(self)).previous = previous;
        }
    }

    pub(crate) fn raw_set_operand(&mut self, at: Use, value: Value) {
        self.unlink(at);
        self.op_mut(at.op).operands[at.index()] = value;
        self.link(at, value);
    }

    pub(crate) fn raw_set_operands(&mut self, op: Op, values: &[Value]) {
        for index in 0..op.operands(self).len() {
            self.unlink(Use::new(op, index));
        }
        let data = self.op_mut(op);
        data.operands = SmallVec::from_slice(values);
        data.use_links.resize(values.len(), UseLinks::default());
        self.link_operands(op, values);
    }

    pub(super) fn link_operands(&mut self, op: Op, values: &[Value]) {
        for (index, &value) in values.iter().enumerate() {
            self.link(Use::new(op, index), value);
        }
    }

    pub(crate) fn raw_replace_uses(&mut self, old: Value, new: Value) {
        while let Some(link) = old.data(self).first_use.filter(|_| old != new) {
            self.raw_set_operand(link.target(self), new);
        }
    }
}
