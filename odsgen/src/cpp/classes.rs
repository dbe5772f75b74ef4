//! `isa` and the casts, and the methods of classes that records define.

use heck::ToUpperCamelCase;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::syntax::{Expr, Path};
use super::translator::Translator;
use super::value::{LIB, Precedence, Value};
use super::vocabulary::{ATTR_CLASSES, OP_TRAITS, TYPE_CLASSES, float_kind};
use super::{Class, CppType, Outcome, Parameter, untranslated};

/// The type of the values of a builtin class, which is named with or without `mlir::`.
pub(super) fn builtin(name: &str) -> Option<(&str, CppType)> {
    let name = name.strip_prefix("mlir::").unwrap_or(name);
    let ty = match name {
        "Type" => CppType::Type,
        "Attribute" => CppType::Attr,
        "Value" | "BlockArgument" | "OpResult" => CppType::Value,
        "Operation" => CppType::Op,
        _ if ATTR_CLASSES.contains(&name) => CppType::Attr,
        _ if TYPE_CLASSES.contains(&name) || float_kind(name).is_some() => CppType::Type,
        _ => return None,
    };
    Some((name, ty))
}

/// The runtime's `TypeClass` or `AttrClass` for a C++ class, if it has one.
fn runtime_class(name: &str) -> Option<TokenStream> {
    let name = name.strip_prefix("mlir::").unwrap_or(name);
    let variant = || format_ident!("{name}");
    if ATTR_CLASSES.contains(&name) {
        let variant = variant();
        Some(quote!(#LIB::AttrClass::#variant))
    } else if TYPE_CLASSES.contains(&name) {
        let variant = variant();
        Some(quote!(#LIB::TypeClass::#variant))
    } else {
        None
    }
}

/// Whether `value` is of the builtin class `name`.
fn builtin_test(name: &str, value: &Value) -> Outcome<Value> {
    let rust = match (name, runtime_class(name), float_kind(name)) {
        (_, Some(class), _) => quote!(#class.has(cx, #value)),
        (_, _, Some(kind)) => quote!(#LIB::is_float(cx, #value, rt::FloatKind::#kind)),
        ("BlockArgument", ..) => quote!(#value.defining_op(cx).is_none()),
        ("OpResult", ..) => quote!(#value.defining_op(cx).is_some()),
        _ => return value.clone().convert(&CppType::Bool),
    };
    Ok(Value::atom(rust, CppType::Bool))
}

/// The variable of a closure that tests a candidate.
fn candidate(ty: CppType) -> Value {
    Value::atom(quote!(it), ty)
}

impl Translator<'_> {
    /// What [`Value::class`] is for a value of this declared type, if that says anything.
    pub(super) fn class_name(&self, declared: &Path) -> Option<String> {
        match builtin(&declared.name) {
            Some(("Type" | "Attribute" | "Value" | "Operation", _)) => None,
            Some((name, _)) => Some(name.to_owned()),
            None => self.scope.class(&declared.name).map(|_| declared.name.clone()),
        }
    }

    /// Whether `value` is of the class, or `None` if the class is not known.
    fn test(&mut self, class: &Path, value: &Value) -> Outcome<Option<Value>> {
        let mismatch = || untranslated(format!("{} cannot be a `{}`", value.ty, class.name));
        if let Some((name, ty)) = builtin(&class.name) {
            return if ty == value.ty { builtin_test(name, value).map(Some) } else { mismatch() };
        }
        let rust = match (self.scope.class(&class.name), &value.ty) {
            (None, _) => return Ok(None),
            (Some(Class::Type { name, .. }), CppType::Type)
            | (Some(Class::Attr { name, .. }), CppType::Attr) => {
                quote!(#LIB::is_named(cx, #value, #name))
            }
            (Some(Class::Op { name }), CppType::Op) => quote!((#value.name(cx) == #name)),
            (Some(Class::Interface { name }), CppType::Type | CppType::Attr | CppType::Op) => {
                quote!(#value.implements(cx, #name))
            }
            (Some(Class::IntEnumAttr { width, cases, is_bit_enum: true }), CppType::Attr) => {
                let bits = Literal::i64_unsuffixed(cases.iter().fold(0, |all, case| all | case));
                quote!(#LIB::is_bit_enum(cx, #value, #width, #bits))
            }
            (Some(Class::IntEnumAttr { width, cases, .. }), CppType::Attr) => {
                let cases = cases.into_iter().map(Literal::i64_unsuffixed);
                quote!(#LIB::is_enum(cx, #value, #width, &[#(#cases),*]))
            }
            _ => return mismatch(),
        };
        Ok(Some(Value::atom(rust, CppType::Bool)))
    }

    /// Whether `value` is of one of the classes. An unknown class is a hook.
    fn is_any(&mut self, classes: &[Path], value: &Value) -> Outcome<Value> {
        let mut tests = Vec::new();
        for class in classes {
            let test = match self.test(class, value)? {
                Some(test) => test,
                None => {
                    let name = format!("isa{}", class.last().to_upper_camel_case());
                    self.hook(&name, vec![value.clone()], Some(&CppType::Bool))?
                }
            };
            tests.push(test);
        }
        if tests.len() == 1 {
            return Ok(tests.remove(0));
        }
        Ok(Value::new(quote!(#(#tests)||*), Precedence::Or, CppType::Bool))
    }

    /// `isa<T>(x)` and the casts.
    pub(super) fn class_function(
        &mut self,
        name: &str,
        path: &Path,
        arguments: &[Expr],
    ) -> Outcome<Option<Value>> {
        let ([class, ..], [operand]) = (&path.arguments[..], arguments) else { return Ok(None) };
        let suffixes = ["_and_nonnull", "_and_present", "_or_null", "_if_present"];
        let base = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
        let name = base.unwrap_or(name);
        if !matches!(name, "isa" | "IsaPred" | "cast" | "dyn_cast") {
            return Ok(None);
        }
        let operand = self.expr(operand, self.type_of_class(class).as_ref())?;
        let is_optional = base.is_some() && matches!(operand.ty, CppType::Optional(_));
        let present = operand.clone().present();
        if matches!(name, "isa" | "IsaPred") && !is_optional {
            return self.is_any(&path.arguments, &present).map(Some);
        }
        let candidate = candidate(present.ty.clone());
        // A cast asserts what some earlier test has shown, so it is not worth a hook of its own.
        let test = match name {
            "cast" => self.test(class, &candidate)?,
            _ => Some(self.is_any(&path.arguments, &candidate)?),
        };
        let unknown_class = test.is_none().then_some(class.name.as_str());
        let source = match is_optional {
            true => operand,
            false => present.derived(quote!(Some(#present)), present.ty.clone().optional()),
        };
        let is_plain = !is_optional && (name == "cast" || path.arguments.len() == 1);
        let test = test.filter(|test| !test.is_literally(true));
        let filtered = match (test, runtime_class(&class.name).filter(|_| is_plain)) {
            (Some(_), Some(class)) => Value::atom(quote!(#class.cast(cx, #present)), source.ty),
            (Some(test), None) => Value::atom(quote!(#source.filter(|&it| #test)), source.ty),
            _ if name == "cast" && !is_optional => {
                return Ok(Some(present.of_class(unknown_class)));
            }
            _ => source,
        };
        let filtered = filtered.of_class(self.class_name(class).as_deref().or(unknown_class));
        Ok(Some(match name {
            "cast" if !is_optional => filtered.present(),
            "cast" | "dyn_cast" => filtered,
            _ => filtered.convert(&CppType::Bool)?,
        }))
    }

    /// Whether the values of a class are types, attributes or something else, if that is known.
    fn type_of_class(&self, class: &Path) -> Option<CppType> {
        if let Some((_, ty)) = builtin(&class.name) {
            return Some(ty);
        }
        match self.scope.class(&class.name)? {
            Class::Type { .. } => Some(CppType::Type),
            Class::Attr { .. } | Class::IntEnumAttr { .. } => Some(CppType::Attr),
            Class::Op { .. } | Class::Interface { .. } => None,
        }
    }

    fn class_of(&self, value: &Value) -> Option<Class> {
        self.scope.class(value.class.as_deref().filter(|class| builtin(class).is_none())?)
    }

    /// The same value, with the builtin class whose methods it shares, if there is one.
    pub(super) fn as_builtin(&self, value: &Value) -> Value {
        let is_shaped = |parameters: &[Parameter]| {
            let has = |name| parameters.iter().any(|parameter| parameter.name == name);
            has("shape") && has("elementType")
        };
        let class = match self.class_of(value) {
            Some(Class::IntEnumAttr { .. }) => "IntegerAttr",
            Some(Class::Type { parameters, .. }) if is_shaped(&parameters) => "ShapedType",
            _ if value.class.as_deref().and_then(float_kind).is_some() => "FloatType",
            _ => return value.clone(),
        };
        value.clone().of_class(Some(class))
    }

    /// Parameters' getters, and the methods that take a class as a template argument.
    pub(super) fn class_method(
        &mut self,
        receiver: &Value,
        path: &Path,
        arguments: &[&Expr],
    ) -> Outcome<Option<Value>> {
        use CppType::{Attr, Op, Type};
        let test = match (path.name.as_str(), &path.arguments[..], arguments, &receiver.ty) {
            ("hasTrait", [name], [], Type | Attr) => {
                let name = name.last();
                quote!(#LIB::has_trait(cx, #receiver, #name))
            }
            ("hasTrait", [name], [], Op) if OP_TRAITS.contains(&name.last()) => {
                let variant = format_ident!("{}", name.last());
                quote!(#receiver.has_trait(cx, rt::Trait::#variant))
            }
            ("hasPromiseOrImplementsInterface", [name], [], Type | Attr | Op) => {
                let name = name.last();
                quote!(#receiver.implements(cx, #name))
            }
            ("getAttrOfType" | "getAs", [class], [name], Op | Attr) => {
                let name = self.expr_as(name, &CppType::Str)?;
                let test = self.is_any(&path.arguments, &candidate(Attr))?;
                let look_up = if receiver.ty == Op { quote!(attr) } else { quote!(entry) };
                let rust = quote!(#receiver.#look_up(cx, #name).filter(|&it| #test));
                let found = Value::atom(rust, Attr.optional());
                return Ok(Some(found.of_class(self.class_name(class).as_deref())));
            }
            ("getParentOfType", [class], [], Op) => {
                let test = self.is_any(&path.arguments, &candidate(Op))?;
                let rust = quote! {
                    std::iter::successors(#receiver.parent_op(cx), |op| op.parent_op(cx))
                        .find(|&it| #test)
                };
                return Ok(Some(Value::atom(rust, Op.optional()).of_class(Some(&class.name))));
            }
            (name, [], [], _) => return Ok(self.getter(receiver, name)),
            _ => return Ok(None),
        };
        Ok(Some(Value::atom(test, CppType::Bool)))
    }

    fn getter(&mut self, receiver: &Value, name: &str) -> Option<Value> {
        let parameters = match (self.class_of(receiver)?, &receiver.ty) {
            (Class::IntEnumAttr { .. }, CppType::Attr) if name == "getValue" => {
                return Some(Value::atom(quote!(#LIB::unsigned(cx, #receiver)?), CppType::Int));
            }
            (Class::Type { parameters, .. }, CppType::Type)
            | (Class::Attr { parameters, .. }, CppType::Attr) => parameters,
            _ => return None,
        };
        let wanted = name.strip_prefix("get")?;
        let is_wanted = |name: &str| name.replace('_', "").eq_ignore_ascii_case(wanted);
        let index = parameters.iter().position(|parameter| is_wanted(&parameter.name))?;
        let ty = parameters[index].ty.clone()?;
        self.uses_unread = true;
        let (held, unwrap) = match &ty {
            CppType::Optional(inner) => (inner.rust(), None),
            _ => (ty.rust(), Some(quote!(?))),
        };
        let rust = quote!(#LIB::parameter::<#held>(cx, #receiver, #index, unread) #unwrap);
        Some(Value::atom(rust, ty))
    }

    /// `Class::get(...)` and `Class::getOperationName()`, for a class that a record defines.
    pub(super) fn static_method(&mut self, path: &Path, arguments: &[&Expr]) -> Option<Value> {
        let owner = path.owner()?;
        let (name, parameters, ty) = match (self.scope.class(owner)?, path.last(), arguments) {
            (Class::Op { name }, "getOperationName", []) => return Some(Value::str(&name)),
            (Class::IntEnumAttr { width, .. }, "get", [case]) => {
                let case = self.attempt(|this| this.expr_as(case, &CppType::Int)).ok()?;
                let rust = quote!(cx.int_attr(cx.int_type(#width), #case));
                return Some(Value::atom(rust, CppType::Attr));
            }
            (Class::Type { name, parameters }, "get", _) => (name, parameters, CppType::Type),
            (Class::Attr { name, parameters }, "get", _) => (name, parameters, CppType::Attr),
            _ => return None,
        };
        // Any other list of arguments belongs to a builder that is written in C++.
        if parameters.len() != arguments.len() {
            return None;
        }
        let values = self.attempt(|this| this.parameter_values(&parameters, arguments)).ok()?;
        let make = if ty == CppType::Type { quote!(make_type) } else { quote!(make_attr) };
        let rust = quote!(#LIB::#make(cx, #name, &[#(&#values),*])?);
        Some(Value::atom(rust, ty).of_class(Some(owner)))
    }

    fn parameter_values(
        &mut self,
        parameters: &[Parameter],
        arguments: &[&Expr],
    ) -> Outcome<Vec<Value>> {
        let mut values = Vec::new();
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let Some(ty) = &parameter.ty else {
                return untranslated(format!("parameter `{}` has no C++ value", parameter.name));
            };
            values.push(self.expr_as(argument, ty)?.owned());
        }
        Ok(values)
    }
}
