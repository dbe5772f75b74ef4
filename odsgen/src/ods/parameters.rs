//! The parameters of types and attributes, whose kinds are read from their C++ types.

use super::attributes::{core_class, dense_element};
use super::classes::{Class, ClassKind};
use super::model::{EndsInType, Name, Presence, Repr, Role, Sign, Slot, Subject, Syntax};
use super::{Reader, functions, names, ownership, parametric};
use crate::tablegen::{Record, Value};

/// What a C++ type is in Rust and in the IR.
pub(super) struct Kind {
    pub repr: Repr,
    pub syntax: Syntax,
    /// Whether the C++ value can be absent: a `std::optional`, or a handle that defaults to null.
    pub is_nullable: bool,
    /// The class of type or attribute that the value must be, if its syntax does not see to that.
    class: Option<String>,
}

impl Kind {
    fn new(repr: Repr, syntax: Syntax) -> Kind {
        Kind { repr, syntax, is_nullable: false, class: None }
    }
}

/// The argument of `Template<argument>`, for one of these templates.
pub(super) fn argument_of<'a>(cpp_type: &'a str, templates: &[&str]) -> Option<&'a str> {
    let (template, argument) = cpp_type.trim().strip_suffix('>')?.split_once('<')?;
    // A `SmallVector` may give its inline size.
    let sized = argument.rsplit_once(',').filter(|(_, size)| size.trim().parse::<usize>().is_ok());
    templates
        .contains(&names::unqualified(template))
        .then_some(sized.map_or(argument, |(element, _)| element).trim())
}

pub(super) const LISTS: [&str; 4] = ["ArrayRef", "SmallVector", "vector", "array"];

/// The kind of a C++ number, boolean or string.
pub(super) fn scalar(cpp_type: &str) -> Option<Kind> {
    let integer = |width, signed| {
        Kind::new(
            Repr::Int(width, if signed { Sign::Signless } else { Sign::UnsignedValue }),
            Syntax::Integer { width, signed },
        )
    };
    Some(match names::unqualified(cpp_type) {
        "bool" => Kind::new(Repr::Bool, Syntax::Bool),
        "float" | "double" | "APFloat" => Kind::new(Repr::Float(64), Syntax::Float),
        "StringRef" | "string" => Kind::new(Repr::Str, Syntax::String),
        "short" => integer(16, true),
        "int" => integer(32, true),
        "unsigned" | "unsigned int" => integer(32, false),
        "long" | "long long" | "APInt" | "intptr_t" | "ptrdiff_t" => integer(64, true),
        "size_t" | "unsigned long" | "unsigned long long" | "uintptr_t" => integer(64, false),
        name => {
            let width =
                name.trim_start_matches('u').strip_prefix("int")?.strip_suffix("_t")?.parse().ok();
            integer(width.filter(|width| [8, 16, 32, 64].contains(width))?, !name.starts_with('u'))
        }
    })
}

/// Whether C++ uses `$name`, as opposed to only `$_ctxt` and its kin.
pub(super) fn names_parameter(text: &str) -> bool {
    text.replace("$_", "").contains('$')
}

fn cpp_type_of(value: Value<'_>) -> &str {
    let of_record =
        || ["cppType", "storageType"].iter().find_map(|field| value.as_def()?.string(field));
    let fallback =
        if value.as_def().is_some_and(|def| def.is_a("Attr")) { "::mlir::Attribute" } else { "" };
    value.as_str().or_else(of_record).unwrap_or(fallback).trim()
}

