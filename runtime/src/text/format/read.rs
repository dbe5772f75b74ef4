//! Reads the elements of a format into lists, without yet making anything of them.

use smallvec::SmallVec;

use super::value::parse_stripped_type;
use crate::ir::schema::{
    Argument, Arity, Clause, Element, Format, Group, OpDef, Presence, Slot, ValueSyntax, Var,
};
use crate::ir::{Attr, Block, LocationKind, NamedAttr, Region, Type, empty_slots};
use crate::text::{Operand, Parsed, Parser, Piece};

/// The tag of what was read by `operands`, `regions` and their kin, and not for one group.
pub(super) const ALL: u16 = u16::MAX;

/// How many other ways through the optional groups are tried after the plain one fails.
const MAX_RETRIES: usize = 64;

/// Items in the order they were read, each with the number of its group.
pub(super) struct Tagged<T>(pub SmallVec<[(u16, T); 4]>);

impl<T> Default for Tagged<T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T: Copy> Tagged<T> {
    pub fn of(&self, group: u16) -> impl Iterator<Item = T> {
        self.0.iter().filter(move |(tag, _)| *tag == group).map(|&(_, item)| item)
    }

    fn add(&mut self, group: u16, items: impl IntoIterator<Item = T>) {
        self.0.extend(items.into_iter().map(|item| (group, item)));
    }

    /// Reads one item, or if `is_list`, as many as `starts` finds.
    fn read(
        &mut self,
        p: &mut Parser,
        group: u16,
        arity: Arity,
        starts: impl Fn(&Parser) -> bool,
        item: impl Fn(&mut Parser) -> Parsed<T>,
    ) -> Parsed<()> {
        if arity != Arity::One && !starts(p) {
            return Ok(());
        }
        loop {
            self.0.push((group, item(p)?));
            if matches!(arity, Arity::One | Arity::Optional) || !p.eat(",") {
                return Ok(());
            }
        }
    }
}

pub(super) struct Reading {
    pub format: &'static Format,
    /// Empty for a type or an attribute.
    pub op: &'static OpDef,
    pub declared: &'static [Slot],
    pub slots: SmallVec<[Option<Attr>; 4]>,
    pub attrs: Vec<NamedAttr>,
    pub properties: Option<Attr>,
    pub operands: Tagged<Operand>,
    pub operand_types: Tagged<Type>,
    pub result_types: Tagged<Type>,
    pub regions: Tagged<Region>,
    pub successors: Tagged<Block>,
    pub reads_all_operand_types: bool,
    pub reads_all_operands: bool,
    /// Whether to enter each group whose first literal was found, in order. Those beyond the list
    /// are entered.
    choices: SmallVec<[bool; 8]>,
    choices_made: usize,
    /// Whether something was read that rewinding cannot undo.
    is_committed: bool,
}

impl Reading {
    /// Reads a format. If that fails, an optional group may have taken a literal that belongs to
    /// what follows it, so other choices are tried; one counts if it reads at least as far as the
    /// failure.
    pub fn run(&mut self, p: &mut Parser) -> Parsed<()> {
        let start = p.checkpoint();
        let Err(error) = self.elements(p, self.format.elements) else { return Ok(()) };
        let (failed_at, reached) = (p.checkpoint(), position(p));
        for _ in 0..MAX_RETRIES {
            let mut choices = std::mem::take(&mut self.choices);
            let Some(last) =
                choices.iter().rposition(|&entered| entered).filter(|_| !self.is_committed)
            else {
                break;
            };
            choices.truncate(last);
            choices.push(false);
            p.rewind(start);
            *self = Self { choices, ..Self::new(self.format, self.op, self.declared) };
            if self.elements(p, self.format.elements).is_ok() && position(p) >= reached {
                return Ok(());
            }
        }
        p.rewind(failed_at);
        Err(error)
    }

