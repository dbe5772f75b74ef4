//! What a definition that lists an interface asks of its author.

use super::getters::{self, Parts};
use super::trait_name;
use crate::ods::classes::Class;
use crate::ods::model::{Edition, HookUse, Need, SkipKind, TraitUse};
use crate::ods::{Reader, hooks, shipped};
use crate::tablegen::Record;

impl<'r> Reader<'r> {
    /// Adds an interface to the hooks of the current item, whose traits are `all`.
    pub(in crate::ods) fn use_interface(
        &mut self,
        listed: Record<'r>,
        all: &[Record<'r>],
        parts: Parts,
    ) {
        let name = listed.string("cppInterfaceName").unwrap_or("");
        let is_listed = |hook: &HookUse| match hook {
            HookUse::Marker(other) => other == name,
            HookUse::Trait(other) => other.interface.as_deref() == Some(name),
        };
        if self.current.hooks.iter().any(is_listed) {
            return;
        }
        let is_declaration = |other: &&Record| {
            other.is_a("DeclareInterfaceMethods") && other.string("cppInterfaceName") == Some(name)
        };
        let declarations = || all.iter().filter(is_declaration);
        let class = self.interface_class(listed);
        if let Some(class) = class
            && let Some(path) = self.path(class.record)
            && !self.is_shipped(class.record)
        {
            let overridden = declarations().flat_map(|own| own.strings("alwaysOverriddenMethods"));
            self.use_generated(class, path, &Vec::from_iter(overridden), parts);
        } else if let Some(hook) = hooks::of_interface(name) {
            self.require(hook);
        } else if let Some(path) = class.and_then(|class| self.shipped_interface(class)) {
            let is_return_like =
                all.iter().any(|other| other.string("trait") == Some("ReturnLike"));
            if is_return_like && name == "RegionBranchTerminatorOpInterface" {
                self.push_interface(name, path, Vec::new(), Need::Implicit, true);
            } else {
                self.use_shipped(name, path, declarations().next().is_some());
            }
        } else {
            self.current.hooks.push(HookUse::Marker(name.to_owned()));
        }
    }

    /// A definition has no way to list the interfaces of a dialect, so the current one gets each
    /// that it has an `impl` of.
    pub(in crate::ods) fn offer_dialect_interfaces(&mut self) {
        self.current.hooks.push(HookUse::Trait(hooks::INLINER.used(Need::Optional)));
        for record in self.records.derived_from("DialectInterface") {
            let Some(key) = self.path(record) else { continue };
            let path = trait_name(&key);
            let need = Need::Optional;
            let used = TraitUse {
                path,
                key,
                interface: None,
                items: Vec::new(),
                need,
                has_verifier: false,
            };
            self.current.hooks.push(HookUse::Trait(used));
        }
    }

    fn use_generated(&mut self, class: Class<'r>, path: String, overridden: &[&str], parts: Parts) {
        let methods = self.methods(class);
        let is_strict = self.edition_of(class.record) >= Edition::V2;
        let mut items = Vec::new();
        for declared in methods.iter() {
            let answer = getters::answer(class, declared, parts);
            let is_optional = declared.shape.as_ref().is_some_and(|shape| shape.is_optional);
            let is_promised = is_strict && overridden.contains(&declared.name);
            if answer.is_none() && (is_promised || !(declared.is_provided || is_optional)) {
                items.push(declared.method.head.declaration().to_string());
            }
            self.current.getters.extend(answer);
        }
        let need = match (methods.is_empty(), items.is_empty()) {
            (true, _) => Need::Empty,
            (false, true) => Need::Implicit,
            (false, false) => Need::Required,
        };
        let has_verifier =
            class.record.string("verify").is_some_and(|code| !code.trim().is_empty());
        self.push_interface(class.name, path, items, need, has_verifier);
    }

    /// An interface of `odsgen-ops`, whose methods are not in the file that the definition
    /// includes. A definition that does not declare them may get them from `Registry::attach`
    /// instead.
    fn use_shipped(&mut self, name: &str, path: String, is_declared: bool) {
        let is_strict = self.model.edition >= Edition::V2;
        let is_excused = self.settings.optional_interfaces.iter().any(|other| other == name);
        let need =
            if is_declared && is_strict && !is_excused { Need::Required } else { Need::Optional };
        if !is_strict || (is_declared && is_excused) {
            let text = format!("`{name}` is only a name without `impl {}`", trait_name(&path));
            self.skip(SkipKind::OPTIONAL_HOOK, text);
        }
        self.push_interface(name, path, Vec::new(), need, true);
    }

    fn push_interface(
        &mut self,
        name: &str,
        key: String,
        items: Vec<String>,
        need: Need,
        has_verifier: bool,
    ) {
        let path = trait_name(&key);
        let interface = Some(name.to_owned());
        let used = TraitUse { path, key, interface, items, need, has_verifier };
        self.current.hooks.push(HookUse::Trait(used));
    }

    fn is_shipped(&self, interface: Record<'r>) -> bool {
        self.path(interface).is_some_and(|path| path.starts_with("::odsgen_ops::"))
    }

    fn shipped_interface(&self, class: Class<'r>) -> Option<String> {
        if self.is_shipped(class.record) {
            return self.path(class.record);
        }
        let path = shipped::interface(class.namespace, class.name)?;
        self.settings.ops.has_interfaces().then_some(path)
    }
}
