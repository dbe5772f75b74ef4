//! Passes: a struct of options and statistics for each, and a reference of them in Markdown.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{self, code, inline};
use super::tokens::docs;
use super::{File, docs as text};
use crate::ods::model::{Anchor, Choice, Model, OptionType, Pass, PassField, PassOption};
use crate::ods::names::ident;

/// What an option is for, what it takes, and its default.
fn explanation(model: &Model, option: &PassOption, show: fn(&str) -> String) -> String {
    let mut notes = Vec::new();
    if let OptionType::Choice(index) = option.ty {
        let words: Vec<_> =
            model.choices[index].cases.iter().map(|case| show(&case.name)).collect();
        notes.push(format!("one of {}", words.join(", ")));
    }
    let default = option.default.as_ref().map(|(_, written)| written.as_str());
    if let Some(default) = default.filter(|default| !matches!(*default, "" | "false")) {
        notes.push(format!("{} by default", show(default)));
    }
    match notes.is_empty() {
        true => String::new(),
        false => format!(" ({})", notes.join("; ")),
    }
}

fn field_doc(field: &PassField, more: &str) -> String {
    format!("{}: {}{more}.", code(&field.name), inline(&field.description).trim_end_matches('.'))
}

/// What `--gen-pass-doc` prints.
pub(crate) fn pass_reference(model: &Model) -> String {
    let mut passes: Vec<_> = model.passes.iter().collect();
    passes.sort_by_key(|pass| &pass.header.name);
    let mut lines = Vec::new();
    for Pass { header, options, statistics, .. } in passes {
        lines.extend([format!("### {}", code(&format!("-{}", header.name))), String::new()]);
        if !header.summary.is_empty() {
            lines.extend([format!("_{}_", header.summary), String::new()]);
        }
        if !header.description.trim().is_empty() {
            lines.extend(markdown::dedent(&header.description).into_iter().map(str::to_owned));
            lines.push(String::new());
        }
        let option = |option: &PassOption| {
            let more = explanation(model, option, str::to_owned);
            (format!("-{}", option.field.name), format!("{}{more}", option.field.description))
        };
        push_list(&mut lines, "Options", options.iter().map(option).collect());
        let statistic = |field: &PassField| (field.name.clone(), field.description.clone());
        push_list(&mut lines, "Statistics", statistics.iter().map(statistic).collect());
    }
    lines.join("\n")
}

fn push_list(lines: &mut Vec<String>, title: &str, rows: Vec<(String, String)>) {
    let Some(width) = rows.iter().map(|(name, _)| name.chars().count()).max() else { return };
    lines.extend([format!("#### {title}"), String::new(), "```".to_owned()]);
    lines.extend(rows.iter().map(|(name, text)| format!("{name:width$} : {text}")));
    lines.extend(["```".to_owned(), String::new()]);
}

