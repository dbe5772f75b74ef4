//! Writes an op, or a list of parameters, as a format says.

use smallvec::SmallVec;

use crate::ir::schema::{
    Argument, Arity, Element, Format, ParametricDef, Slot, Types, ValueDef, ValueSyntax, Var,
};
use crate::ir::{Attr, Block, Context, Op, Region, Value};
use crate::text::{Piece, Printer, RegionStyle};

pub(crate) fn print_op(p: &mut Printer, format: &'static Format, op: Op) {
    let cx = p.context();
    let (operands, declared) =
        op.def(cx).map(|def| (def.operands, def.attributes)).unwrap_or_default();
    Writing { cx, format, op: Some(op), operands, declared, slots: op.slots(cx) }
        .elements(p, format.elements);
}

pub(crate) fn print_parameters(
    p: &mut Printer,
    def: &'static ParametricDef,
    slots: &[Option<Attr>],
) {
    let format = def.format.unwrap_or(&Format::EMPTY);
    Writing { cx: p.context(), format, op: None, operands: &[], declared: def.parameters, slots }
        .elements(p, format.elements);
}

struct Writing<'a> {
    cx: &'a Context,
    format: &'static Format,
    op: Option<Op>,
    operands: &'static [ValueDef],
    declared: &'static [Slot],
    slots: &'a [Option<Attr>],
}

