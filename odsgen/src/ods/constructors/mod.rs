//! Custom builders and derived attributes, which become functions of an item's struct.
//!
//! A body is translated if it only computes values and hands them on: to the default builder, to an
//! earlier custom one, or to the op's state. Any other is a method of a trait for the author.
//!
//! ```text
//! OpBuilder<(ins "Value":$input), [{ build($_builder, $_state, input.getType(), input); }]>
//!
//! fn create(cx: &mut Rewriter, input: Value) -> Verified<Self> {
//!     Draft::new(&DEF, false).results(0, &[input.ty(cx)]).operands(0, &[input]).build(cx)
//! }
//! ```

mod bodies;

use proc_macro2::TokenStream;
use quote::quote;

use self::bodies::Body;
use super::interfaces::{MethodType, Parts, Passing, Shape, is_implied, is_rewriter};
use super::model::{Edition, Extras, Method, OpShape, SkipKind};
use super::scope::Bindings;
use super::{Reader, names};
use crate::cpp::{Binding, CppType};
use crate::tablegen::Record;

/// What a custom builder makes.
#[derive(Clone, Copy)]
pub(super) struct Built<'a> {
    pub record: Record<'a>,
    pub parts: Parts<'a>,
    /// Whether an op's default builder can do without result types.
    pub infers_results: bool,
}

/// A custom builder's signature.
struct Overload {
    name: String,
    shape: Shape,
    /// The C++ class of each argument.
    classes: Vec<String>,
    /// Its parameters as C++ has them.
    cpp: String,
}

/// Whether a default argument is a null handle.
fn is_null(default: &str) -> bool {
    default.ends_with("{}") || default.ends_with("()") || default == "nullptr"
}

impl<'r> Reader<'r> {
    /// Reads the custom builders and the derived attributes of the current item.
    pub(super) fn read_extras(&mut self, record: Record<'r>, parts: Parts, infers_results: bool) {
        let derived = derived_attributes(record);
        if derived.is_empty() && record.defs("builders").next().is_none() {
            return;
        }
        // A crate of the first edition may have functions of these names. Its own then win.
        let provided_trait =
            (self.model.edition == Edition::V1).then(|| self.trait_name("Provided"));
        let built = Built { record, parts, infers_results };
        let mut taken = parts.method_names();
        let mut overloads = Vec::new();
        for builder in record.defs("builders") {
            overloads.push(self.overload(builder, parts, &mut taken));
        }
        let mut methods: Vec<Method> = Vec::new();
        for (builder, overload) in record.defs("builders").zip(&overloads) {
            let code = builder.string("body").unwrap_or("");
            let body = Body {
                built,
                overloads: &overloads,
                earlier: &methods,
                provided_trait: provided_trait.as_deref(),
            };
            let default = (!code.is_empty()).then(|| body.translate(self, code)).flatten();
            methods.push(constructor(overload, default));
            for ty in &overload.shape.unknown_types {
                self.skip(SkipKind::UNKNOWN_TYPE, format!("`{ty}`, which has no Rust type"));
            }
        }
        if let Parts::Op(shape) = parts {
            for (field, attr) in derived {
                let name = claim(&mut taken, &names::stem(field));
                methods.push(self.derived_attribute(field, &name, attr, shape));
            }
        }
        self.add_extras(methods, provided_trait);
    }

    fn trait_name(&mut self, suffix: &str) -> String {
        self.fresh_name(&format!("{}{suffix}", self.current.rust), "")
    }

    fn add_extras(&mut self, methods: Vec<Method>, provided_trait: Option<String>) {
        let (provided, hooks): (Vec<_>, Vec<_>) =
            methods.into_iter().partition(|method| method.default.is_some());
        let provided_trait = provided_trait.filter(|_| !provided.is_empty());
        let hooks_trait = self.trait_name("Hooks");
        let is_required = self.model.edition >= Edition::V2 && !self.model.import;
        for hook in hooks.iter().filter(|_| !is_required) {
            let text = format!("`{}`, which exists only with `impl {hooks_trait}`", hook.head.name);
            self.skip(SkipKind::BUILDER, text);
        }
        self.current.extras = Extras { provided, provided_trait, hooks, hooks_trait, is_required };
    }

    fn overload(&self, builder: Record, parts: Parts, taken: &mut Vec<String>) -> Overload {
        let mut shape = Shape::new(MethodType::Named("Self".into()), true);
        shape.is_static = true;
        shape.rewrites = matches!(parts, Parts::Op(_));
        let (mut classes, mut cpp) = (Vec::new(), Vec::new());
        let arguments = builder.dag("dagParams").into_iter().flat_map(|dag| dag.args());
        for (index, (value, name)) in arguments.enumerate() {
            let field = |field| value.as_def()?.string(field).filter(|text| !text.is_empty());
            let class = value.as_str().or(field("type")).unwrap_or("").trim();
            let default = field("defaultValue").map(str::trim);
            let initializer = default.map_or(String::new(), |value| format!(" = {value}"));
            cpp.push(format!("{class} {}{initializer}", name.unwrap_or("")));
            if is_implied(class) || is_rewriter(class) {
                continue;
            }
            let (mut ty, passing) = self.argument_type(class);
            let is_handle = ty.is_handle() || matches!(ty, MethodType::Callback(..));
            if is_handle && passing != Passing::Mutable && default.is_some_and(is_null) {
                ty = ty.optional();
            }
            ty.collect_unknown(&mut shape.unknown_types);
            shape.push(index, name, ty, passing);
            classes.push(class.trim_start_matches("::").to_owned());
        }
        let wanted = builder.string("rustName").map_or("create".to_owned(), names::stem);
        Overload { name: claim(taken, &wanted), shape, classes, cpp: cpp.join(", ") }
    }

    fn derived_attribute(&mut self, field: &str, name: &str, attr: Record, op: &OpShape) -> Method {
        let result = self.method_type(attr.string("returnType").unwrap_or(""));
        let this = Some(Binding::new(quote!(subject), CppType::Op));
        let bindings = Bindings { this, op: Some(op), ..Bindings::default() };
        let value = self.computed(attr.string("body").unwrap_or(""), &result, &bindings);
        Method {
            description: format!("The derived attribute `{field}`."),
            head: Shape::new(result, false).head(names::ident(name)),
            default: value.map(|value| quote!(let subject = self.0; #value)),
        }
    }
}

/// Each with the name of its field.
fn derived_attributes(record: Record<'_>) -> Vec<(&str, Record<'_>)> {
    let defs = record.fields().filter_map(|(field, value)| Some((field, value.as_def()?)));
    defs.filter(|(_, def)| def.is_a("DerivedAttr")).collect()
}

/// Takes `stem` as the name of a function, with a number if it is taken.
fn claim(taken: &mut Vec<String>, stem: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
    let free = candidates.find(|name| !taken.contains(name)).unwrap_or_default();
    taken.push(free.clone());
    names::escape(&free)
}

fn constructor(overload: &Overload, default: Option<TokenStream>) -> Method {
    let cpp = overload.cpp.split_whitespace().collect::<Vec<_>>().join(" ");
    Method {
        description: format!("The custom builder `({cpp})`."),
        head: overload.shape.head(names::ident(&overload.name)),
        default,
    }
}
