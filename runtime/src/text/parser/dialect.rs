//! The types and attributes of dialects, known or not.

use std::ops::Range;

use super::Parser;
use crate::Diagnostic;
use crate::hooks::{ParameterSyntaxHook, VerifyParametersHook};
use crate::ir::schema::{Checks, Hook, ParametricDef, Subject};
use crate::ir::{Attr, AttrKind, Context, Location, Type, TypeKind};
use crate::text::lexer::{self, Kind, Token};
use crate::text::{Entity, Parsed, format};

/// What types and attributes have in common.
trait Parametric: Subject + 'static {
    const NOUN: &'static str;
    fn lookup(cx: &Context, name: &str) -> Option<&'static ParametricDef>;
    fn make(cx: &Context, def: &'static ParametricDef, parameters: &[Option<Attr>]) -> Self;
    fn parts(self, cx: &Context) -> (Option<&'static ParametricDef>, &[Option<Attr>]);
}

macro_rules! parametric {
    ($raw:ty, $noun:literal, $lookup:ident, $make:ident) => {
        impl Parametric for $raw {
            const NOUN: &'static str = $noun;

            fn lookup(cx: &Context, name: &str) -> Option<&'static ParametricDef> {
                cx.registry().$lookup(name)
            }

            fn make(
                cx: &Context,
                def: &'static ParametricDef,
                parameters: &[Option<Attr>],
            ) -> Self {
                def.$make(cx, parameters)
            }

            fn parts(self, cx: &Context) -> (Option<&'static ParametricDef>, &[Option<Attr>]) {
                (self.def(cx), self.parameters(cx))
            }
        }
    };
}

parametric!(Type, "type", type_def, make_type);
parametric!(Attr, "attribute", attr_def, make_attr);

/// What follows a `!` or `#`.
enum Symbol<'a, T> {
    Alias(Token),
    Defined(T),
    Opaque { dialect: &'a str, text: String },
}

/// Whether all that reads a definition's syntax is there. An imported one without it is kept as
/// text.
fn has_syntax<T: Parametric>(def: &ParametricDef) -> bool {
    let mut own = def.hooks.iter().filter(|hook| hook.name == "ParameterSyntax").peekable();
    match def.format {
        _ if own.peek().is_some() => {
            own.any(|hook| hook.table::<ParameterSyntaxHook<T>>().is_some())
        }
        Some(format) => format.is_complete(),
        None => def.parameters.len() == usize::from(def.self_type.is_some()),
    }
}

impl<'a> Parser<'a> {
    /// Reads a type of this definition without its prefix and mnemonic, or in full, or as an alias.
    pub fn stripped_type(&mut self, def: &'static ParametricDef) -> Parsed<Type> {
        let location = self.location();
        if self.at(Kind::Bang) {
            return self.ty().and_then(|ty| self.of_kind(ty, def, location));
        }
        let ty = self.nested(|parser| parser.parameters(def, location))?;
        self.checked(ty, location)
    }

    /// Reads an attribute of this definition without its prefix and mnemonic, or in full, or as an
    /// alias.
    pub fn stripped_attr(&mut self, def: &'static ParametricDef) -> Parsed<Attr> {
        let location = self.location();
        if self.at(Kind::Hash) {
            return self.attr().and_then(|attr| self.of_kind(attr, def, location));
        }
        let attr = self.nested(|parser| parser.parameters(def, location))?;
        self.checked(self.with_self_type(attr, None), location)
    }

