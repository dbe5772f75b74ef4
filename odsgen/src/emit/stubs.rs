//! The `impl` that an author starts a hook from.
//!
//! No stub panics. Bodies, verifiers and lists of patterns leave their work to the author's C++
//! tool when there is one. Otherwise a stub that can fail does, with "not written yet". One that
//! cannot gives the cautious answer, marked TODO, and where there is none it ends the tool with
//! that same error.

use std::fmt::Write;

use super::{helpers, layout};
use crate::ods::model::{Header, Helper, Model, Subject, TraitUse};
use crate::ods::names::unqualified;

/// What `odsgen_runtime::prelude` has of the names that signatures use.
const IN_PRELUDE: &str = "Apply ApplyToOne ApplyUntyped Attr Block Canonicalize CheckOps \
    CheckParams CheckValues Context CustomSyntax Effects Fold FoldResult InferResultTypes Location \
    Mapping MatchOp MatchOptionalOp MatchValue NameResults Op Outcome Parsed Parser \
    PatternDescriptorImpl Patterns Printer Region Rewriter SymbolTables Type Value Verified Verify \
    VerifyRegions VerifySymbolUses";

pub(super) struct Stubs<'m> {
    model: &'m Model,
    /// The file's own items, which hide the prelude's of the same name.
    defined: Vec<&'m str>,
}

impl<'m> Stubs<'m> {
    pub fn new(model: &'m Model) -> Self {
        let items = model.headers().map(|(header, _)| header);
        let items = items.chain(model.enums.iter().map(|item| &item.header));
        Stubs { model, defined: items.map(|header| header.rust.as_str()).collect() }
    }

    pub fn of_trait(&self, header: &Header, subject: Option<Subject>, used: &TraitUse) -> String {
        let op = self.model.ops.iter().find(|op| op.header.rust == header.rust);
        let is_transform = op.is_some_and(|op| op.traits.has("TransformOp"));
        self.write(&used.path, &header.rust, &used.items, Owner { subject, is_transform })
    }

    pub fn of_extras(&self, header: &Header, subject: Option<Subject>) -> Option<String> {
        let hooks = header.extras.hooks.iter();
        let items: Vec<_> = hooks.map(|hook| layout::line(hook.head.declaration())).collect();
        let owner = Owner { subject, is_transform: false };
        let stub = || self.write(&header.extras.hooks_trait, &header.rust, &items, owner);
        (!items.is_empty()).then(stub)
    }

    pub fn of_helper(&self, helper: &Helper) -> String {
        let methods = helpers::methods(helper).into_iter();
        let items: Vec<_> = methods.map(|(_, method)| layout::line(method)).collect();
        self.write(&helper.rust, "Helpers", &items, Owner { subject: None, is_transform: false })
    }

    fn write(&self, path: &str, implementor: &str, items: &[String], owner: Owner) -> String {
        let mut text = format!("impl {} for {implementor} {{", self.as_written(path));
        for item in items {
            if item.starts_with("type ") {
                _ = writeln!(text, "\n    {item};");
                continue;
            }
            let signature = self.as_written(&tidy(item)).replace("Outcome<()>", "Outcome");
            let signature = without_needless_lifetime(signature);
            let body = body(&signature, owner).replace('\n', "\n        ");
            _ = writeln!(text, "\n    {signature} {{\n        {body}\n    }}");
        }
        text + "}\n"
    }

    /// `code` as an author writes it, who has the runtime's prelude and no `rt`.
    fn as_written(&self, code: &str) -> String {
        let paths = regex_lite::Regex::new(r"\brt(::\w+)+").expect("the pattern is valid");
        let shorten = |found: &regex_lite::Captures| {
            let name = unqualified(&found[0]);
            let is_in_prelude = IN_PRELUDE.split_whitespace().any(|known| known == name);
            match is_in_prelude && !self.defined.contains(&name) {
                true => name.to_owned(),
                false => found[0].replacen("rt", "odsgen_runtime", 1),
            }
        };
        paths.replace_all(code, shorten).into_owned()
    }
}

/// A signature with the spacing that people give it.
pub(super) fn tidy(signature: &str) -> String {
    signature.parse().map_or_else(|_| signature.to_owned(), layout::line)
}

/// Elides `'a` where the context is the only reference, as clippy asks.
fn without_needless_lifetime(signature: String) -> String {
    let (parameters, _) = split(&signature);
    let is_needless = parameters.contains("&'a Context") && parameters.matches('&').count() == 1;
    if is_needless { signature.replacen("<'a>", "", 1).replace("&'a ", "&") } else { signature }
}

