//! Properties. The standard ones are told apart by class and C++ storage type, and stored as
//! upstream prints them.

use heck::ToUpperCamelCase;

use super::model::{EndsInType, Name, Presence, Repr, Role, Slot, Syntax};
use super::parameters::{LISTS, argument_of, scalar};
use super::{Reader, functions, names};
use crate::tablegen::Record;

/// The property that `DefaultValuedProp` and `ConfinedProp` wrap.
fn base(property: Record<'_>) -> Record<'_> {
    std::iter::successors(Some(property), |property| property.def("baseProperty"))
        .last()
        .unwrap_or(property)
}

impl<'r> Reader<'r> {
    pub(super) fn property_slot(&mut self, property: Record<'r>, name: Name) -> Slot {
        let (repr, syntax) = self.property_kind(base(property));
        let default = property.string("defaultValue").filter(|text| !text.is_empty());
        let default = default.and_then(|text| self.default_value(text, &repr, None, &name.text));
        let summary = functions::summary(property);
        // An enum's own predicate says only that the value is one of its cases, which reading it
        // checks.
        let mut text = if property.is_a("EnumProp") { None } else { self.predicate_text(property) };
        if let Syntax::Unknown(class) = &syntax {
            // Which attributes convert to a C++ class is something only its author knows.
            let holds = format!("holds{}($_self)", names::unqualified(class).to_upper_camel_case());
            text = Some(
                text.map_or_else(|| holds.clone(), |text| format!("{holds} && {text}")).into(),
            );
        }
        let hook = self.hook_name(property, &name.text);
        Slot {
            name,
            doc: String::new(),
            kind: String::new(),
            attr_def: None,
            summary: summary.to_owned(),
            presence: if default.is_some() { Presence::Defaulted } else { Presence::Required },
            role: Role::Property,
            default,
            constraint: Some(self.stored_constraint(text, &repr, summary, &hook)),
            repr,
            syntax,
            ends_in_type: EndsInType::Never,
            may_be_text: false,
        }
    }

    pub(super) fn property_repr(&self, property: Record<'r>) -> Repr {
        self.property_kind(base(property)).0
    }

    fn property_kind(&self, property: Record<'r>) -> (Repr, Syntax) {
        let Some(Repr::Enum(path, width)) =
            property.def("enum").and_then(|info| self.enum_repr(info))
        else {
            return self.nested_kind(property, property.string("storageType").unwrap_or(""), 0);
        };
        let mut syntax = Syntax::EnumParameter(path.clone());
        if let Some(mnemonic) = property.string("mnemonic") {
            syntax = Syntax::Named(mnemonic.to_owned(), Box::new(syntax));
        }
        let attr_form = property
            .def("attrForm")
            .filter(|_| property.bit("storeInCustomAttribute") == Some(true));
        (attr_form.map_or(Repr::Enum(path, width), |def| self.defined_repr(def)), syntax)
    }

    /// The kind of what is `depth` containers deep in `property`. Upstream's containers do not keep
    /// their elements' records.
    fn nested_kind(&self, property: Record<'r>, cpp_type: &str, depth: usize) -> (Repr, Syntax) {
        let summary = property.string("summary").unwrap_or("");
        if let Some(inner) = argument_of(cpp_type, &["optional"]).filter(|_| depth < 16) {
            let (repr, syntax) = self.nested_kind(property, inner, depth + 1);
            let is_bare = if depth == 0 {
                !is_wrapped_in_some(property)
            } else {
                !matches!(repr, Repr::Maybe(_) | Repr::UnitOrFalse)
            };
            return (Repr::Maybe(Box::new(repr)), Syntax::Maybe(Box::new(syntax), is_bare));
        }
        if let Some(inner) = argument_of(cpp_type, &LISTS).filter(|_| depth < 16) {
            let (repr, syntax) = self.nested_kind(property, inner, depth + 1);
            let is_dense = depth == 0
                && property.is_a("IntArrayProp")
                && matches!(repr, Repr::Int(..) | Repr::Bool);
            return match is_dense {
                true => (Repr::Dense(Box::new(repr.clone())), Syntax::DenseArray(repr)),
                false => (Repr::Array(Box::new(repr)), Syntax::BracketedList(Box::new(syntax))),
            };
        }
        if cpp_type.trim() == "bool" && summary.ends_with("unit property") {
            return (Repr::UnitOrFalse, Syntax::Unit);
        }
        let kind =
            scalar(cpp_type).unwrap_or_else(|| self.kind_of_cpp_type(cpp_type, self.namespace));
        (kind.repr, kind.syntax)
    }
}

/// Whether an `OptionalProp` writes `some<value>`. Its printer holds that of its element too, after
/// its own part.
fn is_wrapped_in_some(property: Record) -> bool {
    let printer = property.string("printer").unwrap_or("");
    let own =
        printer.match_indices("\"none\"").nth(1).map_or(printer, |(second, _)| &printer[..second]);
    own.contains("some<")
}
