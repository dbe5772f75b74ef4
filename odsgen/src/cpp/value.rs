//! Typed pieces of Rust, and C++'s implicit conversions between them.

use super::{CppType, Outcome, untranslated};

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    /// A block, an `if`, a cast or arithmetic on floats and bits.
    Loose,
    Or,
    And,
    Comparison,
    Prefix,
    Postfix,
}

/// A Rust expression. A list is anything that can be indexed with `[..]`.
#[derive(Clone)]
pub(super) struct Value {
    pub rust: String,
    pub precedence: Precedence,
    pub ty: CppType,
    /// The C++ class, where it says more than `ty`. A list or an optional has that of its elements.
    pub class: Option<String>,
}

/// Stands for a `?` that cannot leave the expression, until the translation is finished. Literals
/// have it escaped.
pub(super) const CAUGHT: &str = "\u{1}";

/// Fills in a template, in which `@` is the runtime's vocabulary and `#0` to `#9` are the
/// arguments.
pub(super) fn fill(template: &str, arguments: &[&Value]) -> String {
    let (mut out, mut rest) = (String::new(), template);
    while let Some(at) = rest.find(['@', '#']) {
        out.push_str(&rest[..at]);
        if rest[at..].starts_with('@') {
            out.push_str("rt::predicates::");
            rest = &rest[at + 1..];
            continue;
        }
        let argument = arguments[usize::from(rest.as_bytes()[at + 1] - b'0')];
        rest = &rest[at + 2..];
        let stands_alone = (out.ends_with(['(', '['])
            || out.ends_with(", ")
            || out.ends_with("= ") && rest.starts_with(';'))
            && rest.starts_with([',', ')', ']', ';']);
        let needed = if rest.starts_with(['.', '?', '[']) {
            Precedence::Postfix
        } else {
            Precedence::Prefix
        };
        out.push_str(&argument.at_least(if stands_alone { Precedence::Loose } else { needed }));
    }
    out + rest
}

impl Value {
    pub fn new(rust: impl Into<String>, precedence: Precedence, ty: CppType) -> Value {
        Value { rust: rust.into(), precedence, ty, class: None }
    }

    /// From a template that gives a call or the like.
    pub fn call(template: &str, arguments: &[&Value], ty: CppType) -> Value {
        Value::new(fill(template, arguments), Precedence::Postfix, ty)
    }

    pub fn int(value: i64) -> Value {
        Value::new(
            format!("{value}i64"),
            if value < 0 { Precedence::Prefix } else { Precedence::Postfix },
            CppType::Int,
        )
    }

    pub fn bool(value: bool) -> Value {
        Value::new(value.to_string(), Precedence::Postfix, CppType::Bool)
    }

    pub fn str(value: &str) -> Value {
        Value::new(format!("{value:?}"), Precedence::Postfix, CppType::Str)
    }

    pub fn of_class(self, class: Option<&str>) -> Value {
        Value { class: class.filter(|class| !class.is_empty()).map(str::to_owned), ..self }
    }

    /// Whether it may use `?`.
    pub fn can_fail(&self) -> bool {
        self.rust.contains('?')
    }

    /// Marks each `?` as one that a closure in this expression catches.
    pub fn caught(self) -> Value {
        Value { rust: self.rust.replace('?', CAUGHT), ..self }
    }

    pub fn at_least(&self, precedence: Precedence) -> String {
        if self.precedence >= precedence { self.rust.clone() } else { format!("({})", self.rust) }
    }

    /// Applies a template to this value, and keeps the class.
    pub fn map(&self, template: &str, ty: CppType) -> Value {
        Value::call(template, &[self], ty).of_class(self.class.as_deref())
    }

    /// What an optional holds. The whole expression fails if that is nothing.
    pub fn present(self) -> Value {
        match &self.ty {
            CppType::Optional(inner) => self.map("#0?", (**inner).clone()).present(),
            _ => self,
        }
    }

    /// A list that borrows from no local variable.
    pub fn owned(self) -> Value {
        let is_owned = self.rust.ends_with(".to_vec()") || self.rust.ends_with(">::default()");
        if matches!(self.ty, CppType::List(_)) && !is_owned {
            self.map("#0.to_vec()", self.ty.clone())
        } else {
            self
        }
    }

