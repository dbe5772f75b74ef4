//! The attributes of ops: what Rust sees of each, and how a format writes it.

use super::classes::ClassKind;
use super::functions::summary;
use super::model::{Edition, EndsInType, Name, Presence, Repr, Role, Sign, Slot, Subject, Syntax};
use super::{Reader, enums, names, parametric};
use crate::tablegen::Record;

/// The attribute that `OptionalAttr`, `DefaultValuedAttr` and `ConfinedAttr` wrap.
pub(super) fn base(attr: Record<'_>) -> Record<'_> {
    std::iter::successors(Some(attr), |attr| attr.def("baseAttr")).last().unwrap_or(attr)
}

fn storage_type(attr: Record<'_>) -> &str {
    attr.string("storageType")
        .map(str::trim)
        .filter(|ty| !ty.is_empty())
        .unwrap_or("::mlir::Attribute")
}

/// The name of a C++ class, if it is at the top of `mlir` or `llvm`.
pub(super) fn core_class(cpp_type: &str) -> Option<&str> {
    let name = cpp_type.trim().trim_start_matches("::");
    let name = ["mlir::", "llvm::"]
        .iter()
        .find_map(|namespace| name.strip_prefix(namespace))
        .unwrap_or(name);
    (!name.contains("::")).then_some(name)
}

/// The elements of a dense array class.
pub(super) fn dense_element(class: &str) -> Option<Repr> {
    Some(match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => Repr::Bool,
        "F32" => Repr::Float(32),
        "F64" => Repr::Float(64),
        integer => Repr::Int(integer.strip_prefix('I')?.parse().ok()?, Sign::Signless),
    })
}

fn integer(ty: Record) -> Option<Repr> {
    if ty.name() == "Index" {
        return Some(Repr::Index);
    }
    let signs = [("I", Sign::Signless), ("SI", Sign::Signed), ("UI", Sign::Unsigned)];
    match (ty.int("bitwidth")?, signs.into_iter().find(|(class, _)| ty.is_a(class))?.1) {
        (1, Sign::Signless) => Some(Repr::Bool),
        (width @ 1..=64, sign) => Some(Repr::Int(width as u32, sign)),
        _ => None,
    }
}

impl<'r> Reader<'r> {
    pub(super) fn attribute_slot(&mut self, attr: Record<'r>, name: Name) -> Slot {
        let base = base(attr);
        let repr = self.attribute_repr(attr);
        let default =
            attr.string("defaultValue").filter(|text| !text.is_empty() && repr != Repr::Unit);
        let presence = match default {
            _ if attr.bit("isOptional") == Some(true) => Presence::Optional,
            Some(_) => Presence::Defaulted,
            None => Presence::Required,
        };
        let value_type = attr
            .def("valueType")
            .and_then(|ty| ty.string("builderCall"))
            .filter(|call| !call.is_empty());
        let class = core_class(storage_type(attr));
        let syntax = if let Repr::Enum(path, _) = &repr {
            Syntax::Enum(path.clone())
        } else if base.name() == "SymbolNameAttr" {
            Syntax::SymbolName
        } else if let Some(call) = value_type {
            Syntax::AttrOfType(self.type_maker(call, &name.text))
        } else if let Some(element) = class.and_then(dense_element) {
            Syntax::DenseArray(element)
        } else {
            self.attr_def(attr)
                .map_or(Syntax::Attr, |def| Syntax::StrippedAttr(parametric::ir_name(def)))
        };
        Slot {
            doc: String::new(),
            kind: if base.is_anonymous() { String::new() } else { base.name().to_owned() },
            attr_def: self
                .attr_def(base.def("elementAttr").unwrap_or(attr))
                .map(parametric::ir_name),
            summary: summary(attr).to_owned(),
            presence,
            role: Role::Attribute,
            default: default
                .and_then(|text| self.default_value(text, &repr, Some(attr), &name.text)),
            constraint: self.constraint(attr, Subject::Attr, &name.text),
            ends_in_type: match class {
                _ if value_type.is_some() => EndsInType::Never,
                Some("Attribute") => EndsInType::Maybe,
                _ => EndsInType::IfQualified,
            },
            may_be_text: self.may_be_text(&repr),
            name,
            repr,
            syntax,
        }
    }

