//! Passes: what they run on, and the Rust types and defaults of their options.

use heck::ToUpperCamelCase;
use proc_macro2::Literal;
use quote::quote;
use regex_lite::Regex;

use super::classes::ClassKind;
use super::model::{
    Anchor, Choice, Edition, HookUse, Need, OptionType, Pass, PassField, PassOption, SkipKind,
};
use super::names::{self, ident, unqualified};
use super::{Reader, hooks, op};
use crate::tablegen::Record;

/// A file of passes seldom includes the ops that they run on, so the usual ones are known.
const USUAL_ANCHORS: [(&str, &str); 6] = [
    ("ModuleOp", "builtin.module"),
    ("func::FuncOp", "func.func"),
    ("gpu::GPUModuleOp", "gpu.module"),
    ("gpu::GPUFuncOp", "gpu.func"),
    ("LLVM::LLVMFuncOp", "llvm.func"),
    ("spirv::ModuleOp", "spirv.module"),
];

/// The contents of adjacent C++ string literals.
const STRINGS: &str = r#"(?:"(?:[^"\\]|\\.)*"\s*)+"#;

/// A case of an enum option: its C++ name, its word, and its description.
type Case = (String, String, String);

fn without_namespace(name: &str) -> &str {
    let name = name.trim().trim_start_matches("::");
    ["mlir::", "llvm::", "std::"].iter().find_map(|known| name.strip_prefix(known)).unwrap_or(name)
}

fn plain_type(cpp: &str) -> Option<OptionType> {
    Some(match without_namespace(cpp) {
        "bool" => OptionType::Bool,
        "int8_t" => OptionType::Integer("i8"),
        "int16_t" | "short" => OptionType::Integer("i16"),
        "int32_t" | "int" => OptionType::Integer("i32"),
        "int64_t" | "long" | "long long" => OptionType::Integer("i64"),
        "uint8_t" => OptionType::Integer("u8"),
        "uint16_t" => OptionType::Integer("u16"),
        "uint32_t" | "unsigned" | "unsigned int" => OptionType::Integer("u32"),
        "uint64_t" | "unsigned long" | "unsigned long long" => OptionType::Integer("u64"),
        "size_t" => OptionType::Integer("usize"),
        "float" => OptionType::Float("f32"),
        "double" => OptionType::Float("f64"),
        "string" => OptionType::Text,
        _ => return None,
    })
}

/// The text of one or more C++ string literals, if `cpp` is nothing else.
fn string_value(cpp: &str) -> Option<String> {
    let (mut text, mut is_inside, mut characters) = (String::new(), false, cpp.chars());
    while let Some(character) = characters.next() {
        match character {
            '"' => is_inside = !is_inside,
            '\\' if is_inside => text.push(match characters.next()? {
                'n' => '\n',
                't' => '\t',
                plain @ ('\\' | '"' | '\'') => plain,
                _ => return None,
            }),
            _ if is_inside => text.push(character),
            _ if character.is_whitespace() => {}
            _ => return None,
        }
    }
    (!is_inside).then_some(text)
}

/// A C++ integer as the type `rust` holds it. Negative ones wrap, as `-1u` does.
fn integer_value(cpp: &str, rust: &str) -> Option<i128> {
    let width: u32 = rust[1..].parse().unwrap_or(64);
    let (min, max) = match rust.starts_with('u') {
        true => (0, (1 << width) - 1),
        false => (-(1 << (width - 1)), (1 << (width - 1)) - 1),
    };
    let limit = without_namespace(cpp).strip_prefix("numeric_limits<");
    if let Some((of, bound)) = limit.and_then(|rest| rest.split_once(">::")) {
        let is_same = matches!(plain_type(of), Some(OptionType::Integer(ty)) if ty == rust);
        let bounds = [("max()", max), ("min()", min)];
        return bounds.iter().find(|(name, _)| is_same && *name == bound).map(|(_, value)| *value);
    }
    let digits = cpp.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    let value = match digits.strip_prefix("0x") {
        _ if cpp.is_empty() => 0,
        Some(hex) => i128::from_str_radix(hex, 16).ok()?,
        None if digits.len() > 1 && digits.starts_with('0') => {
            i128::from_str_radix(&digits, 8).ok()?
        }
        None => digits.parse().ok()?,
    };
    let value = if value < 0 && min == 0 { value + max + 1 } else { value };
    (min..=max).contains(&value).then_some(value)
}

