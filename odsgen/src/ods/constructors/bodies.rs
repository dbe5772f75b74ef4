//! Translates the body of a custom builder.

use std::cell::RefCell;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Built, Overload};
use crate::cpp::{self, Argument, Binding, BodyTranslator, Call, CppType};
use crate::ods::interfaces::{MethodType, Parts, variables};
use crate::ods::model::{Arity, Member, Method, OpShape, Repr, Role, Slot};
use crate::ods::scope::{Bindings, Scope, cpp_type};
use crate::ods::{Reader, names};

/// The builder that follows the `earlier` ones among the `overloads`.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub built: Built<'a>,
    pub overloads: &'a [Overload],
    pub earlier: &'a [Method],
    /// The trait that will hold the translated ones, unless they are inherent.
    pub provided_trait: Option<&'a str>,
}

/// What the last call of a body comes to.
enum Target {
    /// An expression for a `Draft`, an `OpState`, a type or an attribute.
    Made(TokenStream),
    /// The name of another custom builder, and its arguments.
    Overload(String, Vec<TokenStream>),
}

struct Translation<'a> {
    body: Body<'a>,
    cpp: BodyTranslator<'a>,
    /// The path of the item's table.
    table: TokenStream,
}

impl Body<'_> {
    fn own(&self) -> &Overload {
        &self.overloads[self.earlier.len()]
    }

    fn variables(&self) -> Vec<(String, Binding)> {
        let own = self.own();
        let mut variables = variables(&own.shape);
        for (argument, class) in own.shape.arguments.iter().zip(&own.classes) {
            let found = variables.iter_mut().find(|(name, _)| *name == argument.cpp_name);
            let is_general = matches!(names::unqualified(class), "Type" | "Attribute" | "Value");
            if let Some((_, binding)) = found.filter(|_| !is_general && !class.contains('<'))
                && matches!(binding.ty, CppType::Type | CppType::Attr)
            {
                binding.class = Some(class.trim_start_matches("mlir::").to_owned());
            }
        }
        variables
    }

    /// The statements of the Rust function, if the C++ is of a form that is understood.
    pub fn translate(self, reader: &Reader, code: &str) -> Option<TokenStream> {
        let calls = cpp::parse_calls(code)?;
        let bindings = Bindings { variables: &self.variables(), ..Bindings::default() };
        let scope = Scope { reader, bindings: &bindings, new_hooks: RefCell::default() };
        let table = format_ident!("DEF_{}", reader.current.rust);
        let cpp = BodyTranslator::new(&scope, code);
        let mut translation = Translation { body: self, cpp, table: quote!(tables::#table) };
        let failure = format!("the arguments do not fit this builder of `{}`", reader.current.name);
        let failure = quote!(rt::Diagnostic::error(rt::Location::UNKNOWN, #failure));
        let (statements, target, create) = match (self.built.parts, &calls[..]) {
            (Parts::Op(op), [call]) if call.function == "build" => {
                let statements = translation.cpp.declarations(call)?;
                (statements, translation.build(op, call)?, quote!(__made.build(cx)))
            }
            (Parts::Op(op), _) => {
                let statements = translation.fill_state(op, &calls)?;
                let create = quote!(rt::schema::create_with_regions(cx, __made, &tables::#table));
                (statements, Target::Made(quote!(__state)), create)
            }
            (Parts::Parameters(slots), [call]) => {
                let statements = translation.cpp.declarations(call)?;
                (statements, translation.get(slots, call)?, quote!(__made))
            }
            _ => return None,
        };
        // What is computed from the context must be done with it before the op is created.
        let computed = |value: TokenStream| {
            let closure = quote!(|| { let cx: &rt::Context = cx; #statements Some(#value) });
            quote!((#closure)().ok_or_else(|| #failure)?)
        };
        Some(match target {
            Target::Made(value) => {
                let value = computed(value);
                quote!(let __made = #value; Ok(Self(#create)))
            }
            Target::Overload(name, arguments) => {
                let name = names::ident(&name);
                let values = computed(quote!((#(#arguments,)*)));
                let target = self.overloads.iter().find(|other| name == other.name)?;
                let passed = target.shape.arguments.iter().enumerate().map(|(index, argument)| {
                    let index = Literal::usize_unsuffixed(index);
                    match argument.ty {
                        MethodType::List(_) | MethodType::Plain(CppType::Str) => {
                            quote!(&__values.#index)
                        }
                        _ => quote!(__values.#index),
                    }
                });
                // In the first edition, an author's function of that name would hide the trait's.
                let owner = self.provided_trait.map_or(quote!(Self), names::path);
                quote!(let __values = #values; #owner::#name(cx #(, #passed)*))
            }
        })
    }
}

impl Translation<'_> {
    /// The builder's own parameter that `argument` is, if it has this type.
    fn parameter(&self, argument: &Argument, ty: &MethodType) -> Option<TokenStream> {
        let name = argument.as_name()?;
        let own = self.body.own().shape.arguments.iter().find(|own| own.cpp_name == name)?;
        let ident = names::ident(&own.name);
        (own.ty == *ty).then(|| quote!(#ident))
    }

    /// What an attribute or a parameter can be stored from.
    fn stored(&mut self, argument: &Argument, slot: &Slot) -> Option<TokenStream> {
        if let Repr::Enum(path, _) | Repr::WrappedEnum(path, ..) = &slot.repr
            && let Some(value) = self.parameter(argument, &MethodType::Named(path.clone()))
        {
            return Some(value);
        }
        let plain = cpp_type(&slot.repr);
        let kinds = match slot.role {
            Role::Attribute => vec![CppType::Attr, plain],
            _ if matches!(slot.repr, Repr::Rust(_)) => Vec::new(),
            _ => vec![plain],
        };
        kinds.into_iter().find_map(|ty| {
            let is_nullable = slot.may_be_omitted() && !matches!(ty, CppType::List(_));
            self.cpp.value(argument, &if is_nullable { ty.optional() } else { ty })
        })
    }

    /// A slice for a group of operands, result types or successors.
    fn group(&mut self, argument: &Argument, one: CppType, arity: Arity) -> Option<TokenStream> {
        let (wanted, slice): (_, fn(TokenStream) -> _) = match arity {
            Arity::One => (one, |value| quote!(&[#value])),
            Arity::Optional => (one.optional(), |value| quote!(#value.as_slice())),
            Arity::Variadic => (one.list(), |value| quote!(&#value)),
            Arity::Nested(_) => return None,
        };
        self.cpp.value(argument, &wanted).map(slice)
    }

    /// The default builder that takes each part, with or without the result types.
    fn draft(&mut self, op: &OpShape, call: &Call, infers: bool) -> Option<TokenStream> {
        let results = (0..op.results.len()).map(Member::Result).filter(|_| !infers);
        let is_given = |member: &Member| match member {
            Member::Attr(slot) => op.attrs[*slot].role != Role::Sizes,
            _ => true,
        };
        let successors = (0..op.successors.len()).map(Member::Successor);
        let members =
            results.chain(op.arguments.iter().copied().filter(is_given)).chain(successors);
        let mut arguments = call.arguments.iter();
        let mut steps = Vec::new();
        for member in members {
            let index = Literal::usize_unsuffixed(member.index());
            let arity = op.arity(member);
            let (method, value) = match (member, arguments.next()) {
                (Member::Attr(_), None) if arity == Arity::Optional => continue,
                (_, None) => return None,
                (Member::Attr(slot), Some(argument)) => {
                    let value = self.stored(argument, &op.attrs[slot])?;
                    (quote!(slot), quote!(&#value))
                }
                (Member::Result(_), Some(argument)) => {
                    (quote!(results), self.group(argument, CppType::Type, arity)?)
                }
                (Member::Operand(_), Some(argument)) => {
                    (quote!(operands), self.group(argument, CppType::Value, arity)?)
                }
                (_, Some(argument)) => {
                    (quote!(successors), self.group(argument, CppType::Block, arity)?)
                }
            };
            steps.push(quote!(#method(#index, #value)));
        }
        let table = &self.table;
        let draft = quote!(rt::schema::Draft::new(&#table, #infers) #(.#steps)*);
        arguments.next().is_none().then_some(draft)
    }

    /// Owned values for the arguments of another custom builder, if the call fits it.
    fn arguments_for(&mut self, overload: &Overload, call: &Call) -> Option<Vec<TokenStream>> {
        if overload.shape.arguments.len() != call.arguments.len() {
            return None;
        }
        let mut values = Vec::new();
        for (argument, parameter) in call.arguments.iter().zip(&overload.shape.arguments) {
            values.push(match parameter.ty.translatable() {
                Some(CppType::Str) => {
                    let text = self.cpp.value(argument, &CppType::Str)?;
                    quote!(#text.to_owned())
                }
                Some(ty) if !parameter.ty.holds_str() && parameter.is_plain() => {
                    self.cpp.value(argument, &ty)?
                }
                _ => self.parameter(argument, &parameter.ty).filter(|_| parameter.is_plain())?,
            });
        }
        Some(values)
    }

    /// What `call` means, among the `defaults` and the other custom builders. Types are coarser
    /// here than in C++, so a call that fits more than one is not guessed at.
    fn choose(&mut self, call: &Call, defaults: Vec<TokenStream>) -> Option<Target> {
        let Body { overloads, earlier, built, .. } = self.body;
        let has_defaults = built.record.bit("skipDefaultBuilders") != Some(true);
        let defaults = defaults.into_iter().filter(|_| has_defaults);
        let mut targets: Vec<_> = defaults.map(Target::Made).collect();
        for (index, other) in overloads.iter().enumerate() {
            if index == earlier.len() {
                continue;
            }
            let Some(arguments) = self.arguments_for(other, call) else { continue };
            // Only an earlier one is known to exist, and cannot lead back to this one.
            earlier.get(index)?.default.as_ref()?;
            targets.push(Target::Overload(other.name.clone(), arguments));
        }
        targets.pop().filter(|_| targets.is_empty())
    }

    fn build(&mut self, op: &OpShape, call: &Call) -> Option<Target> {
        let mut defaults = Vec::from_iter(self.draft(op, call, false));
        if self.body.built.infers_results && !op.results.is_empty() {
            defaults.extend(self.draft(op, call, true));
        }
        self.choose(call, defaults)
    }

    fn get(&mut self, slots: &[Slot], call: &Call) -> Option<Target> {
        let table = self.table.clone();
        let is_type = self.body.built.record.is_a("TypeDef");
        let make = if is_type { quote!(make_type) } else { quote!(make_attr) };
        let pairs = call.arguments.iter().zip(slots);
        let values: Option<Vec<_>> = pairs.map(|(value, slot)| self.stored(value, slot)).collect();
        let values = values.filter(|_| call.arguments.len() == slots.len());
        let made =
            values.map(|values| quote!(#table.#make(cx, &#table.store(cx, &[#(&#values),*]))));
        match call.function.as_str() {
            "$_get" => made.map(Target::Made),
            "get" => self.choose(call, Vec::from_iter(made)),
            _ => None,
        }
    }

    /// Statements that fill the variable `__state`, as the calls fill `$_state`.
    fn fill_state(&mut self, op: &OpShape, calls: &[Call]) -> Option<TokenStream> {
        // C++ sets the sizes by hand, and what it adds at a time need not be one group.
        let has_sizes = op.attrs.iter().any(|slot| slot.role == Role::Sizes);
        if has_sizes || op.regions.iter().any(|region| region.arity != Arity::One) {
            return None;
        }
        let table = &self.table;
        let mut statements = quote!(let mut __state = rt::OpState::of(cx, &#table););
        let named = MethodType::Named("rt::NamedAttr".into()).list();
        for call in calls {
            statements.extend(self.cpp.declarations(call)?);
            let mut list = |argument, element: CppType| self.cpp.value(argument, &element.list());
            let (method, arguments) =
                match (call.function.strip_prefix("$_state.")?, &call.arguments[..]) {
                    ("addOperands", [values]) => (quote!(operands), list(values, CppType::Value)?),
                    ("addTypes", [types]) => (quote!(results), list(types, CppType::Type)?),
                    ("addSuccessors", [to]) => (quote!(successors), list(to, CppType::Block)?),
                    ("addRegion", []) => continue,
                    ("addAttribute", [name, value]) => {
                        let name = self.cpp.value(name, &CppType::Str)?;
                        let value = self.cpp.value(value, &CppType::Attr)?;
                        statements.extend(quote!(__state.attr(cx, #name, #value);));
                        continue;
                    }
                    ("addAttributes", [entries]) => {
                        let entries = self.parameter(entries, &named)?;
                        statements.extend(quote!(__state.attrs(cx, #entries);));
                        continue;
                    }
                    _ => return None,
                };
            statements.extend(quote!(__state.#method(&#arguments);));
        }
        Some(statements)
    }
}