impl<'r> Reader<'r> {
    pub(super) fn kind_of_cpp_type(&self, cpp_type: &str, namespace: &str) -> Kind {
        let cpp_type = cpp_type.trim().trim_start_matches("const ").trim_end_matches(['&', ' ']);
        let unknown =
            || Kind::new(Repr::Attr, Syntax::Unknown(cpp_type.trim_start_matches("::").to_owned()));
        if cpp_type.matches('<').count() > 16 {
            return unknown();
        }
        if let Some(inner) = argument_of(cpp_type, &["optional"]) {
            return Kind { is_nullable: true, ..self.kind_of_cpp_type(inner, namespace) };
        }
        if let Some(element) = argument_of(cpp_type, &LISTS) {
            let Kind { repr, syntax, class, .. } = self.kind_of_cpp_type(element, namespace);
            return Kind {
                class,
                ..Kind::new(Repr::Array(Box::new(repr)), Syntax::List(Box::new(syntax)))
            };
        }
        if let Some(kind) = scalar(cpp_type) {
            return kind;
        }
        let of_class =
            |repr, syntax| Kind { class: Some(cpp_type.to_owned()), ..Kind::new(repr, syntax) };
        let class = self.classes.find(cpp_type, namespace);
        let class = class.filter(|class| ownership::dialect_name(class.record) != Some("builtin"));
        if let Some(class) = class {
            let record = class.record;
            return match class.kind {
                ClassKind::Type => {
                    of_class(Repr::Type, Syntax::StrippedType(parametric::ir_name(record)))
                }
                ClassKind::Attr => of_class(
                    self.defined_repr(record),
                    Syntax::StrippedAttr(parametric::ir_name(record)),
                ),
                ClassKind::Enum => match self.enum_repr(record) {
                    Some(Repr::Enum(path, width)) => {
                        Kind::new(Repr::Enum(path.clone(), width), Syntax::EnumParameter(path))
                    }
                    _ => unknown(),
                },
                ClassKind::Interface if record.is_a("TypeInterface") => {
                    of_class(Repr::Type, Syntax::Type)
                }
                ClassKind::Interface | ClassKind::IntEnumAttr => of_class(Repr::Attr, Syntax::Attr),
                ClassKind::Op => unknown(),
            };
        }
        let name = core_class(cpp_type).unwrap_or(names::unqualified(cpp_type));
        match name {
            "Type" => Kind::new(Repr::Type, Syntax::Type),
            "Attribute" => Kind::new(Repr::Attr, Syntax::Attr),
            "AffineMap" => Kind { class: Some("::mlir::AffineMapAttr".to_owned()), ..unknown() },
            "Location" => Kind {
                class: Some("::mlir::LocationAttr".to_owned()),
                ..Kind::new(Repr::Attr, Syntax::Attr)
            },
            _ if name.ends_with("Type") && core_class(cpp_type).is_some() => {
                of_class(Repr::Type, Syntax::Type)
            }
            _ if name.ends_with("Attr") => {
                of_class(Repr::Attr, dense_element(name).map_or(Syntax::Attr, Syntax::DenseArray))
            }
            _ => unknown(),
        }
    }

    pub(super) fn parameter_kind(&self, value: Value<'r>, namespace: &str) -> Kind {
        if let Some(path) = value.as_def().and_then(|def| def.string("rustType")) {
            let path = path
                .parse::<proc_macro2::TokenStream>()
                .map_or(String::new(), |tokens| tokens.to_string());
            return Kind::new(Repr::Rust(path.clone()), Syntax::Rust(path));
        }
        let mut kind = self.kind_of_cpp_type(cpp_type_of(value), namespace);
        let has_default = value
            .as_def()
            .and_then(|def| def.string("defaultValue"))
            .is_some_and(|text| !text.is_empty());
        kind.is_nullable |= has_default
            && matches!(
                kind.repr,
                Repr::Attr | Repr::Type | Repr::Defined(_) | Repr::WrappedEnum(..)
            );
        kind
    }

    /// Whether the syntax of a type or an attribute has a part that its author must write.
    pub(super) fn needs_syntax_hook(&self, class: Class<'r>) -> bool {
        let record = class.record;
        let mut parameters = record.dag("parameters").into_iter().flat_map(|dag| dag.args());
        record.bit("hasCustomAssemblyFormat") == Some(true)
            || record.string("assemblyFormat").is_some_and(|format| format.contains("custom<"))
            || parameters.any(|(value, _)| {
                let Kind { repr, syntax, .. } = self.parameter_kind(value, class.namespace);
                matches!(syntax.innermost(), Syntax::Unknown(_))
                    || value.as_def().is_some_and(|def| has_own_syntax(def, &repr))
            })
    }

