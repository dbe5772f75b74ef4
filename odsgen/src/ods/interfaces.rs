//! Interfaces: those that a file declares, and their use as traits.

use super::classes::{Class, ClassKind};
use super::model::{
    GapKind, HookUse, Interface, Method, MethodType, Need, Repr, Subject, TraitUse,
};
use super::parameters::{LISTS, argument_of};
use super::scope::{Bindings, cpp_type};
use super::{Reader, hooks, names};
use crate::cpp::CppType;
use crate::tablegen::Record;

/// A C++ method, as far as it can be told from its signature alone.
struct Shape {
    rewrites: bool,
    arguments: Vec<(String, MethodType)>,
    result: Option<MethodType>,
    is_fallible: bool,
}

fn trait_name(interface: &str) -> String {
    format!("{}Impl", interface.strip_suffix("Interface").unwrap_or(interface))
}

impl<'r> Reader<'r> {
    pub(super) fn read_interface(&mut self, class: Class<'r>) {
        let record = class.record;
        let Some(subject) = subject(record) else { return };
        self.start(record, class.name.to_owned());
        let mut methods = Vec::new();
        for (method, rust, shape) in self.methods(class) {
            match shape {
                Some(Shape { rewrites, arguments, result, is_fallible }) => {
                    let default = self.default_body(method, result.as_ref(), is_fallible);
                    let description = method.string("description").unwrap_or("").to_owned();
                    methods.push(Method {
                        rust,
                        description,
                        rewrites,
                        arguments,
                        result,
                        is_fallible,
                        default,
                    });
                }
                None => self.gap(
                    GapKind::Skipped,
                    format!(
                        "the method `{}`, whose signature is C++'s alone",
                        method.string("name").unwrap_or("")
                    ),
                ),
            }
        }
        if record.string("verify").is_some_and(|code| !code.trim().is_empty()) {
            self.gap(GapKind::Skipped, "`verify`");
        }
        let trait_name = trait_name(&self.current.rust);
        if self.fresh_name(&trait_name, "") != trait_name {
            self.error(record.error(format!(
                "the trait of this interface would be `{trait_name}`, which is taken"
            )));
        }
        let header = self.finish();
        self.model.interfaces.push(Interface { header, subject, trait_name, methods });
    }

    /// Adds an interface to the hooks of the current item.
    pub(super) fn use_interface(&mut self, listed: Record<'r>) {
        let name = listed.string("cppInterfaceName").unwrap_or("");
        let is_listed = |hook: &HookUse| match hook {
            HookUse::Marker(other) => other == name,
            HookUse::Trait(other) => other.interface.as_deref() == Some(name),
        };
        if self.current.hooks.iter().any(is_listed) {
            return;
        }
        let namespace = listed.string("cppNamespace").unwrap_or("");
        let class = self
            .classes
            .find(&format!("{namespace}::{name}"), namespace)
            .filter(|class| class.kind == ClassKind::Interface);
        if let Some((class, path)) = class.and_then(|class| Some((class, self.path(class.record)?)))
        {
            let methods: Vec<_> = self
                .methods(class)
                .into_iter()
                .filter_map(|(method, rust, shape)| Some((method, rust, shape?)))
                .collect();
            let need = if methods.is_empty() { Need::Empty } else { Need::Required };
            let mut items = Vec::new();
            for (method, rust, Shape { rewrites, arguments, result, is_fallible }) in methods {
                if self.default_body(method, result.as_ref(), is_fallible).is_none() {
                    let method = Method {
                        rust,
                        description: String::new(),
                        rewrites,
                        arguments,
                        result,
                        is_fallible,
                        default: None,
                    };
                    items.push(method.signature().to_string());
                }
            }
            let used = TraitUse {
                path: trait_name(&path),
                key: path,
                interface: Some(name.to_owned()),
                items,
                need,
            };
            self.current.hooks.push(HookUse::Trait(used));
        } else if let Some(hook) = hooks::of_interface(name) {
            self.require(hook);
        } else {
            self.current.hooks.push(HookUse::Marker(name.to_owned()));
        }
    }

    /// Each method with its Rust name, and its shape if Rust can have it.
    fn methods(&self, interface: Class<'r>) -> Vec<(Record<'r>, String, Option<Shape>)> {
        let mut methods: Vec<(Record, String, _)> = Vec::new();
        for method in interface.record.defs("methods") {
            let stem = names::stem(method.string("name").unwrap_or(""));
            let stem = stem.strip_prefix("get_").unwrap_or(&stem);
            let mut rust = names::escape(stem);
            // C++ overloads a name, and Rust numbers it.
            for number in 2.. {
                if methods.iter().all(|(_, other, _)| *other != rust)
                    && !matches!(rust.as_str(), "wrap" | "into")
                {
                    break;
                }
                rust = format!("{stem}_{number}");
            }
            methods.push((method, rust, self.method_shape(method, interface.namespace)));
        }
        methods
    }