    #[inline(always)]
    pub fn new(format: &'static Format, op: &'static OpDef, declared: &'static [Slot]) -> Self {
        Self {
            format,
            op,
            declared,
            slots: empty_slots(declared.len()),
            attrs: Vec::new(),
            properties: None,
            operands: Tagged::default(),
            operand_types: Tagged::default(),
            result_types: Tagged::default(),
            regions: Tagged::default(),
            successors: Tagged::default(),
            reads_all_operand_types: false,
            reads_all_operands: false,
            choices: SmallVec::new(),
            choices_made: 0,
            is_committed: false,
        }
    }

    fn elements(&mut self, p: &mut Parser, elements: &'static [Element]) -> Parsed<()> {
        for element in elements {
            // The commonest steps are taken here, without the cost of a call.
            match *element {
                Element::Space => {}
                Element::Literal(text) => p.expect(text)?,
                Element::AttrDict if !p.peek("{") => {}
                Element::Var(Var::Operand(group))
                    if self.op.operands[usize::from(group)].arity == Arity::One =>
                {
                    self.operands.0.push((group, p.operand()?));
                }
                _ => self.element(p, element)?,
            }
        }
        Ok(())
    }

    fn element(&mut self, p: &mut Parser, element: &'static Element) -> Parsed<()> {
        match *element {
            Element::Literal(text) => p.expect(text)?,
            Element::Space | Element::Newline => {}
            Element::Var(Var::Slot(slot)) => {
                self.slot(p, slot, &self.declared[usize::from(slot)].syntax)?
            }
            Element::Qualified(Var::Slot(slot)) => {
                self.slot(p, slot, self.declared[usize::from(slot)].syntax.qualified())?
            }
            Element::Var(var) | Element::Qualified(var) => self.var(p, var)?,
            Element::StrippedType(var, name) => {
                let ty = parse_stripped_type(p, name)?;
                self.store(p, var, Piece::Types(vec![ty]));
            }
            Element::FunctionalType(inputs, results) => {
                let (from, to) = p.functional_type()?;
                self.store(p, inputs, Piece::Types(from));
                self.store(p, results, Piece::Types(to));
            }
            Element::AttrDict => self.attrs.extend(p.attr_dict()?),
            Element::AttrDictWithKeyword => self.attrs.extend(p.attr_dict_with_keyword()?),
            Element::PropDict if p.eat("<") => {
                self.properties = Some(p.attr()?);
                p.expect(">")?;
            }
            Element::PropDict => {}
            Element::Optional(group) => self.group(p, group)?,
            Element::OiList(clauses) => self.clauses(p, clauses)?,
            Element::Custom(directive, arguments) => self.custom(p, directive, arguments)?,
            Element::Params(slots) => self.params(p, slots)?,
            Element::Struct(fields) => self.fields(p, fields)?,
            Element::Flag(slot) => self.slots[usize::from(slot)] = Some(p.unit_attr()),
        }
        Ok(())
    }

    fn slot(&mut self, p: &mut Parser, index: u16, syntax: &ValueSyntax) -> Parsed<()> {
        let slot = &self.declared[usize::from(index)];
        let may_be_absent = slot.presence == Presence::Optional
            || (slot.presence == Presence::Defaulted && self.op.name.is_empty());
        let value = if may_be_absent {
            optional_value(p, slot, syntax)?
        } else {
            Some(syntax.parse(p, slot.name)?)
        };
        self.slots[usize::from(index)] = value;
        Ok(())
    }

