//! What the `$names` of a rule stand for.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Checked, RuleReader, counted};
use crate::cpp::{Binding, CppType};
use crate::ods::model::{Arity, Repr, Step, Variable, rust_type};
use crate::ods::scope::{cpp_type, stored_value};

/// What a variable holds.
#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Value,
    OptionalValue,
    Values,
    /// With its C++ class, if that is known.
    Attr {
        is_optional: bool,
        class: Option<String>,
    },
    /// An attribute that code sees as the value in it.
    Property(Repr),
    Type,
    Types,
    Op,
    /// What a call gives where nothing says what that is.
    Any,
}

impl Kind {
    pub const ATTR: Kind = Kind::Attr { is_optional: false, class: None };

    pub fn of_arity(arity: Arity) -> Kind {
        match arity {
            Arity::One => Kind::Value,
            Arity::Optional => Kind::OptionalValue,
            Arity::Variadic | Arity::Nested(_) => Kind::Values,
        }
    }

    pub fn is_values(&self) -> bool {
        matches!(self, Kind::Value | Kind::OptionalValue | Kind::Values)
    }

    pub fn is_attr(&self) -> bool {
        matches!(self, Kind::Attr { .. } | Kind::Property(_))
    }

    /// Whether one of this kind can stand where a `wanted` is needed.
    pub fn fits(&self, wanted: &Kind) -> bool {
        self == wanted
            || *self == Kind::Any
            || *wanted == Kind::Any
            || self.is_values() && wanted.is_values()
            || self.is_attr() && wanted.is_attr()
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Kind::Value | Kind::OptionalValue => "a value",
            Kind::Values => "a list of values",
            Kind::Attr { .. } => "an attribute",
            Kind::Property(_) => "a property",
            Kind::Type => "a type",
            Kind::Types => "a list of types",
            Kind::Op => "an op without results",
            Kind::Any => "anything",
        }
    }

    pub fn cpp_type(&self) -> Option<CppType> {
        Some(match self {
            Kind::Value => CppType::Value,
            Kind::OptionalValue => CppType::Value.optional(),
            Kind::Values => CppType::Value.list(),
            Kind::Attr { is_optional: false, .. } => CppType::Attr,
            Kind::Attr { is_optional: true, .. } => CppType::Attr.optional(),
            Kind::Property(repr) => cpp_type(repr),
            Kind::Type => CppType::Type,
            Kind::Types => CppType::Type.list(),
            Kind::Op => CppType::Op,
            Kind::Any => return None,
        })
    }

    /// The type that a hook or a snippet sees. It owns its contents, since `cx` may be the
    /// rewriter.
    pub fn rust_type(&self) -> TokenStream {
        match self.cpp_type() {
            None => quote!(rt::rewrite::Captured),
            Some(_) if self.is_kept_as_attr() => quote!(rt::Attr),
            Some(ty) => rust_type(&ty, false, &quote!()),
        }
    }

    /// Whether it is a property whose value would borrow from the context.
    fn is_kept_as_attr(&self) -> bool {
        matches!(self, Kind::Property(repr) if crate::ods::model::holds_str(&cpp_type(repr)))
    }
}

/// A variable, and what it holds.
#[derive(Clone)]
pub(super) struct Held {
    pub variable: Variable,
    pub kind: Kind,
}

