//! Ops, in generic and in custom form.

use smallvec::SmallVec;

use super::{Operand, Parser};
use crate::Diagnostic;
use crate::hooks::CustomSyntaxHook;
use crate::ir::schema::{OpDef, Trait};
use crate::ir::{Attr, Block, Ident, Location, Op, OpState, Type};
use crate::text::lexer::{Kind, Token};
use crate::text::{
    AbsenceAdvice, ForeignInputAdvice, MODULE, Parsed, Syntax, UnknownExtensionAdvice, closest,
    format,
};

/// What is being read.
#[derive(Clone, Copy)]
pub(super) struct Current {
    /// The op whose custom parser is running, unless that is inside a region, type or attribute.
    pub custom_op: Option<&'static str>,
    pub default_dialect: &'static str,
    pub location: Location,
    pub named_results: usize,
}

impl Current {
    pub const TOP_LEVEL: Self = Self {
        custom_op: None,
        default_dialect: "builtin",
        location: Location::UNKNOWN,
        named_results: 0,
    };
}

/// What the spelling of an op's name stands for.
#[derive(Clone, Copy)]
pub(super) struct Name {
    ident: Ident,
    def: Option<&'static OpDef>,
    syntax: Syntax,
    /// The default dialect that completed it, if it has no prefix.
    only_in: Option<&'static str>,
}

const UNKNOWN_SYNTAX_HELP: &str = "write the op in generic form \
    (`mlir-opt --mlir-print-op-generic`) and pass --allow-unregistered-dialect; or build a tool \
    that knows it with `odsgen new --import --from OPS.td`";

