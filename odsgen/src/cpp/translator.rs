//! Types an expression and writes its Rust: names, operators and lambdas.

use super::syntax::{Expr, Path, without_known_namespace};
use super::value::{Precedence, Value, fill};
use super::{Binding, CppType, Hook, Outcome, Scope, construct, untranslated};

/// The type that the surroundings would like. It types `{}`, `nullptr` and the result of a hook.
pub(super) type Hint<'a> = Option<&'a CppType>;

pub(super) struct Translator<'a> {
    pub scope: &'a dyn Scope,
    pub hooks: Vec<Hook>,
    /// The parameters and variables of the enclosing lambdas.
    pub locals: Vec<(String, Value)>,
    /// Whether the predicate as a whole can only gain by this part being true. A failure here then
    /// need not fail the other alternatives of an `||`.
    pub is_positive: bool,
    /// Whether the Rust uses the variable `unread`, which tells that a type or attribute kept as
    /// text was looked into.
    pub uses_unread: bool,
    /// Overloads are tried one after another, so nested calls could otherwise take exponential
    /// time.
    pub fuel: usize,
}

impl Translator<'_> {
    pub fn expr_as(&mut self, expr: &Expr, wanted: &CppType) -> Outcome<Value> {
        self.expr(expr, Some(wanted))?.convert(wanted)
    }

    /// Runs `work`, and forgets the hooks that it used if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let hooks = self.hooks.len();
        work(self).inspect_err(|_| self.hooks.truncate(hooks))
    }

    pub fn expr(&mut self, expr: &Expr, hint: Hint) -> Outcome<Value> {
        let Some(fuel) = self.fuel.checked_sub(1) else { return untranslated("it is too complex") };
        self.fuel = fuel;
        let was_positive = self.is_positive;
        self.is_positive &= matches!(expr, Expr::All(_) | Expr::Any(_) | Expr::Apply(..))
            && hint == Some(&CppType::Bool);
        let value = match expr {
            Expr::Int(value) => Ok(Value::int(*value)),
            Expr::Float(value) => {
                Ok(Value::new(format!("{value:?}f64"), Precedence::Postfix, CppType::Float))
            }
            Expr::Str(text) => Ok(Value::str(text)),
            Expr::Placeholder(name) => match self.scope.placeholder(name) {
                Some(binding) => Ok(bound(binding)),
                None => untranslated(format!("`${name}` has no meaning here")),
            },
            Expr::Name(path) => self.name(path, hint),
            Expr::Braces(items) => self.braces(items, hint),
            Expr::Call(path, arguments) => self.call(path, arguments, hint),
            Expr::Apply(callee, arguments) => self.apply(callee, arguments, hint),
            Expr::Method(receiver, name, arguments) => self.method(receiver, name, arguments, hint),
            Expr::Index(list, index) => self.index(list, index),
            Expr::Unary(operator, operand) => self.unary(operator, operand, hint),
            Expr::Binary(operator @ ("==" | "!=" | "<" | "<=" | ">" | ">="), left, right) => {
                self.compare(operator, left, right)
            }
            Expr::Binary(operator, left, right) => self.arithmetic(operator, left, right),
            Expr::All(operands) => self.logical(operands, true),
            Expr::Any(operands) => self.logical(operands, false),
            Expr::Conditional(parts) => self.conditional(parts, hint),
            Expr::Let(ty, name, parts) => {
                let value = self.expr(&parts[0], construct::scalar(ty).map(|(ty, _)| ty).as_ref());
                value.and_then(|value| {
                    self.with_locals(&[(ty.clone(), name.clone())], vec![value], &parts[1], hint)
                })
            }
            Expr::Lambda(..) => untranslated("a lambda is kept rather than called"),
        };
        self.is_positive = was_positive;
        value
    }

    fn name(&mut self, path: &Path, hint: Hint) -> Outcome<Value> {
        if let Some((_, value)) = self.locals.iter().rfind(|(name, _)| *name == path.name) {
            return Ok(value.clone());
        }
        match without_known_namespace(&path.name) {
            name @ ("true" | "false") => Ok(Value::bool(name == "true")),
            "nullptr" | "nullopt" => self.braces(&[], hint.map(nullable).as_ref()),
            "this" => self.expr(&Expr::Placeholder("_op".into()), None),
            "ShapedType::kDynamic" | "INT64_MIN" => Ok(Value::call("i64::MIN", &[], CppType::Int)),
            "IntegerType::Signless" => Ok(Value::int(0)),
            "IntegerType::Signed" => Ok(Value::int(1)),
            "IntegerType::Unsigned" => Ok(Value::int(2)),
            "INT64_MAX" => Ok(Value::int(i64::MAX)),
            "INT32_MAX" | "INT_MAX" => Ok(Value::int(i32::MAX.into())),
            "UINT32_MAX" | "UINT_MAX" => Ok(Value::int(u32::MAX.into())),
            _ => match self.scope.enum_case(&path.name) {
                Some(value) => Ok(Value::int(value)),
                None => untranslated(format!("`{}` is not defined by a record", path.name)),
            },
        }
    }

    fn unary(&mut self, operator: &str, operand: &Expr, hint: Hint) -> Outcome<Value> {
        let prefixed = |sign: &str, value: Value| {
            Value::new(
                format!("{sign}{}", value.at_least(Precedence::Postfix)),
                Precedence::Prefix,
                value.ty,
            )
        };
        match (operator, operand) {
            ("!", Expr::Unary("!", inner)) => self.expr_as(inner, &CppType::Bool),
            ("!", _) => Ok(prefixed("!", self.expr_as(operand, &CppType::Bool)?)),
            ("~", _) => Ok(prefixed("!", self.expr_as(operand, &CppType::Int)?)),
            ("-", Expr::Int(value)) => Ok(Value::int(value.wrapping_neg())),
            ("-", _) => match self.expr(operand, Some(&CppType::Int))?.present() {
                value if value.ty == CppType::Float => Ok(prefixed("-", value)),
                value => {
                    Ok(value.convert(&CppType::Int)?.map("i64::wrapping_neg(#0)", CppType::Int))
                }
            },
            ("*", _) => Ok(match self.expr(operand, hint)? {
                ref value @ Value { ty: CppType::Optional(ref inner), .. } => {
                    value.map("#0?", (**inner).clone())
                }
                value => value,
            }),
            _ => self.expr(operand, hint),
        }
    }

    fn logical(&mut self, operands: &[Expr], is_and: bool) -> Outcome<Value> {
        let mut values = Vec::new();
        for operand in operands {
            let value = self.expr_as(operand, &CppType::Bool)?;
            if value.rust != (if is_and { "true" } else { "false" }) {
                values.push(if !is_and && self.is_positive { settled(value) } else { value });
            }
        }
        if values.len() <= 1 {
            return Ok(values.pop().unwrap_or(Value::bool(is_and)));
        }
        let (operator, precedence) =
            if is_and { (" && ", Precedence::And) } else { (" || ", Precedence::Or) };
        let operands: Vec<String> = values.iter().map(|value| value.at_least(precedence)).collect();
        Ok(Value::new(operands.join(operator), precedence, CppType::Bool))
    }

    /// Two expressions as values of one type. One that has no type of its own takes the other's.
    fn alike(&mut self, left: &Expr, right: &Expr, hint: Hint) -> Outcome<(Value, Value)> {
        let (left, right) = match self.attempt(|this| this.expr(left, hint)) {
            Ok(left) => {
                let right = self.expr(right, Some(&comparable(&left)))?;
                (left, right)
            }
            Err(error) => {
                let right = self.expr(right, hint).map_err(|_| error)?;
                (self.expr(left, Some(&comparable(&right)))?, right)
            }
        };
        let common = match (comparable(&left), comparable(&right)) {
            (a, b) if a == b => a,
            (CppType::Optional(inner), other) | (other, CppType::Optional(inner))
                if *inner == other =>
            {
                other.optional()
            }
            (CppType::Optional(_), other) | (other, CppType::Optional(_)) => other,
            (CppType::List(a), CppType::List(b)) => {
                if *a == CppType::Value { *b } else { *a }.list()
            }
            (list @ CppType::List(_), _) | (_, list @ CppType::List(_)) => list,
            (CppType::Float, CppType::Int) | (CppType::Int, CppType::Float) => CppType::Float,
            (CppType::Bool, CppType::Int) | (CppType::Int, CppType::Bool) => CppType::Int,
            (CppType::Str, CppType::Attr) | (CppType::Attr, CppType::Str) => CppType::Str,
            (a, b) => return untranslated(format!("{a} and {b} do not go together")),
        };
        Ok((left.convert(&common)?, right.convert(&common)?))
    }

    pub fn compare(&mut self, operator: &str, left: &Expr, right: &Expr) -> Outcome<Value> {
        if let Some(value) = self.compare_iterators(operator, left, right)? {
            return Ok(value);
        }
        let (left, right) = self.alike(left, right, None)?;
        let is_ordered =
            matches!(left.ty, CppType::Int | CppType::Float | CppType::Str | CppType::Bool);
        if !is_ordered && !matches!(operator, "==" | "!=") {
            return untranslated(format!("`{operator}` cannot compare {}", left.ty));
        }
        let slice = if matches!(left.ty, CppType::List(_)) { "[..]" } else { "" };
        let rust = fill(&format!("#0{slice} {operator} #1{slice}"), &[&left, &right]);
        Ok(Value::new(rust, Precedence::Comparison, CppType::Bool))
    }

    fn arithmetic(&mut self, operator: &str, left: &Expr, right: &Expr) -> Outcome<Value> {
        let (left, right) = self.alike(left, right, Some(&CppType::Int))?;
        if left.ty == CppType::Float && matches!(operator, "+" | "-" | "*" | "/") {
            return Ok(Value::new(
                fill(&format!("#0 {operator} #1"), &[&left, &right]),
                Precedence::Loose,
                CppType::Float,
            ));
        }
        let template = match operator {
            "+" => "i64::wrapping_add(#0, #1)",
            "-" => "i64::wrapping_sub(#0, #1)",
            "*" => "i64::wrapping_mul(#0, #1)",
            "/" => "i64::checked_div(#0, #1)?",
            "%" => "i64::checked_rem(#0, #1)?",
            "<<" => "i64::checked_shl(#0, u32::try_from(#1).ok()?)?",
            ">>" => "i64::checked_shr(#0, u32::try_from(#1).ok()?)?",
            "&" => "(#0 & #1)",
            "|" => "(#0 | #1)",
            _ => "(#0 ^ #1)",
        };
        Ok(Value::call(
            template,
            &[&left.convert(&CppType::Int)?, &right.convert(&CppType::Int)?],
            CppType::Int,
        ))
    }

    fn conditional(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        hint: Hint,
    ) -> Outcome<Value> {
        let condition = self.expr_as(condition, &CppType::Bool)?;
        let (then, otherwise) = self.alike(then, otherwise, hint)?;
        let (then, otherwise) = (then.owned(), otherwise.owned());
        let rust = format!(
            "if {} {{ {} }} else {{ {} }}",
            condition.at_least(Precedence::Or),
            then.rust,
            otherwise.rust
        );
        let class = then.class.filter(|class| Some(class) == otherwise.class.as_ref());
        Ok(Value::new(rust, Precedence::Loose, then.ty).of_class(class.as_deref()))
    }

    fn apply(&mut self, callee: &Expr, arguments: &[Expr], hint: Hint) -> Outcome<Value> {
        match (callee, arguments) {
            (Expr::Lambda(parameters, body), _) if parameters.len() == arguments.len() => {
                let values = arguments
                    .iter()
                    .map(|argument| self.expr(argument, None))
                    .collect::<Outcome<_>>()?;
                self.with_locals(parameters, values, body, hint)
            }
            (Expr::Call(functor, none), [left, right]) if none.is_empty() => {
                let operator = match without_known_namespace(&functor.name) {
                    "equal_to" => "==",
                    "not_equal_to" => "!=",
                    "less" => "<",
                    "less_equal" => "<=",
                    "greater" => ">",
                    "greater_equal" => ">=",
                    other => return untranslated(format!("`{other}` is not a known comparison")),
                };
                self.is_positive = false;
                self.compare(operator, left, right)
            }
            _ => untranslated("it calls something that is not a function or a lambda"),
        }
    }

    /// Makes `name` stand for a new Rust variable that holds values like `model`, and gives that
    /// variable.
    pub fn declare(&mut self, name: &str, declared: Option<&Path>, model: &Value) -> String {
        let variable = format!("v{}", self.locals.len());
        let class = declared.and_then(|declared| self.class_name(declared)).or(model.class.clone());
        let is_copy = !matches!(&model.ty, CppType::Optional(inner) if matches!(**inner, CppType::List(_) | CppType::Optional(_)));
        let rust = if is_copy { variable.clone() } else { format!("{variable}.clone()") };
        self.locals.push((
            name.to_owned(),
            Value::new(rust, Precedence::Postfix, model.ty.clone()).of_class(class.as_deref()),
        ));
        variable
    }

    fn with_locals(
        &mut self,
        names: &[(Path, String)],
        values: Vec<Value>,
        body: &Expr,
        hint: Hint,
    ) -> Outcome<Value> {
        let values =
            names.iter().zip(values).map(|((declared, _), value)| {
                match construct::scalar(declared) {
                    Some((ty, _)) if !matches!(value.ty, CppType::List(_)) => {
                        construct::narrowed(value.convert(&ty)?, declared)
                    }
                    _ => Ok(value),
                }
            });
        let (values, outer, mut rust) =
            (values.collect::<Outcome<Vec<_>>>()?, self.locals.len(), String::from("{ "));
        for ((declared, name), value) in names.iter().zip(&values) {
            let variable = self.declare(name, Some(declared), value);
            let template =
                if matches!(value.ty, CppType::List(_)) { "= &#0[..]; " } else { "= #0; " };
            rust.extend(["let ", &variable, " ", &fill(template, &[value])]);
        }
        let body = self.expr(body, hint);
        self.locals.truncate(outer);
        let body = body?;
        if names.is_empty() {
            return Ok(body);
        }
        let body = body.owned();
        Ok(Value { rust: format!("{rust}{} }}", body.rust), precedence: Precedence::Loose, ..body })
    }
}

