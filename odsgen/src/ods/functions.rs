//! Turns C++ expressions into functions and constraints, each made once for a file.

use std::cell::RefCell;
use std::rc::Rc;

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use super::model::{
    Constraint, ConstraintId, Function, FunctionId, GapKind, HelperId, HelperKind, OpShape, Repr,
    Signature, Subject, helper_ident,
};
use super::predicate_text::PredicateTexts;
use super::scope::{Bindings, Scope, stored_value};
use crate::cpp::{self, Binding, CppType, Hook, Translation, Untranslated};
use crate::tablegen::Record;

#[derive(Default)]
pub(super) struct Memo<'r> {
    pub texts: PredicateTexts<'r>,
    /// By signature, text, and what the names in the text stand for.
    functions: FxHashMap<(Signature, Rc<str>, String), FunctionId>,
    constraints: FxHashMap<(FunctionId, String), ConstraintId>,
    pub of_records: FxHashMap<Record<'r>, Option<ConstraintId>>,
    /// The helper for each C++ function.
    pub called: FxHashMap<Hook, HelperId>,
    /// The methods of each interface, and the interfaces whose bases are being read.
    pub methods: FxHashMap<Record<'r>, Rc<[super::interfaces::Declared<'r>]>>,
    pub being_read: FxHashSet<Record<'r>>,
}

/// A C++ expression to make a function of.
pub(super) struct Request<'a> {
    pub text: Rc<str>,
    pub signature: Signature,
    pub bindings: Bindings<'a>,
    pub wanted: CppType,
    /// What to call the hook that stands in for it, if it has no translation.
    pub name: String,
}

impl<'a> Request<'a> {
    pub fn test(text: Rc<str>, subject: Subject, name: &str) -> Self {
        let bindings = Bindings {
            this: Some(Binding::new(quote!(subject), subject.cpp_type())),
            ..Bindings::default()
        };
        Request {
            text,
            signature: Signature::Test(subject),
            bindings,
            wanted: CppType::Bool,
            name: format!("check_{name}"),
        }
    }
}

impl<'r> Reader<'r> {
    pub(super) fn translate(
        &mut self,
        text: &str,
        bindings: &Bindings,
        wanted: &CppType,
    ) -> Result<Translation, Untranslated> {
        let scope = Scope { reader: self, bindings, new_hooks: RefCell::default() };
        let translation = cpp::translate(text, &scope, wanted);
        for hook in scope.new_hooks.into_inner() {
            let id = self.reserve_helper(HelperKind::Function {
                arguments: hook.arguments.clone(),
                result: hook.result.clone(),
            });
            self.memo.called.insert(hook, id);
        }
        translation
    }

    /// As [`cpp::translate_check`].
    pub(super) fn translate_check(
        &self,
        statements: &str,
        bindings: &Bindings,
        failure: &TokenStream,
    ) -> Option<TokenStream> {
        let scope = Scope { reader: self, bindings, new_hooks: RefCell::default() };
        cpp::translate_check(statements, &scope, failure).ok()
    }

    pub(super) fn function(&mut self, request: Request) -> FunctionId {
        let key = (request.signature.clone(), request.text.clone(), meanings(&request));
        let id = self.memo.functions.get(&key).copied().unwrap_or_else(|| {
            let function = self.make_function(request);
            self.model.functions.push(function);
            let id = FunctionId(self.model.functions.len() - 1);
            self.memo.functions.insert(key, id);
            id
        });
        self.note_gaps(id);
        id
    }

    /// A function whose Rust is known already.
    pub(super) fn rust_function(&mut self, signature: Signature, body: TokenStream) -> FunctionId {
        let functions = &mut self.model.functions;
        *self.memo.functions.entry((signature.clone(), "".into(), body.to_string())).or_insert_with(
            || {
                functions.push(Function {
                    signature,
                    body,
                    helpers: Vec::new(),
                    unguarded: Vec::new(),
                    untranslated: None,
                });
                FunctionId(functions.len() - 1)
            },
        )
    }

