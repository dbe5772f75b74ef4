//! The code in a rule. Rust is taken as it is. C++ is translated, or else becomes a hook whose
//! types follow from the rule.

use heck::ToUpperCamelCase;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::names::{Held, Kind};
use super::{Checked, RuleReader, counted, shown};
use crate::cpp::{CppType, Translation, Untranslated};
use crate::ods::model::{HelperKind, RuleCode, RuleHook, Step, helper_ident};
use crate::ods::scope::Bindings;
use crate::tablegen::Record;

/// What `$_self`, and `$0`, `$1` and so on stand for.
#[derive(Default)]
pub(super) struct Inputs {
    pub this: Option<Held>,
    pub arguments: Vec<Held>,
}

/// What the place of a call needs.
#[derive(Clone)]
pub(super) struct Wanted<'a> {
    pub kind: Kind,
    /// The names of the op and of its attribute, if that is where it goes.
    pub slot: Option<(&'a str, &'a str)>,
}

impl From<Kind> for Wanted<'_> {
    fn from(kind: Kind) -> Self {
        Wanted { kind, slot: None }
    }
}

/// The word after each `$` of `text`, with the offset of the `$`.
fn placeholders(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('$').map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        (at, &rest[..end.unwrap_or(rest.len())])
    })
}

/// The offsets of the `$`s of Rust code that are outside its strings and comments.
fn dollars(tokens: TokenStream, offsets: &mut Vec<usize>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => dollars(group.stream(), offsets),
            TokenTree::Punct(sign) if sign.as_char() == '$' => {
                offsets.push(sign.span().byte_range().start);
            }
            _ => {}
        }
    }
}