impl Parser<'_> {
    /// Reads an op with the names of its results, and appends it to `block`.
    pub(super) fn operation(&mut self, block: Block) -> Parsed<()> {
        let start = self.token;
        let mut names = SmallVec::<[(Token, u32); 2]>::new();
        if self.peek_operand() {
            names.push(self.result_name()?);
            while self.eat(",") {
                names.push(self.result_name()?);
            }
            self.expect_in("=", " after SSA name")?;
        }
        let named = names.iter().map(|&(_, count)| count as usize).sum();
        let op = match self.token.kind {
            Kind::Word => self.custom_op(named)?,
            Kind::String => self.generic_op()?,
            _ => return Err(self.missing("expected operation name in quotes")),
        };
        self.cx.insert_op(op, block, None);
        if let Some(location) = self.optional_location()? {
            self.cx.raw_set_op_location(op, location);
        }
        let defined = op.results(self).len();
        if named != 0 && named != defined {
            let message = match defined {
                0 => "cannot name an operation with no results".into(),
                _ => {
                    format!("operation defines {defined} results but was provided {named} to bind")
                }
            };
            return Err(self.fail_at(self.location_of(start), message));
        }
        let mut index = 0;
        for &(name, count) in &names {
            self.define(name, op.results(self)[index], count)?;
            index += count as usize;
        }
        Ok(())
    }

    #[inline(always)]
    fn result_name(&mut self) -> Parsed<(Token, u32)> {
        if !self.peek_operand() {
            return Err(self.missing("expected valid ssa identifier"));
        }
        let name = self.bump();
        if !self.eat(":") {
            return Ok((name, 1));
        }
        if !self.at(Kind::Integer) {
            return Err(self.missing("expected integer number of results"));
        }
        let count = self.unsigned(self.token).filter(|&count| count > 0);
        let count =
            count.ok_or_else(|| self.fail("expected named operation to have at least 1 result"))?;
        self.bump();
        Ok((name, count))
    }

    #[inline(always)]
    fn op_name(&mut self) -> Parsed<Name> {
        let token = self.bump();
        match self.op_names.get(self.bytes(token)) {
            Some(&name)
                if name.only_in.is_none_or(|dialect| dialect == self.current.default_dialect) =>
            {
                Ok(name)
            }
            _ => {
                let name = if token.kind == Kind::Word {
                    self.custom_name(token)
                } else {
                    self.generic_name(token)
                }?;
                self.op_names.insert(self.bytes(token), name);
                Ok(name)
            }
        }
    }

    #[cold]
    fn generic_name(&self, token: Token) -> Parsed<Name> {
        let name = self.text_of(token)?;
        let def = self.registry().op(&name);
        let is_known =
            def.is_some() || name == MODULE || self.registry().dialect(dialect_of(&name)).is_some();
        let message = if name.is_empty() {
            "empty operation name is invalid"
        } else if name.contains('\0') {
            "null character not allowed in operation name"
        } else if !is_known && !self.allows_unregistered_dialects() {
            let error = self.fail(
                "operation being parsed with an unregistered dialect. If this is intended, \
                 please use -allow-unregistered-dialect with the MLIR tool used",
            );
            return Err(AbsenceAdvice::added_to(error, &name, self.registry()));
        } else {
            return Ok(Name {
                ident: self.ident(&name),
                def,
                syntax: Syntax::Generic,
                only_in: None,
            });
        };
        Err(self.fail_at(self.location_of(token), message))
    }

    #[cold]
    fn custom_name(&self, token: Token) -> Parsed<Name> {
        let (written, location) = (self.spelling(token), self.location_of(token));
        // The name was cut short by a character that no token may hold.
        if matches!(self.token.kind, Kind::Error(_)) && self.token.start == token.end {
            return Err(self.fail("unexpected character"));
        }
        let is_short = !written.contains('.');
        let only_in = is_short.then_some(self.current.default_dialect);
        let full = if is_short {
            format!("{}.{written}", self.current.default_dialect)
        } else {
            written.into()
        };
        if let Some(def) = self.registry().op(written).or_else(|| self.registry().op(&full)) {
            return match Syntax::of(def) {
                Syntax::Generic => Err(Diagnostic::error(
                    location,
                    format!("custom op '{}' has no custom assembly form", def.name),
                )
                .help(Location::UNKNOWN, "write it in generic form")),
                syntax => Ok(Name { ident: self.ident(def.name), def: Some(def), syntax, only_in }),
            };
        }
        let tried = if is_short { format!(" (tried '{full}' as well)") } else { String::new() };
        let dialect = dialect_of(&full);
        let mut error = match self.registry().dialect(dialect) {
            Some(_) => {
                Diagnostic::error(location, format!("custom op '{written}' is unknown{tried}"))
            }
            None => Diagnostic::error(
                location,
                format!("Dialect `{dialect}' not found for custom op '{written}'{tried}"),
            )
            .note_here(format!(
                "Available dialects: {}",
                self.registry().dialect_names().join(", ")
            )),
        };
        error = AbsenceAdvice::added_to(error, &full, self.registry());
        let names = || self.registry().ops().map(|def| def.name);
        let in_other_dialect =
            names().filter(|name| name.split_once('.').is_some_and(|parts| parts.1 == written));
        let similar = in_other_dialect.min().or_else(|| closest(&full, names()));
        if let Some(similar) = similar {
            error = error.help(Location::UNKNOWN, format_args!("did you mean '{similar}'?"));
        }
        let help = UnknownExtensionAdvice::about(dialect, self.registry())
            .unwrap_or_else(|| ForeignInputAdvice::added_to(UNKNOWN_SYNTAX_HELP, self.registry()));
        Err(error.help(Location::UNKNOWN, help))
    }

    fn custom_op(&mut self, named_results: usize) -> Parsed<Op> {
        let location = self.location();
        let Name { ident, def, syntax, .. } = self.op_name()?;
        let mut state = OpState::resolved(ident, def);
        state.location(location);
        let outer = self.current;
        let default_dialect = def.and_then(|def| def.default_dialect).unwrap_or("");
        self.current = Current {
            custom_op: def.map(|def| def.name),
            default_dialect,
            location,
            named_results,
        };
        let parsed = match syntax {
            Syntax::Hook(CustomSyntaxHook { parse, .. }) => parse(self, &mut state),
            Syntax::Format(format) => format::parse_op(self, format, &mut state),
            Syntax::Generic => self.generic_form(&mut state),
        };
        self.current = outer;
        parsed?;
        if let Some(name) = super::attributes::repeated_name(&state.attrs) {
            let message = format!(
                "attribute '{}' occurs more than once in the attribute list",
                name.as_str(self)
            );
            return Err(Diagnostic::error(
                location,
                format_args!("custom op '{}' {message}", ident.as_str(self)),
            ));
        }
        state.derive_segment_sizes(self);
        let op = self.cx.create_op(&state);
        if state.infers_results {
            let types = op.inferred_result_types(self);
            let types =
                types.unwrap_or_else(|| Err(op.error(self, "failed to infer returned types")))?;
            self.cx.add_results(op, &types);
        }
        Ok(op)
    }

    fn generic_op(&mut self) -> Parsed<Op> {
        let location = self.location();
        let name = self.op_name()?;
        let mut state = OpState::resolved(name.ident, name.def);
        self.generic_form(state.location(location))?;
        Ok(self.cx.create_op(&state))
    }

    /// Reads what follows the name in the generic form, for a custom syntax that falls back on it.
    pub fn generic_form(&mut self, state: &mut OpState) -> Parsed<()> {
        self.expect_in("(", " to start operand list")?;
        let mut operands = SmallVec::<[Operand; 4]>::new();
        while if operands.is_empty() { self.peek_operand() } else { self.eat(",") } {
            operands.push(self.operand()?);
        }
        self.expect_in(")", " to end operand list")?;
        if self.peek("[") {
            if state.def.is_some_and(|def| !def.traits.contains(Trait::IsTerminator)) {
                return Err(self.fail("successors in non-terminator"));
            }
            self.bump();
            if self.peek("]") {
                return Err(self.missing("expected list element"));
            }
            state.successors(&self.list_until("]", Self::successor)?);
        }
        if self.eat("<") {
            let properties = self.attr()?;
            self.expect_in(">", " to close properties")?;
            self.set_properties(state, properties)?;
        }
        if self.eat("(") {
            self.separated(|parser| parser.region(&[]).map(|region| _ = state.region(region)))?;
            self.expect_in(")", " to end region list")?;
        }
        self.attr_dict_into(state)?;
        self.expect_in(":", " followed by operation type")?;
        self.generic_signature(state, &operands)
    }

    fn generic_signature(&mut self, state: &mut OpState, operands: &[Operand]) -> Parsed<()> {
        let (location, mut inputs) = (self.location(), SmallVec::<[Type; 4]>::new());
        if self.peek("(") {
            self.signature(&mut inputs, &mut state.result_types)?;
        } else {
            let function = self.ty()?.as_function(self);
            let (written, results) =
                function.ok_or_else(|| self.fail_at(location, "expected function type"))?;
            inputs.extend_from_slice(written);
            state.result_types.extend_from_slice(results);
        }
        if operands.len() != inputs.len() {
            let (count, plural) = (operands.len(), if operands.len() == 1 { "" } else { "s" });
            return Err(self.fail_at(
                location,
                format!("expected {count} operand type{plural} but had {}", inputs.len()),
            ));
        }
        for (&operand, ty) in operands.iter().zip(inputs) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Puts what was written between `<` and `>` into the op's slots. As in MLIR, unknown names are
    /// ignored.
    pub(crate) fn set_properties(&self, state: &mut OpState, properties: Attr) -> Parsed<()> {
        let Some(def) = state.def else {
            state.slot(0, Some(properties));
            return Ok(());
        };
        let cause = match properties.as_dictionary(self) {
            Some([_, ..]) if def.attributes.is_empty() => {
                "this operation does not support properties"
            }
            None => "expected DictionaryAttr to set properties",
            Some(entries) => {
                for entry in entries {
                    let slot = match entry.name.as_str(self) {
                        "operand_segment_sizes" => def.operand_sizes.map(usize::from),
                        "result_segment_sizes" => def.result_sizes.map(usize::from),
                        name => def.slot_named(name),
                    };
                    slot.into_iter().for_each(|slot| {
                        _ = state
                            .slot(slot, Some(def.attributes[slot].normalize(self, entry.value)))
                    });
                }
                return Ok(());
            }
        };
        let message =
            format!("invalid properties {} for op {}: {cause}", properties.display(self), def.name);
        Err(Diagnostic::error(state.location.unwrap_or_default(), message))
    }
}

fn dialect_of(op_name: &str) -> &str {
    op_name.split_once('.').map_or(op_name, |(dialect, _)| dialect)
}