/// The cases that the flags of an option list.
fn cases(flags: &str) -> Vec<Case> {
    if !flags.contains("clEnumVal") {
        return Vec::new();
    }
    let pattern = format!(r"clEnumValN?\s*\(\s*([\w:]+)\s*,\s*({STRINGS})(?:,\s*({STRINGS}))?\)");
    let pattern = Regex::new(&pattern).expect("the pattern is fixed");
    let case = |found: regex_lite::Captures| {
        let name = unqualified(&found[1]).to_owned();
        let first = string_value(&found[2])?;
        Some(match found.get(3) {
            Some(description) => (name, first, string_value(description.as_str())?),
            None => (name.clone(), name, first),
        })
    };
    pattern.captures_iter(flags).filter_map(case).collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `wanted`, with as many underscores after it as make it differ from the `taken` names.
fn distinct(mut wanted: String, taken: &mut Vec<String>) -> String {
    while taken.contains(&wanted) {
        wanted = format!("{}_", wanted.trim_start_matches("r#"));
    }
    taken.push(wanted.clone());
    wanted
}

impl<'r> Reader<'r> {
    pub(super) fn read_passes(&mut self) {
        for record in self.own_records("PassBase") {
            let (errors, passes) = (self.shared.errors.len(), self.model.passes.len());
            self.read_pass(record);
            if self.tolerate(record, errors) {
                self.model.passes.truncate(passes);
            }
        }
    }

    fn read_pass(&mut self, record: Record<'r>) {
        let flag = record.string("argument").unwrap_or("");
        self.start(record, flag.to_owned());
        let class = if record.is_anonymous() { flag } else { record.name() };
        self.current.rust = self.fresh_name(&names::item(class), "Pass");
        self.current.summary = one_line(&self.current.summary);
        self.check_word(record, "argument", "a pass");
        self.claim_ir_name("pass", record);

        let need = if self.model.edition == Edition::V1 { Need::Optional } else { Need::Required };
        self.current.hooks.push(HookUse::Trait(hooks::RUN_PASS.used(need)));
        if need == Need::Optional || self.model.import {
            let what = format!("the pass `{flag}` is registered only if it implements `RunPass`");
            self.skip_record(record, SkipKind::OPTIONAL_HOOK, what);
        }

        let (mut options, mut fields) = (Vec::<PassOption>::new(), Vec::new());
        for option in record.defs("options") {
            self.check_word(option, "argument", "an option");
            let field = pass_field(option, "argument", &mut fields);
            if options.iter().any(|earlier| earlier.field.name == field.name) {
                let message = format!("the pass `{flag}` has the option `{}` twice", field.name);
                self.error(record.error_at(option.field_span("argument"), message));
            }
            options.push(self.read_option(option, field));
        }
        let statistics = record.defs("statistics");
        let statistics = statistics.map(|item| pass_field(item, "name", &mut fields)).collect();
        let anchor = self.anchor(record);
        let header = self.finish();
        self.model.passes.push(Pass { header, anchor, options, statistics });
    }

    /// Refuses a name that could not be written in a pipeline.
    fn check_word(&mut self, record: Record, field: &str, noun: &str) {
        let word = record.string(field).unwrap_or("");
        let is_syntax = |c: char| c.is_whitespace() || "=,(){}\"'".contains(c);
        if word.is_empty() || word.starts_with('-') || word.contains(is_syntax) {
            let message = format!("`{word}` cannot be the name of {noun}");
            let error = record.error_at(record.field_span(field), message);
            self.error(error.help("use a word such as `fold-all`, with no dash before it"));
        }
    }

    fn anchor(&self, pass: Record) -> Anchor {
        let base = pass.string("baseClass").unwrap_or("");
        let (template, class) = base.trim_end().trim_end_matches('>').split_once('<').unzip();
        let class = class.unwrap_or("").trim();
        if class.is_empty() {
            return Anchor::Any;
        }
        if template.is_some_and(|template| template.ends_with("InterfacePass")) {
            return Anchor::Interface(unqualified(class).to_owned());
        }
        let usual = USUAL_ANCHORS.iter().find(|(known, _)| *known == without_namespace(class));
        let defined = self.classes.find(class, "mlir").filter(|found| found.kind == ClassKind::Op);
        match (usual, defined) {
            (Some((_, name)), _) => Anchor::Op((*name).to_owned()),
            (_, Some(defined)) => Anchor::Op(op::ir_name(defined.record)),
            _ => Anchor::Class(class.to_owned()),
        }
    }

    fn read_option(&mut self, option: Record<'r>, field: PassField) -> PassOption {
        let text = |name| option.string(name).unwrap_or("").trim();
        let (cpp, written) = (text("type"), text("defaultValue"));
        let cases = cases(text("additionalOptFlags"));
        let known = if cases.is_empty() { plain_type(cpp) } else { Some(self.choice(cpp, &cases)) };
        let ty = known.unwrap_or(OptionType::Text);
        let is_list = option.is_a("ListOption");
        let default = match ty {
            _ if is_list || known.is_none() => None,
            OptionType::Bool => match written {
                "true" | "1" => Some((quote!(true), "true".to_owned())),
                "false" | "0" | "" => Some((quote!(false), "false".to_owned())),
                _ => None,
            },
            OptionType::Integer(rust) => integer_value(written, rust).map(|value| {
                let literal = Literal::i128_unsuffixed(value);
                (quote!(#literal), value.to_string())
            }),
            OptionType::Float(_) => {
                let digits = if written.is_empty() { "0" } else { written };
                let value = digits.trim_end_matches(['f', 'F']).parse::<f64>().ok();
                value.filter(|value| value.is_finite()).map(|value| {
                    let literal = Literal::f64_unsuffixed(value);
                    (quote!(#literal), value.to_string())
                })
            }
            OptionType::Text => string_value(written).map(|text| (quote!(#text.to_owned()), text)),
            OptionType::Choice(index) => {
                let choice = &self.model.choices[index];
                let position = cases.iter().position(|(name, ..)| name == unqualified(written));
                position.map(|position| {
                    let case = &choice.cases[position];
                    let (rust, variant) = (ident(&choice.rust), ident(&case.rust));
                    (quote!(#rust::#variant), case.name.clone())
                })
            }
        };
        let name = &field.name;
        if known.is_none() {
            let what = format!("the option `{name}` is kept as text, since its type is `{cpp}`");
            self.skip_record(option, SkipKind::PASS_OPTION, what);
        } else if default.is_none() && !written.is_empty() {
            let what = format!("the option `{name}` defaults to `None` and not to `{written}`");
            self.skip_record(option, SkipKind::PASS_OPTION, what);
        }
        PassOption { field, ty, is_list, default }
    }

    /// The enum for an option of the C++ type `cpp`. Options with the same cases share one.
    fn choice(&mut self, cpp: &str, listed: &[Case]) -> OptionType {
        let name = names::item(unqualified(cpp.rsplit(' ').next().unwrap_or(cpp)));
        let mut variants = Vec::new();
        let case = |(_, word, description): &Case| PassField {
            name: word.clone(),
            rust: distinct(names::escape(&word.to_upper_camel_case()), &mut variants),
            description: one_line(description),
        };
        let cases: Vec<_> = listed.iter().map(case).collect();
        let is_same = |other: &Choice| {
            other.rust.starts_with(&name)
                && other.cases.iter().map(|case| &case.name).eq(cases.iter().map(|case| &case.name))
        };
        let position = self.model.choices.iter().position(is_same).unwrap_or_else(|| {
            let rust = self.fresh_name(&name, "Option");
            self.model.choices.push(Choice { rust, cases });
            self.model.choices.len() - 1
        });
        OptionType::Choice(position)
    }
}

fn pass_field(record: Record, name: &str, taken: &mut Vec<String>) -> PassField {
    let text = |field| record.string(field).unwrap_or("");
    PassField {
        name: text(name).to_owned(),
        rust: distinct(names::method(text("cppName")), taken),
        description: one_line(text("description")),
    }
}