/// The statements that take `value` apart into `outputs`, and their type.
fn unpack(outputs: &[Held]) -> (TokenStream, TokenStream) {
    let names: Vec<_> = (0..outputs.len()).map(|index| format_ident!("output_{index}")).collect();
    let places: Vec<_> = outputs.iter().map(Held::place).collect();
    let types: Vec<_> = outputs.iter().map(|output| output.kind.rust_type()).collect();
    match (&places[..], &types[..]) {
        ([place], [ty]) => (quote!(#place = value.into();), ty.clone()),
        _ => {
            (quote!(let (#(#names),*) = value; #(#places = #names.into();)*), quote!((#(#types),*)))
        }
    }
}

impl<'r> RuleReader<'_, 'r> {
    /// What a `RustCall` says that it gives.
    pub(super) fn declared_kind(&self, call: Record) -> Checked<Option<Kind>> {
        Ok(Some(match call.string("rustGives").unwrap_or("") {
            "" => return Ok(None),
            "Value" => Kind::Value,
            "Attr" => Kind::ATTR,
            "Type" => Kind::Type,
            other => {
                let message =
                    format!("a call gives a `Value`, an `Attr` or a `Type`, not `{other}`");
                return Err(call.error_at(call.field_span("rustGives"), message));
            }
        }))
    }

    /// A call in the source, which fills in `outputs` if it accepts `op`.
    pub(super) fn call_matcher(
        &mut self,
        call: Record<'r>,
        op: &Held,
        outputs: &[Held],
    ) -> Checked {
        let inputs = Inputs { this: Some(op.clone()), arguments: Vec::new() };
        let text = call.string("expression").unwrap_or("");
        let (store, ty) = unpack(outputs);
        let is_authors = call.string("rustExpr").is_some();
        let body = if is_authors {
            let (names, expression) = self.snippet(call, &inputs)?;
            match outputs {
                [] => quote!(#names let holds: bool = #expression; holds.then_some(())),
                _ => quote!(#names let value: #ty = #expression; #store Some(())),
            }
        } else if let Some(holds) =
            self.translate_whole(text, &inputs, &CppType::Bool).filter(|_| outputs.is_empty())
        {
            quote!(let holds: bool = #holds; holds.then_some(()))
        } else {
            let name = self.hook_name(call, text, "Match");
            let call = self.hook_call(&name, text, false, &inputs, ty);
            quote!(let value = #call?; #store Some(()))
        };
        self.run(RuleCode { rewrites: false, is_authors, body });
        Ok(())
    }

    /// A call in a result, which gives `count` things. It is `call`'s, or else the bare C++ `text`.
    /// `locate` is the step that says where what it creates comes from.
    pub(super) fn call(
        &mut self,
        (call, text): (Record<'r>, &str),
        inputs: &Inputs,
        (mut wanted, count): (Wanted, usize),
        locate: Option<Step>,
    ) -> Checked<Vec<Held>> {
        if count != 1 {
            wanted = Kind::Value.into();
        } else if wanted.kind == Kind::Any {
            wanted.kind = self.declared_kind(call)?.unwrap_or(Kind::Any);
        }
        let is_authors = call.string("rustExpr").is_some();
        let text = if is_authors { String::new() } else { self.checked_text(call, text, inputs)? };
        let translated = (!is_authors && count == 1)
            .then(|| self.translate_result(&text, inputs, &mut wanted.kind))
            .flatten();
        let mut outputs = Vec::new();
        for _ in 0..count {
            outputs.push(Held { variable: self.variable()?, kind: wanted.kind.clone() });
        }
        let (mut store, ty) = unpack(&outputs);
        let mut declared = quote!(: #ty);
        // An attribute may be given as the Rust value that it holds.
        let is_plain = is_authors || matches!(wanted.kind, Kind::Property(_));
        if let Some((op, name)) = wanted.slot.filter(|_| is_plain) {
            let place = outputs[0].place();
            store = quote!(#place = rt::rewrite::rule_table::stored(cx, #op, #name, &value)?;);
            declared = quote!();
        } else if wanted.kind == Kind::Any {
            declared = quote!();
        }
        let rewrites = translated.is_none();
        let value = if is_authors {
            let (names, expression) = self.snippet(call, inputs)?;
            match count {
                0 => quote!(#names #expression; let value = ();),
                _ => quote!(#names let value #declared = #expression;),
            }
        } else if let Some(translated) = translated {
            let is_optional = matches!(wanted.kind.cpp_type(), Some(CppType::Optional(_)));
            let unwrap = (!is_optional).then(|| quote!(?));
            quote!(let make = || -> Option<_> { #translated }; let value = make() #unwrap;)
        } else {
            let name = self.hook_name(call, &text, "Call");
            let call = self.hook_call(&name, &text, true, inputs, ty);
            quote!(let value = #call?;)
        };
        self.steps.extend(locate);
        self.run(RuleCode { rewrites, is_authors, body: quote!(#value #store Some(())) });
        Ok(outputs)
    }

    pub(super) fn run(&mut self, code: RuleCode) {
        let code = self.add_code(code);
        self.steps.push(Step::Run(code));
    }

    /// An expression of an `Option`. If `kind` is open, it becomes the first that works.
    fn translate_result(
        &mut self,
        text: &str,
        inputs: &Inputs,
        kind: &mut Kind,
    ) -> Option<TokenStream> {
        let candidates = match kind {
            Kind::Any => vec![Kind::Value, Kind::ATTR, Kind::Type, Kind::Values, Kind::Types],
            _ => vec![kind.clone()],
        };
        candidates.into_iter().find_map(|candidate| {
            let wanted = candidate.cpp_type()?;
            let rust = self.translate_whole(text, inputs, &wanted)?;
            *kind = candidate;
            Some(if wanted == CppType::Bool { quote!(Some(#rust)) } else { rust })
        })
    }

    /// A translation that calls no hook. One hook for a whole call is simpler to write than one for
    /// each unknown function in it, and can be given the rewriter.
    fn translate_whole(
        &mut self,
        text: &str,
        inputs: &Inputs,
        wanted: &CppType,
    ) -> Option<TokenStream> {
        let translation = self.translate(text, inputs, wanted).ok()?;
        translation.hooks.is_empty().then_some(translation.rust)
    }

    pub(super) fn translate(
        &mut self,
        text: &str,
        inputs: &Inputs,
        wanted: &CppType,
    ) -> Result<Translation, Untranslated> {
        let numbered: Vec<_> = inputs.arguments.iter().map(Held::binding).collect();
        let this = inputs.this.as_ref().and_then(Held::binding);
        self.reader.translate(text, &Bindings { this, numbered, ..Bindings::default() }, wanted)
    }

    /// C++ in which `$1...` is spelled out, and which uses no argument that it is not given.
    pub(super) fn checked_text(
        &self,
        user: Record,
        text: &str,
        inputs: &Inputs,
    ) -> Checked<String> {
        let count = inputs.arguments.len();
        let mut expanded = text.to_owned();
        for first in 0..=count {
            let rest: Vec<_> = (first..count).map(|index| format!("${index}")).collect();
            expanded = expanded.replace(&format!("${first}..."), &rest.join(", "));
        }
        for (_, word) in placeholders(&expanded) {
            self.input(user, word, inputs).transpose()?;
        }
        Ok(expanded)
    }

    /// What `$word` stands for, if it is `$_self` or a number.
    fn input(&self, user: Record, word: &str, inputs: &Inputs) -> Option<Checked<Held>> {
        let (found, given) = match word.parse::<usize>() {
            Ok(index) => (inputs.arguments.get(index), counted(inputs.arguments.len(), "argument")),
            Err(_) if word == "_self" => (inputs.this.as_ref(), "no name after a colon".into()),
            Err(_) => return None,
        };
        Some(found.cloned().ok_or_else(|| {
            let user_name = if user.is_anonymous() { &format!("${word}") } else { user.name() };
            let message = format!("{} uses `${word}`, but is given {given}", shown(user));
            self.error(user_name, message)
        }))
    }

    /// The statements that declare the names in a record's Rust expression, and the expression.
    pub(super) fn snippet(
        &mut self,
        record: Record<'r>,
        inputs: &Inputs,
    ) -> Checked<(TokenStream, TokenStream)> {
        let written = record.string("rustExpr").unwrap_or("");
        let mut offsets = Vec::new();
        dollars(crate::ods::rust_code::tokens(written), &mut offsets);
        let (mut text, mut declared, mut names) = (written.to_owned(), Vec::new(), quote!());
        for (at, word) in placeholders(written).filter(|(at, _)| offsets.contains(at)) {
            // The length stays, so that a mistake is still shown in its place.
            text.replace_range(at..=at, "_");
            if declared.contains(&word) {
                continue;
            }
            declared.push(word);
            let held = match self.input(record, word, inputs) {
                Some(input) => input?,
                None if self.is_bound(word) => self.lookup(word)?,
                None => {
                    let span = record.span_in_string("rustExpr", at..at + 1 + word.len());
                    let error = self.record.error_at(span, format!("`${word}` is not bound"));
                    let mut known: Vec<_> = self.symbols.keys().collect();
                    known.sort();
                    return Err(error.suggest(word, known));
                }
            };
            let (name, value) = (format_ident!("_{word}"), held.rust());
            names.extend(quote!(let #name = #value;));
        }
        let expression = self.reader.rust_expression_of(record, "rustExpr", text);
        Ok((names, expression.unwrap_or_default()))
    }

    /// After its def, or else after the function that it calls, or else after the rule.
    pub(super) fn hook_name(&self, record: Record, text: &str, suffix: &str) -> String {
        if !record.is_anonymous() && record != self.record {
            return record.name().to_upper_camel_case();
        }
        let callee = text.split_once('(').map_or("", |(callee, _)| callee.trim());
        let callee = crate::ods::names::unqualified(callee);
        if !callee.is_empty() && callee.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return callee.to_upper_camel_case();
        }
        format!("{}{suffix}", self.reader.current.rust.to_upper_camel_case())
    }

    /// Declares a hook for the C++ `text`, and gives its call: an `Option` of `result`.
    pub(super) fn hook_call(
        &mut self,
        name: &str,
        text: &str,
        rewrites: bool,
        inputs: &Inputs,
        result: TokenStream,
    ) -> TokenStream {
        let all = || inputs.this.iter().chain(&inputs.arguments);
        let arguments = all().map(|held| held.kind.rust_type().to_string()).collect();
        let hook = RuleHook { rewrites, arguments, result: result.to_string() };
        let helper = self.reader.expression_helper(name, text, HelperKind::Rule(hook));
        self.need(helper);
        let (function, values) = (helper_ident(helper), all().map(Held::rust));
        quote!(#function(cx #(, #values)*))
    }
}
