//! Makes an op, or a list of parameters, of what a format has read.

use smallvec::SmallVec;

use super::read::{ALL, Reading};
use crate::Trait;
use crate::ir::schema::{Arity, Format, OpDef, ParametricDef, Presence, Source, TypeRule, Types};
use crate::ir::{Attr, Context, OpState, Value};
use crate::text::{Operand, Parsed, Parser};

pub(crate) fn parse_parameters(
    p: &mut Parser,
    def: &'static ParametricDef,
) -> Parsed<Vec<Option<Attr>>> {
    let mut reading =
        Reading::new(def.format.unwrap_or(&Format::EMPTY), &OpDef::EMPTY, def.parameters);
    reading.run(p)?;
    let slots = def.parameters.iter().zip(reading.slots);
    let filled = slots.map(|(slot, value)| match value {
        None if slot.presence == Presence::Defaulted => slot.default_value(p),
        given => given,
    });
    Ok(filled.collect())
}

pub(crate) fn parse_op(p: &mut Parser, format: &'static Format, state: &mut OpState) -> Parsed<()> {
    let def = state.def.unwrap_or(&OpDef::EMPTY);
    let mut reading = Reading::new(format, def, def.attributes);
    reading.run(p)?;
    for ((stored, slot), value) in state.slots.iter_mut().zip(def.attributes).zip(&reading.slots) {
        *stored = value.map(|value| slot.normalize(p, value));
    }
    if let Some(properties) = reading.properties {
        p.set_properties(state, properties)?;
    }
    for entry in &reading.attrs {
        let name = entry.name.as_str(p);
        if def.slot_named(name).is_some_and(|slot| reading.slots[slot].is_some()) {
            return Err(p.error_at(
                p.name_location(),
                format_args!("attribute '{name}' occurs more than once in the attribute list"),
            ));
        }
        state.attr(p, name, entry.value);
    }
    if !def.regions.is_empty() {
        reading.add_regions(p, state);
    }
    if !def.successors.is_empty() {
        for group in (0..def.successors.len() as u16).chain([ALL]) {
            state.successors.extend(reading.successors.of(group));
        }
    }
    reading.add_results(p, state)?;
    reading.add_operands(p, state)
}

impl Reading {
    fn add_regions(&self, p: &mut Parser, state: &mut OpState) {
        state.regions.extend(self.regions.of(ALL));
        for (group, def) in
            (0..).zip(self.op.regions).take(if state.regions.is_empty() { usize::MAX } else { 0 })
        {
            let before = state.regions.len();
            state.regions.extend(self.regions.of(group));
            if !def.variadic && state.regions.len() == before {
                state.regions.push(p.empty_region());
            }
        }
        for &(_, region) in &self.regions.0 {
            match self.op.implicit_terminator {
                Some(terminator) => p.ensure_terminator(region, terminator),
                None if self.op.traits.contains(Trait::SingleBlock) => _ = p.ensure_block(region),
                None => {}
            }
        }
    }

    /// The type of a single operand or result that is written, or is the same as one that is. Most
    /// are.
    #[inline]
    fn plain_type(&self, source: Source) -> Option<crate::Type> {
        let parts = |source| match source {
            Source::Operand(group) => Some((
                self.format.operand_types.get(usize::from(group)),
                &self.operand_types,
                self.op.operands,
                group,
            )),
            Source::Result(group) => Some((
                self.format.result_types.get(usize::from(group)),
                &self.result_types,
                self.op.results,
                group,
            )),
            Source::Attr(_) => None,
        };
        let (rule, written, groups, group) = match parts(source)? {
            (Some(&TypeRule::SameAs(other)), ..) => parts(other)?,
            own => own,
        };
        let is_plain = matches!(rule, None | Some(TypeRule::Written))
            && groups[usize::from(group)].arity == Arity::One;
        written.of(group).next().filter(|_| is_plain)
    }

    /// The types of an operand or result, written or by rule. `fuel` ends a cycle of rules.
    fn types(
        &self,
        cx: &Context,
        slots: &[Option<Attr>],
        source: Source,
        fuel: u8,
    ) -> Option<Types> {
        let (rules, written, groups, group) = match source {
            Source::Operand(group) => {
                (self.format.operand_types, &self.operand_types, self.op.operands, group)
            }
            Source::Result(group) => {
                (self.format.result_types, &self.result_types, self.op.results, group)
            }
            Source::Attr(slot) => {
                let value = slots[usize::from(slot)]
                    .or_else(|| self.declared[usize::from(slot)].default_value(cx))?;
                return Some(Types::from_slice(&[value.ty(cx)?]));
            }
        };
        match rules.get(usize::from(group)).unwrap_or(&TypeRule::Written) {
            TypeRule::Written if written.of(ALL).next().is_some() => {
                let is_list = groups[usize::from(group)].arity != Arity::One;
                Some(
                    written
                        .of(ALL)
                        .skip(group.into())
                        .take(if is_list { usize::MAX } else { 1 })
                        .collect(),
                )
            }
            TypeRule::Written => Some(written.of(group).collect()),
            rule => rule.apply(cx, |source| self.types(cx, slots, source, fuel.checked_sub(1)?)),
        }
    }