    fn var(&mut self, p: &mut Parser, var: Var) -> Parsed<()> {
        let op = self.op;
        let list = |variadic| if variadic { Arity::Variadic } else { Arity::One };
        let (group, arity) = match var {
            Var::Operand(group) | Var::OperandTypes(group) => {
                (group, op.operands[usize::from(group)].arity)
            }
            Var::ResultTypes(group) => (group, op.results[usize::from(group)].arity),
            Var::Region(group) => (group, list(op.regions[usize::from(group)].variadic)),
            Var::Successor(group) => (group, list(op.successors[usize::from(group)].variadic)),
            _ => (ALL, Arity::Variadic),
        };
        self.note_whole_lists(var);
        match (var, arity) {
            (Var::Operand(_), Arity::Nested(_)) => {
                let groups = nested_lists(p, |p| p.operand())?;
                self.store(p, var, Piece::ValueGroups(groups));
                Ok(())
            }
            (Var::OperandTypes(_), Arity::Nested(_)) => nested_lists(p, |p| p.ty())
                .map(|groups| self.operand_types.add(group, groups.concat())),
            (Var::Operand(_) | Var::AllOperands, _) => {
                self.operands.read(p, group, arity, |p| p.peek_operand(), |p| p.operand())
            }
            (Var::OperandTypes(_) | Var::AllOperandTypes, _) => {
                self.operand_types.read(p, group, arity, |p| p.peek_type(), |p| p.ty())
            }
            (Var::ResultTypes(_) | Var::AllResultTypes, _) => {
                self.result_types.read(p, group, arity, |p| p.peek_type(), |p| p.ty())
            }
            (Var::Region(_) | Var::AllRegions, _) => {
                self.is_committed = true;
                self.regions.read(p, group, arity, |p| p.peek("{"), |p| p.region(&[]))
            }
            (Var::Successor(_) | Var::AllSuccessors, _) => {
                self.is_committed = true;
                self.successors.read(p, group, arity, |p| p.peek_successor(), |p| p.successor())
            }
            (Var::Slot(_) | Var::AttrDict | Var::PropDict, _) => Ok(()),
        }
    }

    fn note_whole_lists(&mut self, var: Var) {
        self.reads_all_operands |= var == Var::AllOperands;
        self.reads_all_operand_types |= var == Var::AllOperandTypes;
    }

    fn group(&mut self, p: &mut Parser, group: &'static Group) -> Parsed<()> {
        let Some((first, rest)) = after_spaces(group.then).split_first() else { return Ok(()) };
        let is_present = match *first {
            Element::Literal(text) => p.peek(text) && self.choose() && p.eat(text),
            Element::Var(Var::Slot(index)) | Element::Qualified(Var::Slot(index)) => {
                let slot = &self.declared[usize::from(index)];
                let syntax = if matches!(first, Element::Var(_)) {
                    &slot.syntax
                } else {
                    slot.syntax.qualified()
                };
                self.slots[usize::from(index)] = optional_value(p, slot, syntax)?;
                self.slots[usize::from(index)].is_some()
            }
            Element::Var(Var::Region(_)) if !p.peek("{") => false,
            _ => p.if_present(|p| self.element(p, first))?.is_some(),
        };
        self.elements(p, if is_present { rest } else { group.otherwise })
    }

    fn choose(&mut self) -> bool {
        if self.choices_made == self.choices.len() {
            self.choices.push(true);
        }
        self.choices_made += 1;
        self.choices[self.choices_made - 1]
    }

    fn clauses(&mut self, p: &mut Parser, clauses: &'static [Clause]) -> Parsed<()> {
        let mut seen = SmallVec::<[usize; 8]>::new();
        let keyword = |clause: &Clause| {
            if let [Element::Literal(text), ..] = after_spaces(clause.elements) { text } else { "" }
        };
        while let Some(index) = clauses.iter().position(|clause| p.peek(keyword(clause))) {
            if seen.contains(&index) {
                let keyword = keyword(&clauses[index]);
                let message = format_args!(
                    "`{keyword}` clause can appear at most once in the expansion of the oilist \
                     directive"
                );
                return Err(p.error_at(p.name_location(), message));
            }
            seen.push(index);
            self.elements(p, clauses[index].elements)?;
        }
        Ok(())
    }

    fn params(&mut self, p: &mut Parser, slots: &[u16]) -> Parsed<()> {
        let declared = self.declared;
        for (position, &slot) in slots.iter().enumerate() {
            let may_end = slots[position..]
                .iter()
                .all(|&slot| declared[usize::from(slot)].presence != Presence::Required);
            let follows_value =
                position > 0 && self.slots[usize::from(slots[position - 1])].is_some();
            if follows_value && !p.eat(",") {
                return if may_end { Ok(()) } else { p.expect(",") };
            }
            self.slot(p, slot, &declared[usize::from(slot)].syntax)?;
        }
        Ok(())
    }

