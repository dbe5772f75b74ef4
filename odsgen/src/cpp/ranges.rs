//! Indexing, and the algorithms of the STL and of LLVM over ranges.

use quote::{format_ident, quote};

use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator};
use super::value::{LIB, Precedence, Value};
use super::{CppType, Outcome, untranslated};

/// `range` in `range.begin()` or `std::begin(range)`, and likewise for `end`.
fn range_of<'e>(iterator: &'e Expr, which: &str) -> Option<&'e Expr> {
    match iterator {
        Expr::Method(range, name, _) if name.name == which => Some(range),
        Expr::Call(name, arguments) if name.last() == which => arguments.first(),
        _ => None,
    }
}

/// The arguments, with a leading pair of iterators over a whole range replaced by that range.
fn with_whole_range(arguments: &[Expr]) -> Vec<&Expr> {
    if let [begin, end, rest @ ..] = arguments
        && let Some(range) =
            range_of(begin, "begin").filter(|&range| Some(range) == range_of(end, "end"))
    {
        return [range].into_iter().chain(rest).collect();
    }
    arguments.iter().collect()
}

fn test(rust: proc_macro2::TokenStream) -> Value {
    Value::atom(rust, CppType::Bool)
}

impl Translator<'_> {
    fn range(&mut self, expr: &Expr) -> Outcome<(Value, CppType)> {
        let value = self.expr(expr, None)?;
        value.elements().map_or_else(|| untranslated(format!("{} is not a range", value.ty)), Ok)
    }

    pub(super) fn index(&mut self, list: &Expr, index: &Expr) -> Outcome<Value> {
        let (list, element) = self.range(list)?;
        let index = self.expr_as(index, &CppType::Int)?;
        Ok(Value::atom(quote!(#LIB::at(&#list, #index)?), element))
    }

    /// A Rust closure that gives `Some` of what the lambda or named function gives for an element.
    fn closure(&mut self, function: &Expr, element: CppType, result: Hint) -> Outcome<Value> {
        const ELEMENT: &str = "<element>";
        let call;
        let (name, declared, body) = match function {
            Expr::Lambda(parameters, body) if parameters.len() == 1 => {
                let (declared, name) = &parameters[0];
                (name.as_str(), Some(declared), &**body)
            }
            Expr::Name(name) => {
                let argument = Expr::Name(Path { name: ELEMENT.into(), arguments: Vec::new() });
                call = Expr::Call(name.clone(), vec![argument]);
                (ELEMENT, None, &call)
            }
            _ => {
                let reason = "a range is given something that is not a function of one element";
                return untranslated(reason);
            }
        };
        self.scoped(|this| {
            let variable = this.declare(name, declared, &Value::atom(quote!(), element));
            let body = match result {
                Some(ty) => this.expr_as(body, ty)?,
                None => this.expr(body, None)?,
            };
            let Value { rust, ty, .. } = body.owned();
            Ok(Value::new(quote!(|#variable| Some(#rust)), Precedence::Loose, ty))
        })
    }

    /// `find(...) != end` and the like, the only use of an iterator that is translated.
    pub(super) fn compare_iterators(
        &mut self,
        operator: &str,
        left: &Expr,
        right: &Expr,
    ) -> Outcome<Option<Value>> {
        let (Expr::Call(name, arguments), Some(range), "==" | "!=") =
            (left, range_of(right, "end"), operator)
        else {
            return Ok(None);
        };
        let found = match (without_known_namespace(&name.name), &with_whole_range(arguments)[..]) {
            (_, [searched, ..]) if *searched != range => return Ok(None),
            ("adjacent_find", [_]) => {
                let (list, _) = self.range(range)?;
                test(quote!(#list.windows(2).any(|pair| pair[0] == pair[1])))
            }
            ("find", [_, item]) => self.contains(range, item)?,
            _ => return Ok(None),
        };
        Ok(Some(if operator == "==" { test(quote!((!#found))) } else { found }))
    }

    fn contains(&mut self, range: &Expr, item: &Expr) -> Outcome<Value> {
        let (list, element) = self.range(range)?;
        let item = self.expr_as(item, &element)?.owned();
        Ok(test(quote!(#list.contains(&#item))))
    }

    pub(super) fn range_function(
        &mut self,
        name: &str,
        arguments: &[Expr],
        hint: Hint,
    ) -> Outcome<Option<Value>> {
        Ok(Some(match (name, &with_whole_range(arguments)[..]) {
            ("all_of" | "any_of" | "none_of" | "count_if", [range, predicate]) => {
                let (list, element) = self.range(range)?;
                let predicate = self.closure(predicate, element, Some(&CppType::Bool))?.rust;
                let result = if name == "count_if" { CppType::Int } else { CppType::Bool };
                let algorithm = format_ident!("{name}");
                Value::atom(quote!(#LIB::#algorithm(&#list, #predicate)?), result)
            }
            ("map_range" | "map_to_vector", [range, function]) => {
                let (list, element) = self.range(range)?;
                let Value { rust: function, ty, .. } = self.closure(function, element, None)?;
                Value::atom(quote!(#LIB::map(&#list, #function)?), ty.list())
            }
            ("is_contained", [range, item]) => self.contains(range, item)?,
            ("equal", [left, right]) => self.compare("==", left, right)?,
            ("to_vector" | "make_range", [range]) => self.expr(range, hint)?,
            ("all_equal", [range]) => {
                let (list, _) = self.range(range)?;
                test(quote!(#list.windows(2).all(|pair| pair[0] == pair[1])))
            }
            ("is_sorted", [range]) => match self.range(range)? {
                (list, CppType::Int | CppType::Bool | CppType::Float | CppType::Str) => {
                    test(quote!((!#list.windows(2).any(|pair| pair[1] < pair[0]))))
                }
                (_, element) => return untranslated(format!("{element} has no order")),
            },
            ("hasSingleElement", [range]) => {
                let (list, _) = self.range(range)?;
                test(quote!((#list.len() == 1)))
            }
            ("hasNItems" | "hasNItemsOrMore" | "hasNItemsOrLess", [range, count]) => {
                let operator = match name {
                    "hasNItems" => quote!(==),
                    "hasNItemsOrMore" => quote!(>=),
                    _ => quote!(<=),
                };
                let (list, _) = self.range(range)?;
                let count = self.expr_as(count, &CppType::Int)?;
                test(quote!((#LIB::count(&#list) #operator #count)))
            }
            ("size" | "range_size", [range]) => {
                let (list, _) = self.range(range)?;
                Value::atom(quote!(#LIB::count(&#list)), CppType::Int)
            }
            (_, [bits, wanted])
                if name.ends_with("bitEnumContainsAny") || name.ends_with("bitEnumContainsAll") =>
            {
                let bits = self.expr_as(bits, &CppType::Int)?;
                let wanted = self.expr_as(wanted, &CppType::Int)?;
                match name.ends_with("Any") {
                    true => test(quote!((#bits & #wanted != 0))),
                    false => test(quote!((!#bits & #wanted == 0))),
                }
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn range_method(
        &mut self,
        receiver: &Value,
        name: &str,
        arguments: &[&Expr],
    ) -> Outcome<Option<Value>> {
        let Some((list, element)) = receiver.elements() else { return Ok(None) };
        let (rust, ty) = match (name, arguments) {
            ("asArrayRef", []) => return Ok(Some(list)),
            ("size", []) => (quote!(#LIB::count(&#list)), CppType::Int),
            ("empty", []) => (quote!(#list.is_empty()), CppType::Bool),
            ("front", []) => (quote!(#list.first().cloned()?), element),
            ("back", []) => (quote!(#list.last().cloned()?), element),
            ("drop_front" | "drop_back" | "take_front" | "take_back", [] | [_]) => {
                let count = match arguments.first() {
                    Some(count) => self.expr_as(count, &CppType::Int)?,
                    None => Value::int(1),
                };
                let function = format_ident!("{name}");
                (quote!(#LIB::#function(&#list, #count)?), list.ty)
            }
            _ => return Ok(None),
        };
        Ok(Some(Value::atom(rust, ty)))
    }
}
