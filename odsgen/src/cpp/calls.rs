//! Calls of functions and methods: from the vocabulary if they are in it, and as hooks if not.

use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator, bound};
use super::value::{Precedence, Value, fill};
use super::vocabulary::{Entry, FUNCTIONS, METHODS, float_kind};
use super::{CppType, Hook, Outcome, untranslated};

/// Whether an expression is the context or the builder, which `cx` stands for throughout.
fn is_context(expr: &Expr) -> bool {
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
            return Ok(Value::call(
                &format!("cx.float_type(rt::FloatKind::{kind})"),
                &[],
                CppType::Type,
            ));
        }
        if let Some(value) = self.first_overload(FUNCTIONS, name, None, &arguments) {
            return Ok(value);
        }
        if let Some(value) = self.static_method(path, &arguments) {
            return Ok(value);
        }
        // With no receiver, a name may be a method of the op.
        if let Some(op) =
            self.scope.placeholder("_op").filter(|_| path.owner().is_none()).map(bound)
        {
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
        let class = path
            .owner()
            .and_then(|owner| owner.rsplit(':').next())
            .filter(|owner| owner.contains(char::is_lowercase));
        let class =
            class.filter(|class| class.starts_with(char::is_uppercase) || path.last() == "get");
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
            let function = match (path.name.as_str(), &path.arguments[..]) {
                ("getType" | "getAttr", [class]) => format!("{}::get", class.name),
                (name, _) => match name.strip_prefix("get").filter(|class| class.ends_with("Attr"))
                {
                    Some(class) => format!("{class}::get"),
                    None => format!("Builder::{name}"),
                },
            };
            return self.call(&Path { name: function, arguments: Vec::new() }, arguments, hint);
        }
        // The old spelling of `isa<T>(x)` and its kin.
        if arguments.is_empty()
            && let Some(value) =
                self.class_function(&path.name, path, std::slice::from_ref(receiver))?
        {
            return Ok(value);
        }
        let (value, arguments) = (self.expr(receiver, None)?, without_context(arguments));
        if let CppType::Optional(inner) = &value.ty {
            match (path.name.as_str(), &arguments[..]) {
                ("has_value", []) => return value.convert(&CppType::Bool),
                ("value", []) => return Ok(value.map("#0?", (**inner).clone())),
                ("value_or", [other]) => {
                    let other = self.expr_as(other, inner)?.owned();
                    return Ok(Value::call(
                        "#0.unwrap_or(#1)",
                        &[&value, &other],
                        other.ty.clone(),
                    ));
                }
                _ => {}
            }
        }
        let value = value.present();
        let is_own_op = value.ty == CppType::Op
            && self.scope.placeholder("_op").is_some_and(|op| bound(op).rust == value.rust);
        if let Some(result) = self.known_method(&value, path, &arguments, is_own_op)? {
            return Ok(result);
        }
        let name =
            hook_name(value.class.as_deref().and_then(|class| class.rsplit(':').next()), path);
        let values = self.hook_arguments(vec![value], &arguments)?;
        self.hook(&name, values, hint)
    }

    fn known_method(
        &mut self,
        receiver: &Value,
        path: &Path,
        arguments: &[&Expr],
        is_own_op: bool,
    ) -> Outcome<Option<Value>> {
        if let Some(binding) =
            (is_own_op && arguments.is_empty()).then(|| self.scope.accessor(&path.name)).flatten()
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
        for &(_, parameters, result, template) in table.iter().filter(|entry| entry.0 == name) {
            let takes = |receiver: &Value| {
                let class = receiver.class.as_deref().unwrap_or("");
                receiver.ty == parameters[0].ty()
                    && parameters[0]
                        .classes()
                        .is_none_or(|classes| classes.split('|').any(|known| known == class))
            };
            if parameters.len() != skipped + arguments.len() || !receiver.is_none_or(takes) {
                continue;
            }
            let convert = |this: &mut Self| -> Outcome<Vec<Value>> {
                arguments
                    .iter()
                    .zip(&parameters[skipped..])
                    .map(|(argument, shape)| this.expr_as(argument, &shape.ty()))
                    .collect()
            };
            if let Ok(values) = self.attempt(convert) {
                let values: Vec<&Value> = receiver.into_iter().chain(&values).collect();
                return Some(
                    Value::call(template, &values, result.ty()).of_class(result.classes()),
                );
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
        let by_name =
            [("Type", CppType::Type), ("Attr", CppType::Attr), ("Encoding", CppType::Attr)];
        let by_name = by_name
            .iter()
            .find(|(ending, _)| name.ends_with(ending) && name.contains("get"))
            .map(|(_, ty)| ty);
        let result = match hint.or(by_name) {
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
        let mut rust = format!("{}(cx", self.scope.hook_path(&hook));
        for value in &arguments {
            let template = match &value.ty {
                CppType::List(_) => ", &#0[..],",
                CppType::Optional(inner) if matches!(**inner, CppType::List(_)) => {
                    ", #0.as_deref(),"
                }
                _ => ", #0,",
            };
            rust.push_str(fill(template, &[value]).trim_end_matches(','));
        }
        let value = Value::new(rust + ")", Precedence::Postfix, hook.result.clone());
        if !self.hooks.contains(&hook) {
            self.hooks.push(hook);
        }
        Ok(value)
    }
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
