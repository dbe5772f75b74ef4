//! The parts of an op that is about to be created.

use smallvec::{SmallVec, smallvec};

use super::op::{Control, OpData};
use super::uses::UseLinks;
use super::{
    Attr, Block, Context, Ident, Location, NamedAttr, Op, Region, Type, Value, ValueOwner,
};
use crate::ir::schema::{OpDef, Presence};

/// Describes a new op by its parts, for [`Rewriter::create`](crate::Rewriter::create) and for
/// custom parsers.
///
/// A generated builder is the typed way to do the same.
#[derive(Clone, Debug)]
#[must_use]
pub struct OpState {
    pub(crate) name: Ident,
    pub(crate) def: Option<&'static OpDef>,
    pub(crate) location: Option<Location>,
    pub(crate) operands: SmallVec<[Value; 4]>,
    pub(crate) result_types: SmallVec<[Type; 4]>,
    pub(crate) slots: SmallVec<[Option<Attr>; 4]>,
    pub(crate) attrs: SmallVec<[NamedAttr; 2]>,
    pub(crate) regions: SmallVec<[Region; 2]>,
    pub(crate) successors: SmallVec<[Block; 2]>,
    pub(crate) operand_sizes: SmallVec<[i32; 4]>,
    pub(crate) result_sizes: SmallVec<[i32; 4]>,
    pub(crate) infers_results: bool,
}

/// Most ops have few slots, for which a call to `memset` is too dear.
#[inline]
pub(crate) fn empty_slots(count: usize) -> SmallVec<[Option<Attr>; 4]> {
    if count <= 4 { SmallVec::from_buf_and_len([None; 4], count) } else { smallvec![None; count] }
}

impl OpState {
    /// An op called `name`, registered or not, with no parts yet.
    pub fn new(cx: &Context, name: &str) -> Self {
        Self::resolved(cx.ident(name), cx.registry().op(name))
    }

    /// An op of a known definition, with no parts yet.
    #[doc(hidden)]
    pub fn of(cx: &Context, def: &'static OpDef) -> Self {
        Self::resolved(cx.ident(def.name), Some(def))
    }

    #[inline]
    pub(crate) fn resolved(name: Ident, def: Option<&'static OpDef>) -> Self {
        Self {
            name,
            def,
            location: None,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            slots: empty_slots(def.map_or(1, |def| def.attributes.len())),
            attrs: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            operand_sizes: SmallVec::new(),
            result_sizes: SmallVec::new(),
            infers_results: false,
        }
    }

    /// Sets its location. The default is the rewriter's.
    pub fn location(&mut self, location: Location) -> &mut Self {
        self.location = Some(location);
        self
    }

    /// Adds operands. If each operand of the definition gets one call, the segment sizes are worked
    /// out.
    pub fn operands(&mut self, values: &[Value]) -> &mut Self {
        values.iter().for_each(|&value| self.operands.push(value));
        self.operand_sizes.push(values.len() as i32);
        self
    }

    /// Adds results. If each result of the definition gets one call, the segment sizes are worked
    /// out.
    pub fn results(&mut self, types: &[Type]) -> &mut Self {
        types.iter().for_each(|&ty| self.result_types.push(ty));
        self.result_sizes.push(types.len() as i32);
        self
    }

    /// Has the result types worked out from the other parts, as the definition or its hook says.
    pub fn infer_results(&mut self) -> &mut Self {
        self.infers_results = true;
        self
    }

    /// Sets an attribute, inherent or discardable.
    pub fn attr(&mut self, cx: &Context, name: &str, value: Attr) -> &mut Self {
        match self.def.and_then(|def| def.slot_named(name)) {
            Some(slot) => self.slots[slot] = Some(value),
            None => self.attrs.push(cx.named_attr(name, value)),
        }
        self
    }

    /// Sets several attributes.
    pub fn attrs(&mut self, cx: &Context, entries: &[NamedAttr]) -> &mut Self {
        for entry in entries {
            self.attr(cx, entry.name.as_str(cx), entry.value);
        }
        self
    }

    /// The attribute `name`, if it has been set.
    pub fn get_attr(&self, cx: &Context, name: &str) -> Option<Attr> {
        match self.def.and_then(|def| def.slot_named(name)) {
            Some(slot) => self.slots[slot],
            None => {
                let latest = self.attrs.iter().rfind(|entry| entry.name.as_str(cx) == name);
                latest.map(|entry| entry.value)
            }
        }
    }

