//! The hooks that belong to no one op. Each is declared once in a crate, by the first root that
//! needs it.

use heck::ToUpperCamelCase;
use rustc_hash::FxHashMap;

use super::model::{
    Arity, DirectiveArgument, Edition, GapKind, Helper, HelperId, HelperKind, Model, RustPredicate,
};
use super::predicate_text::RUST_CALL;
use super::{Reader, names};
use crate::cpp::Hook;

#[derive(Default)]
pub(super) struct Declared {
    /// By C++ namespace, name or text, and signature: the root that declares a helper, and its
    /// trait's name.
    traits: FxHashMap<(String, String, HelperKind), (usize, HelperId, String)>,
    /// By namespace and name: the signature that suits all uses of a directive, and its helpers.
    directives: FxHashMap<(String, String), (HelperKind, Vec<InRoot>)>,
}

/// A helper of the root at this position.
type InRoot = (usize, HelperId);

impl Declared {
    /// Gives each directive its signature, once all roots are read.
    pub fn settle(self, models: &mut [Model]) {
        for (kind, helpers) in self.directives.into_values() {
            for (root, id) in helpers {
                models[root].helpers[id.0].kind = kind.clone();
            }
        }
    }
}

/// The signature of a directive that is used in both of these ways.
fn common_signature(first: &HelperKind, second: &HelperKind) -> HelperKind {
    let (
        HelperKind::Directive { arguments: first, in_op },
        HelperKind::Directive { arguments: second, in_op: also_in_op },
    ) = (first, second)
    else {
        return HelperKind::UntypedDirective;
    };
    let widen = |(first, second): (&DirectiveArgument, &DirectiveArgument)| {
        let arity = match (first.arity, second.arity) {
            _ if (first.part, first.is_bound) != (second.part, second.is_bound) => return None,
            (Arity::Nested(_), Arity::Nested(_)) | (Arity::One, Arity::One) => first.arity,
            (Arity::Nested(_), _) | (_, Arity::Nested(_)) => return None,
            (Arity::Variadic, _) | (_, Arity::Variadic) => Arity::Variadic,
            _ => Arity::Optional,
        };
        Some(DirectiveArgument { arity, ..*first })
    };
    let is_alike = first.len() == second.len() && in_op == also_in_op;
    match first.iter().zip(second).map(widen).collect() {
        Some(arguments) if is_alike => HelperKind::Directive { arguments, in_op: *in_op },
        _ => HelperKind::UntypedDirective,
    }
}

impl<'r> Reader<'r> {
    pub(super) fn reserve_helper(&mut self, kind: HelperKind) -> HelperId {
        self.model.helpers.push(Helper {
            kind,
            rust: String::new(),
            module: None,
            purpose: String::new(),
            cpp: String::new(),
            names: Vec::new(),
            user: self.current.name.clone(),
            place: self.current.place.clone(),
            is_used: false,
            is_only_for_rules: false,
        });
        HelperId(self.model.helpers.len() - 1)
    }

    /// Declares a reserved helper, or points it at the declaration that has the same `identity`.
    fn declare(&mut self, id: HelperId, identity: &str, name: &str, purpose: String) {
        let key =
            (self.namespace.to_owned(), identity.to_owned(), self.model.helpers[id.0].kind.clone());
        let (module, rust) = match self.shared.helpers.traits.get(&key) {
            Some((root, _, rust)) if *root != self.root => {
                (Some(self.ownership.module(*root).to_owned()), rust.clone())
            }
            _ => {
                let rust = self.fresh_name(&names::item(name), "Hook");
                self.shared.helpers.traits.insert(key, (self.root, id, rust.clone()));
                (None, rust)
            }
        };
        let helper = &mut self.model.helpers[id.0];
        (helper.rust, helper.module, helper.purpose, helper.is_used) =
            (rust, module, purpose, true);
        (helper.user, helper.place) = (self.current.name.clone(), self.current.place.clone());
    }

    fn helper(
        &mut self,
        identity: &str,
        name: &str,
        kind: HelperKind,
        purpose: String,
    ) -> HelperId {
        match self.shared.helpers.traits.get(&(
            self.namespace.to_owned(),
            identity.to_owned(),
            kind.clone(),
        )) {
            Some(&(root, id, _)) if root == self.root => id,
            _ => {
                let id = self.reserve_helper(kind);
                self.declare(id, identity, name, purpose);
                id
            }
        }
    }

    /// Notes that a translation calls `hook`, and returns its helper if the author has to write it.
    pub(super) fn use_called(&mut self, hook: &Hook) -> Option<HelperId> {
        let id = *self.memo.called.get(hook)?;
        let is_new = !self.model.helpers[id.0].is_used;
        let inline = hook
            .name
            .strip_prefix(RUST_CALL)
            .and_then(|index| self.memo.texts.rust.get(index.parse::<usize>().ok()?));
        match inline.copied() {
            Some(record) if is_new => {
                let helper = &mut self.model.helpers[id.0];
                (helper.kind, helper.is_used) = (HelperKind::Inline(hook.arguments.clone()), true);
                if let Some(body) = self.rust_expression(record, "rustExpr") {
                    self.model.rust_predicates.push(RustPredicate { helper: id, body });
                }
            }
            None if is_new => {
                let purpose = format!("the C++ function `{}`", hook.name);
                self.declare(id, &hook.name, &hook.name.to_upper_camel_case(), purpose);
            }
            _ => {}
        }
        (!matches!(self.model.helpers[id.0].kind, HelperKind::Inline(_))).then_some(id)
    }

    /// The helper that stands for a whole expression.
    pub(super) fn expression_helper(
        &mut self,
        name: &str,
        cpp: &str,
        kind: HelperKind,
    ) -> HelperId {
        let id =
            self.helper(cpp, name, kind, "a C++ expression that has no translation".to_owned());
        self.model.helpers[id.0].cpp = cpp.to_owned();
        id
    }

    pub(super) fn directive_helper(
        &mut self,
        name: &str,
        kind: HelperKind,
        names: Vec<String>,
    ) -> HelperId {
        let rust = format!("{}Directive", names::variant(name));
        let purpose = format!("the directive `custom<{name}>`");
        let id = match self.model.edition {
            Edition::V1 => self.helper(name, &rust, kind, purpose),
            // One trait serves all uses, so they are not told apart by their signatures.
            _ => {
                let id = self.helper(name, &rust, HelperKind::UntypedDirective, purpose);
                let key = (self.namespace.to_owned(), name.to_owned());
                let known =
                    self.shared.helpers.directives.entry(key).or_insert((kind.clone(), Vec::new()));
                known.0 = common_signature(&known.0, &kind);
                known.1.push((self.root, id));
                id
            }
        };
        let helper = &mut self.model.helpers[id.0];
        if helper.names.is_empty() {
            helper.names = names;
        }
        let text = format!("hook `{}`: `custom<{name}>`", helper.rust);
        self.gap(GapKind::Syntax, text);
        id
    }

    /// The helper that reads and writes values of a C++ class, or of a record with its own parser
    /// or printer.
    pub(super) fn syntax_helper(&mut self, name: &str) -> HelperId {
        let last = name.rsplit([':', '<']).next().unwrap_or(name);
        let rust = format!("{}Syntax", last.to_upper_camel_case());
        let id = self.helper(name, &rust, HelperKind::Syntax, format!("the syntax of `{name}`"));
        self.gap(
            GapKind::Syntax,
            format!("hook `{}`: the syntax of `{name}`", self.model.helpers[id.0].rust),
        );
        id
    }
}
