//! The documentation of each item, for rustdoc and for the Markdown reference.

use super::layout;
use super::markdown::{self, code, inline};
use crate::ods::model::{
    Arity, Effect, Format, Header, HookUse, Interface, Member, Model, Op, Parametric, Resource,
    Subject,
};

/// Who reads the Markdown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// A description is escaped, so that it gives no doctests, links or HTML.
    Rustdoc,
    /// A description stays as it is written.
    Reference,
}

impl Style {
    fn push_text(self, lines: &mut Vec<String>, text: &str) {
        match self {
            Style::Rustdoc => markdown::push_text(lines, text),
            Style::Reference => lines.extend(markdown::dedent(text).into_iter().map(String::from)),
        }
    }
}

/// A first line, and the description, for rustdoc.
pub(super) fn introduction(header: &Header, noun: &str) -> Vec<String> {
    introduction_in(Style::Rustdoc, header, noun)
}

fn introduction_in(style: Style, header: &Header, noun: &str) -> Vec<String> {
    let mut lines = vec![match inline(&header.summary).trim_end_matches('.') {
        "" => format!("The {noun} {}.", code(&header.name)),
        summary => format!("{}: {summary}.", code(&header.name)),
    }];
    if !header.description.trim().is_empty() {
        lines.push(String::new());
        style.push_text(&mut lines, &header.description);
    }
    lines
}

/// One line about a part of an item.
pub(super) fn member(noun: &str, name: &str, doc: &str, summary: &str) -> String {
    let subject =
        if name.is_empty() { format!("The {noun}") } else { format!("The {noun} `{name}`") };
    match inline(if doc.trim().is_empty() { summary } else { doc }).trim_end_matches('.') {
        "" => format!("{subject}."),
        text => format!("{subject}: {text}."),
    }
}

fn heading(lines: &mut Vec<String>, title: &str) {
    lines.extend([String::new(), format!("### {title}"), String::new()]);
}

fn syntax(lines: &mut Vec<String>, lead: &str, format: Option<&Format>) {
    let Some(format) = format else { return };
    heading(lines, "Syntax");
    let words: Vec<_> =
        format.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let text = format!("{lead} {}", words.join("\n    "));
    markdown::push_verbatim(lines, &text.trim_end().lines().collect::<Vec<_>>());
}

