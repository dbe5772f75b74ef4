//! A module for an author to fill in: an `impl` for each hook that a file needs.

use std::fmt::Write;

use super::{docs, helpers, layout, markdown};
use crate::ods::model::{Header, HelperKind, HookUse, Model, Need};
use crate::ods::names::unqualified;

/// The traits that `odsgen_runtime::prelude` has.
const IN_PRELUDE: &str = "Apply ApplyToOne ApplyUntyped Canonicalize CheckOps CheckParams CheckValues CustomSyntax Effects \
    Fold InferResultTypes MatchOp MatchOptionalOp MatchValue NameResults PatternDescriptorImpl Verify VerifyRegions VerifySymbolUses";

/// What signatures name that the prelude does not have.
const IMPORTS: [&str; 4] =
    ["NamedAttr", "interfaces::Callee", "interfaces::Speculatability", "text::Operand"];

pub(crate) fn skeleton(model: &Model) -> String {
    let headers = (model.dialects.iter().map(|item| &item.header))
        .chain(model.parametrics.iter().map(|item| &item.header))
        .chain(model.ops.iter().map(|op| &op.header))
        .chain(model.passes.iter().map(|pass| &pass.header));
    let mut impls = String::new();
    if !model.import {
        let defined: Vec<_> = headers.clone().map(|header| header.rust.as_str()).collect();
        headers.for_each(|header| item(&mut impls, header, &defined));
        helper_impls(&mut impls, model);
    }

    let mut text = format!(
        "//! What the definitions in {} do.\n\n",
        markdown::inline(&format!("`{}.td`", model.stem))
    );
    if model.import {
        text += "// Every hook is optional here. `odsgen --report --import` lists them, and what is lost without each.\n";
    } else if !impls.is_empty() {
        text += "// Remove this when the bodies are written.\n#![allow(unused_variables)]\n\n";
        let words: Vec<_> = impls
            .lines()
            .filter(|line| !line.starts_with("///"))
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
            .collect();
        IMPORTS
            .iter()
            .filter(|path| words.contains(&unqualified(path)))
            .for_each(|path| _ = writeln!(text, "use odsgen_runtime::{path};"));
        text += "use odsgen_runtime::prelude::*;\n\n";
    }
    format!("{text}odsgen_runtime::include_ops!({:?});\n{impls}", model.stem)
}

fn item(text: &mut String, header: &Header, defined: &[&str]) {
    let mut docs = docs::introduction(header, "definition");
    for hook in &header.hooks {
        let HookUse::Trait(used) = hook else { continue };
        if used.need != Need::Required {
            continue;
        }
        let (path, name) = (used.path.replace("<rt::", "<"), unqualified(&used.path));
        let is_in_scope =
            IN_PRELUDE.split_whitespace().any(|known| path.starts_with("rt::") && known == name)
                && !defined.contains(&name);
        text.push('\n');
        docs.drain(..).for_each(|line| _ = writeln!(text, "{}", format!("/// {line}").trim_end()));
        let path = if is_in_scope {
            name.to_owned()
        } else {
            path.replacen("rt::", "odsgen_runtime::", 1)
        };
        write_impl(text, &path, &header.rust, used.items.iter().cloned());
    }
}

fn helper_impls(text: &mut String, model: &Model) {
    let declared = model.helpers.iter().filter(|helper| helper.is_used && helper.module.is_none());
    for helper in declared.filter(|helper| !matches!(helper.kind, HelperKind::Inline(_))) {
        _ = writeln!(text, "\n/// Stands for {}.", markdown::inline(&helper.purpose));
        write_impl(
            text,
            &helper.rust,
            "Helpers",
            helpers::methods(helper).into_iter().map(|(_, method)| layout::line(method)),
        );
    }
}

fn write_impl(text: &mut String, path: &str, owner: &str, items: impl Iterator<Item = String>) {
    let items: Vec<_> = items
        .map(|item| {
            item.replace("rt::text::", "").replace("rt::", "").replace("Outcome<()>", "Outcome")
        })
        .map(|item| {
            if item.starts_with("type ") {
                format!("    {item};\n")
            } else {
                format!("    {item} {{\n        {}\n    }}\n", body(&item))
            }
        })
        .collect();
    _ = writeln!(text, "impl {path} for {owner} {{\n{}}}", items.join("\n"));
}

/// A failure of the kind that the method can return, or else a panic.
fn body(signature: &str) -> &'static str {
    let returns =
        |ty: &str| signature.rsplit_once("-> ").is_some_and(|(_, result)| result.starts_with(ty));
    match () {
        () if returns("Parsed") => r#"Err(parser.error("not written yet"))"#,
        () if signature.contains("location: Location") && returns("Outcome") => {
            r#"Err(Diagnostic::error(location, "not written yet").into())"#
        }
        () if signature.contains("location: Location") && returns("Verified") => {
            r#"Err(Diagnostic::error(location, "not written yet"))"#
        }
        () if returns("Outcome") => r#"Err(cx.definite("not written yet"))"#,
        () if signature.contains("op: Op") && returns("Verified") => {
            r#"Err(op.error(cx, "not written yet"))"#
        }
        () if returns("Verified") => r#"Err(Op::from(self).error(cx, "not written yet"))"#,
        () => r#"todo!("not written yet")"#,
    }
}