    /// Sets what stands between `<` and `>` in the generic form of an unregistered op.
    ///
    /// # Panics
    ///
    /// If the op is registered.
    pub fn unregistered_properties(&mut self, properties: Attr) -> &mut Self {
        assert!(self.def.is_none(), "a registered op has attributes in place of such properties");
        self.slot(0, Some(properties))
    }

    /// Sets the definition's attribute number `slot`.
    #[doc(hidden)]
    pub fn slot(&mut self, slot: usize, value: Option<Attr>) -> &mut Self {
        self.slots[slot] = value;
        self
    }

    /// Adds a region that no op owns yet. A rewriter adds the fixed regions of the definition that
    /// are left out.
    pub fn region(&mut self, region: Region) -> &mut Self {
        self.regions.push(region);
        self
    }

    /// Adds successors.
    pub fn successors(&mut self, blocks: &[Block]) -> &mut Self {
        self.successors.extend_from_slice(blocks);
        self
    }

    /// Fills in the segment sizes that follow from how operands and results were added.
    #[inline]
    pub(crate) fn derive_segment_sizes(&mut self, cx: &Context) {
        let Some(def) = self.def.filter(|def| def.operand_sizes.or(def.result_sizes).is_some())
        else {
            return;
        };
        for (slot, sizes, groups) in [
            (def.operand_sizes, &self.operand_sizes, def.operands),
            (def.result_sizes, &self.result_sizes, def.results),
        ] {
            if let Some(slot) = slot.filter(|_| sizes.len() == groups.len()) {
                self.slots[usize::from(slot)].get_or_insert_with(|| cx.i32_array_attr(sizes));
            }
        }
    }
}

impl Context {
    /// Creates an op that is in no block yet, from exactly these parts and the defaults that are
    /// always stored.
    pub(crate) fn create_op(&mut self, state: &OpState) -> Op {
        let mut slots = SmallVec::<[_; 4]>::from_slice(&state.slots);
        for (value, slot) in slots.iter_mut().zip(state.def.map_or(&[][..], |def| def.attributes)) {
            if value.is_none() && slot.presence == Presence::Defaulted {
                *value = slot.default_value(self);
            } else if value.is_none() && slot.is_property {
                *value = slot.zero(self);
            }
        }
        if let Some(def) = state.def {
            for (slot, groups) in
                [(def.operand_sizes, def.operands), (def.result_sizes, def.results)]
            {
                if let Some(slot) = slot {
                    slots[usize::from(slot)]
                        .get_or_insert_with(|| self.i32_array_attr(&vec![0; groups.len()]));
                }
            }
        }
        let discardable = (!state.attrs.is_empty()).then(|| {
            let mut entries = Box::new(state.attrs.clone());
            entries.reverse();
            entries.sort_by_key(|entry| entry.name.as_str(self));
            entries.dedup_by_key(|entry| entry.name);
            entries
        });
        let has_control = !state.regions.is_empty() || !state.successors.is_empty();
        let op = Op(self.ops.insert(OpData {
            name: state.name,
            def: state.def,
            location: state.location.unwrap_or_default(),
            parent: None,
            previous: None,
            next: None,
            order: 0,
            operands: SmallVec::from_slice(&state.operands),
            use_links: UseLinks::none(state.operands.len()),
            results: SmallVec::new(),
            slots,
            discardable,
            control: has_control.then(|| {
                Box::new(Control {
                    regions: state.regions.clone(),
                    successors: state.successors.clone(),
                    places: smallvec![0; state.successors.len()],
                })
            }),
        }));
        for (index, region) in state.regions.iter().enumerate() {
            let data = &mut self.regions[region.0];
            assert!(data.parent.is_none(), "the region already belongs to an op");
            (data.parent, data.index) = (Some(op), index as u32);
        }
        (0..state.successors.len()).for_each(|successor| self.record_branch(op, successor));
        self.link_operands(op, &state.operands);
        self.add_results(op, &state.result_types);
        op
    }

    pub(crate) fn add_results(&mut self, op: Op, types: &[Type]) {
        for &ty in types {
            let result = self.new_value(ty, ValueOwner::Op(op), op.results(self).len());
            self.op_mut(op).results.push(result);
        }
    }
}