    pub(super) fn parameter_slot(&mut self, value: Value<'r>, name: Name) -> Slot {
        let record = value.as_def();
        let field = |field| {
            record
                .and_then(|record| record.string(field))
                .map(str::trim)
                .filter(|text| !text.is_empty())
        };
        let Kind { repr, mut syntax, is_nullable, class } =
            self.parameter_kind(value, self.namespace);
        if let Some(record) = record.filter(|record| has_own_syntax(*record, &repr)) {
            let owner = if record.is_anonymous() {
                format!("{}_{}", self.current.rust, name.text)
            } else {
                record.name().to_owned()
            };
            syntax = Syntax::Unknown(owner);
        }
        let is_self_type = record.is_some_and(|record| record.is_a("AttributeSelfTypeParameter"));
        let is_parameter = record.is_some_and(|record| record.is_a("AttrOrTypeParameter"));
        let default_text = field("defaultValue").filter(|_| is_parameter);
        // `std::optional<int>()` has no value, where `int()` is zero. A self type that depends on
        // other parameters is found elsewhere.
        let is_null = |text: &str| {
            is_nullable
                && (text.contains("nullopt")
                    || text.ends_with(">()")
                    || text == format!("{}()", cpp_type_of(value)))
        };
        let depends_on_others = |text: &str| is_self_type && names_parameter(text);
        let default = default_text.filter(|text| !is_null(text) && !depends_on_others(text));
        let default = default.and_then(|text| self.default_value(text, &repr, None, &name.text));
        let presence = match (default, default_text) {
            (Some(_), _) => Presence::Defaulted,
            (None, Some(_)) => Presence::Optional,
            (None, None) if is_nullable => Presence::Optional,
            (None, None) => Presence::Required,
        };
        let constraint = match record.filter(|record| record.is_a("Constraint")) {
            Some(record) if record.is_a("Attr") => {
                self.constraint(record, Subject::Attr, &name.text)
            }
            Some(record) => self.predicate_text(record).map(|text| {
                self.stored_constraint(
                    Some(text),
                    &repr,
                    functions::summary(record),
                    &self.hook_name(record, &name.text),
                )
            }),
            None => class.map(|class| {
                // An attribute of a known class is tested as an attribute, whatever Rust sees of
                // it.
                let (is_list, repr) = match &repr {
                    Repr::Array(element) if **element == Repr::Type => (true, repr.clone()),
                    Repr::Array(_) => (true, Repr::Array(Box::new(Repr::Attr))),
                    Repr::Type => (false, Repr::Type),
                    _ => (false, Repr::Attr),
                };
                let test = |value: &str| format!("::llvm::isa<{class}>({value})");
                let each = format!("[](auto item) {{ return {}; }}", test("item"));
                let text = if is_list {
                    format!("::llvm::all_of($_self, {each})")
                } else {
                    test("$_self")
                };
                let class = names::unqualified(&class);
                self.stored_constraint(Some(text.into()), &repr, class, class)
            }),
        };
        let may_be_text = self.may_be_text(&repr);
        Slot {
            name,
            doc: field("summary").unwrap_or("").to_owned(),
            kind: String::new(),
            attr_def: None,
            summary: String::new(),
            presence,
            role: if is_self_type { Role::SelfType } else { Role::Parameter },
            default,
            constraint,
            repr,
            syntax,
            ends_in_type: EndsInType::Never,
            may_be_text,
        }
    }
}

/// Whether a parameter has a C++ parser or printer that does something other than ours.
fn has_own_syntax(record: Record, repr: &Repr) -> bool {
    let code = |field| record.string(field).unwrap_or("").split_whitespace().collect::<String>();
    let printer = code("printer");
    let quotes_string = *repr == Repr::Str
        && (printer.contains("printString($_self)") || printer.contains("'\"'<<$_self<<'\"'"));
    let is_standard = code("parser").is_empty() && (printer.is_empty() || quotes_string);
    !is_standard && !matches!(repr, Repr::Rust(_)) && !record.is_a("EnumParameter")
}
