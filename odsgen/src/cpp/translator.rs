//! Types an expression and writes its Rust: names, operators and lambdas.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::syntax::{Expr, Path, without_known_namespace};
use super::value::{LIB, Precedence, Value};
use super::{Binding, CppType, Hook, Outcome, Scope, construct, untranslated};

/// The type that the surroundings would like. It types `{}`, `nullptr` and the result of a hook.
pub(super) type Hint<'a> = Option<&'a CppType>;

pub(super) struct Translator<'a> {
    pub scope: &'a dyn Scope,
    pub hooks: Vec<Hook>,
    /// Each call of a hook that is made whether or not the hook is implemented.
    pub unguarded: Vec<Hook>,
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

impl<'a> Translator<'a> {
    pub fn new(scope: &'a dyn Scope, text: &str) -> Self {
        let fuel = 10_000 + 20 * text.len();
        let hooks = Vec::new();
        let unguarded = Vec::new();
        let locals = Vec::new();
        Translator { scope, hooks, unguarded, locals, is_positive: true, uses_unread: false, fuel }
    }

    pub fn expr_as(&mut self, expr: &Expr, wanted: &CppType) -> Outcome<Value> {
        self.expr(expr, Some(wanted))?.convert(wanted)
    }

    /// Runs `work`, and forgets the hooks that it used if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let (hooks, unguarded) = (self.hooks.len(), self.unguarded.len());
        work(self).inspect_err(|_| {
            self.hooks.truncate(hooks);
            self.unguarded.truncate(unguarded);
        })
    }

    pub fn expr(&mut self, expr: &Expr, hint: Hint) -> Outcome<Value> {
        if self.fuel == 0 {
            return untranslated("it is too complex");
        }
        self.fuel -= 1;
        let (was_positive, earlier_calls) = (self.is_positive, self.unguarded.len());
        self.is_positive &= matches!(expr, Expr::All(_) | Expr::Any(_) | Expr::Apply(..))
            && hint == Some(&CppType::Bool);
        let value = match expr {
            Expr::Int(value) => Ok(Value::int(*value)),
            Expr::Float(value) => {
                let literal = Literal::f64_suffixed(*value);
                Ok(Value::atom(quote!(#literal), CppType::Float))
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
            Expr::Let(ty, name, parts) => self.declaration(ty, name, parts, hint),
            Expr::Lambda(..) => untranslated("a lambda is kept rather than called"),
        };
        let is_leaf = was_positive && !self.is_positive && hint == Some(&CppType::Bool);
        self.is_positive = was_positive;
        if is_leaf && self.unguarded.len() > earlier_calls {
            return self.true_without_hooks(value?, earlier_calls);
        }
        value
    }

    /// Makes a condition hold if a hook that it calls is missing, so that the rest of its predicate
    /// stays in force. Its calls are those of `unguarded` from position `first` on.
    fn true_without_hooks(&mut self, condition: Value, first: usize) -> Outcome<Value> {
        let guards = self.unguarded[first..].iter().map(|hook| self.scope.is_missing(hook));
        let guards: Option<Vec<_>> = guards.collect();
        let Some(guards) = guards.filter(|_| condition.ty == CppType::Bool) else {
            return Ok(condition);
        };
        self.unguarded.truncate(first);
        let test = condition.at_least(Precedence::Or);
        Ok(Value::new(quote!(#(#guards ||)* #test), Precedence::Or, CppType::Bool))
    }

    fn name(&mut self, path: &Path, hint: Hint) -> Outcome<Value> {
        if let Some((_, value)) = self.locals.iter().rfind(|(name, _)| *name == path.name) {
            return Ok(value.clone());
        }
        if let Some(binding) = self.scope.variable(&path.name) {
            return Ok(bound(binding));
        }
        match without_known_namespace(&path.name) {
            name @ ("true" | "false") => Ok(Value::bool(name == "true")),
            "nullptr" | "nullopt" => self.braces(&[], hint.map(nullable).as_ref()),
            "this" => self.expr(&Expr::Placeholder("_op".into()), None),
            "ShapedType::kDynamic" | "INT64_MIN" => Ok(Value::atom(quote!(i64::MIN), CppType::Int)),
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
        let not = |value: Value| Value::new(quote!(!#value), Precedence::Prefix, value.ty);
        match (operator, operand) {
            ("!", Expr::Unary("!", inner)) => self.expr_as(inner, &CppType::Bool),
            ("!", _) => self.expr_as(operand, &CppType::Bool).map(not),
            ("~", _) => self.expr_as(operand, &CppType::Int).map(not),
            ("-", Expr::Int(value)) => Ok(Value::int(value.wrapping_neg())),
            ("-", _) => {
                let value = self.expr(operand, Some(&CppType::Int))?.present();
                if value.ty == CppType::Float {
                    return Ok(Value::new(quote!(-#value), Precedence::Prefix, value.ty));
                }
                let value = value.convert(&CppType::Int)?;
                Ok(value.derived(quote!(i64::wrapping_neg(#value)), CppType::Int))
            }
            ("*", _) => self.expr(operand, hint).map(Value::unwrapped),
            _ => self.expr(operand, hint),
        }
    }

    fn logical(&mut self, operands: &[Expr], is_and: bool) -> Outcome<Value> {
        let mut values = Vec::new();
        for operand in operands {
            let value = self.expr_as(operand, &CppType::Bool)?;
            if !value.is_literally(is_and) {
                values.push(if !is_and && self.is_positive { settled(value) } else { value });
            }
        }
        if values.len() <= 1 {
            return Ok(values.pop().unwrap_or(Value::bool(is_and)));
        }
        let precedence = if is_and { Precedence::And } else { Precedence::Or };
        let operands = values.iter().map(|value| value.at_least(precedence));
        let rust = if is_and { quote!(#(#operands)&&*) } else { quote!(#(#operands)||*) };
        Ok(Value::new(rust, precedence, CppType::Bool))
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
        let operator = match operator {
            "==" => quote!(==),
            "!=" => quote!(!=),
            "<" => quote!(<),
            "<=" => quote!(<=),
            ">" => quote!(>),
            _ => quote!(>=),
        };
        let slice = matches!(left.ty, CppType::List(_)).then(|| quote!([..]));
        let rust = quote!(#left #slice #operator #right #slice);
        Ok(Value::new(rust, Precedence::Comparison, CppType::Bool))
    }

    fn arithmetic(&mut self, operator: &str, left: &Expr, right: &Expr) -> Outcome<Value> {
        let (left, right) = self.alike(left, right, Some(&CppType::Int))?;
        if left.ty == CppType::Float && matches!(operator, "+" | "-" | "*" | "/") {
            let rust = match operator {
                "+" => quote!(#left + #right),
                "-" => quote!(#left - #right),
                "*" => quote!(#left * #right),
                _ => quote!(#left / #right),
            };
            return Ok(Value::new(rust, Precedence::Loose, CppType::Float));
        }
        if left.ty == CppType::Str && operator == "+" {
            let rust = quote!(cx.ident(&[#left, #right].concat()).as_str(cx));
            return Ok(Value::new(rust, Precedence::Postfix, CppType::Str));
        }
        let left = left.convert(&CppType::Int)?;
        let right = right.convert(&CppType::Int)?;
        let rust = match operator {
            "+" => quote!(i64::wrapping_add(#left, #right)),
            "-" => quote!(i64::wrapping_sub(#left, #right)),
            "*" => quote!(i64::wrapping_mul(#left, #right)),
            "/" => quote!(i64::checked_div(#left, #right)?),
            "%" => quote!(i64::checked_rem(#left, #right)?),
            "<<" => quote!(i64::checked_shl(#left, u32::try_from(#right).ok()?)?),
            ">>" => quote!(i64::checked_shr(#left, u32::try_from(#right).ok()?)?),
            "&" => quote!((#left & #right)),
            "|" => quote!((#left | #right)),
            _ => quote!((#left ^ #right)),
        };
        Ok(Value::atom(rust, CppType::Int))
    }

    fn conditional(&mut self, parts: &[Expr; 3], hint: Hint) -> Outcome<Value> {
        let [condition, then, otherwise] = parts;
        let condition = self.expr_as(condition, &CppType::Bool)?.at_least(Precedence::Or);
        let (then, otherwise) = self.alike(then, otherwise, hint)?;
        let class = then.class.clone().filter(|_| then.class == otherwise.class);
        let ty = then.ty.clone();
        let then = then.owned().rust;
        let otherwise = otherwise.owned().rust;
        let rust = quote!(if #condition { #then } else { #otherwise });
        Ok(Value::new(rust, Precedence::Loose, ty).of_class(class.as_deref()))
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
    pub fn declare(&mut self, name: &str, declared: Option<&Path>, model: &Value) -> Ident {
        let variable = format_ident!("v{}", self.locals.len());
        let declared_class = declared.and_then(|declared| self.class_name(declared));
        let class = declared_class.or(model.class.clone());
        let is_copy = match &model.ty {
            CppType::Optional(inner) => !matches!(**inner, CppType::List(_) | CppType::Optional(_)),
            _ => true,
        };
        let rust = if is_copy { quote!(#variable) } else { quote!(#variable.clone()) };
        let value = Value::atom(rust, model.ty.clone()).of_class(class.as_deref());
        self.locals.push((name.to_owned(), value));
        variable
    }

    /// Declares the variable `declared name = value;`, and gives its `let`.
    pub fn bind(&mut self, declared: &Path, name: &str, mut value: Value) -> Outcome<TokenStream> {
        let is_list = matches!(value.ty, CppType::List(_));
        if let Some((ty, _)) = construct::scalar(declared).filter(|_| !is_list) {
            value = construct::narrowed(value.convert(&ty)?, declared);
        }
        let variable = self.declare(name, Some(declared), &value);
        let initial = if is_list { quote!(&#value[..]) } else { value.rust };
        Ok(quote!(let #variable = #initial;))
    }

    /// The value of `declared name = initial;`.
    pub fn initial_value(&mut self, declared: &Path, initial: &Expr) -> Outcome<Value> {
        let hint = construct::scalar(declared).map(|(ty, _)| ty);
        self.expr(initial, hint.as_ref())
    }

    fn declaration(
        &mut self,
        declared: &Path,
        name: &str,
        [initial, rest]: &[Expr; 2],
        hint: Hint,
    ) -> Outcome<Value> {
        let value = self.initial_value(declared, initial)?;
        self.with_locals(&[(declared.clone(), name.to_owned())], vec![value], rest, hint)
    }

    fn with_locals(
        &mut self,
        names: &[(Path, String)],
        values: Vec<Value>,
        body: &Expr,
        hint: Hint,
    ) -> Outcome<Value> {
        if names.is_empty() {
            return self.expr(body, hint);
        }
        self.scoped(|this| {
            let mut statements = TokenStream::new();
            for ((declared, name), value) in names.iter().zip(values) {
                statements.extend(this.bind(declared, name, value)?);
            }
            Ok(this.expr(body, hint)?.owned().after(statements))
        })
    }

    /// Runs `work`, and then forgets the variables that it declared.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = work(self);
        self.locals.truncate(outer);
        result
    }
}

/// Whether a method can follow `rust` with no parentheses between.
fn is_atom(rust: &TokenStream) -> bool {
    rust.clone().into_iter().all(|token| match token {
        TokenTree::Punct(punct) => ".?:<>".contains(punct.as_char()),
        TokenTree::Ident(word) => word != "as",
        TokenTree::Group(group) => group.delimiter() != proc_macro2::Delimiter::Brace,
        TokenTree::Literal(_) => true,
    })
}

pub(super) fn bound(Binding { rust, ty, class }: Binding) -> Value {
    let value = match ty {
        CppType::List(_) => Value::atom(quote!(Vec::from_iter(#rust)), ty),
        _ if is_atom(&rust) => Value::atom(rust, ty),
        _ => Value::new(rust, Precedence::Loose, ty),
    };
    value.of_class(class.as_deref())
}

/// A condition that is false where it would have failed.
pub(super) fn settled(condition: Value) -> Value {
    if !condition.can_fail() {
        return condition;
    }
    let test = &condition.rust;
    condition.derived(quote!(#LIB::holds(|| Some(#test))), CppType::Bool)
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