    fn fields(&mut self, p: &mut Parser, fields: &'static [(u16, Element)]) -> Parsed<()> {
        let declared = |slot: u16| &self.declared[usize::from(slot)];
        let mut left: Vec<_> =
            fields.iter().map(|(slot, element)| (declared(*slot), element)).collect();
        let is_required = |(slot, _): &&(&Slot, _)| slot.presence == Presence::Required;
        let mut more = p.peek_keyword().is_some() || left.iter().any(|field| is_required(&field));
        while more {
            let location = p.location();
            let name = p
                .optional_keyword()
                .ok_or_else(|| p.error("expected a parameter name in struct"))?;
            let found = left.iter().position(|(slot, _)| slot.name == name);
            let found = found.ok_or_else(|| {
                p.error_at(
                    location,
                    format_args!("duplicate or unknown struct parameter name: {name}"),
                )
            })?;
            p.expect("=")?;
            self.element(p, left.remove(found).1)?;
            // A comma after the last field belongs to what follows, unless a field follows it.
            let before = p.checkpoint();
            more =
                p.eat(",") && (!left.is_empty() || (p.optional_keyword().is_some() && p.peek("=")));
            p.rewind(before);
            more = more && p.eat(",");
        }
        left.iter().find(is_required).map_or(Ok(()), |(slot, _)| {
            Err(p.error(format_args!("struct is missing required parameter: {}", slot.name)))
        })
    }

    fn custom(
        &mut self,
        p: &mut Parser,
        directive: u16,
        arguments: &'static [Argument],
    ) -> Parsed<()> {
        let directive = self.format.directive(directive);
        let directive = directive
            .ok_or_else(|| p.error("this syntax is written in C++, and has no Rust hook"))?;
        let mut pieces: SmallVec<[_; 4]> = SmallVec::new();
        for argument in arguments {
            // The hook takes a required attribute as such, and an optional group that was skipped
            // may have held it.
            if let Argument::Ref(var @ Var::Slot(slot)) = *argument
                && let Slot { name, presence: Presence::Required, .. } =
                    self.declared[usize::from(slot)]
                && matches!(self.load(p, var), Piece::Absent)
            {
                return Err(p.error(format_args!("'{name}' must be given before this")));
            }
            pieces.push(match *argument {
                Argument::Bound(var) | Argument::Ref(var) => self.load(p, var),
                Argument::Text(text) => Piece::Text(text),
            });
        }
        self.is_committed |=
            pieces.iter().any(|piece| matches!(piece, Piece::Regions(_) | Piece::Blocks(_)));
        (directive.parse)(p, &mut pieces)?;
        for (argument, piece) in arguments.iter().zip(pieces) {
            if let Argument::Bound(var) = *argument {
                self.store(p, var, piece);
            }
        }
        Ok(())
    }

    /// What has been read for `var` so far.
    fn load(&self, p: &Parser, var: Var) -> Piece<Operand> {
        let group = group_of(var);
        match var {
            Var::Operand(_) | Var::AllOperands => Piece::Values(self.operands.of(group).collect()),
            Var::OperandTypes(_) | Var::AllOperandTypes => {
                Piece::Types(self.operand_types.of(group).collect())
            }
            Var::ResultTypes(_) | Var::AllResultTypes => {
                Piece::Types(self.result_types.of(group).collect())
            }
            Var::Region(_) | Var::AllRegions => Piece::Regions(self.regions.of(group).collect()),
            Var::Successor(_) | Var::AllSuccessors => {
                Piece::Blocks(self.successors.of(group).collect())
            }
            Var::Slot(slot) => self.slots[usize::from(slot)]
                .or_else(|| self.declared[usize::from(slot)].default_value(p))
                .into(),
            Var::AttrDict => Piece::Dictionary(self.attrs.clone()),
            Var::PropDict => Piece::Dictionary(
                self.properties.and_then(|all| all.as_dictionary(p)).unwrap_or_default().to_vec(),
            ),
        }
    }

