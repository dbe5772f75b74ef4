//! Indexing, and the algorithms of the STL and of LLVM over ranges.

use super::syntax::{Expr, Path, without_known_namespace};
use super::translator::{Hint, Translator};
use super::value::{Precedence, Value};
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

impl Translator<'_> {
    fn range(&mut self, expr: &Expr) -> Outcome<(Value, CppType)> {
        let value = self.expr(expr, None)?;
        value.elements().map_or_else(|| untranslated(format!("{} is not a range", value.ty)), Ok)
    }

    pub(super) fn index(&mut self, list: &Expr, index: &Expr) -> Outcome<Value> {
        let ((list, element), index) = (self.range(list)?, self.expr_as(index, &CppType::Int)?);
        Ok(Value::call("@at(&#0, #1)?", &[&list, &index], element))
    }

    /// A Rust closure that gives `Some` of what the lambda or named function gives for an element.
    fn closure(&mut self, function: &Expr, element: CppType, result: Hint) -> Outcome<Value> {
        const ELEMENT: &str = "<element>";
        let (outer, model, call) =
            (self.locals.len(), Value::call("", &[], element), |name: &Path| {
                Expr::Call(
                    name.clone(),
                    vec![Expr::Name(Path { name: ELEMENT.into(), arguments: Vec::new() })],
                )
            });
        let (variable, body) = match function {
            Expr::Lambda(parameters, body) if parameters.len() == 1 => (
                self.declare(&parameters[0].1, Some(&parameters[0].0), &model),
                self.expr(body, result),
            ),
            Expr::Name(name) => {
                (self.declare(ELEMENT, None, &model), self.expr(&call(name), result))
            }
            _ => {
                return untranslated(
                    "a range is given something that is not a function of one element",
                );
            }
        };
        self.locals.truncate(outer);
        let body = result.map_or(body.clone(), |ty| body?.convert(ty))?.owned();
        Ok(Value::new(format!("|{variable}| Some({})", body.rust), Precedence::Loose, body.ty))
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
            ("adjacent_find", [_]) => self
                .range(range)?
                .0
                .map("#0.windows(2).any(|pair| pair[0] == pair[1])", CppType::Bool),
            ("find", [_, item]) => self.contains(range, item)?,
            _ => return Ok(None),
        };
        Ok(Some(if operator == "==" { found.map("(!#0)", CppType::Bool) } else { found }))
    }

    fn contains(&mut self, range: &Expr, item: &Expr) -> Outcome<Value> {
        let (list, element) = self.range(range)?;
        Ok(Value::call(
            "#0.contains(&#1)",
            &[&list, &self.expr_as(item, &element)?.owned()],
            CppType::Bool,
        ))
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
                let test = self.closure(predicate, element, Some(&CppType::Bool))?;
                let result = if name == "count_if" { CppType::Int } else { CppType::Bool };
                Value::call(&format!("@{name}(&#0, #1)?"), &[&list, &test], result)
            }
            ("map_range" | "map_to_vector", [range, function]) => {
                let (list, element) = self.range(range)?;
                let function = self.closure(function, element, None)?;
                Value::call("@map(&#0, #1)?", &[&list, &function], function.ty.clone().list())
            }
            ("is_contained", [range, item]) => self.contains(range, item)?,
            ("equal", [left, right]) => self.compare("==", left, right)?,
            ("to_vector" | "make_range", [range]) => self.expr(range, hint)?,
            ("all_equal", [range]) => self
                .range(range)?
                .0
                .map("#0.windows(2).all(|pair| pair[0] == pair[1])", CppType::Bool),
            ("is_sorted", [range]) => match self.range(range)? {
                (list, CppType::Int | CppType::Bool | CppType::Float | CppType::Str) => {
                    list.map("(!#0.windows(2).any(|pair| pair[1] < pair[0]))", CppType::Bool)
                }
                (_, element) => return untranslated(format!("{element} has no order")),
            },
            ("hasSingleElement", [range]) => {
                self.range(range)?.0.map("(#0.len() == 1)", CppType::Bool)
            }
            ("hasNItems" | "hasNItemsOrMore" | "hasNItemsOrLess", [range, count]) => {
                let operator = match name {
                    "hasNItems" => "==",
                    "hasNItemsOrMore" => ">=",
                    _ => "<=",
                };
                let (list, count) = (self.range(range)?.0, self.expr_as(count, &CppType::Int)?);
                Value::call(
                    &format!("(@count(&#0) {operator} #1)"),
                    &[&list, &count],
                    CppType::Bool,
                )
            }
            ("size" | "range_size", [range]) => {
                self.range(range)?.0.map("@count(&#0)", CppType::Int)
            }
            (_, [bits, wanted])
                if name.ends_with("bitEnumContainsAny") || name.ends_with("bitEnumContainsAll") =>
            {
                let (bits, wanted) =
                    (self.expr_as(bits, &CppType::Int)?, self.expr_as(wanted, &CppType::Int)?);
                let template =
                    if name.ends_with("Any") { "(#0 & #1 != 0)" } else { "(!#0 & #1 == 0)" };
                Value::call(template, &[&bits, &wanted], CppType::Bool)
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
        let (template, ty) = match (name, arguments.len()) {
            ("asArrayRef", 0) => return Ok(Some(list)),
            ("size", 0) => ("@count(&#0)", CppType::Int),
            ("empty", 0) => ("#0.is_empty()", CppType::Bool),
            ("front", 0) => ("#0.first().cloned()?", element),
            ("back", 0) => ("#0.last().cloned()?", element),
            ("drop_front" | "drop_back" | "take_front" | "take_back", 0 | 1) => {
                let count = arguments
                    .first()
                    .map_or(Ok(Value::int(1)), |count| self.expr_as(count, &CppType::Int))?;
                return Ok(Some(Value::call(
                    &format!("@{name}(&#0, #1)?"),
                    &[&list, &count],
                    list.ty.clone(),
                )));
            }
            _ => return Ok(None),
        };
        Ok(Some(Value::call(template, &[&list], ty)))
    }
}