/// What a hook is implemented on.
#[derive(Clone, Copy)]
struct Owner {
    subject: Option<Subject>,
    is_transform: bool,
}

/// The parameters of a signature, and its result. A parameter may have an arrow of its own.
fn split(signature: &str) -> (&str, &str) {
    let mut depth = 0;
    let closes = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    };
    let (parameters, rest) = signature.split_once(closes).unwrap_or((signature, ""));
    (parameters, rest.trim().trim_start_matches("->").trim())
}

fn body(signature: &str, owner: Owner) -> String {
    let (parameters, result) = split(signature);
    let has = |parameter: &str| parameters.split([',', '(']).any(|own| own.trim() == parameter);
    let op = match () {
        () if has("op: Op") => Some("op"),
        () if has("target: Op") => Some("target"),
        () if has("self") && owner.subject == Some(Subject::Op) => Some("Op::from(self)"),
        () => None,
    };
    let message = r#""not written yet""#;
    let error = match op {
        _ if has("location: Location") => format!("Diagnostic::error(location, {message})"),
        Some(op) => format!("{op}.error(cx, {message})"),
        None => {
            let here = r#"concat!(file!(), ":", line!(), ": not written yet")"#;
            format!("Diagnostic::error(Location::UNKNOWN, {here})")
        }
    };
    let is_in_script = ["fn apply", "fn match_"].iter().any(|name| signature.starts_with(name))
        && owner.is_transform;
    let is_check =
        ["fn verify", "fn check_payload("].iter().any(|name| signature.starts_with(name))
            && has("cx: &Context");
    let unless_left =
        if is_check { "if cx.leave_to_delegate() {\n    return Ok(());\n}\n" } else { "" };
    let is_pass = signature.starts_with("fn run(&mut self, cx: &mut Rewriter");
    match unqualified(result.split('<').next().unwrap_or(result)) {
        "Parsed" => r#"Err(parser.error("not written yet"))"#.to_owned(),
        "Outcome" if is_in_script => "Err(cx.not_written_yet())".to_owned(),
        "Outcome" => format!("{unless_left}Err({error}.into())"),
        "Verified" if is_pass => "odsgen_runtime::driver::not_written_yet(cx)".to_owned(),
        "Verified" => format!("{unless_left}Err({error})"),
        _ => match cautious_answer(signature, result, owner) {
            Some(answer) => format!("// TODO: not written yet.\n{answer}").trim_end().to_owned(),
            None => format!("odsgen_runtime::driver::stop(cx, {error})"),
        },
    }
}

fn cautious_answer(signature: &str, result: &str, owner: Owner) -> Option<&'static str> {
    const NUMBERS: [&str; 10] =
        ["i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
    let has_effects = signature.contains("effects: &mut EffectList");
    let borrowed = result.strip_prefix('&').map(|rest| rest.trim_start_matches("'a").trim());
    Some(match (result.split('<').next().unwrap_or(result), borrowed) {
        ("", _) if has_effects && owner.is_transform => {
            "let op = Op::from(self);\n\
             match cx.leave_to_delegate() {\n    \
                 // The other tool says which handles it has consumed.\n    \
                 true => effects.reads_handles(op.operands(cx)).modifies_payload(),\n    \
                 false => effects.consumes_handles(op.operands(cx)).modifies_payload(),\n\
             };\n\
             effects.produces_handles(op.results(cx));"
        }
        ("", _) if signature.starts_with("fn populate_patterns(") => "cx.leave_to_delegate();",
        ("", _) if has_effects => {
            "use odsgen_runtime::interfaces::{EffectKind, Resource};\n\
             effects.add(EffectKind::Read, Resource::Default, None);\n\
             effects.add(EffectKind::Write, Resource::Default, None);"
        }
        ("", _) if signature.starts_with("fn print(") => r#"printer.text("<not written yet>");"#,
        ("", _) => "",
        ("bool", _) => "false",
        ("f32" | "f64", _) => "0.0",
        (number, _) if NUMBERS.contains(&number) => "0",
        ("Option", _) => "None",
        ("Vec", _) => "Vec::new()",
        ("String", _) => "String::new()",
        ("std::ops::Range", _) => "0..0",
        ("Speculatability", _) => "Speculatability::Never",
        (_, Some("str")) => r#""""#,
        (_, Some(slice)) if slice.starts_with('[') => "&[]",
        _ => return None,
    })
}