    /// Whether an imported attribute of this kind is kept as text unless a hook is written.
    pub(super) fn may_be_text(&self, repr: &Repr) -> bool {
        if !self.model.import || self.model.edition == Edition::V1 {
            return false;
        }
        let path = match repr {
            Repr::Defined(path) | Repr::WrappedEnum(_, _, path) => path,
            Repr::Array(element) | Repr::Maybe(element) => return self.may_be_text(element),
            _ => return false,
        };
        let mut defs = self.classes.all.iter().filter(|class| class.kind == ClassKind::Attr);
        let name = names::unqualified(path);
        let def = defs.find(|class| {
            self.items.name(class.record) == name && self.path(class.record).as_ref() == Some(path)
        });
        def.is_some_and(|class| !path.starts_with("::odsgen_ops") && self.needs_syntax_hook(*class))
    }

    /// The slot of `operandSegmentSizes` or `resultSegmentSizes`.
    pub(super) fn sizes_slot(name: &str) -> Slot {
        let element = Repr::Int(32, Sign::Signless);
        Slot {
            name: Name { text: name.to_owned(), stem: String::new() },
            doc: String::new(),
            kind: String::new(),
            attr_def: None,
            summary: String::new(),
            presence: Presence::Required,
            role: Role::Sizes,
            default: None,
            constraint: None,
            repr: Repr::Dense(Box::new(element.clone())),
            syntax: Syntax::DenseArray(element),
            ends_in_type: EndsInType::Never,
            may_be_text: false,
        }
    }

    /// The `AttrDef` of a dialect that all values of `attr` are of.
    fn attr_def(&self, attr: Record<'r>) -> Option<Record<'r>> {
        let by_class = || {
            self.classes
                .find(storage_type(attr), self.namespace)
                .filter(|class| class.kind == ClassKind::Attr)
        };
        let def = Some(base(attr))
            .filter(|base| base.is_a("AttrDef"))
            .or_else(|| by_class().map(|class| class.record));
        def.filter(|def| super::ownership::dialect_name(*def) != Some("builtin"))
    }

    pub(super) fn enum_repr(&self, info: Record<'r>) -> Option<Repr> {
        Some(Repr::Enum(self.path(info)?, enums::width(info)))
    }

    /// What Rust sees of an attribute of this `AttrDef`.
    pub(super) fn defined_repr(&self, def: Record<'r>) -> Repr {
        let Some(path) = self.path(def) else { return Repr::Attr };
        let has_one_parameter =
            def.dag("parameters").is_some_and(|parameters| parameters.args().len() == 1);
        match def.def("enum").and_then(|info| self.enum_repr(info)) {
            Some(Repr::Enum(inner, width)) if has_one_parameter => {
                Repr::WrappedEnum(inner, width, path)
            }
            _ => Repr::Defined(path),
        }
    }

    pub(super) fn attribute_repr(&self, attr: Record<'r>) -> Repr {
        let base = base(attr);
        if base.is_a("EnumAttrInfo") {
            return self.enum_repr(base).unwrap_or(Repr::Attr);
        }
        if let Some(def) = self.attr_def(attr) {
            return self.defined_repr(def);
        }
        let value_type = attr.def("valueType");
        let typed = |name: &str| value_type.is_some_and(|ty| ty.name() == name);
        match core_class(storage_type(attr)).unwrap_or("") {
            "UnitAttr" if attr.bit("isOptional") == Some(true) => Repr::Unit,
            "BoolAttr" => Repr::Bool,
            "IntegerAttr" => value_type.and_then(integer).unwrap_or(Repr::Attr),
            "FloatAttr" if typed("F32") => Repr::Float(32),
            "FloatAttr" if typed("F64") => Repr::Float(64),
            "StringAttr" if value_type.is_none() || typed("NoneType") => Repr::Str,
            "FlatSymbolRefAttr" => Repr::Symbol,
            "TypeAttr" => Repr::Type,
            "AffineMapAttr" => Repr::AffineMap,
            "ArrayAttr" => Repr::Array(Box::new(
                match base.def("elementAttr").map(|element| self.attribute_repr(element)) {
                    None | Some(Repr::Unit) => Repr::Attr,
                    Some(element) => element,
                },
            )),
            class => {
                dense_element(class).map_or(Repr::Attr, |element| Repr::Dense(Box::new(element)))
            }
        }
    }
}

impl Name {
    pub(super) fn new(text: &str) -> Name {
        let stem = names::stem(text);
        Name {
            text: text.to_owned(),
            stem: if stem.is_empty() && !text.is_empty() { "unnamed".to_owned() } else { stem },
        }
    }
}