    pub(super) fn dialect_type(&mut self) -> Parsed<Type> {
        let location = self.location();
        match self.dialect_symbol()? {
            Symbol::Alias(name) => self.alias(name, Entity::ty),
            Symbol::Defined(ty) => self.checked(ty, location),
            Symbol::Opaque { dialect, text } => {
                self.check_unregistered(location, dialect, || {
                    format!("`!{dialect}<\"{text}\">` type")
                })?;
                Ok(self.cx.ty(TypeKind::Opaque { dialect: self.ident(dialect), text: text.into() }))
            }
        }
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Parsed<Attr> {
        let location = self.location();
        let attr = match self.dialect_symbol()? {
            Symbol::Alias(name) => self.alias(name, Entity::attr)?,
            Symbol::Defined(attr) => {
                let ty = self.trailing_type(None)?.or(known);
                self.checked(self.with_self_type(attr, ty), location)?
            }
            Symbol::Opaque { dialect, text } => {
                let ty = self.trailing_type(None)?.or(known).unwrap_or(self.none_type());
                let shown = || format!("#{dialect}<\"{text}\"> : '{}' attribute", ty.display(self));
                self.check_unregistered(location, dialect, shown)?;
                let ty = Some(ty).filter(|&ty| ty != self.none_type());
                self.cx.attr(AttrKind::Opaque {
                    dialect: self.ident(dialect),
                    text: text.into(),
                    ty,
                })
            }
        };
        match (known, attr.ty(self)) {
            (Some(known), Some(ty)) if known != ty => {
                let (known, ty) = (known.display(self), ty.display(self));
                Err(self.fail(format!(
                    "attribute type different than expected: expected '{known}', but got '{ty}'"
                )))
            }
            _ => Ok(attr),
        }
    }

    fn dialect_symbol<T: Parametric>(&mut self) -> Parsed<Symbol<'a, T>> {
        let token = self.bump();
        let (name, location) = (&self.spelling(token)[1..], self.location_of(token));
        let has_body = self.token.start == token.end && self.peek("<");
        let (dialect, mnemonic) = match name.split_once('.') {
            Some(parts) => parts,
            None if !has_body => return Ok(Symbol::Alias(token)),
            None => {
                let first = self.token.next(self.text.as_bytes());
                let mnemonic = if first.kind == Kind::Word { self.spelling(first) } else { "" };
                if let Some(def) = T::lookup(self, &format!("{name}.{mnemonic}"))
                    .filter(|def| has_syntax::<T>(def))
                {
                    self.resume(first, first.end as usize);
                    let parsed = self.parameters(def, location)?;
                    return self.expect(">").map(|()| Symbol::Defined(parsed));
                }
                let (end, names) = self.skip_body()?;
                self.check_dialect_is_unknown::<T>(name, mnemonic, location)?;
                return Ok(Symbol::Opaque {
                    dialect: name,
                    text: self.kept_text(token.end as usize + 1..end - 1, &names)?,
                });
            }
        };
        if let Some(def) = T::lookup(self, name).filter(|def| has_syntax::<T>(def)) {
            return self.parameters(def, location).map(Symbol::Defined);
        }
        let (end, names) =
            if has_body { self.skip_body()? } else { (token.end as usize, Vec::new()) };
        self.check_dialect_is_unknown::<T>(dialect, mnemonic, location)?;
        Ok(Symbol::Opaque {
            dialect,
            text: self.kept_text(token.end as usize - mnemonic.len()..end, &names)?,
        })
    }

    /// The text of an unknown type or attribute. Aliases in it are written out, as their
    /// definitions will be gone.
    fn kept_text(&mut self, span: Range<usize>, aliases: &[Token]) -> Parsed<String> {
        let (mut kept, mut from) = (String::new(), span.start);
        for &name in aliases {
            kept += &self.text[from..name.start as usize];
            kept += &match self.alias(name, Some)? {
                Entity::Type(ty) => ty.display(self).to_string(),
                Entity::Attr(attr) => attr.display(self).to_string(),
            };
            from = name.end as usize;
        }
        Ok(kept + &self.text[from..span.end])
    }

    /// Steps over the balanced text that starts at the next `<`, and gives its end and the aliases
    /// in it.
    fn skip_body(&mut self) -> Parsed<(usize, Vec<Token>)> {
        let (mut aliases, mut last) = (Vec::new(), self.token);
        let (text, first) = (self.text.as_bytes(), self.token);
        let (mut at, mut open) = (first.start as usize, Vec::new());
        let unbalanced = |byte: u8| {
            format!("unbalanced '{}' character in pretty dialect name", char::from(byte))
        };
        loop {
            let innermost = open.last().copied().unwrap_or(b'<');
            let byte = *text.get(at).ok_or_else(|| self.fail(unbalanced(innermost)))?;
            at += 1;
            match (innermost, byte) {
                (_, b'<' | b'[' | b'(' | b'{') => open.push(byte),
                (_, b'-') if text.get(at) == Some(&b'>') => at += 1,
                (b'<', b'>') | (b'[', b']') | (b'(', b')') | (b'{', b'}') => _ = open.pop(),
                (_, b'>' | b']' | b')' | b'}') => return Err(self.fail(unbalanced(innermost))),
                (_, b'#' | b'!') => {
                    last = last.advanced_to(text, at - 1).next(text);
                    if self.aliases.has(self.spelling(last))
                        && text.get(last.end as usize) != Some(&b'<')
                    {
                        aliases.push(last);
                    }
                }
                (_, b'"') => match lexer::string(text, at, Kind::String) {
                    (Kind::String, end) => at = end,
                    _ => {
                        self.resume(first, at - 1);
                        return Err(self.fail("expected string"));
                    }
                },
                _ => {}
            }
            if open.is_empty() {
                self.resume(first, at);
                return Ok((at, aliases));
            }
        }
    }

