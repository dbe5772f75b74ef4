//! What became of the C++ in a file: which items need hooks, and what was skipped.

use std::fmt::Write;

use super::stubs::tidy;
use super::{helpers, layout};
use crate::ods::model::{Extras, GapKind, Header, HookUse, Model, Need, SkipKind};

pub(crate) fn report(model: &Model) -> String {
    let mut text = String::new();
    let mut section = |title: &str, headers: Vec<&Header>| {
        if headers.is_empty() {
            return;
        }
        let translated = headers.iter().filter(|header| is_translated(header)).count();
        let _ = writeln!(
            text,
            "{title}: {}, of which {translated} have only constraints that translate",
            headers.len()
        );
        headers.into_iter().for_each(|header| item(&mut text, header, model.import));
        text.push('\n');
    };
    section("ops", model.ops.iter().map(|op| &op.header).collect());
    section("types and attributes", model.parametrics.iter().map(|item| &item.header).collect());
    section("interfaces", model.interfaces.iter().map(|item| &item.header).collect());
    section("dialects", model.dialects.iter().map(|item| &item.header).collect());
    section("passes", model.passes.iter().map(|item| &item.header).collect());
    let declared: Vec<_> =
        model.helpers.iter().filter(|helper| helper.is_used && !helper.rust.is_empty()).collect();
    if !declared.is_empty() {
        let _ = writeln!(text, "hooks to implement on `Helpers`: {}", declared.len());
    }
    for helper in declared {
        let _ = writeln!(text, "  {} ({}): {}", helper.rust, helper.place, helper.purpose);
        for (_, method) in helpers::methods(helper) {
            let _ = writeln!(text, "    {}", without_paths(&layout::line(method)));
        }
    }
    for kind in SkipKind::ALL {
        let of_kind = model.skipped.iter().filter(|skipped| skipped.kind == *kind);
        let loose: Vec<_> =
            of_kind.filter_map(|skipped| Some((&skipped.place, skipped.text.as_ref()?))).collect();
        if !loose.is_empty() {
            let _ = writeln!(text, "\n{}: {}", kind.heading, loose.len());
        }
        for (place, what) in loose {
            let _ = writeln!(text, "  {place}: {what}");
        }
    }
    if model.import {
        text = format!("{}\n\n{}", text.trim_end(), super::ranking::ranking(model));
    }
    format!("{}\n", text.trim_end())
}

/// One line for each kind of thing that the models skip, apart from the `allowed` kinds.
pub(crate) fn warnings(models: &[Model], allowed: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for kind in SkipKind::ALL.iter().filter(|kind| !allowed.iter().any(|id| id == kind.id)) {
        let all = models.iter().flat_map(|model| &model.skipped);
        let mut of_kind = all.filter(|skipped| skipped.kind == *kind);
        let Some(first) = of_kind.next() else { continue };
        let more = match of_kind.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let SkipKind { id, heading } = kind;
        lines.push(format!("{heading}: {}{more}; see `odsgen --report` [{id}]", first.place));
    }
    lines
}

fn without_paths(signature: &str) -> String {
    signature.replace("rt::text::", "").replace("rt::rewrite::", "").replace("rt::", "")
}

fn is_translated(header: &Header) -> bool {
    header.gaps.iter().all(|gap| gap.kind != GapKind::Constraint)
}

fn item(text: &mut String, header: &Header, import: bool) {
    let state = if is_translated(header) { "translated" } else { "untranslated" };
    let _ = writeln!(text, "  {} ({}): {state}", header.name, header.place);
    let mut gaps: Vec<_> = header.gaps.iter().collect();
    gaps.sort_by_key(|gap| gap.kind);
    for gap in gaps {
        let label = match (gap.kind, import) {
            (GapKind::Constraint, false) => "constraint needs",
            (GapKind::Constraint, true) => "constraint is not checked without",
            (GapKind::Value, false) => "type or default needs",
            (GapKind::Value, true) => "type or default is unknown without",
            (GapKind::Syntax, false) => "syntax needs",
            (GapKind::Syntax, true) => "custom syntax is off without",
            (GapKind::Skipped, _) => "skipped:",
        };
        let _ = writeln!(text, "    {label} {}", gap.text);
    }
    let traits = header.hooks.iter().filter_map(|hook| match hook {
        HookUse::Trait(used) if used.need == Need::Required => Some(used),
        HookUse::Trait(used) if used.need == Need::Optional && used.is_shipped() => Some(used),
        _ => None,
    });
    for used in traits {
        let name = used.path.replace("<rt::", "<");
        let _ = writeln!(
            text,
            "    {} `{}`",
            if import || used.need == Need::Optional { "may implement" } else { "must implement" },
            crate::ods::names::unqualified(&name)
        );
        for item in used.items.iter().filter(|_| !import) {
            let _ = writeln!(text, "      {}", without_paths(&tidy(item)));
        }
    }
    let Extras { hooks, hooks_trait, is_required, .. } = &header.extras;
    if !hooks.is_empty() {
        let verb = if *is_required { "must" } else { "may" };
        let _ = writeln!(text, "    {verb} implement `{hooks_trait}`");
    }
    for hook in hooks {
        let _ = writeln!(text, "      {}", without_paths(&layout::line(hook.head.declaration())));
    }
}
