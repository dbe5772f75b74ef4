//! `!foreach`, `!filter` and `!foldl`, which bind variables of their own.

use super::resolve::{Context, Resolver};
use super::scope::Scope;
use super::{Eval, Evaluator};
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::syntax::ast::{Expr, ExprKind};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    fn iteration_variable(&mut self, expr: &Expr, ty: TypeId) -> Eval<(Symbol, ValueId)> {
        let ExprKind::Name(name) = expr.kind else {
            return self.fail(expr.span, "expected a name for the variable");
        };
        let is_field =
            self.current.is_some_and(|current| self.store.record(current).field(name).is_some());
        if is_field || self.iterating.contains(&name) {
            return self.fail(
                expr.span,
                format!("iteration variable `{}` is already defined", self.text(name)),
            );
        }
        Ok((name, self.store.variable(name, ty)))
    }

    fn iteration_body(
        &mut self,
        variables: &[(Symbol, ValueId)],
        body: &Expr,
        wanted: TypeId,
    ) -> Eval<ValueId> {
        let outer = self.iterating.len();
        self.iterating.extend(variables.iter().map(|(name, _)| name));
        // As in LLVM, a class's template arguments come back into view here, even past a `defvar`
        // that hid them.
        let mut visible = variables.to_vec();
        visible.extend(
            self.scopes
                .iter()
                .rfind(|scope| scope.record.is_some())
                .iter()
                .flat_map(|scope| &scope.variables),
        );
        let scope = Scope { record: self.current, ..Scope::of_variables(visible) };
        let value = self.scoped(scope, |this| this.expr(body, wanted));
        self.iterating.truncate(outer);
        value
    }

    pub(super) fn map_or_filter(
        &mut self,
        span: Span,
        operator: Operator,
        operands: &[Expr],
        wanted: TypeId,
    ) -> Eval<ValueId> {
        let is_map = operator == Operator::Foreach;
        let what = if is_map { "a list or a dag" } else { "a list" };
        let sequence = self.operand_that(&operands[1], what, |this, ty| {
            (is_map && ty == TypeId::DAG) || this.store.types.element(ty).is_some()
        })?;
        let ty = self.store.type_of(sequence);
        let wanted_element = self.store.types.element(wanted);
        let is_dag = ty == TypeId::DAG;
        if wanted != TypeId::NONE && (if is_dag { wanted != ty } else { wanted_element.is_none() })
        {
            let wanted = self.store.type_name(wanted);
            let kind = if is_dag { "dag" } else { "list" };
            return self.fail(span, format!("expected a value of type `{wanted}`, got a {kind}"));
        }
        let variable =
            self.iteration_variable(&operands[0], self.store.types.element(ty).unwrap_or(ty))?;
        let wanted = wanted_element
            .map_or(TypeId::NONE, |element| if is_map { element } else { TypeId::INT });
        let body = self.iteration_body(&[variable], &operands[2], wanted)?;
        let result = match self.store.type_of(body) {
            _ if is_dag || !is_map => ty,
            TypeId::NONE => {
                return self.mismatch(operands[2].span, "a value that has a type", body);
            }
            element => self.store.types.list(element),
        };
        let name = self.store.symbol(variable.0);
        self.operate(span, operator, result, &[name, sequence, body])
    }

    pub(super) fn foldl(&mut self, span: Span, operands: &[Expr]) -> Eval<ValueId> {
        let start =
            self.operand_that(&operands[0], "a value that has a type", |_, ty| ty != TypeId::NONE)?;
        let (ty, (list, element)) = (self.store.type_of(start), self.list_operand(&operands[1])?);
        let variables = [
            self.iteration_variable(&operands[2], ty)?,
            self.iteration_variable(&operands[3], element)?,
        ];
        let body = self.iteration_body(&variables, &operands[4], TypeId::NONE)?;
        if self.store.type_of(body) != ty {
            let what = format!(
                "a value of type `{}` like the start of the `!foldl`",
                self.store.type_name(ty)
            );
            return self.mismatch(operands[4].span, &what, body);
        }
        let [accumulator, item] = variables.map(|(name, _)| self.store.symbol(name));
        self.operate(span, Operator::Foldl, ty, &[start, list, accumulator, item, body])
    }

    /// `body` with the variables that `names` name bound to `values`.
    fn apply(
        &mut self,
        body: ValueId,
        bindings: &[(ValueId, ValueId)],
        context: Context,
    ) -> Eval<ValueId> {
        self.spend(1)?;
        let mut resolver = Resolver::new(context.record);
        for &(name, value) in bindings {
            resolver.bind_finished(self.store.as_symbol(name).unwrap_or_default(), value);
        }
        self.resolve(body, &mut resolver)
    }

    pub(super) fn fold_iteration(
        &mut self,
        operator: Operator,
        ty: TypeId,
        operands: &[ValueId],
        context: Context,
    ) -> Eval<Option<ValueId>> {
        let sequence = operands[1];
        let body = operands[operands.len() - 1];
        let items = match self.store.kind(sequence) {
            Kind::List => self.store.operands(sequence).to_vec(),
            Kind::Dag if operator == Operator::Foreach => {
                return self.map_dag(operands[0], sequence, body, context).map(Some);
            }
            _ => return Ok(None),
        };
        if let [start, _, accumulator, name, _] = *operands {
            let step =
                |total, item| self.apply(body, &[(accumulator, total), (name, item)], context);
            return items.into_iter().try_fold(start, step).map(Some);
        }
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            let result = self.apply(body, &[(operands[0], item)], context)?;
            match (operator, self.store.as_int(result)) {
                (Operator::Foreach, _) => results.push(result),
                (_, None) => return Ok(None),
                (_, Some(keep)) => results.extend((keep != 0).then_some(item)),
            }
        }
        let ty = if operator == Operator::Foreach { ty } else { self.store.type_of(sequence) };
        Ok(Some(self.store.intern(Kind::List, ty, &results)))
    }

    fn map_dag(
        &mut self,
        name: ValueId,
        dag: ValueId,
        body: ValueId,
        context: Context,
    ) -> Eval<ValueId> {
        let mut parts = self.store.operands(dag).to_vec();
        for (index, part) in parts.iter_mut().enumerate().step_by(2) {
            *part = match self.store.kind(*part) {
                Kind::Dag if index > 0 => self.map_dag(name, *part, body, context)?,
                _ => self.apply(body, &[(name, *part)], context)?,
            };
        }
        Ok(self.store.dag(&parts))
    }
}
