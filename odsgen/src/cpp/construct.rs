//! Braced lists, constructors, and casts between numbers.

use quote::{format_ident, quote};

use super::classes::builtin;
use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator, nullable};
use super::value::{LIB, Value};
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
pub(super) fn narrowed(value: Value, ty: &Path) -> Value {
    match scalar(ty) {
        Some((wide, narrow)) if !narrow.is_empty() => {
            let through = format_ident!("{narrow}");
            let to = wide.rust();
            value.derived(quote!((#value as #through as #to)), wide)
        }
        _ => value,
    }
}

/// `std::numeric_limits<T>::max()`, or `min()`.
fn numeric_limit(path: &Path) -> Option<Value> {
    let class = path.arguments.first()?;
    let ty = match (scalar(class)?, class.last()) {
        ((CppType::Int, ""), "int64_t" | "long" | "long long") => "i64",
        ((CppType::Int, ""), _) => "u64",
        ((CppType::Int, narrow), _) => narrow,
        _ => return None,
    };
    let ty = format_ident!("{ty}");
    let bound = if path.last() == "max" { quote!(MAX) } else { quote!(MIN) };
    Some(Value::atom(quote!((#ty::#bound as i64)), CppType::Int))
}

fn named_type(ty: &Path) -> Option<CppType> {
    scalar(ty).map(|(ty, _)| ty).or_else(|| builtin(&ty.name).map(|(_, ty)| ty))
}

impl Translator<'_> {
    pub(super) fn braces(&mut self, items: &[Expr], hint: Hint) -> Outcome<Value> {
        use CppType::{Bool, Float, Int, List, Optional, Str};
        let element = match (items, hint) {
            ([], None) => return untranslated("`{}` or a null has no type here"),
            ([], Some(ty @ (Bool | Int | Float | Str | List(_) | Optional(_)))) => {
                return Ok(Value::default_of(ty));
            }
            ([], Some(handle)) => return self.braces(items, Some(&nullable(handle))),
            (_, Some(Optional(inner))) => return self.braces(items, Some(inner)),
            (_, Some(List(element))) => (**element).clone(),
            ([only], Some(ty)) => return self.expr(only, Some(ty)),
            ([first, ..], _) => self.expr(first, None)?.present().ty,
        };
        let mut values = Vec::new();
        for item in items {
            values.push(self.expr_as(item, &element)?.owned().rust);
        }
        Ok(Value::atom(quote!([#(#values),*]), element.list()))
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
            ("numeric_limits::max" | "numeric_limits::min", _) => return Ok(numeric_limit(path)),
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
                    None => value.derived(quote!([#value]), value.ty.clone().list()),
                }
            }
            ("SmallVector" | "vector", [count, item]) => {
                let count = self.expr_as(count, &CppType::Int)?;
                let item = self.expr(item, argument_type.as_ref())?.present();
                Value::atom(quote!(#LIB::repeat(#item, #count)?), item.ty.list())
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
                        narrowed(value.derived(quote!((#value as i64)), ty), path)
                    }
                    value if scalar(path).is_some() => narrowed(value.convert(&ty)?, path),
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
