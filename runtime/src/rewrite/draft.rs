//! What generated builders collect. It owns its parts, so a builder can be filled from the IR that
//! it then changes.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::schema::{Arity, OpDef, Plain, ToPlain};
use crate::ir::{Block, Location, Op, OpState, Type, Value};

/// Items, each with the position in the definition of the group that it belongs to.
#[derive(Clone, Debug)]
struct Groups<T>(SmallVec<[(usize, T); 3]>);

impl<T: Copy> Groups<T> {
    fn set(&mut self, group: usize, items: &[T]) {
        self.0.retain(|(other, _)| *other != group);
        self.0.extend(items.iter().map(|&item| (group, item)));
    }

    fn get(&self, group: usize) -> SmallVec<[T; 4]> {
        self.0.iter().filter(|(other, _)| *other == group).map(|(_, item)| *item).collect()
    }
}

/// The parts of an op, given in any order.
#[derive(Clone, Debug)]
pub struct Draft {
    def: &'static OpDef,
    infers_results: bool,
    location: Option<Location>,
    operands: Groups<Value>,
    results: Groups<Type>,
    successors: Groups<Block>,
    slots: Vec<(usize, Plain)>,
    variadic_regions: usize,
}

fn sizes(groups: &[&[Value]]) -> Vec<i32> {
    groups.iter().map(|values| values.len() as i32).collect()
}

#[allow(missing_docs, reason = "each sets the part with this position in the definition")]
impl Draft {
    pub fn new(def: &'static OpDef, infers_results: bool) -> Self {
        let nested = def.operands.iter().filter_map(|operand| match operand.arity {
            Arity::Nested(slot) => Some((slot.into(), Plain::List(Vec::new()))),
            _ => None,
        });
        Self {
            def,
            infers_results,
            location: None,
            operands: Groups(SmallVec::new()),
            results: Groups(SmallVec::new()),
            successors: Groups(SmallVec::new()),
            slots: nested.collect(),
            variadic_regions: 0,
        }
    }

    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    pub fn operands(mut self, group: usize, values: &[Value]) -> Self {
        self.operands.set(group, values);
        self
    }

    pub fn nested_operands(self, group: usize, values: &[&[Value]]) -> Self {
        let Arity::Nested(slot) = self.def.operands[group].arity else { return self };
        self.operands(group, &values.concat()).slot(slot.into(), &sizes(values))
    }

    pub fn results(mut self, group: usize, types: &[Type]) -> Self {
        self.results.set(group, types);
        self
    }

    pub fn successors(mut self, group: usize, blocks: &[Block]) -> Self {
        self.successors.set(group, blocks);
        self
    }

    pub fn slot(mut self, slot: usize, value: &dyn ToPlain) -> Self {
        self.slots.push((slot, value.to_plain()));
        self
    }

    pub fn variadic_regions(mut self, count: usize) -> Self {
        self.variadic_regions = count;
        self
    }

    pub fn build(self, cx: &mut Rewriter) -> Op {
        let (def, mut state) = (self.def, OpState::of(cx, self.def));
        state.location = self.location;
        (0..def.operands.len()).for_each(|group| _ = state.operands(&self.operands.get(group)));
        (0..def.successors.len())
            .for_each(|group| _ = state.successors(&self.successors.get(group)));
        if self.infers_results {
            state.infer_results();
        } else {
            (0..def.results.len()).for_each(|group| _ = state.results(&self.results.get(group)));
        }
        for (slot, value) in &self.slots {
            state.slot(*slot, def.attributes[*slot].storage.attr(cx, value));
        }
        for _ in
            0..def.regions.iter().filter(|region| !region.variadic).count() + self.variadic_regions
        {
            state.region(cx.create_region());
        }
        cx.create(&mut state)
    }
}

/// Creates the op of a custom builder, with each region of its definition still empty.
pub fn create_with_regions(cx: &mut Rewriter, mut state: OpState, def: &OpDef) -> Op {
    for _ in def.regions {
        state.region(cx.create_region());
    }
    cx.create(&mut state)
}

#[doc(hidden)]
impl Rewriter<'_> {
    /// Sets the definition's attribute number `slot` to a value of its accessor's type.
    pub fn store(&mut self, op: Op, slot: usize, value: &dyn ToPlain) {
        let stored = op.def(self).and_then(|def| def.attributes[slot].store(self, value));
        self.set_slot(op, slot, stored);
    }

    /// Sets the inner lists of a `VariadicOfVariadic` operand.
    pub fn set_operand_subgroups(&mut self, op: Op, group: usize, values: &[&[Value]]) {
        self.set_operand_group(op, group, &values.concat());
        if let Some(Arity::Nested(slot)) = op.def(self).map(|def| def.operands[group].arity) {
            self.store(op, slot.into(), &sizes(values));
        }
    }
}

/// `define_builder!(/** docs */ AddIOpBuilder for AddIOp)`.
#[doc(hidden)]
#[macro_export]
macro_rules! define_builder {
    ($(#[$doc:meta])* $builder:ident for $op:ident) => {
        $(#[$doc])*
        #[must_use = "nothing is created until `build` is called"]
        pub struct $builder($crate::schema::Draft);

        impl $builder {
            /// Gives the op this location, instead of the rewriter's.
            #[inline]
            pub fn at(self, location: $crate::Location) -> Self {
                Self(self.0.at(location))
            }

            /// Creates the op at the rewriter's insertion point. Its regions have no blocks yet.
            #[inline]
            pub fn build(self, cx: &mut $crate::Rewriter) -> $op {
                $op(self.0.build(cx))
            }
        }
    };
}
