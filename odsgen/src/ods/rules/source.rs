//! The source of a rule: the steps that take the IR apart, and the names that they bind.

use super::names::{Held, Kind, Symbol, split_index};
use super::parts::{OpParts, Part};
use super::{Argument, Checked, RuleReader, is_directive, shown};
use crate::ods::model::{Step, Variable};
use crate::tablegen::{Dag, Record};

/// Each `either` doubles the orders that a rule may have to try.
const MAX_EITHERS: usize = 12;

fn as_directive<'r>((value, _): Argument<'r>, name: &str) -> Option<Dag<'r>> {
    value.as_dag().filter(|dag| is_directive(*dag, name))
}

impl<'r> RuleReader<'_, 'r> {
    /// Reads the source, and gives the op at its root.
    pub(super) fn source(&mut self) -> Checked<OpParts<'r>> {
        let no_source = || self.record.error("this rule has no source");
        let dag = self.record.dag("sourcePattern").ok_or_else(no_source)?;
        let op = self.operator(dag)?;
        if !op.is_a("Op") {
            let message = format!("the root of a source must be an op, and {} is not", shown(op));
            return Err(self.error(op.name(), message));
        }
        self.reader.namespace = op.string("cppNamespace").unwrap_or("").trim_start_matches("::");
        let root = self.variable()?;
        self.matched.push(root);
        let parts = self.op_parts(op);
        self.match_op(dag, &parts, root)?;
        if self.steps.iter().filter(|step| matches!(step, Step::Either(..))).count() > MAX_EITHERS {
            let message = format!("a rule can have `either` at most {MAX_EITHERS} times");
            return Err(self.error("either", message));
        }
        Ok(parts)
    }

    fn match_op(&mut self, dag: Dag<'r>, parts: &OpParts<'r>, op: Variable) -> Checked {
        self.op_count += 1;
        let width = |argument| as_directive(argument, "either").map_or(1, |_| 2);
        self.check_count(parts, dag.args().map(width).sum(), false)?;
        let symbol = Symbol::Op { variable: op, results: parts.results.clone() };
        self.bind_matched(dag.name().map(|name| split_index(name).0), symbol)?;
        let mut position = 0;
        for argument in dag.args() {
            let part = &parts.arguments[position];
            match as_directive(argument, "either") {
                Some(either) => self.match_either(either, &parts.arguments[position..][..2], op)?,
                None => {
                    let held = self.take_part(op, part)?;
                    self.match_argument(argument, held, Some(part))?;
                }
            }
            position += width(argument);
        }
        Ok(())
    }

    fn take_part(&mut self, op: Variable, part: &Part) -> Checked<Held> {
        self.take(part.kind.clone(), |to| match part.group {
            Some(group) => Step::Operand { op, group, to },
            None => Step::Attribute { op, name: part.name.to_owned(), to },
        })
    }

    fn match_either(&mut self, either: Dag<'r>, parts: &[Part<'r>], op: Variable) -> Checked {
        if either.args().len() != 2 {
            return Err(self.error("either", "`either` takes two operands"));
        }
        if let Some(part) = parts.iter().find(|part| part.group.is_none()) {
            let message = format!("`either` takes operands, but covers the {}", part.shown());
            return Err(self.error("either", message));
        }
        let both = [self.take_part(op, &parts[0])?, self.take_part(op, &parts[1])?];
        self.steps.push(Step::Either(both[0].variable, both[1].variable));
        for (argument, held) in either.args().zip(both) {
            self.match_argument(argument, held, None)?;
        }
        Ok(())
    }

    fn match_argument(
        &mut self,
        (value, name): Argument<'r>,
        held: Held,
        part: Option<&Part<'r>>,
    ) -> Checked {
        if let Some(dag) = value.as_dag() {
            self.match_nested(dag, &held)?;
        } else if let Some(constraint) = value.as_def() {
            self.constrain(constraint, &held, part)?;
        } else if !value.is_unset() {
            let text = value.to_string();
            let message = format!("expected a name, a constraint or an op, but found `{text}`");
            let help = "a constant is written as in `ConstantAttr<I32Attr, \"1\">`";
            return Err(self.error(&text, message).help(help));
        }
        self.bind_matched(name, Symbol::Held(held))
    }

    fn match_nested(&mut self, dag: Dag<'r>, held: &Held) -> Checked {
        let operator = self.operator(dag)?;
        let refuse = |message: String| Err(self.error(operator.name(), message));
        match (operator.name(), &held.kind) {
            ("variadic", Kind::Values | Kind::OptionalValue) => self.match_variadic(dag, held),
            ("variadic", _) => refuse("`variadic` can only match a variadic operand".into()),
            (_, Kind::Values) => refuse(format!(
                "{} stands for a variadic operand: put it in `(variadic ...)`",
                shown(operator)
            )),
            (_, kind) if !kind.is_values() => {
                refuse(format!("{} can only match a value, not {}", shown(operator), kind.noun()))
            }
            _ if operator.is_a("Op") => self.match_definer(dag, operator, held.variable),
            _ if operator.is_a("NativeCodeCall") => self.match_call(dag, operator, held),
            _ => refuse(format!("{} cannot stand here in a source", shown(operator))),
        }
    }

    fn match_variadic(&mut self, dag: Dag<'r>, list: &Held) -> Checked {
        let places = dag.args().map(|_| self.variable()).collect::<Checked<Vec<_>>>()?;
        self.steps.push(Step::Spread { values: list.variable, to: places.clone() });
        for (argument, variable) in dag.args().zip(places) {
            self.match_argument(argument, Held { variable, kind: Kind::Value }, None)?;
        }
        self.bind_matched(dag.name(), Symbol::Held(list.clone()))
    }

    fn match_definer(&mut self, dag: Dag<'r>, op: Record<'r>, value: Variable) -> Checked {
        let parts = self.op_parts(op);
        if parts.results.is_empty() {
            let message = format!("`{}` has no result, so it defines no operand", parts.name);
            return Err(self.error(op.name(), message));
        }
        let name = Some(parts.name.clone());
        let definer = self.take(Kind::Op, |to| Step::Definer { value, name, to })?.variable;
        self.match_op(dag, &parts, definer)?;
        self.matched.push(definer);
        if let Some(picked) = dag.name().filter(|name| split_index(name).1.is_some()) {
            let result = self.lookup(picked)?;
            self.steps.push(Step::Among(value, result.variable));
        }
        Ok(())
    }

    /// A call that looks at the op which defines `operand`, and gives something for each argument.
    fn match_call(&mut self, dag: Dag<'r>, call: Record<'r>, operand: &Held) -> Checked {
        let value = operand.variable;
        let definer = self.take(Kind::Op, |to| Step::Definer { value, name: None, to })?;
        let mut outputs = Vec::new();
        if call.name() == "ConstantLikeMatcher" {
            if dag.args().len() != 1 {
                return Err(self.error(call.name(), "`ConstantLikeMatcher` takes one argument"));
            }
            let op = definer.variable;
            outputs.push(self.take(Kind::ATTR, |to| Step::ConstantOf { op, to })?);
        } else {
            let unconstrained = self.declared_kind(call)?.unwrap_or(Kind::Value);
            for (argument, _) in dag.args() {
                let kind = match argument.as_def() {
                    Some(def) if def.is_a("AttrConstraint") => Kind::ATTR,
                    Some(def) if def.is_a("TypeConstraint") => Kind::Value,
                    _ => unconstrained.clone(),
                };
                outputs.push(Held { variable: self.variable()?, kind });
            }
            self.call_matcher(call, &definer, &outputs)?;
        }
        for (argument, output) in dag.args().zip(outputs) {
            self.match_argument(argument, output, None)?;
        }
        self.matched.push(definer.variable);
        self.bind_matched(dag.name(), Symbol::Held(operand.clone()))
    }
}
