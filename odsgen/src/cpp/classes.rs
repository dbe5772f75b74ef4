//! `isa` and the casts, and the methods of classes that records define.

use heck::ToUpperCamelCase;

use super::syntax::{Expr, Path};
use super::translator::Translator;
use super::value::{Precedence, Value};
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
        let test = |template: &str, name: &str| {
            Ok(Some(Value::call(template, &[value, &Value::str(name)], CppType::Bool)))
        };
        let mismatch = || untranslated(format!("{} cannot be a `{}`", value.ty, class.name));
        if let Some((name, ty)) = builtin(&class.name) {
            return match (name, float_kind(name)) {
                _ if ty != value.ty => mismatch(),
                ("Type" | "Attribute" | "Value" | "Operation", _) => {
                    value.clone().convert(&CppType::Bool).map(Some)
                }
                ("BlockArgument", _) => test("#0.defining_op(cx).is_none()", ""),
                ("OpResult", _) => test("#0.defining_op(cx).is_some()", ""),
                (_, Some(kind)) => test(&format!("@is_float(cx, #0, rt::FloatKind::{kind})"), ""),
                _ if ty == CppType::Type => test(&format!("@TypeClass::{name}.has(cx, #0)"), ""),
                _ => test(&format!("@AttrClass::{name}.has(cx, #0)"), ""),
            };
        }
        match (self.scope.class(&class.name), &value.ty) {
            (None, _) => Ok(None),
            (Some(Class::Type { name, .. }), CppType::Type)
            | (Some(Class::Attr { name, .. }), CppType::Attr) => {
                test("@is_named(cx, #0, #1)", &name)
            }
            (Some(Class::Op { name }), CppType::Op) => test("(#0.name(cx) == #1)", &name),
            (Some(Class::Interface { name }), CppType::Type | CppType::Attr | CppType::Op) => {
                test("#0.implements(cx, #1)", &name)
            }
            (Some(Class::IntEnumAttr { width, cases, is_bit_enum: true }), CppType::Attr) => test(
                &format!(
                    "@is_bit_enum(cx, #0, {width}, {})",
                    cases.iter().fold(0, |all, case| all | case)
                ),
                "",
            ),
            (Some(Class::IntEnumAttr { width, cases, .. }), CppType::Attr) => {
                test(&format!("@is_enum(cx, #0, {width}, &{cases:?})"), "")
            }
            _ => mismatch(),
        }
    }

    /// Whether `value` is of one of the classes. An unknown class is a hook.
    fn is_any(&mut self, classes: &[Path], value: &Value) -> Outcome<Value> {
        let mut tests = Vec::new();
        for class in classes {
            tests.push(match self.test(class, value)? {
                Some(test) => test,
                None => self.hook(
                    &format!("isa{}", class.last().to_upper_camel_case()),
                    vec![value.clone()],
                    Some(&CppType::Bool),
                )?,
            });
        }
        if tests.len() == 1 {
            return Ok(tests.remove(0));
        }
        let tests: Vec<&str> = tests.iter().map(|test| test.rust.as_str()).collect();
        Ok(Value::new(tests.join(" || "), Precedence::Or, CppType::Bool))
    }

    /// `isa<T>(x)` and the casts.
    pub(super) fn class_function(
        &mut self,
        name: &str,
        path: &Path,
        arguments: &[Expr],
    ) -> Outcome<Option<Value>> {
        let ([class, ..], [operand]) = (&path.arguments[..], arguments) else { return Ok(None) };
        let base = ["_and_nonnull", "_and_present", "_or_null", "_if_present"]
            .iter()
            .find_map(|suffix| name.strip_suffix(suffix));
        let (takes_null, name) = (base.is_some(), base.unwrap_or(name));
        if !matches!(name, "isa" | "IsaPred" | "cast" | "dyn_cast") {
            return Ok(None);
        }
        let hint = builtin(&class.name).map(|(_, ty)| ty).or(match self.scope.class(&class.name) {
            Some(Class::Type { .. }) => Some(CppType::Type),
            Some(Class::Attr { .. } | Class::IntEnumAttr { .. }) => Some(CppType::Attr),
            _ => None,
        });
        let operand = self.expr(operand, hint.as_ref())?;
        let (is_optional, present) =
            (takes_null && matches!(operand.ty, CppType::Optional(_)), operand.clone().present());
        if matches!(name, "isa" | "IsaPred") && !is_optional {
            return self.is_any(&path.arguments, &present).map(Some);
        }
        let (candidate, class_name) =
            (Value::call("it", &[], present.ty.clone()), self.class_name(class));
        // A cast asserts what some earlier test has shown, so it is not worth a hook of its own.
        let test = if name == "cast" {
            self.test(class, &candidate)?
        } else {
            Some(self.is_any(&path.arguments, &candidate)?)
        };
        let source = if is_optional {
            operand
        } else {
            present.map("Some(#0)", present.ty.clone().optional())
        };
        let filtered = match &test {
            Some(test)
                if !is_optional
                    && test.precedence == Precedence::Postfix
                    && test.rust.ends_with(".has(cx, it)") =>
            {
                let class = test.rust.trim_end_matches(".has(cx, it)");
                Value::call(&format!("{class}.cast(cx, #0)"), &[&present], source.ty.clone())
            }
            Some(test) if test.rust != "true" => {
                Value::call("#0.filter(|&it| #1)", &[&source, test], source.ty.clone())
            }
            _ if name == "cast" && !is_optional => {
                return Ok(Some(present.of_class(test.is_none().then_some(&class.name))));
            }
            _ => source,
        };
        let filtered =
            filtered.of_class(class_name.as_deref().or(test.is_none().then_some(&class.name)));
        Ok(Some(match name {
            "cast" if !is_optional => filtered.present(),
            "cast" | "dyn_cast" => filtered,
            _ => filtered.convert(&CppType::Bool)?,
        }))
    }

    fn class_of(&self, value: &Value) -> Option<Class> {
        self.scope.class(value.class.as_deref().filter(|class| builtin(class).is_none())?)
    }

    /// The same value, with the builtin class whose methods it shares, if there is one.
    pub(super) fn as_builtin(&self, value: &Value) -> Value {
        let class = match self.class_of(value) {
            Some(Class::IntEnumAttr { .. }) => "IntegerAttr",
            Some(Class::Type { parameters, .. })
                if ["shape", "elementType"]
                    .iter()
                    .all(|name| parameters.iter().any(|parameter| parameter.name == *name)) =>
            {
                "ShapedType"
            }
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
        let template = match (path.name.as_str(), &path.arguments[..], arguments, &receiver.ty) {
            ("hasTrait", [name], [], CppType::Type | CppType::Attr) => {
                format!("@has_trait(cx, #0, {:?})", name.last())
            }
            ("hasTrait", [name], [], CppType::Op) if OP_TRAITS.contains(&name.last()) => {
                format!("#0.has_trait(cx, rt::Trait::{})", name.last())
            }
            (
                "hasPromiseOrImplementsInterface",
                [name],
                [],
                CppType::Type | CppType::Attr | CppType::Op,
            ) => {
                format!("#0.implements(cx, {:?})", name.last())
            }
            ("getAttrOfType" | "getAs", [_], [name], CppType::Op | CppType::Attr) => {
                let (name, candidate) =
                    (self.expr_as(name, &CppType::Str)?, Value::call("it", &[], CppType::Attr));
                let test = self.is_any(&path.arguments, &candidate)?;
                let template = format!(
                    "#0.{}(cx, #1).filter(|&it| #2)",
                    if receiver.ty == CppType::Op { "attr" } else { "entry" }
                );
                let found =
                    Value::call(&template, &[receiver, &name, &test], CppType::Attr.optional());
                return Ok(Some(found.of_class(self.class_name(&path.arguments[0]).as_deref())));
            }
            ("getParentOfType", [class], [], CppType::Op) => {
                let test = self.is_any(&path.arguments, &Value::call("it", &[], CppType::Op))?;
                let template =
                    "std::iter::successors(#0.parent_op(cx), |op| op.parent_op(cx)).find(|&it| #1)";
                return Ok(Some(
                    Value::call(template, &[receiver, &test], CppType::Op.optional())
                        .of_class(Some(&class.name)),
                ));
            }
            (name, [], [], _) => return Ok(self.getter(receiver, name)),
            _ => return Ok(None),
        };
        Ok(Some(Value::call(&template, &[receiver], CppType::Bool)))
    }

    fn getter(&mut self, receiver: &Value, name: &str) -> Option<Value> {
        let (parameters, wanted) = match (self.class_of(receiver)?, &receiver.ty) {
            (Class::IntEnumAttr { .. }, CppType::Attr) if name == "getValue" => {
                return Some(Value::call("@unsigned(cx, #0)?", &[receiver], CppType::Int));
            }
            (Class::Type { parameters, .. }, CppType::Type)
            | (Class::Attr { parameters, .. }, CppType::Attr) => {
                (parameters, name.strip_prefix("get")?)
            }
            _ => return None,
        };
        let index = parameters
            .iter()
            .position(|parameter| parameter.name.replace('_', "").eq_ignore_ascii_case(wanted))?;
        let ty = parameters[index].ty.clone()?;
        self.uses_unread = true;
        let (inner, unwrap) =
            if let CppType::Optional(inner) = &ty { (&**inner, "") } else { (&ty, "?") };
        let template = format!(
            "@parameter::<{}>(cx, #0, {index}, unread){unwrap}",
            super::construct::rust_type(inner)
        );
        Some(Value::call(&template, &[receiver], ty))
    }

    /// `Class::get(...)` and `Class::getOperationName()`, for a class that a record defines.
    pub(super) fn static_method(&mut self, path: &Path, arguments: &[&Expr]) -> Option<Value> {
        let owner = path.owner()?;
        let (name, parameters, ty) = match (self.scope.class(owner)?, path.last(), arguments) {
            (Class::Op { name }, "getOperationName", []) => return Some(Value::str(&name)),
            (Class::IntEnumAttr { width, .. }, "get", [case]) => {
                let case = self.attempt(|this| this.expr_as(case, &CppType::Int)).ok()?;
                return Some(Value::call(
                    &format!("cx.int_attr(cx.int_type({width}), #0)"),
                    &[&case],
                    CppType::Attr,
                ));
            }
            (Class::Type { name, parameters }, "get", _) => (name, parameters, CppType::Type),
            (Class::Attr { name, parameters }, "get", _) => (name, parameters, CppType::Attr),
            _ => return None,
        };
        // Any other list of arguments belongs to a builder that is written in C++.
        if parameters.len() != arguments.len() {
            return None;
        }
        let argument =
            |this: &mut Self, (parameter, argument): (&Parameter, &&Expr)| match &parameter.ty {
                Some(ty) => Ok(format!(
                    "&{}",
                    this.expr_as(argument, ty)?.owned().at_least(Precedence::Prefix)
                )),
                None => untranslated(format!("parameter `{}` has no C++ value", parameter.name)),
            };
        let values = self.attempt(|this| {
            parameters
                .iter()
                .zip(arguments)
                .map(|pair| argument(this, pair))
                .collect::<Outcome<Vec<_>>>()
        });
        let values = Value::new(
            format!("[{}]", values.ok()?.join(", ")),
            Precedence::Postfix,
            CppType::Attr.list(),
        );
        let template = if ty == CppType::Type {
            "@make_type(cx, #0, &#1)?"
        } else {
            "@make_attr(cx, #0, &#1)?"
        };
        Some(Value::call(template, &[&Value::str(&name), &values], ty).of_class(Some(owner)))
    }
}
