//! Interfaces: those that a file declares, and their use as traits.
//!
//! An interface gives a struct to cast to and a trait to implement. Each method gets a Rust
//! signature (`signature`, `types`), and a default if its C++ translates or an accessor can answer
//! it (`bodies`, `getters`). A definition whose methods are all taken care of needs no `impl`
//! (`uses`).
//!
//! ```text
//! InterfaceMethod<"", "FailureOr<Value>", "lower", (ins "RewriterBase &":$b, "int":$width)>
//!
//! fn lower(self, cx: &mut Rewriter, width: i64) -> Verified<Value>;
//! ```

mod bodies;
mod first_edition;
mod getters;
mod rust_methods;
mod signature;
mod types;
mod uses;

use std::rc::Rc;

pub(super) use self::bodies::variables;
pub(super) use self::getters::Parts;
pub(super) use self::signature::{Shape, is_implied, is_rewriter};
pub(super) use self::types::{MethodType, Passing};
use super::classes::{Class, ClassKind};
use super::model::{Base, Edition, Interface, Method, SkipKind, Subject};
use super::ownership::Home;
use super::{Reader, names};
use crate::tablegen::Record;

/// A method, with what its uses need to know.
pub(super) struct Declared<'r> {
    record: Record<'r>,
    /// Its name in the definition.
    name: &'r str,
    /// `None` for a `RustMethod`.
    shape: Option<Shape>,
    /// Whether a definition can leave it out, though no accessor answers it.
    is_provided: bool,
    method: Method,
}

fn trait_name(interface: &str) -> String {
    format!("{}Impl", interface.strip_suffix("Interface").unwrap_or(interface))
}

fn is_in_rust(interface: Record) -> bool {
    interface.defs("methods").any(|method| method.is_a("RustMethod"))
}

fn subject(interface: Record) -> Option<Subject> {
    let subjects = [
        ("OpInterface", Subject::Op),
        ("TypeInterface", Subject::Type),
        ("AttrInterface", Subject::Attr),
        ("DialectInterface", Subject::Dialect),
    ];
    subjects.into_iter().find(|(class, _)| interface.is_a(class)).map(|(_, subject)| subject)
}