    fn store(&mut self, p: &Parser, var: Var, piece: Piece<Operand>) {
        let group = group_of(var);
        self.note_whole_lists(var);
        match (var, piece) {
            (_, Piece::Values(operands)) => self.operands.add(group, operands),
            (_, Piece::ValueGroups(groups)) => {
                if let Some(Arity::Nested(slot)) =
                    self.op.operands.get(usize::from(group)).map(|operand| operand.arity)
                {
                    let sizes: Vec<_> =
                        groups.iter().map(|operands| operands.len() as i32).collect();
                    self.slots[usize::from(slot)] = Some(p.i32_array_attr(&sizes));
                }
                self.operands.add(group, groups.concat());
            }
            (Var::ResultTypes(_) | Var::AllResultTypes, Piece::Types(types)) => {
                self.result_types.add(group, types)
            }
            (_, Piece::Types(types)) => self.operand_types.add(group, types),
            (_, Piece::TypeGroups(groups)) => self.operand_types.add(group, groups.concat()),
            (_, Piece::Regions(regions)) => self.regions.add(group, regions),
            (_, Piece::Blocks(blocks)) => self.successors.add(group, blocks),
            (Var::Slot(slot), Piece::Attr(value)) => self.slots[usize::from(slot)] = Some(value),
            (Var::PropDict, Piece::Dictionary(entries)) => {
                self.properties = Some(p.dictionary_attr(entries))
            }
            (_, Piece::Dictionary(entries)) => self.attrs = entries,
            (_, Piece::Attr(_) | Piece::Absent | Piece::Text(_)) => {}
        }
    }
}

fn group_of(var: Var) -> u16 {
    match var {
        Var::Operand(group)
        | Var::OperandTypes(group)
        | Var::ResultTypes(group)
        | Var::Region(group)
        | Var::Successor(group) => group,
        _ => ALL,
    }
}

fn after_spaces(mut elements: &'static [Element]) -> &'static [Element] {
    while let [Element::Space | Element::Newline, rest @ ..] = elements {
        elements = rest;
    }
    elements
}

fn position(p: &Parser) -> (u32, u32) {
    if let LocationKind::Point { line, column, .. } = p.location().kind(p) {
        (line, column)
    } else {
        (0, 0)
    }
}

/// `(a, b), (), (c)`
fn nested_lists<T>(p: &mut Parser, item: fn(&mut Parser) -> Parsed<T>) -> Parsed<Vec<Vec<T>>> {
    if p.peek("(") { p.separated(|p| p.list("(", ")", item)) } else { Ok(Vec::new()) }
}

/// Reads a value that may be absent, and leaves alone what only looks like it: the op's attribute
/// dictionary or region, the name of a generic op on the next line, or a list where a string could have
/// stood.
fn optional_value(p: &mut Parser, slot: &Slot, syntax: &ValueSyntax) -> Parsed<Option<Attr>> {
    if matches!(syntax, ValueSyntax::AttrOfType(_))
        && ["(", "[", "{"].iter().any(|open| p.peek(open))
        && slot.constraint.is_some_and(|constraint| (constraint.test)(p, p.string_attr("a")))
    {
        return Ok(None);
    }
    let (start, line, is_braced) = (p.checkpoint(), position(p).0, p.peek("{"));
    let refuses = |p: &Parser, value| slot.constraint.is_some_and(|own| !(own.test)(p, value));
    let value = match syntax.parse_optional(p, slot.name) {
        Ok(Some(value)) => value,
        Err(_) if is_braced && refuses(p, p.dictionary_attr([])) => {
            p.rewind(start);
            return Ok(None);
        }
        other => return other,
    };
    let is_attr_dict = is_braced && refuses(p, value);
    let is_later_line = match p.name_location().kind(p) {
        LocationKind::Point { line: first, .. } => first < line,
        _ => false,
    };
    if is_attr_dict || (is_later_line && value.as_str(p).is_some() && p.peek("(")) {
        p.rewind(start);
        return Ok(None);
    }
    Ok(Some(value))
}