fn row(cells: [&str; 3]) -> String {
    format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

/// The traits, the interfaces and the place of a definition.
fn origin(lines: &mut Vec<String>, header: &Header) {
    heading(lines, "Definition");
    lines.push(format!("- Defined at {}.", code(&header.place)));
    for (title, names) in [("Traits", &header.traits), ("Interfaces", &header.interfaces)] {
        if !names.is_empty() {
            let names: Vec<_> = names.iter().map(|name| code(name)).collect();
            lines.push(format!("- {title}: {}.", names.join(", ")));
        }
    }
}

/// Points to the methods that a struct has through `Deref`.
fn common_methods(lines: &mut Vec<String>, style: Style, raw: &str) {
    if style == Style::Rustdoc {
        lines.push(format!("- It also has each method of [`{raw}`](::odsgen_runtime::{raw})."));
    }
}

pub(super) fn interface(item: &Interface, style: Style) -> Vec<String> {
    let mut lines = introduction_in(style, &item.header, "interface");
    origin(&mut lines, &item.header);
    for base in &item.bases {
        lines.push(format!("- Derives from {}.", code(crate::ods::names::unqualified(&base.path))));
    }
    for method in item.methods.iter().filter(|_| style == Style::Reference) {
        heading(&mut lines, &code(&method.head.name.to_string()));
        let signature = layout::line(method.head.declaration()).replace("rt::", "");
        lines.extend(["```rust".to_owned(), signature, "```".to_owned(), String::new()]);
        style.push_text(&mut lines, &method.description);
    }
    lines
}

pub(super) fn op(op: &Op, style: Style) -> Vec<String> {
    let shape = &op.shape;
    let mut lines = introduction_in(style, &op.header, "op");
    syntax(&mut lines, &op.header.name, op.format.as_ref());
    for title in ["Operand", "Attribute", "Result", "Region", "Successor"] {
        let mut members = shape
            .members()
            .filter(|(member, _)| member.noun().eq_ignore_ascii_case(title))
            .peekable();
        if members.peek().is_some() {
            heading(&mut lines, &format!("{title}s"));
            lines
                .extend(["| Name | Constraint | Description |", "|---|---|---|"].map(String::from));
        }
        for (member, name) in members {
            let (doc, summary) = shape.text(member);
            let name = if name.text.is_empty() {
                format!("#{}", member.index())
            } else {
                code(&name.text)
            };
            let optional = if shape.arity(member) == Arity::Optional { "optional: " } else { "" };
            lines.push(row([&name, &format!("{optional}{}", inline(summary)), &inline(doc)]));
        }
    }
    if let Some(effects) = effects(op) {
        heading(&mut lines, "Effects");
        lines.push(effects);
    }
    origin(&mut lines, &op.header);
    common_methods(&mut lines, style, "Op");
    lines
}

fn effects(op: &Op) -> Option<String> {
    let has = |name| op.traits.has(name);
    let has_hook = op
        .header
        .hooks
        .iter()
        .any(|hook| matches!(hook, HookUse::Trait(used) if used.path.ends_with("::Effects")));
    let text = match op.effects.as_deref() {
        _ if has_hook => "They depend on the op: its `Effects` hook gives them.",
        _ if has("FunctionalStyleTransformOpTrait") => {
            "Consumes its operands and modifies the payload."
        }
        None if has("TransformOp") => "Reads its operands and the payload.",
        None => return None,
        Some([]) => "None.",
        Some(effects) => {
            return Some(
                effects.iter().map(|effect| describe(op, effect)).collect::<Vec<_>>().join(" "),
            );
        }
    };
    Some(text.to_owned())
}

fn describe(op: &Op, effect: &Effect) -> String {
    let through = effect.on.map(|member: Member| match op.shape.name(member).text.as_str() {
        "" => format!("{} #{}", member.noun(), member.index()),
        name => code(name),
    });
    let resource = match &effect.resource {
        Resource::Handles => {
            return format!(
                "{} {}.",
                if effect.kind == "Free" { "Consumes" } else { "Reads" },
                through.unwrap_or_else(|| "handles".into())
            );
        }
        Resource::Default => "memory".to_owned(),
        Resource::Payload => "the payload".to_owned(),
        Resource::Other(name) => code(name),
    };
    format!(
        "{}s {resource}{}.",
        effect.kind,
        through.map_or_else(String::new, |through| format!(" through {through}"))
    )
}

pub(super) fn parametric(item: &Parametric, style: Style) -> Vec<String> {
    let (noun, sigil) =
        if item.subject == Subject::Type { ("type", '!') } else { ("attribute", '#') };
    let mut lines = introduction_in(style, &item.header, noun);
    syntax(&mut lines, &format!("{sigil}{}", item.header.name), item.format.as_ref());
    if !item.parameters.is_empty() {
        heading(&mut lines, "Parameters");
        lines.extend(["| Name | Required | Description |", "|---|---|---|"].map(String::from));
    }
    for slot in &item.parameters {
        lines.push(row([
            &code(&slot.name.text),
            if slot.may_be_omitted() { "no" } else { "yes" },
            &inline(&slot.doc),
        ]));
    }
    origin(&mut lines, &item.header);
    common_methods(&mut lines, style, if item.subject == Subject::Type { "Type" } else { "Attr" });
    lines
}

/// The Markdown reference of a file, with only the ops, types and attributes of `dialect` if one is
/// given.
pub(crate) fn reference(model: &Model, dialect: Option<&str>) -> String {
    let style = Style::Reference;
    let mut sections: Vec<(&Header, Vec<String>)> = Vec::new();
    for item in &model.dialects {
        sections.push((&item.header, introduction_in(style, &item.header, "dialect")));
    }
    sections.extend(model.ops.iter().map(|item| (&item.header, op(item, style))));
    sections.extend(model.parametrics.iter().map(|item| (&item.header, parametric(item, style))));
    if let Some(dialect) = dialect {
        sections.retain(|(header, _)| header.is_of_dialect(dialect));
    }
    sections.extend(model.interfaces.iter().map(|item| (&item.header, interface(item, style))));
    for item in &model.enums {
        let mut lines = introduction_in(style, &item.header, "enum");
        lines.extend(["", "| Written | Value | In Rust |", "|---|---|---|"].map(String::from));
        lines.extend(
            item.cases.iter().map(|case| {
                row([&code(&case.spelling), &case.value.to_string(), &code(&case.rust)])
            }),
        );
        sections.push((&item.header, lines));
    }
    let mut text = format!("# {}\n", inline(&model.stem));
    for (header, lines) in sections {
        text += &format!("\n## {}\n\n{}\n", code(&header.name), lines.join("\n").trim_end());
    }
    text
}