/// The interfaces that `interface` derives from, directly or not, each once.
fn all_bases(interface: Record<'_>) -> Vec<Record<'_>> {
    let mut all = vec![interface];
    let mut next = 0;
    while let Some(&derived) = all.get(next) {
        for base in derived.defs("baseInterfaces") {
            if !all.contains(&base) {
                all.push(base);
            }
        }
        next += 1;
    }
    all.split_off(1)
}

impl<'r> Reader<'r> {
    pub(super) fn read_interface(&mut self, class: Class<'r>) {
        let record = class.record;
        let Some(subject) = subject(record) else { return };
        self.start(record, class.name.to_owned());
        let declared = self.methods(class);
        declared.iter().for_each(|method| self.note_what_is_skipped(method));
        for field in ["extraSharedClassDeclaration", "extraTraitClassDeclaration", "extraClassOf"] {
            if record.string(field).is_some_and(|code| !code.trim().is_empty()) {
                self.skip(SkipKind::CLASS_CODE, format!("`{field}`"));
            }
        }
        let trait_name = trait_name(&self.current.rust);
        if self.fresh_name(&trait_name, "") != trait_name {
            let message = format!("the trait of this interface would be `{trait_name}`");
            self.error(record.error(message + ", which is taken"));
        }
        let methods: Vec<_> = declared.iter().map(|declared| declared.method.clone()).collect();
        let bases = self.bases(class, &methods);
        let needs_bases = self.edition_of(record) >= Edition::V2;
        let verifier = if subject == Subject::Dialect { None } else { self.verifier(class) };
        let is_in_rust = is_in_rust(record);
        let header = self.finish();
        let interface = Interface {
            header,
            subject,
            trait_name,
            methods,
            bases,
            needs_bases,
            is_in_rust,
            verifier,
        };
        self.model.interfaces.push(interface);
    }

    /// An interface with methods in Rust has no earlier form to keep.
    fn edition_of(&self, interface: Record) -> Edition {
        if is_in_rust(interface) { Edition::V2 } else { self.model.edition }
    }

    fn note_what_is_skipped(&mut self, declared: &Declared) {
        let (name, Some(shape)) = (declared.name, &declared.shape) else { return };
        for ty in &shape.unknown_types {
            self.skip(SkipKind::UNKNOWN_TYPE, format!("`{ty}`, which has no Rust type"));
        }
        if declared.is_provided {
            return;
        }
        if shape.is_optional {
            let text = format!("the method `{name}`, which fails unless an `impl` has it");
            self.skip(SkipKind::OPTIONAL_HOOK, text);
        } else if bodies::code(declared.record).is_some() {
            let text = format!("the C++ body of `{name}`, so each `impl` must have the method");
            self.skip(SkipKind::CLASS_CODE, text);
        }
    }

    /// The class of an interface that a definition lists, perhaps through `Declare...Methods`.
    fn interface_class(&self, listed: Record) -> Option<Class<'r>> {
        let name = listed.string("cppInterfaceName")?;
        let namespace = listed.string("cppNamespace").unwrap_or("");
        let class = self.classes.find(&format!("{namespace}::{name}"), namespace)?;
        (class.kind == ClassKind::Interface).then_some(class)
    }

    /// The bases that have a struct, with the methods that the derived struct can pass on to it.
    fn generated_bases(&mut self, interface: Class<'r>) -> Vec<(Class<'r>, String)> {
        let classes = all_bases(interface.record).into_iter();
        let classes = classes.filter_map(|base| self.interface_class(base));
        let mut bases: Vec<(Class, String)> = Vec::new();
        for base in classes.filter(|base| subject(base.record) == subject(interface.record)) {
            let Some(path) = self.path(base.record) else { continue };
            let is_known = bases.iter().any(|(_, known)| *known == path);
            if !is_known && self.path(interface.record).as_ref() != Some(&path) {
                bases.push((base, path));
            }
        }
        bases
    }

    fn bases(&mut self, interface: Class<'r>, own: &[Method]) -> Vec<Base> {
        let mut taken: Vec<_> = own.iter().map(|method| method.head.name.clone()).collect();
        let mut bases = Vec::new();
        for (base, path) in self.generated_bases(interface) {
            let mut methods = Vec::new();
            for declared in self.methods(base).iter() {
                let name = &declared.method.head.name;
                if !taken.contains(name) && self.knows_signature(base, declared) {
                    taken.push(name.clone());
                    methods.push(declared.method.clone());
                }
            }
            bases.push(Base { path, methods });
        }
        bases
    }

    /// Whether a method's signature, as it was read here, is the one that its interface has. Rust
    /// types are relative to a module, and another crate has its own edition and type mappings.
    fn knows_signature(&self, interface: Class<'r>, declared: &Declared<'r>) -> bool {
        match (self.home(interface.record), &declared.shape) {
            (Home::Here, _) => true,
            (Home::Module(module), Some(_)) if module.starts_with("crate") => true,
            (_, Some(_)) => self.is_same_in_each_edition(declared.record, interface),
            (_, None) => false,
        }
    }

    /// The methods of an interface, which are read once for each root.
    fn methods(&mut self, interface: Class<'r>) -> Rc<[Declared<'r>]> {
        if let Some(known) = self.memo.methods.get(&interface.record) {
            return known.clone();
        }
        let outer = std::mem::replace(&mut self.namespace, interface.namespace);
        let mut methods: Vec<Declared> = Vec::new();
        for record in interface.record.defs("methods") {
            let method = match record.is_a("RustMethod") {
                true => self.rust_method(record, &methods),
                false => Some(self.cpp_method(record, interface, &methods)),
            };
            methods.extend(method);
        }
        self.add_defaults(interface, &mut methods);
        self.namespace = outer;
        let methods: Rc<[Declared]> = methods.into();
        self.memo.methods.insert(interface.record, methods.clone());
        methods
    }

    fn cpp_method(
        &self,
        record: Record<'r>,
        interface: Class<'r>,
        earlier: &[Declared],
    ) -> Declared<'r> {
        let name = record.string("name").unwrap_or("");
        let stem = names::stem(name);
        let stem = stem.strip_prefix("get_").unwrap_or(&stem);
        let is_free = |rust: &String| {
            let is_taken = earlier.iter().any(|other| other.method.head.name == rust);
            !is_taken && !matches!(rust.as_str(), "wrap" | "into")
        };
        // C++ overloads a name, and Rust numbers it.
        let numbered = (2..).map(|number| names::escape(&format!("{stem}_{number}")));
        let rust = std::iter::once(names::escape(stem)).chain(numbered).find(is_free);
        let shape = self.method_shape(record, interface);
        let method = Method {
            description: record.string("description").unwrap_or("").to_owned(),
            head: shape.head(names::ident(&rust.unwrap_or_default())),
            default: None,
        };
        Declared { record, name, shape: Some(shape), is_provided: false, method }
    }
}
