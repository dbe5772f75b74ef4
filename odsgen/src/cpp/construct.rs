//! Braced lists, constructors, and casts between numbers.

use super::classes::builtin;
use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator, nullable};
use super::value::{Precedence, Value};
use super::{CppType, Outcome, untranslated};

/// For a built-in C++ type, its counterpart, and the narrower Rust type that a conversion passes
/// through, if any.
pub(super) fn scalar(ty: &Path) -> Option<(CppType, &'static str)> {
    Some(match without_known_namespace(&ty.name) {
        "bool" => (CppType::Bool, ""),
        "int8_t" | "char" => (CppType::Int, "i8"),
        "uint8_t" => (CppType::Int, "u8"),
        "int16_t" | "short" => (CppType::Int, "i16"),
        "uint16_t" => (CppType::Int, "u16"),
        "int32_t" | "int" => (CppType::Int, "i32"),
        "uint32_t" | "unsigned" | "unsigned int" => (CppType::Int, "u32"),
        "int64_t" | "uint64_t" | "size_t" | "long" | "long long" | "unsigned long" => {
            (CppType::Int, "")
        }
        "float" => (CppType::Float, "f32"),
        "double" | "APFloat" => (CppType::Float, ""),
        "StringRef" | "StringLiteral" | "string" | "Twine" => (CppType::Str, ""),
        _ => return None,
    })
}

/// Cuts a number to the range of the C++ type.
pub(super) fn narrowed(value: Value, ty: &Path) -> Outcome<Value> {
    Ok(match scalar(ty) {
        Some((wide, narrow)) if !narrow.is_empty() => {
            value.map(&format!("(#0 as {narrow} as {})", rust_type(&wide)), wide)
        }
        _ => value,
    })
}

pub(super) fn rust_type(ty: &CppType) -> String {
    match ty {
        CppType::Bool => "bool".into(),
        CppType::Int => "i64".into(),
        CppType::Float => "f64".into(),
        CppType::Str => "&str".into(),
        CppType::List(element) => format!("Vec<{}>", rust_type(element)),
        CppType::Optional(inner) => format!("Option<{}>", rust_type(inner)),
        handle => format!("rt::{handle:?}"),
    }
}

fn named_type(ty: &Path) -> Option<CppType> {
    scalar(ty).map(|(ty, _)| ty).or_else(|| builtin(&ty.name).map(|(_, ty)| ty))
}

impl Translator<'_> {
    pub(super) fn braces(&mut self, items: &[Expr], hint: Hint) -> Outcome<Value> {
        let atom =
            |rust: String, ty: &CppType| Ok(Value::new(rust, Precedence::Postfix, ty.clone()));
        let element = match (items, hint) {
            ([], None) => return untranslated("`{}` or a null has no type here"),
            (
                [],
                Some(
                    ty @ (CppType::Bool
                    | CppType::Int
                    | CppType::Float
                    | CppType::Str
                    | CppType::List(_)
                    | CppType::Optional(_)),
                ),
            ) => {
                return atom(format!("<{}>::default()", rust_type(ty)), ty);
            }
            ([], Some(handle)) => return self.braces(items, Some(&nullable(handle))),
            (_, Some(CppType::Optional(inner))) => return self.braces(items, Some(inner)),
            (_, Some(CppType::List(element))) => (**element).clone(),
            ([only], Some(ty)) => return self.expr(only, Some(ty)),
            ([first, ..], _) => self.expr(first, None)?.present().ty,
        };
        let values = items
            .iter()
            .map(|item| Ok(self.expr_as(item, &element)?.owned().rust))
            .collect::<Outcome<Vec<_>>>()?;
        atom(format!("[{}]", values.join(", ")), &element.list())
    }

    /// A call whose name is a type.
    pub(super) fn construct(
        &mut self,
        path: &Path,
        arguments: &[Expr],
        hint: Hint,
    ) -> Outcome<Option<Value>> {
        let argument_type = path.arguments.first().and_then(named_type);
        let nothing = [Expr::Braces(Vec::new())];
        let arguments = if arguments.is_empty() { &nothing } else { arguments };
        Ok(Some(match (without_known_namespace(&path.name), arguments) {
            ("static_cast", [operand]) if !path.arguments.is_empty() => {
                match self.construct(&path.arguments[0], arguments, hint)? {
                    Some(value) => value,
                    // A class that is neither builtin nor a number is an enum.
                    None => self.expr_as(operand, &CppType::Int)?,
                }
            }
            (name @ ("numeric_limits::max" | "numeric_limits::min"), _) => {
                let bound = if name.ends_with("max") { "MAX" } else { "MIN" };
                let ty = match path.arguments.first().and_then(|ty| Some((scalar(ty)?, ty.last())))
                {
                    Some(((CppType::Int, ""), "int64_t" | "long" | "long long")) => "i64",
                    Some(((CppType::Int, ""), _)) => "u64",
                    Some(((CppType::Int, narrow), _)) => narrow,
                    _ => return Ok(None),
                };
                Value::call(&format!("({ty}::{bound} as i64)"), &[], CppType::Int)
            }
            (
                "ArrayRef" | "SmallVector" | "vector" | "array" | "initializer_list" | "TypeRange"
                | "ValueRange",
                [only],
            ) => {
                let element = match path.last() {
                    "TypeRange" => Some(CppType::Type),
                    "ValueRange" => Some(CppType::Value),
                    _ => argument_type,
                };
                // `SmallVector<T>(n)` has `n` elements, where `ArrayRef<T>(x)` has one.
                let value =
                    self.expr(only, element.clone().map(CppType::list).as_ref().or(hint))?;
                if value.ty == CppType::Int && matches!(path.last(), "SmallVector" | "vector") {
                    return untranslated("a vector is given a size and no value");
                }
                match element {
                    Some(element) => value.convert(&element.list())?,
                    None if matches!(value.ty, CppType::List(_)) => value,
                    None => value.map("[#0]", value.ty.clone().list()),
                }
            }
            ("SmallVector" | "vector", [count, item]) => {
                let (count, item) = (
                    self.expr_as(count, &CppType::Int)?,
                    self.expr(item, argument_type.as_ref())?.present(),
                );
                Value::call("@repeat(#0, #1)?", &[&item, &count], item.ty.clone().list())
            }
            ("optional" | "make_optional", [only]) => {
                let value =
                    self.expr(only, argument_type.map(CppType::optional).as_ref().or(hint))?;
                let ty = if matches!(value.ty, CppType::Optional(_)) {
                    value.ty.clone()
                } else {
                    value.ty.clone().optional()
                };
                value.convert(&ty)?
            }
            (_, [only]) => {
                let Some(ty) = named_type(path) else { return Ok(None) };
                match self.expr(only, Some(&ty))? {
                    value if value.ty == CppType::Float && ty == CppType::Int => {
                        narrowed(value.map("(#0 as i64)", ty), path)?
                    }
                    value if scalar(path).is_some() => narrowed(value.convert(&ty)?, path)?,
                    value if value.ty == ty || value.ty == nullable(&ty) => {
                        value.of_class(self.class_name(path).as_deref())
                    }
                    value => {
                        return untranslated(format!(
                            "a `{}` is made from {}",
                            path.name, value.ty
                        ));
                    }
                }
            }
            _ => return Ok(None),
        }))
    }
}
