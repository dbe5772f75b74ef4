//! The default bodies of methods, and the verifier of an interface.

use proc_macro2::TokenStream;
use quote::quote;

use super::signature::Shape;
use super::types::{MethodType, Passing};
use super::{Declared, subject, trait_name};
use crate::cpp::{Binding, CppType};
use crate::ods::classes::Class;
use crate::ods::model::{Edition, SkipKind, Subject, Verifier, VerifierBody};
use crate::ods::scope::Bindings;
use crate::ods::{Reader, names};
use crate::tablegen::Record;

/// The C++ statements of a method's body or default.
pub(super) fn code(method: Record<'_>) -> Option<&str> {
    let fields = ["body", "defaultBody"].into_iter();
    fields.filter_map(|field| method.string(field)).find(|code| !code.is_empty()).map(str::trim)
}

/// `value`, if the body is `return value;`.
pub(super) fn only_returned(method: Record<'_>) -> Option<&str> {
    Some(code(method)?.strip_prefix("return")?.strip_suffix(';')?.trim())
}

/// An `rt::Diagnostic` about `subject`.
fn error(subject: Option<Subject>, message: &str) -> TokenStream {
    match subject {
        Some(Subject::Op) => quote!(subject.error(cx, #message)),
        _ => quote!(rt::Diagnostic::error(rt::Location::UNKNOWN, #message)),
    }
}

/// What translated C++ can call of `method`, on the struct that `call` starts from.
fn as_getter(method: &Declared, call: impl Fn(TokenStream) -> TokenStream) -> Option<Named> {
    let shape = method.shape.as_ref()?;
    if shape.rewrites || shape.is_static || shape.is_fallible || !shape.arguments.is_empty() {
        return None;
    }
    let name = &method.method.head.name;
    let value = call(quote!(#name));
    let value = if shape.is_optional { quote!(#value.ok()?) } else { value };
    Some((method.name.to_owned(), Binding::new(value, shape.result.translatable()?)))
}

/// A C++ name, and what it stands for.
type Named = (String, Binding);

/// The arguments that translated C++ can use.
pub(in crate::ods) fn variables(shape: &Shape) -> Vec<Named> {
    let mut variables = Vec::new();
    for argument in shape.arguments.iter().filter(|argument| argument.passing != Passing::Mutable) {
        let name = names::ident(&argument.name);
        let Some(ty) = argument.ty.translatable() else { continue };
        let value = match &ty {
            CppType::List(_) => quote!(#name.iter().cloned()),
            CppType::Optional(inner) if matches!(**inner, CppType::List(_)) => continue,
            _ => quote!(#name),
        };
        variables.push((argument.cpp_name.clone(), Binding::new(value, ty)));
    }
    variables
}

impl<'r> Reader<'r> {
    /// Gives each C++ method the default that it can have. In order: what an accessor answers, its
    /// own C++, and a failure if the method is optional.
    pub(super) fn add_defaults(&mut self, interface: Class<'r>, methods: &mut [Declared<'r>]) {
        let Some(kind) = subject(interface.record) else { return };
        let implemented = names::ident(&trait_name(self.items.name(interface.record)));
        let own_call = |name| quote!(<Self as #implemented>::#name(self, cx));
        let mut getters = Vec::from_iter(methods.iter().filter_map(|own| as_getter(own, own_call)));
        getters.extend(self.inherited_getters(interface));
        for declared in methods {
            let Some(shape) = &declared.shape else { continue };
            let kind = Some(kind).filter(|_| !shape.is_static);
            // In C++ a body that calls its own name means the op's accessor.
            let mut callable = getters.clone();
            callable.retain(|(name, _)| kind.is_some() && name != declared.name);
            let bindings = Bindings {
                own: kind
                    .filter(|&kind| kind != Subject::Dialect)
                    .map(|kind| Binding::new(quote!(subject), kind.cpp_type())),
                getters: &callable,
                variables: &variables(shape),
                ..Bindings::default()
            };
            let translated = self.method_body(declared, shape, &bindings, kind);
            declared.is_provided = translated.is_some();
            let lacks = format!("does not implement `{}` of `{}`", declared.name, interface.name);
            let failure = shape.is_optional.then(|| error(kind, &lacks));
            let otherwise = translated.or(failure.map(|error| quote!(Err(#error))));
            let body = self.ask_accessor_first(interface, declared, otherwise);
            let subject = kind.map(|kind| {
                let raw = kind.rust();
                quote!(let subject: #raw = self.into();)
            });
            declared.method.default = body.map(|body| quote!(#subject #body));
        }
    }

    /// The methods of an interface, as translated C++ calls them on `subject`.
    fn getters_by_cast(&mut self, interface: Class<'r>, path: &str) -> Vec<Named> {
        let handle = names::path(path);
        let call = |name| quote!(subject.cast::<#handle>(cx)?.#name(cx));
        let methods = self.methods(interface);
        let known = methods.iter().filter(|method| self.knows_signature(interface, method));
        known.filter_map(|method| as_getter(method, call)).collect()
    }

    fn inherited_getters(&mut self, interface: Class<'r>) -> Vec<Named> {
        // An interface that is its own base, by name, would be read without end.
        if !self.memo.being_read.insert(interface.record) {
            return Vec::new();
        }
        let bases = self.generated_bases(interface);
        let getters = bases.iter().flat_map(|(base, path)| self.getters_by_cast(*base, path));
        let getters = getters.collect();
        self.memo.being_read.remove(&interface.record);
        getters
    }

    /// The translation of a method's C++, if it has one that needs no hook.
    fn method_body(
        &mut self,
        declared: &Declared,
        shape: &Shape,
        bindings: &Bindings,
        kind: Option<Subject>,
    ) -> Option<TokenStream> {
        let code = code(declared.record)?;
        let returned = only_returned(declared.record).map(names::unqualified);
        let failure = error(kind, &format!("failed in `{}`", declared.name));
        let value = match &shape.result {
            _ if shape.is_fallible && returned == Some("failure()") => {
                return Some(quote!(Err(#failure)));
            }
            void if *void == MethodType::VOID && shape.is_fallible && !code.is_empty() => {
                let check = self.translate_check(code, bindings, &failure)?;
                return Some(quote!((|| #check)().unwrap_or_else(|| Err(#failure))));
            }
            void if *void == MethodType::VOID => {
                let does_nothing = returned == Some("") || code.lines().all(is_comment);
                does_nothing.then(|| quote!(()))?
            }
            MethodType::List(_) if returned == Some("{}") => quote!(Vec::new()),
            MethodType::Optional(_) if matches!(returned, Some("{}" | "nullopt" | "nullptr")) => {
                quote!(None)
            }
            result => self.computed(code, result, bindings)?,
        };
        Some(if shape.returns_verified() { quote!(Ok(#value)) } else { value })
    }

    /// The value that C++ statements return, if they need no hook and cannot give a null that
    /// `result` has no room for.
    pub(in crate::ods) fn computed(
        &mut self,
        code: &str,
        result: &MethodType,
        bindings: &Bindings,
    ) -> Option<TokenStream> {
        let wanted = result.translatable()?;
        let translation =
            self.translate(&format!("[&] {{ {code}\n}}()"), bindings, &wanted).ok()?;
        if !translation.hooks.is_empty() {
            return None;
        }
        let rust = translation.rust;
        Some(match wanted {
            CppType::Bool | CppType::Optional(_) => quote!((|| #rust)()),
            CppType::Int | CppType::Float | CppType::Str | CppType::List(_) => {
                quote!((|| #rust)().unwrap_or_default())
            }
            _ if translation.may_be_null => return None,
            _ => quote!((|| #rust)().expect(rt::schema::VERIFIED)),
        })
    }

    pub(super) fn verifier(&mut self, interface: Class<'r>) -> Option<Verifier> {
        let record = interface.record;
        let code = record.string("verify").filter(|code| !code.trim().is_empty())?;
        let mut getters = self.getters_by_cast(interface, &self.current.rust.clone());
        getters.extend(self.inherited_getters(interface));
        let own = Some(Binding::new(quote!(subject), CppType::Op));
        let bindings = Bindings { own, getters: &getters, ..Bindings::default() };
        let failure = error(Some(Subject::Op), &format!("failed to verify `{}`", interface.name));
        let is_written_in_rust = record.is_a("RustVerifier");
        let is_optional =
            self.model.import || (self.edition_of(record) == Edition::V1 && !is_written_in_rust);
        let body = match self.translate_check(code, &bindings, &failure) {
            // What cannot be evaluated, such as a method with no `impl`, cannot be checked.
            Some(check) => VerifierBody::Translated(quote!((|| #check)().unwrap_or(Ok(())))),
            None if is_optional => {
                let text = format!("`verify`, without `impl Verify for {}`", self.current.rust);
                self.skip(SkipKind::OPTIONAL_HOOK, text);
                VerifierBody::Hook { is_optional }
            }
            None => {
                self.require(&crate::ods::hooks::VERIFY);
                VerifierBody::Hook { is_optional }
            }
        };
        Some(Verifier { after_regions: record.bit("verifyWithRegions") == Some(true), body })
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with("//")
}
