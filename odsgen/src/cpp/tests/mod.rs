//! Runs translations against the runtime.
//!
//! `translated.rs` holds the Rust for each case and for each entry of the vocabulary. One test
//! checks that it is what the translator writes today (set `BLESS=1` to rewrite it), and the others
//! compile and run it.

mod cases;

use odsgen_runtime as rt;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use self::cases::{CASES, REFUSED};
use super::value::Value;
use super::vocabulary::{ATTR_CLASSES, FUNCTIONS, METHODS, OP_TRAITS, TYPE_CLASSES};
use super::{Binding, Class, CppType, Hook, Parameter, Scope, translate};
use crate::emit::layout;
use crate::ods::names::ident;

#[allow(unused, clippy::all)]
mod translated {
    use odsgen_runtime as rt;

    fn hook_iswide(cx: &rt::Context, ty: rt::Type, least: i64) -> bool {
        ty.bit_width(cx).is_some_and(|width| i64::from(width) >= least)
    }

    include!("translated.rs");
}

struct Demo;

impl Scope for Demo {
    fn placeholder(&self, name: &str) -> Option<Binding> {
        let (rust, ty) = match name {
            "_self" => (quote!(attr), CppType::Attr),
            "type" => (quote!(attr.as_type(cx)?), CppType::Type),
            "_op" => (quote!(op), CppType::Op),
            "first" => (quote!(op.results(cx)[0]), CppType::Value),
            "second" => (quote!(op.results(cx)[1]), CppType::Value),
            "absent" => (quote!(op.operands(cx).first().copied()), CppType::Value.optional()),
            "body" => (quote!(op.regions(cx)[0]), CppType::Region),
            _ => return None,
        };
        Some(Binding::new(rust, ty))
    }

    fn accessor(&self, name: &str) -> Option<Binding> {
        self.placeholder("first").filter(|_| name == "getFirst")
    }

    fn class(&self, name: &str) -> Option<Class> {
        let parameters = vec![Parameter { name: "inner_type".into(), ty: Some(CppType::Type) }];
        match name {
            "demo::BoxType" => Some(Class::Type { name: "demo.box".into(), parameters }),
            "demo::ModeAttr" => {
                Some(Class::IntEnumAttr { width: 32, cases: vec![0, 2], is_bit_enum: false })
            }
            _ => None,
        }
    }

    fn enum_case(&self, name: &str) -> Option<i64> {
        (name == "demo::Mode::Off").then_some(0)
    }

    fn hook_path(&self, hook: &Hook) -> TokenStream {
        let name = format_ident!("hook_{}", hook.name.to_lowercase());
        quote!(#name)
    }
}

/// A function that never runs, and compiles only if each entry has the types that it claims.
fn vocabulary() -> TokenStream {
    let uses = METHODS.iter().chain(FUNCTIONS).map(|entry| {
        let types = entry.parameters.iter().map(|shape| shape.ty().rust());
        let arguments: Vec<_> = types.map(|ty| quote!(any::<#ty>())).collect();
        let value = Value::atom(entry.call(&arguments), entry.result.ty()).owned();
        let ty = value.ty.rust();
        quote!(let _: #ty = #value;)
    });
    let variants = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| ident(name)));
    let [types, attrs, traits] = [TYPE_CLASSES, ATTR_CLASSES, OP_TRAITS].map(variants);
    quote! {
        fn vocabulary<'a>(cx: &'a rt::Context) -> Option<()> {
            fn any<T>() -> T { unreachable!() }
            #(#uses)*
            #(rt::predicates::TypeClass::#types;)*
            #(rt::predicates::AttrClass::#attrs;)*
            #(rt::Trait::#traits;)*
            None
        }
    }
}

fn generated() -> String {
    let tests = CASES.iter().map(|(cpp, ..)| match translate(cpp, &Demo, &CppType::Bool) {
        Ok(translation) => translation.rust,
        Err(why) => panic!("{cpp}: {}", why.reason),
    });
    let tests = quote! {
        pub const TESTS: &[fn(&rt::Context, rt::Attr, rt::Op) -> bool] =
            &[#(|cx, attr, op| #tests,)*];
    };
    let mut text = String::from("// Written by the test `translations_are_current`.\n\n");
    layout::write(&mut text, tests, 0);
    layout::write(&mut text, vocabulary(), 0);
    text
}

#[test]
fn translations_are_current() {
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/cpp/tests/translated.rs"),
            generated(),
        )
        .unwrap();
    }
    assert!(
        generated().lines().eq(include_str!("translated.rs").lines()),
        "run this test with BLESS=1"
    );
}

#[test]
fn translations_accept_and_refuse() {
    let cx = &mut rt::Context::new(rt::Registry::new());
    cx.allow_unregistered_dialects(true);
    let module = rt::text::parse(
        cx,
        "test",
        r#"%0:2 = "a.b"() ({ "a.c"() : () -> () }) : () -> (tensor<2xf32>, f32)"#,
    );
    let op = module.unwrap().regions(cx)[0].ops(cx).next().unwrap();
    assert_eq!(CASES.len(), translated::TESTS.len());
    for ((cpp, accepted, refused), test) in CASES.iter().zip(translated::TESTS) {
        for input in accepted.iter().chain(*refused) {
            let attr = rt::text::parse_attr(cx, input).unwrap();
            assert_eq!(test(cx, attr, op), accepted.contains(input), "{cpp} on {input}");
        }
    }
}

#[test]
fn refusals_have_reasons() {
    let deep = format!("{}true{}", "(".repeat(100_000), ")".repeat(100_000));
    let overloads =
        format!("{}$other{} == $type", "getElementTypeOrSelf(".repeat(40), ")".repeat(40));
    let check = || {
        for (cpp, reason) in REFUSED.iter().chain(&[
            (&*deep, "it is nested more than 4000 levels deep"),
            (&overloads, "it is too complex"),
        ]) {
            assert_eq!(
                translate(cpp, &Demo, &CppType::Bool).err().map(|why| why.reason).as_deref(),
                Some(*reason)
            );
        }
        Ok(())
    };
    crate::tablegen::with_big_stack(check).unwrap();
}

#[test]
fn unknown_calls_become_typed_hooks() {
    let cpp = "isWide($type, 1) && demo::isWide($type, 2) && isa<Ptr>($type) \
               && cast<Ptr>($type).getSpace($_ctxt) == 3";
    let hook = |name: &str, arguments: &[CppType], result| Hook {
        name: name.into(),
        arguments: arguments.into(),
        result,
    };
    let expected = [
        hook("isWide", &[CppType::Type, CppType::Int], CppType::Bool),
        hook("isaPtr", &[CppType::Type], CppType::Bool),
        hook("Ptr_getSpace", &[CppType::Type], CppType::Int),
    ];
    assert_eq!(translate(cpp, &Demo, &CppType::Bool).unwrap().hooks, expected);
}