    /// As [`types`](Self::types). A rule gives one type for each of `count` values, or only one for
    /// all.
    fn group_types(
        &self,
        p: &Parser,
        state: &OpState,
        source: Source,
        count: Option<usize>,
    ) -> Parsed<Types> {
        let (rule, def) = match source {
            Source::Result(group) => (
                self.format.result_types.get(usize::from(group)),
                &self.op.results[usize::from(group)],
            ),
            Source::Operand(group) | Source::Attr(group) => (
                self.format.operand_types.get(usize::from(group)),
                &self.op.operands[usize::from(group)],
            ),
        };
        let types = self.types(p, &state.slots, source, 16);
        match (rule, types, count) {
            (None | Some(TypeRule::Written | TypeRule::MapAll(..)), Some(types), _)
            | (_, Some(types), None) => Ok(types),
            (_, _, Some(0)) => Ok(Types::new()),
            (_, Some(types), Some(count)) if types.len() == count => Ok(types),
            (_, Some(types), Some(count)) if !types.is_empty() => {
                Ok(Types::from_elem(types[0], count))
            }
            _ => Err(p.error_at(
                p.name_location(),
                format_args!(
                    "the type of '{}' cannot be worked out from the types that are written",
                    def.name
                ),
            )),
        }
    }

    fn add_results(&self, p: &mut Parser, state: &mut OpState) -> Parsed<()> {
        if self.format.result_types.iter().any(|rule| matches!(rule, TypeRule::Inferred)) {
            state.infer_results();
            return Ok(());
        }
        self.result_types.of(ALL).for_each(|ty| state.result_types.push(ty));
        for (group, def) in (0..).zip(self.op.results).take(if state.result_types.is_empty() {
            usize::MAX
        } else {
            0
        }) {
            if let Some(ty) =
                self.plain_type(Source::Result(group)).filter(|_| def.arity == Arity::One)
            {
                state.results(&[ty]);
                continue;
            }
            let types = self.group_types(
                p,
                state,
                Source::Result(group),
                (def.arity == Arity::One).then_some(1),
            )?;
            state.results(&types);
        }
        Ok(())
    }

    fn add_operands(&self, p: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let groups = 0..self.op.operands.len() as u16;
        if !self.reads_all_operands && !self.reads_all_operand_types {
            for group in groups {
                if let Some(ty) = self.plain_type(Source::Operand(group)) {
                    let before = state.operands.len();
                    for operand in self.operands.of(group) {
                        state.operands.push(p.resolve(operand, ty)?);
                    }
                    state.operand_sizes.push((state.operands.len() - before) as i32);
                    continue;
                }
                let operands: SmallVec<[_; 4]> = self.operands.of(group).collect();
                let types =
                    self.group_types(p, state, Source::Operand(group), Some(operands.len()))?;
                state.operands(&resolve(p, &operands, &types)?);
            }
            return Ok(());
        }
        let operands: SmallVec<[_; 4]> =
            groups.clone().chain([ALL]).flat_map(|group| self.operands.of(group)).collect();
        let mut types: Types = self.operand_types.of(ALL).collect();
        for (group, def) in groups.zip(self.op.operands) {
            if self.reads_all_operands && !self.reads_all_operand_types {
                let rest = (operands.len() + 1).saturating_sub(self.op.operands.len());
                let count = if def.arity == Arity::One { 1 } else { rest };
                types.extend(self.group_types(p, state, Source::Operand(group), Some(count))?);
            } else if !self.reads_all_operands {
                state.operand_sizes.push(self.operands.of(group).count() as i32);
            }
        }
        state.operands = resolve(p, &operands, &types)?;
        Ok(())
    }
}

fn resolve(
    p: &mut Parser,
    operands: &[Operand],
    types: &[crate::Type],
) -> Parsed<SmallVec<[Value; 4]>> {
    if operands.len() != types.len() {
        let location =
            operands.first().map_or(p.name_location(), |&first| p.operand_location(first));
        return p.resolve_all(operands, types, location).map(SmallVec::from_vec);
    }
    let mut values = SmallVec::new();
    for (&operand, &ty) in operands.iter().zip(types) {
        values.push(p.resolve(operand, ty)?);
    }
    Ok(values)
}
