//! Rewrite rules: a table for each, the code that its steps call, and the sets that hold it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::table::{option, slice};
use super::tokens::{docs, number, numbers, path};
use super::{File, markdown};
use crate::ods::model::{CodeId, NewOp, Rule, RuleCode, RuleHook, RuleSet, Step};
use crate::ods::names::ident;

fn rule_name(position: usize) -> Ident {
    format_ident!("RULE_{position}")
}

fn set_value(name: &str, is_whole_file: bool, members: &[usize]) -> TokenStream {
    let members = members.iter().copied().map(rule_name);
    quote! {
        rt::rewrite::RuleSet::new(
            #name,
            option_env!("CARGO_PKG_NAME"),
            #is_whole_file,
            &[#(&tables::#members,)*],
        )
    }
}

/// The parameters and result of a hook, its type as a pointer, and the arguments that pass them on.
pub(super) fn hook_signature(hook: &RuleHook) -> [TokenStream; 3] {
    let context = if hook.rewrites { quote!(&mut rt::Rewriter) } else { quote!(&rt::Context) };
    let types: Vec<_> = hook.arguments.iter().map(|ty| path(ty)).collect();
    let names: Vec<_> = (0..types.len()).map(|index| format_ident!("argument_{index}")).collect();
    let result = path(&hook.result);
    [
        quote!((cx: #context #(, #names: #types)*) -> Option<#result>),
        quote!(fn(#context #(, #types)*) -> Option<#result>),
        quote!((cx #(, #names)*)),
    ]
}

impl File<'_> {
    pub(super) fn rules(&mut self) {
        let rules = &self.model.rules;
        for (position, rule) in rules.all.iter().enumerate() {
            self.rule(position, rule);
        }
        for (position, code) in rules.code.iter().enumerate() {
            self.rule_code(CodeId(position), code);
        }
        for (position, set) in rules.sets.iter().enumerate() {
            self.rule_set(set, position == 0);
        }
        for (op, members) in &rules.descriptors {
            let (rules, op) = (set_value(op, false, members), ident(op));
            self.item(quote! {
                impl rt::transform::PatternDescriptorImpl for #op {
                    fn populate_patterns(self, _: &rt::Context, set: &mut rt::rewrite::Patterns) {
                        static RULES: rt::rewrite::RuleSet = #rules;
                        set.add_rules(&RULES);
                    }
                }
            });
        }
    }

    /// The statements of `register` that concern rules.
    pub(super) fn register_rules(&self) -> TokenStream {
        let rules = &self.model.rules;
        let sets: Vec<_> = rules.sets.iter().map(|set| ident(&set.rust)).collect();
        let mut statements = quote!(#(registry.add_item(&#sets);)*);
        if rules.all.iter().any(|rule| rule.is_canonical) {
            let file = &sets[0];
            statements.extend(quote! {
                let populate = |patterns: &mut _| #file.populate_canonicalization(patterns);
                registry.add_item(rt::rewrite::CanonicalizationPatterns(populate));
            });
        }
        statements
    }

    fn rule_set(&mut self, set: &RuleSet, is_whole_file: bool) {
        let model = self.model;
        let title = match is_whole_file {
            true => {
                format!("The rewrite rules of {}:", markdown::code(&format!("{}.td", set.name)))
            }
            false => "A set of rewrite rules:".to_owned(),
        };
        let line = |&member: &usize| {
            let Rule { header, root, .. } = &model.rules.all[member];
            format!("- {}, for {}", markdown::code(&header.name), markdown::code(root))
        };
        let docs = docs([title, String::new()].into_iter().chain(set.members.iter().map(line)));
        let name = self.export_softly(&set.rust);
        let value = set_value(&set.name, is_whole_file, &set.members);
        self.item(quote!(#docs pub static #name: rt::rewrite::RuleSet = #value;));
    }

    fn rule(&mut self, position: usize, rule: &Rule) {
        let Rule { header, root, benefit, is_canonical, .. } = rule;
        let (table, name, variables) = (rule_name(position), &header.name, number(rule.variables));
        let needs = slice(rule.needs.iter().map(|&helper| self.helper_hook(helper)));
        let matches = rule.matches.iter().map(|step| self.step(step));
        let builds = rule.builds.iter().map(|step| self.step(step));
        let matched = slice(numbers(&rule.matched));
        let replacement = slice(numbers(&rule.replacement));
        let table = quote! {
            pub static #table: rt::rewrite::rule_table::Rule = {
                use rt::rewrite::rule_table::{Rule, Step};
                Rule {
                    name: #name,
                    root: #root,
                    benefit: #benefit,
                    is_canonical: #is_canonical,
                    needs: #needs,
                    variables: #variables,
                    matches: &[#(Step::#matches,)*],
                    matched: #matched,
                    builds: &[#(Step::#builds,)*],
                    replacement: #replacement,
                }
            };
        };
        self.table(table);
    }

    fn step(&self, step: &Step) -> TokenStream {
        let list = |variables: &[usize]| slice(numbers(variables));
        match step {
            &Step::Operand { op, group, to } => {
                let [op, group, to] = [op, group, to].map(number);
                quote!(Operand { op: #op, group: #group, to: #to })
            }
            &Step::Results { op, group, to } => {
                let (op, group, to) = (number(op), option(group.map(number)), number(to));
                quote!(Results { op: #op, group: #group, to: #to })
            }
            Step::Attribute { op, name, to } => {
                let [op, to] = [*op, *to].map(number);
                quote!(Attribute { op: #op, name: #name, to: #to })
            }
            Step::Definer { value, name, to } => {
                let (value, name, to) = (number(*value), option(name.as_ref()), number(*to));
                quote!(Definer { value: #value, name: #name, to: #to })
            }
            &Step::ConstantOf { op, to } => {
                let [op, to] = [op, to].map(number);
                quote!(ConstantOf { op: #op, to: #to })
            }
            Step::Spread { values, to } => {
                let (values, to) = (number(*values), list(to));
                quote!(Spread { values: #values, to: #to })
            }
            Step::Gather { parts, to } => {
                let (parts, to) = (list(parts), number(*to));
                quote!(Gather { parts: #parts, to: #to })
            }
            &Step::Make { make, to } => {
                let to = number(to);
                quote!(Make { make: #make, to: #to })
            }
            &Step::Either(first, second) => quote!(Either(#first, #second)),
            &Step::Same(first, second) => quote!(Same(#first, #second)),
            &Step::Among(one, all) => quote!(Among(#one, #all)),
            &Step::TypeIs(values, test) => quote!(TypeIs(#values, #test)),
            &Step::AttrIs(attr, test) => quote!(AttrIs(#attr, #test)),
            &Step::Run(code) => {
                let function = code.ident();
                match self.model.rules.code[code.0].rewrites {
                    true => quote!(Write(#function)),
                    false => quote!(Read(#function)),
                }
            }
            Step::Locate { of, name } => {
                let (of, name) = (list(of), option(name.as_ref()));
                quote!(Locate { of: #of, name: #name })
            }
            Step::Create(NewOp { name, operands, attributes, types, to }) => {
                let (operands, to) = (list(operands), number(*to));
                let attributes =
                    slice(attributes.iter().map(|(name, from)| quote!((#name, #from))));
                let types = option(types.as_deref().map(list));
                quote! {
                    Create {
                        name: #name, operands: #operands, attributes: #attributes, types: #types,
                        to: #to
                    }
                }
            }
        }
    }

    fn rule_code(&mut self, id: CodeId, code: &RuleCode) {
        let (name, body) = (id.ident(), &code.body);
        let context = if code.rewrites { quote!(&mut rt::Rewriter) } else { quote!(&rt::Context) };
        let head =
            quote!(fn #name(cx: #context, frame: &mut [rt::rewrite::Captured]) -> Option<()>);
        if code.is_authors {
            self.item(quote!(#head { use rt::prelude::*; #body }));
            self.table(quote!(use super::#name;));
        } else {
            self.table(quote!(#head { #body }));
        }
    }
}