pub(super) fn bound(Binding { rust, ty, class }: Binding) -> Value {
    use proc_macro2::TokenTree::Punct;
    let is_postfix = !rust
        .clone()
        .into_iter()
        .any(|token| matches!(token, Punct(punct) if !".?:<>".contains(punct.as_char())));
    let rust = rust.to_string();
    let precedence = if is_postfix && !rust.contains(" as ") && !rust.ends_with('}') {
        Precedence::Postfix
    } else {
        Precedence::Loose
    };
    let value = Value { rust, precedence, ty, class };
    if matches!(value.ty, CppType::List(_)) {
        value.map("Vec::from_iter(#0)", value.ty.clone())
    } else {
        value
    }
}

/// A condition that is false where it would have failed.
pub(super) fn settled(condition: Value) -> Value {
    if condition.can_fail() {
        condition.map("@holds(|| Some(#0))", CppType::Bool).caught()
    } else {
        condition
    }
}

pub(super) fn nullable(ty: &CppType) -> CppType {
    if matches!(ty, CppType::Optional(_) | CppType::List(_)) {
        ty.clone()
    } else {
        ty.clone().optional()
    }
}

/// The type as which a value takes part in a comparison.
fn comparable(value: &Value) -> CppType {
    if value.class.as_deref() == Some("APInt") { CppType::Int } else { value.ty.clone() }
}
