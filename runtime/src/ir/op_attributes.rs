//! The attributes of an op: inherent ones in the slots of its definition, and discardable ones by
//! name.

use super::{Attr, Context, NamedAttr, Op};

impl Op {
    /// The attribute `name`, inherent or discardable.
    pub fn attr(self, cx: &Context, name: &str) -> Option<Attr> {
        match self.def(cx).and_then(|def| def.slot_named(name)) {
            Some(slot) => self.slot(cx, slot),
            None => self
                .discardable_attr(cx, name)
                .or_else(|| self.unregistered_properties(cx)?.entry(cx, name)),
        }
    }

    /// The attribute `name`, if it is not one of the op's definition.
    pub fn discardable_attr(self, cx: &Context, name: &str) -> Option<Attr> {
        self.discardable_attrs(cx)
            .iter()
            .find(|entry| entry.name.as_str(cx) == name)
            .map(|entry| entry.value)
    }

    /// The attributes that the op's definition does not name, sorted.
    #[inline]
    pub fn discardable_attrs(self, cx: &Context) -> &[NamedAttr] {
        self.data(cx).discardable.as_deref().map_or(&[], |entries| entries)
    }

    /// The attributes and properties of its definition that are present.
    pub fn inherent_attrs(self, cx: &Context) -> impl Iterator<Item = (&'static str, Attr)> {
        let declared = self.def(cx).map_or(&[][..], |def| def.attributes);
        declared.iter().zip(self.slots(cx)).filter_map(|(slot, value)| Some((slot.name, (*value)?)))
    }

    /// All attributes, inherent and discardable, sorted by name.
    pub fn attrs(self, cx: &Context) -> Vec<NamedAttr> {
        let mut all: Vec<_> =
            self.inherent_attrs(cx).map(|(name, value)| cx.named_attr(name, value)).collect();
        all.extend(self.discardable_attrs(cx));
        all.sort_by_key(|entry| entry.name.as_str(cx));
        all
    }

    /// What an unregistered op has between `<` and `>`.
    pub fn unregistered_properties(self, cx: &Context) -> Option<Attr> {
        let data = self.data(cx);
        data.slots.first().copied().flatten().filter(|_| data.def.is_none())
    }

    #[inline]
    pub(crate) fn slots(self, cx: &Context) -> &[Option<Attr>] {
        &self.data(cx).slots
    }

    /// What is stored for the definition's attribute number `slot`.
    #[doc(hidden)]
    #[inline]
    pub fn slot(self, cx: &Context, slot: usize) -> Option<Attr> {
        self.slots(cx)[slot]
    }

    /// The attribute in `slot`, or else its default.
    #[doc(hidden)]
    pub fn slot_or_default(self, cx: &Context, slot: usize) -> Option<Attr> {
        self.slot(cx, slot).or_else(|| self.def(cx)?.attributes[slot].default_value(cx))
    }
}

impl Context {
    pub(crate) fn raw_set_slot(&mut self, op: Op, slot: usize, value: Option<Attr>) {
        let set = |cx: &mut Self| cx.op_mut(op).slots[slot] = value;
        match op.def(self).is_none_or(|def| def.attributes[slot].name == "sym_name") {
            true => self.renaming(op, set),
            false => set(self),
        }
    }

    /// Sets or removes an attribute, inherent or discardable.
    pub(crate) fn raw_set_attr(&mut self, op: Op, name: &str, value: Option<Attr>) {
        if let Some(slot) = op.def(self).and_then(|def| def.slot_named(name)) {
            return self.raw_set_slot(op, slot, value);
        }
        match name {
            "sym_name" => self.renaming(op, |cx| cx.set_discardable_attr(op, name, value)),
            _ => self.set_discardable_attr(op, name, value),
        }
    }

    fn set_discardable_attr(&mut self, op: Op, name: &str, value: Option<Attr>) {
        let found =
            op.discardable_attrs(self).binary_search_by_key(&name, |entry| entry.name.as_str(self));
        if found.is_err() && value.is_none() {
            return;
        }
        let name = self.ident(name);
        let entries = self.op_mut(op).discardable.get_or_insert_default();
        match (found, value) {
            (Ok(at), Some(value)) => entries[at].value = value,
            (Ok(at), None) => drop(entries.remove(at)),
            (Err(at), Some(value)) => entries.insert(at, NamedAttr { name, value }),
            (Err(_), None) => {}
        }
    }
}