    fn make_function(&mut self, request: Request) -> Function {
        let Request { text, signature, mut bindings, wanted, name } = request;
        bindings.is_lenient = self.model.import
            && matches!(signature, Signature::Test(Subject::Type | Subject::Attr));
        match self.translate(&text, &bindings, &wanted) {
            Ok(Translation { rust, hooks, unguarded, .. }) => {
                let helpers = hooks.iter().filter_map(|hook| self.use_called(hook)).collect();
                // A condition is translated to a plain `bool`, but a value may always be missing.
                let is_value = matches!(signature, Signature::MakeAttr(_));
                let body =
                    if is_value && wanted == CppType::Bool { quote!(Some(#rust)) } else { rust };
                let unguarded = hooks.iter().filter(|hook| unguarded.contains(hook));
                let unguarded = unguarded.filter_map(|hook| self.use_called(hook)).collect();
                Function { signature, body, helpers, unguarded, untranslated: None }
            }
            Err(Untranslated { reason }) => {
                let (arguments, values): (Vec<_>, Vec<_>) = match &signature {
                    Signature::Test(subject) => vec![(subject.cpp_type(), quote!(subject))],
                    Signature::TestStored(_) | Signature::SelfType => {
                        vec![(CppType::Attr, quote!(subject))]
                    }
                    Signature::MapTypes { from_all: true, .. } => {
                        vec![(CppType::Type.list(), quote!(subject))]
                    }
                    Signature::MapTypes { .. } => vec![(CppType::Type, quote!(subject))],
                    Signature::MakeType | Signature::MakeAttr(_) => Vec::new(),
                }
                .into_iter()
                .unzip();
                let result = if signature.is_test() { wanted } else { wanted.optional() };
                let helper = self.expression_helper(
                    &name.to_upper_camel_case(),
                    &text,
                    HelperKind::Function { arguments, result },
                );
                let ident = helper_ident(helper);
                Function {
                    signature,
                    body: quote!(#ident(cx #(, #values)*)),
                    helpers: vec![helper],
                    unguarded: vec![helper],
                    untranslated: Some(reason),
                }
            }
        }
    }

    /// Lists what the function lacks among the gaps of the current item.
    fn note_gaps(&mut self, id: FunctionId) {
        let function = &self.model.functions[id.0];
        let is_test = function.signature.is_test();
        let describe = |helper: &HelperId| {
            let helper = &self.model.helpers[helper.0];
            match &function.untranslated {
                Some(reason) => format!("hook `{}`: {reason}", helper.rust),
                None => format!("hook `{}`: a call of C++ code", helper.rust),
            }
        };
        for text in function.helpers.iter().map(describe).collect::<Vec<_>>() {
            self.gap(if is_test { GapKind::Constraint } else { GapKind::Value }, text);
        }
    }

    pub(super) fn constraint_of(
        &mut self,
        subject: Subject,
        summary: &str,
        test: FunctionId,
    ) -> ConstraintId {
        let constraints = &mut self.model.constraints;
        *self.memo.constraints.entry((test, summary.to_owned())).or_insert_with(|| {
            constraints.push(Constraint { subject, summary: summary.to_owned(), test });
            ConstraintId(constraints.len() - 1)
        })
    }

    /// The text of a record's `predicate`, unless it asks nothing.
    pub(super) fn predicate_text(&mut self, record: Record<'r>) -> Option<Rc<str>> {
        let text = self.memo.texts.text(record.def("predicate")?);
        if text.is_none() {
            self.error(record.error("this predicate expands to more than a megabyte of C++"));
        }
        text.filter(|text| &**text != "true")
    }

    /// The constraint that `record` puts on the part called `part`.
    pub(super) fn constraint(
        &mut self,
        record: Record<'r>,
        subject: Subject,
        part: &str,
    ) -> Option<ConstraintId> {
        if let Some(&known) = self.memo.of_records.get(&record) {
            known.inspect(|id| self.note_gaps(self.model.constraints[id.0].test));
            return known;
        }
        let constraint = self.predicate_text(record).map(|text| {
            let request = Request::test(text, subject, &self.hook_name(record, part));
            let test = self.function(request);
            self.constraint_of(subject, summary(record), test)
        });
        self.memo.of_records.insert(record, constraint);
        constraint
    }

    /// The constraint on a property or a parameter, where `$_self` is the value and not the
    /// attribute that stores it.
    pub(super) fn stored_constraint(
        &mut self,
        text: Option<Rc<str>>,
        repr: &Repr,
        summary: &str,
        name: &str,
    ) -> ConstraintId {
        let signature = Signature::TestStored(repr.clone());
        let test = match text {
            None => self.rust_function(signature, quote!(true)),
            Some(text) => {
                let bindings = Bindings {
                    this: Some(stored_value(quote!(Some(subject)), repr, false)),
                    ..Bindings::default()
                };
                self.function(Request {
                    signature,
                    bindings,
                    ..Request::test(text, Subject::Attr, name)
                })
            }
        };
        self.constraint_of(Subject::Attr, summary, test)
    }

    /// The constraint of a `PredOpTrait`.
    pub(super) fn op_constraint(
        &mut self,
        record: Record<'r>,
        op: &OpShape,
    ) -> Option<ConstraintId> {
        let mut request =
            Request::test(self.predicate_text(record)?, Subject::Op, &self.hook_name(record, ""));
        request.bindings.op = Some(op);
        let test = self.function(request);
        Some(self.constraint_of(Subject::Op, summary(record), test))
    }

    /// A function that makes the type that `text` builds.
    pub(super) fn type_maker(&mut self, text: &str, part: &str) -> FunctionId {
        let name = format!("make_{}_{part}_type", self.current.rust);
        self.function(Request {
            text: text.into(),
            signature: Signature::MakeType,
            bindings: Bindings::default(),
            wanted: CppType::Type,
            name,
        })
    }

    /// What to call the hook for a constraint: after its def, or after its first use.
    pub(super) fn hook_name(&self, record: Record, part: &str) -> String {
        let mut bases = std::iter::successors(Some(record), |record| {
            let wraps_only = |base: &Record| base.def("predicate") == record.def("predicate");
            record.def("baseType").or(record.def("baseAttr")).filter(wraps_only)
        });
        match bases.find(|base| !base.is_anonymous()) {
            Some(named) => named.name().to_owned(),
            None => format!("{}_{part}", self.current.rust),
        }
    }
}

/// The words for a constraint in messages. Only an attribute's come last, where adding to
/// upstream's text is safe.
pub(super) fn summary(record: Record<'_>) -> &str {
    match record.string("summary") {
        Some("") | None if !record.is_anonymous() && record.is_a("Attr") => record.name(),
        summary => summary.unwrap_or(""),
    }
}

/// Tells apart the uses of one text in which its names mean different things.
fn meanings(request: &Request) -> String {
    let fold = |text: &str| text.replace('_', "").to_lowercase();
    let mut meanings = String::new();
    if let Some(op) = request.bindings.op {
        let text = fold(&request.text);
        // Naming a part too many does no harm, and spares a wide op a search for each of its parts.
        let is_wide = op.arguments.len() + op.results.len() > 64;
        let is_named = |name: &str| !name.is_empty() && (is_wide || text.contains(&fold(name)));
        for (member, name) in op.members().filter(|(_, name)| is_named(&name.text)) {
            meanings += &format!("{}{member:?}{:?}", name.text, op.arity(member));
            if let super::model::Member::Attr(index) = member {
                let slot = &op.attrs[index];
                meanings += &format!("{:?}{:?}{}", slot.repr, slot.role, slot.default.is_some());
            }
        }
    }
    for parameter in request.bindings.parameters {
        meanings += &format!("{}{:?}{:?}", parameter.name.text, parameter.repr, parameter.presence);
    }
    meanings
}