    fn check_dialect_is_unknown<T: Parametric>(
        &self,
        dialect: &str,
        mnemonic: &str,
        at: Location,
    ) -> Parsed<()> {
        if !self.knows_all_of(dialect)
            || T::lookup(self, &format!("{dialect}.{mnemonic}")).is_some()
        {
            return Ok(());
        }
        Err(Diagnostic::error(
            at,
            format!("unknown {} `{mnemonic}` in dialect `{dialect}`", T::NOUN),
        ))
    }

    fn check_unregistered(
        &self,
        location: Location,
        dialect: &str,
        shown: impl Fn() -> String,
    ) -> Parsed<()> {
        let message = if !lexer::is_word(dialect) {
            format!("invalid dialect namespace '{dialect}'")
        } else if !self.allows_unregistered_dialects() && self.registry().dialect(dialect).is_none()
        {
            format!(
                "{} created with unregistered dialect. If this is intended, please use \
                 -allow-unregistered-dialect with the MLIR tool used",
                shown()
            )
        } else {
            return Ok(());
        };
        let error = Diagnostic::error(location, message);
        Err(crate::text::AbsenceAdvice::added_to(error, dialect, self.registry()))
    }

    /// Reads what follows a mnemonic.
    fn parameters<T: Parametric>(
        &mut self,
        def: &'static ParametricDef,
        location: Location,
    ) -> Parsed<T> {
        let outer = self.current;
        (self.current.custom_op, self.current.location) = (None, location);
        let parsed = if let Some(hook) =
            def.hooks.iter().find_map(Hook::table::<ParameterSyntaxHook<T>>)
        {
            (hook.parse)(self)
        } else if def.format.is_some() && has_syntax::<T>(def) {
            format::parse_parameters(self, def).map(|parameters| T::make(self, def, &parameters))
        } else if !has_syntax::<T>(def) {
            let message = format!(
                "the syntax of the {} '{}' is written in C++, and has no Rust hook",
                T::NOUN,
                def.name
            );
            Err(Diagnostic::error(location, message))
        } else {
            Ok(T::make(self, def, &vec![None; def.parameters.len()]))
        };
        self.current = outer;
        parsed
    }

    fn with_self_type(&self, attr: Attr, ty: Option<Type>) -> Attr {
        let Some((def, slot)) =
            attr.def(self).and_then(|def| Some((def, usize::from(def.self_type?))))
        else {
            return attr;
        };
        let mut parameters = attr.parameters(self).to_vec();
        let ty = ty
            .or(attr.ty(self))
            .or_else(|| def.derived_type?(self, attr))
            .unwrap_or(self.none_type());
        parameters[slot] = Some(self.type_attr(ty));
        def.make_attr(self, &parameters)
    }

    fn checked<T: Parametric>(&self, parsed: T, location: Location) -> Parsed<T> {
        let (def, parameters) = parsed.parts(self);
        for (slot, value) in def.into_iter().flat_map(|def| def.parameters).zip(parameters) {
            if let (Some(constraint), Some(value)) = (slot.constraint, *value)
                && !(constraint.test)(self, value)
            {
                let message = format!("failed to verify '{}': {}", slot.name, constraint.summary);
                return Err(Diagnostic::error(location, message));
            }
        }
        let checks = parsed.table::<Checks<T>>(self).map_or(&[][..], |checks| checks.0);
        if let Some(check) = checks.iter().find(|check| !(check.test)(self, parsed)) {
            return Err(Diagnostic::error(
                location,
                format_args!("failed to verify that {}", check.summary),
            ));
        }
        if let Some(hook) = parsed.table::<VerifyParametersHook<T>>(self) {
            (hook.verify)(parsed, self, location)?;
        }
        Ok(parsed)
    }

    fn of_kind<T: Parametric>(
        &self,
        parsed: T,
        def: &'static ParametricDef,
        location: Location,
    ) -> Parsed<T> {
        if parsed.parts(self).0 == Some(def).filter(|def| has_syntax::<T>(def)) {
            return Ok(parsed);
        }
        Err(self.error_at(location, format_args!("invalid kind of {} specified", T::NOUN)))
    }
}