    /// The elements, if C++ can iterate over this.
    pub fn elements(&self) -> Option<(Value, CppType)> {
        let this = self.clone().present();
        let (template, element) = match (&this.ty, this.class.as_deref()) {
            (CppType::List(element), _) => return Some((this.clone(), (**element).clone())),
            (CppType::Region, _) => ("#0.blocks(cx)", CppType::Block),
            (CppType::Block, _) => ("Vec::from_iter(#0.ops(cx))", CppType::Op),
            (CppType::Attr, Some("ArrayAttr") | None) => ("#0.as_array(cx)?", CppType::Attr),
            (CppType::Attr, Some("DenseBoolArrayAttr")) => ("#0.as_bool_array(cx)?", CppType::Bool),
            (CppType::Attr, Some("DenseF32ArrayAttr" | "DenseF64ArrayAttr")) => {
                ("@floats(cx, #0)?", CppType::Float)
            }
            (CppType::Attr, Some(class))
                if class.starts_with("DenseI") && class.ends_with("ArrayAttr") =>
            {
                ("@ints(cx, #0)?", CppType::Int)
            }
            (CppType::Type, Some("TupleType")) => ("@tuple_types(cx, #0)?", CppType::Type),
            _ => return None,
        };
        Some((Value::call(template, &[&this], element.clone().list()), element))
    }

    /// The value as a `wanted`, where C++ converts without being asked.
    pub fn convert(self, wanted: &CppType) -> Outcome<Self> {
        use CppType::*;
        let to = |template: &str| Ok(Self::call(template, &[&self], wanted.clone()));
        match (&self.ty, wanted) {
            (from, to) if from == to && (self.class.as_deref() != Some("APInt") || *to != Attr) => {
                Ok(self)
            }
            (Optional(_), Bool) => to("#0.is_some()"),
            (Optional(from), Optional(inner)) => {
                let converted = Self::call("inner", &[], (**from).clone())
                    .of_class(self.class.as_deref())
                    .convert(inner)?
                    .owned();
                Ok(Self::call(
                    "(match #0 { Some(inner) => Some(#1), None => None })",
                    &[&self, &converted],
                    wanted.clone(),
                ))
            }
            (Optional(_), _) => self.present().convert(wanted),
            (_, Optional(inner)) => {
                Ok(self.convert(inner)?.owned().map("Some(#0)", wanted.clone()))
            }
            (Int, Bool) => Ok(Self::new(fill("#0 != 0", &[&self]), Precedence::Comparison, Bool)),
            (Bool, Int) => to("i64::from(#0)"),
            (Int, Float) => to("(#0 as f64)"),
            (Attr, Int) if self.class.as_deref() == Some("APInt") => to("@signed(cx, #0)?"),
            (Attr, Str) if self.class.as_deref() == Some("StringAttr") => to("#0.as_str(cx)?"),
            (Type | Attr | Op | Value | Region | Block, Bool) if self.can_fail() => {
                to("Some(#0).is_some()")
            }
            (Type | Attr | Op | Value | Region | Block, Bool) => Ok(Self::bool(true)),
            (List(from), List(to)) if (&**from, &**to) == (&Value, &Type) => {
                Ok(Self::call("cx.types_of(&#0)", &[&self], wanted.clone()))
            }
            (List(from), List(to)) if (&**from, &**to) == (&Int, &Float) => Ok(Self::call(
                "Vec::from_iter(#0.iter().map(|&int| int as f64))",
                &[&self],
                wanted.clone(),
            )),
            (from, List(element)) if from == &**element => to("[#0]"),
            (_, List(element)) => match self.elements() {
                Some((list, found)) if found == **element => Ok(list),
                _ => self.mismatch(wanted),
            },
            _ => self.mismatch(wanted),
        }
    }

    fn mismatch<T>(&self, wanted: &CppType) -> Outcome<T> {
        untranslated(format!("expected {wanted}, found {}", self.ty))
    }
}