/// What a variable stands for.
enum Shown<'a> {
    Values(&'a [Value]),
    TypesOf(&'a [Value]),
    Regions(&'a [Region]),
    Blocks(&'a [Block]),
    Slot(usize),
    Dictionary { properties: bool },
}

type Entries<'a> = SmallVec<[(&'a str, Attr); 4]>;

impl<'a> Writing<'a> {
    fn shown(&self, var: Var) -> Shown<'a> {
        let cx = self.cx;
        match (var, self.op) {
            (Var::Slot(slot), _) => Shown::Slot(slot.into()),
            (_, None) => Shown::Values(&[]),
            (Var::Operand(group), Some(op)) => Shown::Values(op.operand_group(cx, group.into())),
            (Var::OperandTypes(group), Some(op)) => {
                Shown::TypesOf(op.operand_group(cx, group.into()))
            }
            (Var::ResultTypes(group), Some(op)) => {
                Shown::TypesOf(op.result_group(cx, group.into()))
            }
            (Var::Region(group), Some(op)) => Shown::Regions(op.region_group(cx, group.into())),
            (Var::Successor(group), Some(op)) => {
                Shown::Blocks(op.successor_group(cx, group.into()))
            }
            (Var::AllOperands, Some(op)) => Shown::Values(op.operands(cx)),
            (Var::AllOperandTypes, Some(op)) => Shown::TypesOf(op.operands(cx)),
            (Var::AllResultTypes, Some(op)) => Shown::TypesOf(op.results(cx)),
            (Var::AllRegions, Some(op)) => Shown::Regions(op.regions(cx)),
            (Var::AllSuccessors, Some(op)) => Shown::Blocks(op.successors(cx)),
            (Var::AttrDict | Var::PropDict, _) => {
                Shown::Dictionary { properties: var == Var::PropDict }
            }
        }
    }

    /// The inner lists, if `var` is about a `VariadicOfVariadic` operand.
    fn subgroups(&self, var: Var) -> Option<Vec<&'a [Value]>> {
        let (Var::Operand(group) | Var::OperandTypes(group), Some(op)) = (var, self.op) else {
            return None;
        };
        let is_nested = matches!(self.operands[usize::from(group)].arity, Arity::Nested(_));
        is_nested.then(|| op.operand_subgroups(self.cx, group.into()))
    }

    /// The value of a slot, unless it is the default.
    fn given(&self, slot: usize) -> Option<Attr> {
        self.slots[slot].filter(|&value| Some(value) != self.declared[slot].default_value(self.cx))
    }

    fn is_present(&self, var: Var) -> bool {
        match self.shown(var) {
            Shown::Values(values) | Shown::TypesOf(values) => {
                !values.is_empty() || self.subgroups(var).is_some_and(|groups| !groups.is_empty())
            }
            Shown::Regions([region]) => !region.is_empty(self.cx),
            Shown::Regions(regions) => !regions.is_empty(),
            Shown::Blocks(blocks) => !blocks.is_empty(),
            Shown::Slot(slot) => self.given(slot).is_some_and(|value| {
                !matches!(self.declared[slot].syntax, ValueSyntax::List(_))
                    || value.as_array(self.cx) != Some(&[])
            }),
            Shown::Dictionary { properties } => !self.entries(properties).is_empty(),
        }
    }

    fn elements(&self, p: &mut Printer, elements: &[Element]) {
        for element in elements {
            // The commonest steps are taken here, without the cost of a call.
            match (element, self.op) {
                (Element::Space, _) => _ = p.text(" "),
                (Element::Literal(text), _) => _ = p.text(text),
                (&Element::Var(Var::Operand(group)), Some(op))
                    if self.operands[usize::from(group)].arity == Arity::One =>
                {
                    p.values(op.operand_group(self.cx, group.into()));
                }
                (Element::AttrDict, Some(op))
                    if self.format.elided.len() == self.declared.len()
                        && op.discardable_attrs(self.cx).is_empty() => {}
                _ => self.element(p, element),
            }
        }
    }

    fn element(&self, p: &mut Printer, element: &Element) {
        match *element {
            Element::Literal(text) => _ = p.text(text),
            Element::Space => _ = p.text(" "),
            Element::Newline => _ = p.newline(),
            Element::Qualified(Var::Slot(slot)) => {
                self.slot(p, slot.into(), self.declared[usize::from(slot)].syntax.qualified())
            }
            Element::Var(var) | Element::Qualified(var) => self.var(p, var),
            Element::StrippedType(var, _) => {
                _ = p.separated(self.types(var), |p, ty| p.stripped_type(ty))
            }
            Element::FunctionalType(inputs, results) => {
                _ = p.functional_type(&self.types(inputs), &self.types(results))
            }
            Element::AttrDict => _ = p.entries(" {", self.entries(false), "}"),
            Element::AttrDictWithKeyword => {
                _ = p.entries(" attributes {", self.entries(false), "}")
            }
            Element::PropDict => _ = p.text(" ").entries("<{", self.entries(true), "}>"),
            Element::Optional(group) => {
                let is_present = group.anchor.iter().any(|&var| self.is_present(var));
                self.elements(
                    p,
                    if is_present == group.inverted { group.otherwise } else { group.then },
                );
            }
            Element::OiList(clauses) => {
                let present = clauses
                    .iter()
                    .filter(|clause| clause.anchor.iter().any(|&var| self.is_present(var)));
                present.for_each(|clause| self.elements(p, clause.elements));
            }
            Element::Custom(directive, arguments) => {
                let pieces: SmallVec<[_; 4]> =
                    arguments.iter().map(|argument| self.piece(argument)).collect();
                self.format
                    .directive(directive)
                    .into_iter()
                    .for_each(|directive| (directive.print)(p, self.op, &pieces));
            }
            Element::Params(slots) => {
                let present = slots
                    .iter()
                    .map(|&slot| usize::from(slot))
                    .filter(|&slot| self.given(slot).is_some());
                for (position, slot) in present.enumerate() {
                    self.slot(
                        p.text(if position == 0 { "" } else { ", " }),
                        slot,
                        &self.declared[slot].syntax,
                    );
                }
            }
            Element::Struct(fields) => {
                let present =
                    fields.iter().filter(|(slot, _)| self.given((*slot).into()).is_some());
                for (position, (slot, value)) in present.enumerate() {
                    p.text(if position == 0 { "" } else { ", " })
                        .text(self.declared[usize::from(*slot)].name);
                    self.element(p.text(" = "), value);
                }
            }
            Element::Flag(_) => {}
        }
    }

    fn slot(&self, p: &mut Printer, slot: usize, syntax: &ValueSyntax) {
        if let Some(value) = self.slots[slot].or_else(|| self.declared[slot].default_value(self.cx))
        {
            syntax.print(p, value);
        }
    }

    fn var(&self, p: &mut Printer, var: Var) {
        match (self.shown(var), self.subgroups(var)) {
            (Shown::Values(_), Some(groups)) => {
                p.separated(groups, |p, values| p.text("(").values(values).text(")"))
            }
            (_, Some(groups)) => {
                p.separated(groups, |p, values| p.text("(").types_of_values(values).text(")"))
            }
            (Shown::Values(values), _) => p.values(values),
            (Shown::TypesOf(values), _) => p.types_of_values(values),
            (Shown::Regions(regions), _) => {
                p.separated(regions, |p, &region| p.region(region, self.style(region)))
            }
            (Shown::Blocks(blocks), _) => p.separated(blocks, |p, &block| p.successor(block)),
            (Shown::Slot(slot), _) => {
                self.slot(p, slot, &self.declared[slot].syntax);
                p
            }
            (Shown::Dictionary { .. }, _) => p,
        };
    }

    /// An implicit terminator is left out if there is nothing more to it than its name.
    fn style(&self, region: Region) -> RegionStyle {
        let cx = self.cx;
        let is_implicit = self.op.and_then(|op| op.def(cx)?.implicit_terminator).is_some();
        let is_bare = |op: Op| {
            op.operands(cx).is_empty() && op.results(cx).is_empty() && op.attrs(cx).is_empty()
        };
        RegionStyle::FULL.terminator(
            !(is_implicit
                && region.entry(cx).and_then(|block| block.last_op(cx)).is_some_and(is_bare)),
        )
    }

    fn types(&self, var: Var) -> Types {
        let Shown::TypesOf(values) = self.shown(var) else { return Types::new() };
        values.iter().map(|value| value.ty(self.cx)).collect()
    }

    /// What `prop-dict` or `attr-dict` shows. Inherent attributes go to the first if the format has
    /// it.
    fn entries(&self, properties: bool) -> Entries<'a> {
        let cx = self.cx;
        let mut entries = Entries::new();
        for (index, slot) in self.declared.iter().enumerate() {
            if let Some(value) =
                self.given(index).filter(|_| !self.format.elided.contains(&(index as u16)))
                && properties
                    == (slot.is_property || self.format.elements.iter().any(has_prop_dict))
            {
                entries.push((slot.name, value));
            }
        }
        let discardable =
            self.op.filter(|_| !properties).map_or(&[][..], |op| op.discardable_attrs(cx));
        entries.extend(discardable.iter().map(|entry| (entry.name.as_str(cx), entry.value)));
        entries.sort_unstable_by_key(|&(name, _)| name);
        entries
    }

    fn piece(&self, argument: &Argument) -> Piece<Value> {
        let cx = self.cx;
        let var = match *argument {
            Argument::Bound(var) | Argument::Ref(var) => var,
            Argument::Text(text) => return Piece::Text(text),
        };
        match (self.shown(var), self.subgroups(var)) {
            (Shown::Values(_), Some(groups)) => {
                Piece::ValueGroups(groups.into_iter().map(<[_]>::to_vec).collect())
            }
            (_, Some(groups)) => {
                Piece::TypeGroups(groups.into_iter().map(|values| cx.types_of(values)).collect())
            }
            (Shown::Values(values), _) => Piece::Values(values.to_vec()),
            (Shown::TypesOf(values), _) => Piece::Types(cx.types_of(values)),
            (Shown::Regions(regions), _) => Piece::Regions(regions.to_vec()),
            (Shown::Blocks(blocks), _) => Piece::Blocks(blocks.to_vec()),
            (Shown::Slot(slot), _) => {
                self.slots[slot].or_else(|| self.declared[slot].default_value(cx)).into()
            }
            (Shown::Dictionary { properties }, _) => Piece::Dictionary(
                self.entries(properties)
                    .into_iter()
                    .map(|(name, value)| cx.named_attr(name, value))
                    .collect(),
            ),
        }
    }
}

fn has_prop_dict(element: &Element) -> bool {
    match element {
        Element::Custom(_, arguments) => {
            arguments.iter().any(|argument| matches!(argument, Argument::Bound(Var::PropDict)))
        }
        _ => matches!(element, Element::PropDict),
    }
}