impl Held {
    pub fn place(&self) -> TokenStream {
        let variable = Literal::usize_unsuffixed(self.variable);
        quote!(frame[#variable])
    }

    /// An expression of [`Kind::rust_type`].
    pub fn rust(&self) -> TokenStream {
        let place = self.place();
        match &self.kind {
            Kind::Value => quote!(#place.value()?),
            Kind::OptionalValue => quote!(#place.value()),
            Kind::Values => quote!(#place.values()?.to_vec()),
            Kind::Attr { is_optional: true, .. } => quote!(#place.attr()),
            Kind::Property(repr) if !self.kind.is_kept_as_attr() => {
                stored_value(quote!(#place.attr()), repr, false).rust
            }
            Kind::Attr { .. } | Kind::Property(_) => quote!(#place.attr()?),
            Kind::Type => quote!(#place.ty()?),
            Kind::Types => quote!(#place.types(cx)?),
            Kind::Op => quote!(#place.op()?),
            Kind::Any => quote!(#place.clone()),
        }
    }

    /// What C++ sees.
    pub fn binding(&self) -> Option<Binding> {
        let place = self.place();
        Some(match &self.kind {
            Kind::Property(repr) => stored_value(quote!(#place.attr()), repr, false),
            Kind::Attr { class, .. } => {
                Binding { class: class.clone(), ..Binding::new(self.rust(), self.kind.cpp_type()?) }
            }
            kind => Binding::new(self.rust(), kind.cpp_type()?),
        })
    }
}

#[derive(Clone)]
pub(super) enum Symbol {
    Held(Held),
    /// An op, whose name stands for its results.
    Op {
        variable: Variable,
        results: Vec<Arity>,
    },
    /// The values of a call that gives several.
    Several(Vec<Held>),
}

/// Splits `op__1` into `op` and 1.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    let indexed =
        name.rsplit_once("__").and_then(|(base, index)| Some((base, index.parse().ok()?)));
    indexed.map_or((name, None), |(base, index)| (base, Some(index)))
}

impl<'r> RuleReader<'_, 'r> {
    /// Binds a name of the source. Where it is bound already, the two must be the same.
    pub(super) fn bind_matched(&mut self, name: Option<&'r str>, symbol: Symbol) -> Checked {
        let Some(name) = name.filter(|&name| name != "_") else { return Ok(()) };
        let Some(earlier) = self.symbols.get(name).cloned() else {
            self.symbols.insert(name, symbol);
            return Ok(());
        };
        let first = self.contents(earlier, name, None)?;
        let second = self.contents(symbol, name, None)?;
        if !first.kind.fits(&second.kind) {
            let (first, second) = (first.kind.noun(), second.kind.noun());
            let message = format!("`${name}` is bound to {first} and to {second}");
            return Err(self.error(&format!("${name}"), message));
        }
        self.steps.push(Step::Same(first.variable, second.variable));
        Ok(())
    }

    /// Binds the name of something new, and gives the part of it that the name picks.
    pub(super) fn bind_built(&mut self, name: Option<&'r str>, symbol: Symbol) -> Checked<Held> {
        let written = name.unwrap_or("_");
        let (name, index) = split_index(written);
        if name != "_" && self.symbols.insert(name, symbol.clone()).is_some() {
            let error =
                self.error_in_results(&format!("${written}"), format!("`${name}` is bound twice"));
            return Err(error.help("give what is built a name of its own"));
        }
        self.contents(symbol, name, index)
    }

    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.symbols.contains_key(name) || self.symbols.contains_key(split_index(name).0)
    }

    pub(super) fn lookup(&mut self, written: &str) -> Checked<Held> {
        let (symbol, name, index) = self.symbol(written)?;
        self.contents(symbol, name, index)
    }

    /// As [`Self::lookup`], but an op is not taken for its results.
    pub(super) fn lookup_located(&mut self, written: &str) -> Checked<Variable> {
        match self.symbol(written)? {
            (Symbol::Op { variable, .. }, ..) => Ok(variable),
            _ => {
                let held = self.lookup(written)?;
                if !held.kind.fits(&Kind::Value) {
                    let message =
                        format!("`${written}` is {}, which has no location", held.kind.noun());
                    return Err(self.error("location", message));
                }
                Ok(held.variable)
            }
        }
    }

    fn symbol<'n>(&self, written: &'n str) -> Checked<(Symbol, &'n str, Option<usize>)> {
        let (name, index) =
            if self.symbols.contains_key(written) { (written, None) } else { split_index(written) };
        if let Some(symbol) = self.symbols.get(name) {
            return Ok((symbol.clone(), name, index));
        }
        let mut known: Vec<_> = self.symbols.keys().collect();
        known.sort();
        let message = format!("`${name}` is not bound");
        Err(self.error_in_results(&format!("${written}"), message).suggest(name, known))
    }

    pub(super) fn contents(
        &mut self,
        symbol: Symbol,
        name: &str,
        index: Option<usize>,
    ) -> Checked<Held> {
        let count = match &symbol {
            Symbol::Held(_) => 1,
            Symbol::Op { results, .. } => results.len(),
            Symbol::Several(values) => values.len(),
        };
        if let Some(index) = index.filter(|&index| index >= count) {
            let written = format!("${name}__{index}");
            let message =
                format!("there is no `{written}`: `${name}` has {}", counted(count, "result"));
            return Err(self.error(&written, message).note("results are counted from 0"));
        }
        match (symbol, index) {
            (Symbol::Held(held), _) => Ok(held),
            (Symbol::Several(values), Some(index)) => Ok(values[index].clone()),
            (Symbol::Several(values), None) => {
                let parts = values.iter().map(|value| value.variable).collect();
                self.take(Kind::Values, |to| Step::Gather { parts, to })
            }
            (Symbol::Op { variable: op, results }, group) => {
                let kind = match (&results[..], group) {
                    ([], _) => return Ok(Held { variable: op, kind: Kind::Op }),
                    (_, Some(group)) => Kind::of_arity(results[group]),
                    ([only], None) => Kind::of_arity(*only),
                    _ => Kind::Values,
                };
                self.take(kind, |to| Step::Results { op, group, to })
            }
        }
    }
}
