//! Checks the operands of the bang operators, and finds the types of their results.

use super::{Eval, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator::{self, *};
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::syntax::ast::{self, Expr};
use crate::tablegen::types::TypeId;

const ANY: TypeId = TypeId::NONE;

impl Evaluator<'_> {
    pub(super) fn operation(
        &mut self,
        span: Span,
        operator: Operator,
        written: Option<&ast::Type>,
        operands: &[Expr],
        wanted: TypeId,
    ) -> Eval<ValueId> {
        self.check_shape(span, operator, written.is_some(), operands.len())?;
        if let Some(ast::Type::Code) = written {
            return self
                .fail(span, "the `code` type is not allowed in bang operators; use `string`");
        }
        let written = written.map_or(Ok(ANY), |ty| self.ty(ty))?;
        let (ty, values) = match operator {
            Foreach | Filter => return self.map_or_filter(span, operator, operands, wanted),
            Foldl => return self.foldl(span, operands),
            Cast | IsA | Exists | Instances | GetDagOp | GetDagOpName | Head | Tail | Size
            | Empty | ListFlatten | Not | Log2 | Initialized | Repr | ToLower | ToUpper => {
                self.unary(span, operator, written, operands.first())?
            }
            If | Cond => self.choice(operator, operands, wanted)?,
            Subst | Dag | SetDagArg | SetDagName => {
                self.ternary(span, operator, operands, wanted)?
            }
            _ => {
                let (ty, values) = self.regular(span, operator, written, operands, wanted)?;
                let is_adapted = matches!(operator, ListConcat | ListRemove);
                if wanted != ANY && !is_adapted && !self.store.is_convertible(ty, wanted) {
                    let (wanted, ty) = (self.store.type_name(wanted), self.store.type_name(ty));
                    let message = format!(
                        "expected a value of type `{wanted}`, but `!{}` gives `{ty}`",
                        operator.name()
                    );
                    return self.fail(span, message);
                }
                (ty, values)
            }
        };
        let kind = Kind::Operation(operator, written);
        if matches!(operator, Cond | StrConcat) || operator.arity().1 <= 3 {
            return self.build_at(span, kind, ty, &values);
        }
        let last = values[values.len() - 1];
        let others = &values[..values.len() - 1];
        others
            .iter()
            .rev()
            .try_fold(last, |right, &left| self.build_at(span, kind, ty, &[left, right]))
    }

    fn check_shape(
        &mut self,
        span: Span,
        operator: Operator,
        has_type: bool,
        count: usize,
    ) -> Eval<()> {
        let (name, (least, most)) = (operator.name(), operator.arity());
        if operator != GetDagOp
            && has_type != matches!(operator, Cast | IsA | Exists | Instances | GetDagArg)
        {
            let problem = if has_type { "takes no type" } else { "needs a type" };
            return self.fail(span, format!("`!{name}` {problem} in angle brackets"));
        }
        if count < least || count > most {
            let expected = match most {
                1 if least == 1 => "1 operand".to_owned(),
                _ if least == most => format!("{least} operands"),
                usize::MAX => format!("at least {least} operands"),
                _ => format!("{least} to {most} operands"),
            };
            return self.fail(span, format!("`!{name}` takes {expected}, but has {count}"));
        }
        Ok(())
    }

    /// An operand for which `accepts` holds, given its type.
    pub(super) fn operand_that(
        &mut self,
        expr: &Expr,
        what: &str,
        accepts: impl Fn(&mut Self, TypeId) -> bool,
    ) -> Eval<ValueId> {
        let value = self.expr(expr, ANY)?;
        if accepts(self, self.store.type_of(value)) {
            Ok(value)
        } else {
            self.mismatch(expr.span, what, value)
        }
    }

    /// An operand whose type is one of `types`, where `ANY` stands for `?`.
    fn operand_of(&mut self, expr: &Expr, what: &str, types: &[TypeId]) -> Eval<ValueId> {
        self.operand_that(expr, what, |_, ty| types.contains(&ty))
    }

    pub(super) fn list_operand(&mut self, expr: &Expr) -> Eval<(ValueId, TypeId)> {
        let list =
            self.operand_that(expr, "a list", |this, ty| this.store.types.element(ty).is_some())?;
        Ok((list, self.store.types.element(self.store.type_of(list)).unwrap_or(ANY)))
    }

    /// An operand that has a type in common with `wanted`, and that type.
    fn operand_like(&mut self, expr: &Expr, wanted: TypeId) -> Eval<(ValueId, TypeId)> {
        let value = self.expr(expr, wanted)?;
        match self.store.common_type(wanted, self.store.type_of(value)) {
            Some(ty) if value != ValueId::UNSET => Ok((value, ty)),
            _ if wanted == ANY => self.mismatch(expr.span, "a value that has a type", value),
            _ => self.type_mismatch(expr.span, wanted, value),
        }
    }

    fn unary(
        &mut self,
        span: Span,
        operator: Operator,
        written: TypeId,
        operand: Option<&Expr>,
    ) -> Eval<(TypeId, Vec<ValueId>)> {
        let Some(operand) = operand else {
            return Ok((self.store.types.list(written), vec![self.store.string(".*")]));
        };
        let (ty, value) = match operator {
            Cast => (written, self.expr(operand, ANY)?),
            Exists => (
                TypeId::INT,
                self.operand_of(operand, "the name of a record as a string", &[TypeId::STRING])?,
            ),
            Instances => (
                self.store.types.list(written),
                self.operand_of(operand, "a string", &[TypeId::STRING])?,
            ),
            GetDagOp if written == ANY => (TypeId::RECORD, self.expr(operand, ANY)?),
            GetDagOp if self.store.types.classes(written).is_some() => {
                (written, self.expr(operand, ANY)?)
            }
            GetDagOp => return self.fail(span, "the type for `!getdagop` must be a class"),
            GetDagOpName | Repr | ToLower | ToUpper => (TypeId::STRING, self.expr(operand, ANY)?),
            Size | Empty => {
                let has_size = |this: &mut Self, ty| {
                    matches!(ty, TypeId::STRING | TypeId::DAG)
                        || this.store.types.element(ty).is_some()
                };
                (TypeId::INT, self.operand_that(operand, "a string, a list or a dag", has_size)?)
            }
            Head | Tail | ListFlatten => {
                let (list, mut element) = self.list_operand(operand)?;
                if let Some(&[first, ..]) =
                    self.store.as_list(list).filter(|_| operator != ListFlatten)
                {
                    if first == ValueId::UNSET {
                        return self
                            .fail(operand.span, "the first element of this list has no type");
                    }
                    element = self.store.type_of(first);
                }
                let is_element = operator == Head
                    || (operator == ListFlatten && self.store.types.element(element).is_some());
                (if is_element { element } else { self.store.types.list(element) }, list)
            }
            _ => (TypeId::INT, self.expr(operand, ANY)?),
        };
        Ok((ty, vec![value]))
    }

    /// `!if` and `!cond`.
    fn choice(
        &mut self,
        operator: Operator,
        operands: &[Expr],
        wanted: TypeId,
    ) -> Eval<(TypeId, Vec<ValueId>)> {
        let mut values = Vec::with_capacity(operands.len());
        let mut ty = ANY;
        for (index, operand) in operands.iter().enumerate() {
            let is_condition = index == 0 || (operator == Cond && index % 2 == 0);
            let was_in_branch = self.is_in_branch;
            self.is_in_branch |= !is_condition;
            let value = self.expr(operand, if is_condition { ANY } else { wanted });
            self.is_in_branch = was_in_branch;
            let value = value?;
            values.push(value);
            if !is_condition {
                let Some(common) = self.store.common_type(ty, self.store.type_of(value)) else {
                    let earlier = self.store.type_name(ty);
                    let this = self.store.type_name(self.store.type_of(value));
                    let message = format!(
                        "inconsistent types `{earlier}` and `{this}` for `!{}`",
                        operator.name()
                    );
                    return self.fail(operand.span, message);
                };
                ty = common;
            }
        }
        if ty == ANY {
            return self.fail(
                operands[1].span,
                format!("every result of this `!{}` is `?`, so it has no type", operator.name()),
            );
        }
        Ok((ty, values))
    }

    fn ternary(
        &mut self,
        span: Span,
        operator: Operator,
        operands: &[Expr],
        wanted: TypeId,
    ) -> Eval<(TypeId, Vec<ValueId>)> {
        let first = self.expr(&operands[0], ANY)?;
        let (second, third) = match operator {
            Subst => (self.expr(&operands[1], wanted)?, self.expr(&operands[2], wanted)?),
            Dag => {
                let is_list =
                    |this: &mut Self, ty| ty == ANY || this.store.types.element(ty).is_some();
                let names = self.store.types.list(TypeId::STRING);
                let arguments =
                    self.operand_that(&operands[1], "a list of arguments or `?`", is_list)?;
                (
                    arguments,
                    self.operand_of(
                        &operands[2],
                        "a `list<string>` of names or `?`",
                        &[names, ANY],
                    )?,
                )
            }
            _ => {
                let key = self.operand_of(
                    &operands[1],
                    "an index or a name",
                    &[TypeId::INT, TypeId::STRING],
                )?;
                match operator {
                    SetDagName => (
                        key,
                        self.operand_of(&operands[2], "a string or `?`", &[TypeId::STRING, ANY])?,
                    ),
                    _ => (key, self.expr(&operands[2], ANY)?),
                }
            }
        };
        match operator {
            Subst if third == ValueId::UNSET => {
                self.mismatch(operands[2].span, "a value that has a type", third)
            }
            Subst => Ok((self.store.type_of(third), vec![first, second, third])),
            Dag if [second, third] == [ValueId::UNSET; 2] => Err(self.report(Diagnostic::error(
                span,
                "`!dag` needs arguments or names, but both are `?`",
            ))),
            _ => Ok((TypeId::DAG, vec![first, second, third])),
        }
    }

    /// The operators whose result must suit the place where they stand.
    fn regular(
        &mut self,
        span: Span,
        operator: Operator,
        written: TypeId,
        operands: &[Expr],
        wanted: TypeId,
    ) -> Eval<(TypeId, Vec<ValueId>)> {
        let int = TypeId::INT;
        let string = TypeId::STRING;
        let dag = TypeId::DAG;
        let (result, types): (TypeId, [TypeId; 2]) = match operator {
            Range => return self.range_operands(span, operands),
            Eq | Ne | Lt | Le | Gt | Ge => {
                let is_equality = matches!(operator, Eq | Ne);
                let what = if is_equality {
                    "a bit, bits, an int, a string or a record"
                } else {
                    "a bit, bits, an int or a string"
                };
                let left = self.operand_that(&operands[0], what, |this, ty| {
                    ty == string
                        || this.store.is_convertible(ty, int)
                        || (is_equality && this.store.types.classes(ty).is_some())
                })?;
                return Ok((
                    TypeId::BIT,
                    vec![left, self.operand_like(&operands[1], self.store.type_of(left))?.0],
                ));
            }
            ListConcat | ListRemove => {
                let mut ty = wanted;
                let mut values = Vec::with_capacity(operands.len());
                for operand in operands {
                    let value;
                    (value, ty) = self.operand_like(operand, ty)?;
                    if self.store.types.element(ty).is_none() {
                        return self.mismatch(operand.span, "a list", value);
                    }
                    values.push(value);
                }
                return Ok((ty, values));
            }
            ListSplat => {
                let (value, ty) = self.operand_like(&operands[0], ANY)?;
                return Ok((
                    self.store.types.list(ty),
                    vec![value, self.operand_of(&operands[1], "an `int`", &[int])?],
                ));
            }
            Interleave => {
                let list = self.operand_that(
                    &operands[0],
                    "a list of strings, ints, bits or bit",
                    |this, ty| {
                        this.store.types.element(ty).is_some_and(|element| {
                            element == string || this.store.is_convertible(element, int)
                        })
                    },
                )?;
                return Ok((
                    string,
                    vec![list, self.operand_of(&operands[1], "a string", &[string])?],
                ));
            }
            Substr | Find => {
                let mut values = Vec::new();
                for (index, operand) in operands.iter().enumerate() {
                    let (what, ty) = if index == 0 || (index == 1 && operator == Find) {
                        ("a string", string)
                    } else {
                        ("an `int`", int)
                    };
                    values.push(self.operand_of(operand, what, &[ty, ANY])?);
                }
                values.resize(3, self.store.int(if operator == Find { 0 } else { i64::MAX }));
                return Ok((if operator == Find { int } else { string }, values));
            }
            StrConcat => (string, [string, string]),
            Match => (TypeId::BIT, [string, string]),
            Concat => (dag, [dag, dag]),
            SetDagOp => (dag, [dag, TypeId::RECORD]),
            SetDagOpName => (dag, [dag, string]),
            GetDagArg => (written, [dag, ANY]),
            GetDagName => (string, [dag, int]),
            _ => (int, [int, int]),
        };
        let mut values = Vec::with_capacity(operands.len());
        for (index, operand) in operands.iter().enumerate() {
            values.push(self.operand_like(operand, types[index.min(1)])?.0);
        }
        Ok((result, values))
    }

    /// The start, end and step of a `!range`.
    fn range_operands(&mut self, span: Span, operands: &[Expr]) -> Eval<(TypeId, Vec<ValueId>)> {
        let mut values = Vec::new();
        if let [only] = operands {
            let accepts =
                |this: &mut Self, ty| ty == TypeId::INT || this.store.types.element(ty).is_some();
            let end = self.operand_that(only, "a list or an `int`", accepts)?;
            values.push(self.store.int(0));
            values.push(if self.store.type_of(end) == TypeId::INT {
                end
            } else {
                self.operate(span, Size, TypeId::INT, &[end])?
            });
        } else {
            for operand in operands {
                values.push(self.operand_of(operand, "an `int`", &[TypeId::INT])?);
            }
        }
        values.resize(3, self.store.int(1));
        Ok((self.store.types.list(TypeId::INT), values))
    }
}