impl File<'_> {
    pub(super) fn passes(&mut self) {
        let model = self.model;
        model.choices.iter().for_each(|choice| self.choice(choice));
        for pass in &model.passes {
            self.pass_struct(pass);
            self.pass_table(pass);
        }
        if !model.passes.is_empty() {
            let hooks: Vec<_> =
                model.passes.iter().flat_map(|pass| self.hooks(&pass.header)).collect();
            self.table(quote!(pub static PASSES: &'static [Hook] = &[#(#hooks,)*];));
        }
    }

    /// The statement of `register` that concerns passes.
    pub(super) fn register_passes(&self) -> Option<TokenStream> {
        (!self.model.passes.is_empty()).then(|| quote!(registry.add_passes(tables::PASSES);))
    }

    fn choice(&mut self, choice: &Choice) {
        let name = self.export_softly(&choice.rust);
        let words: Vec<_> = choice.cases.iter().map(|case| case.name.as_str()).collect();
        let variants: Vec<_> = choice.cases.iter().map(|case| ident(&case.rust)).collect();
        let docs = choice.cases.iter().map(|case| field_doc(case, ""));
        let wanted = format!("one of {}", words.join(", "));
        self.item(quote! {
            #[doc = "The value of an option of a pass."]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum #name { #(#[doc = #docs] #variants,)* }
            impl rt::driver::defined::OptionValue for #name {
                fn parse(text: &str) -> ::std::result::Result<Self, String> {
                    match text {
                        #(#words => Ok(Self::#variants),)*
                        _ => Err(#wanted.to_owned()),
                    }
                }
            }
        });
    }

    fn pass_struct(&mut self, pass: &Pass) {
        let name = self.export_softly(&pass.header.rust);
        let (mut fields, mut defaults) = (Vec::new(), Vec::new());
        for option in &pass.options {
            let one = ident(match option.ty {
                OptionType::Bool => "bool",
                OptionType::Integer(rust) | OptionType::Float(rust) => rust,
                OptionType::Text => "String",
                OptionType::Choice(index) => &self.model.choices[index].rust,
            });
            let (ty, default) = match &option.default {
                _ if option.is_list => (quote!(Vec<#one>), quote!(Vec::new())),
                Some((value, _)) => (quote!(#one), value.clone()),
                None => (quote!(Option<#one>), quote!(None)),
            };
            let doc = field_doc(&option.field, &explanation(self.model, option, code));
            let field = ident(&option.field.rust);
            fields.push(quote!(#[doc = #doc] pub #field: #ty,));
            defaults.push(quote!(#field: #default,));
        }
        for statistic in &pass.statistics {
            let doc = format!("The statistic {}", field_doc(statistic, ""));
            let field = ident(&statistic.rust);
            fields.push(quote!(#[doc = #doc] pub #field: u64,));
            defaults.push(quote!(#field: 0,));
        }
        let docs = docs(text::introduction(&pass.header, "pass"));
        self.item(quote! {
            #docs
            #[derive(Clone, Debug, PartialEq)]
            pub struct #name { #(#fields)* }
            impl Default for #name {
                fn default() -> Self { Self { #(#defaults)* } }
            }
        });
    }

    fn pass_table(&mut self, pass: &Pass) {
        let (rust, name, summary) =
            (ident(&pass.header.rust), &pass.header.name, &pass.header.summary);
        let anchor = match &pass.anchor {
            Anchor::Any => quote!(Any),
            Anchor::Op(name) => quote!(Op(#name)),
            Anchor::Interface(name) => quote!(Interface(#name)),
            Anchor::Class(name) => quote!(Class(#name)),
        };
        let (mut options, mut reads) = (Vec::new(), Vec::new());
        for option in &pass.options {
            let kind = match option.ty {
                _ if option.is_list => quote!(List),
                OptionType::Bool => quote!(Bool),
                OptionType::Integer(_) => quote!(Integer),
                _ => quote!(Text),
            };
            let PassField { name, rust, description } = &option.field;
            let help = format!("{description}{}", explanation(self.model, option, str::to_owned));
            options.push(quote!((#name, rt::driver::OptionKind::#kind, #help)));
            let (read, field) =
                (ident(if option.is_list { "read_list" } else { "read" }), ident(rust));
            reads.push(quote!(given.#read(#name, &mut self.#field)?;));
        }
        let statistics = pass
            .statistics
            .iter()
            .map(|PassField { name, description, .. }| quote!((#name, #description)));
        let counters = pass.statistics.iter().map(|statistic| ident(&statistic.rust));
        self.item(quote! {
            impl rt::driver::DefinedPass for #rust {
                const DEF: &'static rt::driver::defined::PassDef = &rt::driver::defined::PassDef {
                    name: #name,
                    summary: #summary,
                    anchor: rt::driver::defined::Anchor::#anchor,
                    options: &[#(#options,)*],
                    statistics: &[#(#statistics,)*],
                };
                fn read_options(&mut self, given: &rt::driver::PassOptions)
                    -> ::std::result::Result<(), rt::driver::defined::BadOption>
                {
                    #(#reads)*
                    Ok(())
                }
                fn counts(&self) -> Vec<u64> { vec![#(self.#counters),*] }
            }
        });
    }
}