    fn method_shape(&self, method: Record, namespace: &str) -> Option<Shape> {
        let (mut rewrites, mut arguments) = (false, Vec::<(String, MethodType)>::new());
        for (index, (value, name)) in
            method.dag("arguments").into_iter().flat_map(|dag| dag.args()).enumerate()
        {
            let ty = value.as_str().or_else(|| value.as_def()?.string("type"))?;
            match names::unqualified(ty.trim_end_matches(['&', '*', ' '])) {
                "OpBuilder" | "RewriterBase" | "PatternRewriter" => rewrites = true,
                "MLIRContext" | "Builder" => {}
                // A reference that is not constant is a way to return something.
                _ if ty.trim().ends_with('&') && !ty.contains("const ") => return None,
                _ => {
                    let name = names::method(name.unwrap_or("cx"));
                    let is_free = !matches!(name.as_str(), "cx" | "raw" | "table")
                        && arguments.iter().all(|(other, _)| *other != name);
                    arguments.push((
                        if is_free { name } else { format!("argument_{index}") },
                        self.method_type(ty, namespace)?,
                    ));
                }
            }
        }
        let returned = method.string("returnType")?.trim();
        let fallible = argument_of(returned, &["FailureOr"]);
        let (result, is_fallible) = match names::unqualified(returned) {
            "void" => (None, false),
            "LogicalResult" => (None, true),
            _ => (
                Some(self.method_type(fallible.unwrap_or(returned), namespace)?),
                fallible.is_some(),
            ),
        };
        Some(Shape { rewrites, arguments, result, is_fallible })
    }

    fn method_type(&self, ty: &str, namespace: &str) -> Option<MethodType> {
        let ty = ty.trim().trim_start_matches("const ").trim_end_matches(['&', '*', ' ']);
        if ty.matches('<').count() > 16 {
            return None;
        }
        if let Some(inner) = argument_of(ty, &["optional"]) {
            return Some(MethodType::Optional(self.method_type(inner, namespace)?.into()));
        }
        if let Some(element) = argument_of(ty, &LISTS) {
            return Some(MethodType::List(self.method_type(element, namespace)?.into()));
        }
        let list_of = |element| Some(MethodType::List(MethodType::Plain(element).into()));
        Some(MethodType::Plain(match names::unqualified(ty) {
            "Operation" => CppType::Op,
            "Value" | "OpResult" | "BlockArgument" => CppType::Value,
            "Region" => CppType::Region,
            "Block" => CppType::Block,
            "ValueRange" | "OperandRange" | "ResultRange" => return list_of(CppType::Value),
            "TypeRange" => return list_of(CppType::Type),
            "AffineMap" => return Some(MethodType::Named("rt::AffineMap".to_owned())),
            _ => {
                let kind = self.kind_of_cpp_type(ty, namespace);
                if let Repr::Enum(item, _) = kind.repr {
                    return Some(MethodType::Named(item));
                }
                Some(cpp_type(&kind.repr))
                    .filter(|_| !matches!(kind.syntax, super::model::Syntax::Unknown(_)))?
            }
        }))
    }

    /// The Rust for a default that returns a constant, or nothing at all.
    fn default_body(
        &mut self,
        method: Record,
        result: Option<&MethodType>,
        is_fallible: bool,
    ) -> Option<proc_macro2::TokenStream> {
        let code = ["body", "defaultBody"]
            .into_iter()
            .filter_map(|field| method.string(field))
            .find(|code| !code.is_empty())?
            .trim();
        let returned = if code.is_empty() {
            ""
        } else {
            code.strip_prefix("return")?.strip_suffix(';')?.trim()
        };
        let value = match (result, names::unqualified(returned)) {
            (None, "" | "success()") => quote::quote!(()),
            (Some(MethodType::List(_)), "{}") => quote::quote!(Vec::new()),
            (Some(MethodType::Optional(_)), "{}" | "nullopt") => quote::quote!(None),
            (
                Some(MethodType::Plain(
                    wanted @ (CppType::Bool | CppType::Int | CppType::Float | CppType::Str),
                )),
                _,
            ) => {
                let translation = self
                    .translate(returned, &Bindings::default(), wanted)
                    .ok()
                    .filter(|found| found.hooks.is_empty())?;
                let rust = translation.rust;
                if *wanted == CppType::Bool {
                    quote::quote!((|| #rust)())
                } else {
                    quote::quote!((|| #rust)().unwrap_or_default())
                }
            }
            _ => return None,
        };
        Some(if is_fallible { quote::quote!(Ok(#value)) } else { value })
    }
}

fn subject(interface: Record) -> Option<Subject> {
    let subjects = [
        ("OpInterface", Subject::Op),
        ("TypeInterface", Subject::Type),
        ("AttrInterface", Subject::Attr),
    ];
    subjects.into_iter().find(|(class, _)| interface.is_a(class)).map(|(_, subject)| subject)
}
