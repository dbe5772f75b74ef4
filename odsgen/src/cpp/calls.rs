//! Calls of functions and methods: from the vocabulary if they are in it, and as hooks if not.

use quote::quote;

use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator, bound};
use super::value::Value;
use super::vocabulary::{Entry, FUNCTIONS, METHODS, Shape, float_kind};
use super::{CppType, Hook, Outcome, untranslated};

/// Whether an expression is the context or the builder, which `cx` stands for throughout.
pub(super) fn is_context(expr: &Expr) -> bool {
    match expr {
        Expr::Placeholder(name) => matches!(name.as_str(), "_builder" | "_ctxt" | "_ctx"),
        Expr::Method(_, name, arguments) | Expr::Call(name, arguments)
            if name.name == "getContext" =>
        {
            arguments.is_empty()
        }
        Expr::Call(name, arguments)
            if matches!(without_known_namespace(&name.name), "Builder" | "OpBuilder") =>
        {
            matches!(&arguments[..], [only] if is_context(only))
        }
        Expr::Unary("*" | "&", inner) => is_context(inner),
        _ => false,
    }
}

fn without_context(arguments: &[Expr]) -> Vec<&Expr> {
    arguments.iter().filter(|argument| !is_context(argument)).collect()
}

impl Translator<'_> {
    pub(super) fn call(&mut self, path: &Path, arguments: &[Expr], hint: Hint) -> Outcome<Value> {
        let name = without_known_namespace(&path.name);
        if let Some(value) = self.class_function(name, path, arguments)? {
            return Ok(value);
        }
        if let Some(value) = self.range_function(name, arguments, hint)? {
            return Ok(value);
        }
        if let Some(value) = self.construct(path, arguments, hint)? {
            return Ok(value);
        }
        let arguments = without_context(arguments);
        if let Some(kind) = name.strip_suffix("::get").and_then(float_kind) {
            return Ok(Value::atom(quote!(cx.float_type(rt::FloatKind::#kind)), CppType::Type));
        }
        if let Some(value) = self.first_overload(FUNCTIONS, name, None, &arguments) {
            return Ok(value);
        }
        if let Some(value) = self.static_method(path, &arguments) {
            return Ok(value);
        }
        // With no receiver, a name may be a method of the op.
        let own_op = self.scope.placeholder("_op").filter(|_| path.owner().is_none());
        if let Some(op) = own_op.map(bound) {
            if let Some(value) = self.known_method(&op, path, &arguments, true)? {
                return Ok(value);
            }
            if arguments.is_empty() {
                return self.hook(&path.name, vec![op], hint);
            }
        } else if let Some(binding) =
            self.scope.accessor(&path.name).filter(|_| arguments.is_empty())
        {
            return Ok(bound(binding));
        }
        let is_class = |owner: &&str| {
            let is_named_like_one = owner.starts_with(char::is_uppercase) || path.last() == "get";
            is_named_like_one && owner.contains(char::is_lowercase)
        };
        let class = path.owner().and_then(|owner| owner.rsplit(':').next()).filter(is_class);
        let values = self.hook_arguments(Vec::new(), &arguments)?;
        self.hook(&hook_name(class, path), values, hint)
    }

    pub(super) fn method(
        &mut self,
        receiver: &Expr,
        path: &Path,
        arguments: &[Expr],
        hint: Hint,
    ) -> Outcome<Value> {
        if is_context(receiver) {
            let function = Path { name: builder_function(path), arguments: Vec::new() };
            return self.call(&function, arguments, hint);
        }
        // The old spelling of `isa<T>(x)` and its kin.
        if arguments.is_empty()
            && let Some(value) =
                self.class_function(&path.name, path, std::slice::from_ref(receiver))?
        {
            return Ok(value);
        }
        let value = self.expr(receiver, None)?;
        let arguments = without_context(arguments);
        if let CppType::Optional(inner) = &value.ty {
            match (path.name.as_str(), &arguments[..]) {
                ("has_value", []) => return value.convert(&CppType::Bool),
                ("value", []) => return Ok(value.unwrapped()),
                ("value_or", [other]) => {
                    let other = self.expr_as(other, inner)?.owned();
                    return Ok(Value::atom(quote!(#value.unwrap_or(#other)), other.ty));
                }
                _ => {}
            }
        }
        let value = value.present();
        let is_own_op = self.is_own(&value);
        if let Some(result) = self.known_method(&value, path, &arguments, is_own_op)? {
            return Ok(result);
        }
        let class = value.class.as_deref().and_then(|class| class.rsplit(':').next());
        let name = hook_name(class, path);
        let values = self.hook_arguments(vec![value], &arguments)?;
        self.hook(&name, values, hint)
    }

    /// Whether `value` is the op, type or attribute that the expression belongs to.
    pub(super) fn is_own(&self, value: &Value) -> bool {
        let own = self.scope.placeholder("_op").filter(|own| own.ty == value.ty);
        own.is_some_and(|own| own.rust.to_string() == value.rust.to_string())
    }

    fn known_method(
        &mut self,
        receiver: &Value,
        path: &Path,
        arguments: &[&Expr],
        is_own_op: bool,
    ) -> Outcome<Option<Value>> {
        if is_own_op
            && arguments.is_empty()
            && let Some(binding) = self.scope.accessor(&path.name)
        {
            return Ok(Some(bound(binding)));
        }
        if let Some(value) = self.class_method(receiver, path, arguments)? {
            return Ok(Some(value));
        }
        let receiver = self.as_builtin(receiver);
        match self.first_overload(METHODS, &path.name, Some(&receiver), arguments) {
            None => self.range_method(&receiver, &path.name, arguments),
            found => Ok(found),
        }
    }

    fn first_overload(
        &mut self,
        table: &[Entry],
        name: &str,
        receiver: Option<&Value>,
        arguments: &[&Expr],
    ) -> Option<Value> {
        let skipped = usize::from(receiver.is_some());
        for entry in table.iter().filter(|entry| entry.name == name) {
            let parameters = entry.parameters;
            let fits = parameters.len() == skipped + arguments.len()
                && receiver.is_none_or(|receiver| is_receiver(parameters[0], receiver));
            if !fits {
                continue;
            }
            let converted = self.attempt(|this| {
                let mut values = Vec::from_iter(receiver.cloned());
                for (argument, shape) in arguments.iter().zip(&parameters[skipped..]) {
                    values.push(this.expr_as(argument, &shape.ty())?);
                }
                Ok(values)
            });
            if let Ok(values) = converted {
                let result = Value::atom(entry.call(&values), entry.result.ty());
                return Some(result.of_class(entry.result.classes()));
            }
        }
        None
    }

    fn hook_arguments(
        &mut self,
        mut values: Vec<Value>,
        arguments: &[&Expr],
    ) -> Outcome<Vec<Value>> {
        for argument in arguments {
            values.push(self.expr(argument, None)?);
        }
        Ok(values)
    }

    /// Calls a function that the author writes. A type or attribute that it gives may be null, as
    /// in C++.
    pub(super) fn hook(&mut self, name: &str, arguments: Vec<Value>, hint: Hint) -> Outcome<Value> {
        let by_name = result_by_name(name);
        let result = match hint.or(by_name.as_ref()) {
            None => {
                return untranslated(format!(
                    "`{name}` is not known, and neither is the type of its result"
                ));
            }
            Some(handle @ (CppType::Type | CppType::Attr)) => handle.clone().optional(),
            Some(other) => other.clone(),
        };
        let hook = Hook {
            name: name.to_owned(),
            arguments: arguments.iter().map(|value| value.ty.clone()).collect(),
            result,
        };
        let passed = arguments.iter().map(|value| match &value.ty {
            CppType::List(_) => quote!(&#value[..]),
            CppType::Optional(inner) if matches!(**inner, CppType::List(_)) => {
                quote!(#value.as_deref())
            }
            _ => value.rust.clone(),
        });
        let function = self.scope.hook_path(&hook);
        let value = Value::atom(quote!(#function(cx #(, #passed)*)), hook.result.clone());
        self.unguarded.push(hook.clone());
        if !self.hooks.contains(&hook) {
            self.hooks.push(hook);
        }
        Ok(value)
    }
}

/// The name under which the vocabulary has a method of the builder.
fn builder_function(method: &Path) -> String {
    let name = method.name.as_str();
    match (name.strip_prefix("get"), &method.arguments[..]) {
        (Some("Type" | "Attr"), [class]) => format!("{}::get", class.name),
        (Some(class), _) if class.ends_with("Attr") => format!("{class}::get"),
        _ => format!("Builder::{name}"),
    }
}

fn is_receiver(shape: Shape, value: &Value) -> bool {
    let class = value.class.as_deref().unwrap_or("");
    let has_class = |classes: &str| classes.split('|').any(|known| known == class);
    value.ty == shape.ty() && shape.classes().is_none_or(has_class)
}

/// What a getter such as `getElementType` returns, going by its name.
fn result_by_name(name: &str) -> Option<CppType> {
    let endings = [("Type", CppType::Type), ("Attr", CppType::Attr), ("Encoding", CppType::Attr)];
    let (_, ty) = endings.into_iter().find(|(ending, _)| name.ends_with(ending))?;
    name.contains("get").then_some(ty)
}

/// Functions that differ in their class or template arguments are different hooks.
fn hook_name(class: Option<&str>, path: &Path) -> String {
    let parts: Vec<&str> = class
        .into_iter()
        .chain([path.last()])
        .chain(path.arguments.iter().map(Path::last))
        .collect();
    parts.join("_").replace(' ', "_")
}
