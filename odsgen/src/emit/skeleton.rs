//! A module for an author to fill in: an `impl` for each hook that a file needs.

use std::fmt::Write;

use super::stubs::Stubs;
use super::{docs, markdown};
use crate::ods::model::{Header, HelperKind, HookUse, Model, Need, Subject};

/// What the signatures of the runtime's hooks name that its prelude does not have.
const IMPORTS: [&str; 4] =
    ["NamedAttr", "interfaces::Callee", "interfaces::Speculatability", "text::Operand"];

pub(crate) fn skeleton(model: &Model) -> String {
    let impls = if model.import { String::new() } else { impls(model) };
    let source = markdown::inline(&format!("`{}.td`", model.stem));
    let mut text = format!("//! What the definitions in {source} do.\n\n");
    if model.import {
        text += "// Every hook is optional here. `odsgen --report --import --edition 2` ranks\n";
        text += "// them by what is lost without each, and prints a stub for each.\n";
    } else if impls.contains("\nimpl ") {
        text += "// Remove this when the bodies are written.\n";
        text += "#![allow(unused_variables, unused_imports)]\n\n";
        let code = impls.lines().filter(|line| !line.starts_with("//"));
        let words: Vec<_> =
            code.flat_map(|line| line.split([' ', '<', '>', ')', ',', '[', ']'])).collect();
        let is_used = |path: &&&str| words.contains(&crate::ods::names::unqualified(path));
        for path in IMPORTS.iter().filter(is_used) {
            _ = writeln!(text, "use odsgen_runtime::{path};");
        }
        text += "use odsgen_runtime::prelude::*;\n\n";
    } else if model.interfaces.iter().any(|interface| interface.is_in_rust) {
        text += "use odsgen_runtime::prelude::*;\n\n";
    }
    format!("{text}odsgen_runtime::include_ops!({:?});\n{impls}", model.stem)
}

/// The interfaces of `odsgen-ops` that the definitions promise to implement. Their methods are not
/// known here, so they get no stubs.
pub(crate) fn promised_interfaces(model: &Model) -> Vec<String> {
    let hooks = model.headers().flat_map(|(header, _)| &header.hooks);
    let promised = hooks.filter_map(|hook| match hook {
        HookUse::Trait(used) if used.need == Need::Required && used.is_shipped() => {
            used.interface.clone()
        }
        _ => None,
    });
    promised.collect()
}

fn impls(model: &Model) -> String {
    let stubs = Stubs::new(model);
    let mut text = String::new();
    for (header, subject) in model.headers() {
        let impls = item(&stubs, header, subject);
        if !impls.is_empty() {
            text.push('\n');
            for line in docs::introduction(header, "definition") {
                _ = writeln!(text, "{}", format!("// {line}").trim_end());
            }
            text += &impls.join("\n");
        }
    }
    let declared = model.helpers.iter().filter(|helper| helper.is_used && helper.module.is_none());
    for helper in declared.filter(|helper| !matches!(helper.kind, HelperKind::Inline(_))) {
        _ = writeln!(text, "\n// Stands for {}.", markdown::inline(&helper.purpose));
        text += &stubs.of_helper(helper);
    }
    text
}

fn item(stubs: &Stubs, header: &Header, subject: Option<Subject>) -> Vec<String> {
    let mut impls = Vec::new();
    for hook in &header.hooks {
        match hook {
            HookUse::Trait(used) if used.need != Need::Required => {}
            HookUse::Trait(used) if used.is_shipped() => impls.push(format!(
                "// TODO: write `impl {} for {}`,\n// and remove its `optional_interface` from \
                 build.rs.\n",
                used.path.trim_start_matches("::"),
                header.rust
            )),
            HookUse::Trait(used) => impls.push(stubs.of_trait(header, subject, used)),
            HookUse::Marker(_) => {}
        }
    }
    impls.extend(stubs.of_extras(header, subject));
    impls
}
