//! The results of a rule: the steps that build, and the values that replace the root's.

use quote::quote;

use super::calls::{Inputs, Wanted};
use super::conditions::is_constant;
use super::names::{Held, Kind, Symbol, split_index};
use super::parts::{OpParts, Part};
use super::{Argument, Checked, RuleReader, counted, is_directive, shown};
use crate::ods::model::{Arity, NewOp, RuleCode, Step, Variable};
use crate::ods::names::op_class;
use crate::tablegen::{Dag, Record};

/// The variable of the op at the root.
const ROOT: Variable = 0;

/// The arguments of a dag in a result, and the directives after them.
struct Arguments<'r> {
    given: Vec<Argument<'r>>,
    location: Option<Dag<'r>>,
    types: Option<Dag<'r>>,
}

fn declared_returns(call: Record) -> usize {
    call.int("numReturns").map_or(1, |count| usize::try_from(count).unwrap_or(0))
}

impl<'r> RuleReader<'_, 'r> {
    /// Reads the results, of which the last replace the root and the others are only built.
    pub(super) fn results(&mut self, root: &OpParts<'r>) -> Checked<Vec<Variable>> {
        let dags = self.dags("resultPatterns")?;
        let counts = dags.iter().map(|&dag| self.value_count(dag)).collect::<Checked<Vec<_>>>()?;
        let first = self.first_replacing(root, &dags, &counts)?;
        for &dag in &dags[..first] {
            self.build_unused(dag)?;
        }
        let (mut replacement, mut group) = (Vec::new(), 0);
        for (&dag, &count) in dags.iter().zip(&counts).skip(first) {
            if count == 0 {
                self.build_unused(dag)?;
                continue;
            }
            let kind = if count == 1 { Kind::of_arity(root.results[group]) } else { Kind::Values };
            let values = self.build(dag, kind.into(), Some(group))?;
            if !values.kind.fits(&Kind::Value) {
                let message = format!("a result is replaced by {}", values.kind.noun());
                return Err(self.error_in_results(self.operator(dag)?.name(), message));
            }
            replacement.push(values.variable);
            group += count;
        }
        for dag in self.dags("supplementalPatterns")? {
            self.build_unused(dag)?;
        }
        Ok(replacement)
    }

    /// How many results of the root `dag` stands for. A variadic one counts as one.
    fn value_count(&self, dag: Dag<'r>) -> Checked<usize> {
        let operator = self.operator(dag)?;
        Ok(match () {
            () if dag.name().is_some_and(|name| split_index(name).1.is_some()) => 1,
            () if operator.is_a("Op") => self.op_parts(operator).results.len(),
            () if operator.is_a("NativeCodeCall") => declared_returns(operator),
            () => 1,
        })
    }

    fn first_replacing(
        &self,
        root: &OpParts,
        dags: &[Dag<'r>],
        counts: &[usize],
    ) -> Checked<usize> {
        let (mut first, mut missing) = (dags.len(), root.results.len());
        let has = format!("`{}` has {}", root.name, counted(root.results.len(), "result"));
        while missing > 0 {
            let Some(before) = first.checked_sub(1) else {
                let given = counted(counts.iter().sum(), "value");
                let message = format!("not enough values to replace the matched op: {has}");
                return Err(self.record.error(format!("{message}, but the rule gives {given}")));
            };
            let Some(left) = missing.checked_sub(counts[before]) else {
                let operator = self.operator(dags[before])?;
                let message = format!(
                    "{} gives {}, of which only {missing} could replace any: {has}",
                    shown(operator),
                    counted(counts[before], "value")
                );
                let help = "pick one by naming it, as in `(SomeOp:$name__0 ...)`";
                return Err(self.error_in_results(operator.name(), message).help(help));
            };
            (first, missing) = (before, left);
        }
        Ok(first)
    }

    /// Builds something whose values replace nothing.
    fn build_unused(&mut self, dag: Dag<'r>) -> Checked {
        let operator = self.operator(dag)?;
        if operator.is_a("NativeCodeCall") && dag.name().is_none() {
            return self.build_call(dag, operator, Kind::Any.into(), 0).map(drop);
        }
        self.build(dag, Kind::Any.into(), None).map(drop)
    }

    /// `replaces` is the first result of the root that it stands for.
    fn build(&mut self, dag: Dag<'r>, wanted: Wanted, replaces: Option<usize>) -> Checked<Held> {
        let operator = self.operator(dag)?;
        let arguments: Vec<_> = dag.args().collect();
        match (operator.name(), &arguments[..]) {
            ("replaceWithValue", &[only]) => self.argument(only, wanted, None),
            ("replaceWithValue", _) => {
                Err(self.error(operator.name(), "`replaceWithValue` takes one argument"))
            }
            ("variadic", _) => {
                let mut parts = Vec::new();
                for &argument in &arguments {
                    let held = self.argument(argument, Kind::Value.into(), None)?;
                    self.check_kind(&held, &Kind::Value, argument, "an item of `variadic`")?;
                    parts.push(held.variable);
                }
                let list = self.take(Kind::Values, |to| Step::Gather { parts, to })?;
                self.bind_built(dag.name(), Symbol::Held(list))
            }
            _ if operator.is_a("Op") => self.build_op(dag, operator, replaces),
            _ if operator.is_a("NativeCodeCall") => {
                self.build_call(dag, operator, wanted, declared_returns(operator))
            }
            _ => {
                let message = format!("{} cannot stand here in a result", shown(operator));
                Err(self.error_in_results(operator.name(), message))
            }
        }
    }

    fn argument(
        &mut self,
        (value, name): Argument<'r>,
        wanted: Wanted,
        part: Option<&Part<'r>>,
    ) -> Checked<Held> {
        if let Some(dag) = value.as_dag() {
            return self.build(dag, wanted, None);
        }
        match (value.as_def(), name) {
            (Some(constant), _) if is_constant(constant) => {
                self.constant(constant, part.filter(|part| part.group.is_none()))
            }
            (Some(call), _) if call.is_a("NativeCodeCall") => {
                let this = name.map(|name| self.lookup(name)).transpose()?;
                let inputs = Inputs { this, arguments: Vec::new() };
                let code = (call, call.string("expression").unwrap_or(""));
                Ok(self.call(code, &inputs, (wanted, 1), None)?.remove(0))
            }
            // A constraint before a name is only a remark here.
            (Some(_), Some(name)) => self.lookup(name),
            (None, Some(name)) if value.is_unset() => self.lookup(name),
            _ => {
                let text = value.to_string();
                let message =
                    format!("expected a name, a constant, an op or a call, but found `{text}`");
                let help = "a constant is written as in `ConstantAttr<I32Attr, \"1\">`";
                Err(self.error_in_results(&text, message).help(help))
            }
        }
    }

    fn check_kind(&self, held: &Held, wanted: &Kind, argument: Argument, place: &str) -> Checked {
        if held.kind.fits(wanted) {
            return Ok(());
        }
        let operator = argument.0.as_dag().map_or(argument.0, Dag::operator);
        let word = argument.1.map_or_else(|| operator.to_string(), |name| format!("${name}"));
        let message = format!("{place} needs {}, but is given {}", wanted.noun(), held.kind.noun());
        Err(self.error_in_results(&word, message))
    }

    fn split_directives(&self, dag: Dag<'r>) -> Checked<Arguments<'r>> {
        let mut arguments = Arguments { given: dag.args().collect(), location: None, types: None };
        while let Some(last) = arguments.given.last().and_then(|(value, _)| value.as_dag()) {
            let (name, place) = match () {
                () if is_directive(last, "location") => ("location", &mut arguments.location),
                () if is_directive(last, "returnType") => ("returnType", &mut arguments.types),
                () => break,
            };
            if place.replace(last).is_some() {
                return Err(self.error(name, format!("`{name}` is given twice")));
            }
            arguments.given.pop();
        }
        Ok(arguments)
    }

    fn build_call(
        &mut self,
        dag: Dag<'r>,
        call: Record<'r>,
        wanted: Wanted,
        count: usize,
    ) -> Checked<Held> {
        let Arguments { given, location, types } = self.split_directives(dag)?;
        if types.is_some() {
            return Err(self.error("returnType", "only an op takes a `returnType`"));
        }
        let mut inputs = Inputs::default();
        for argument in given {
            inputs.arguments.push(self.argument(argument, Kind::Any.into(), None)?);
        }
        let locate = location.map(|location| self.locate(location)).transpose()?;
        let code = (call, call.string("expression").unwrap_or(""));
        let outputs = self.call(code, &inputs, (wanted, count), locate)?;
        let symbol = match &outputs[..] {
            [only] => Symbol::Held(only.clone()),
            _ => Symbol::Several(outputs),
        };
        self.bind_built(dag.name(), symbol)
    }

    fn build_op(&mut self, dag: Dag<'r>, op: Record<'r>, replaces: Option<usize>) -> Checked<Held> {
        let parts = self.op_parts(op);
        let Arguments { given, location, types } = self.split_directives(dag)?;
        self.check_count(&parts, given.len(), true)?;
        let (mut operands, mut attributes, mut all) = (Vec::new(), Vec::new(), Vec::new());
        for (argument, part) in given.into_iter().zip(&parts.arguments) {
            let slot = part.group.is_none().then_some((parts.name.as_str(), part.name));
            let wanted = Wanted { kind: part.kind.clone(), slot };
            let held = self.argument(argument, wanted, Some(part))?;
            let place = format!("the {} of `{}`", part.shown(), parts.name);
            self.check_kind(&held, &part.kind, argument, &place)?;
            match part.group {
                Some(_) => operands.push(held.variable),
                None => attributes.push((part.name.to_owned(), held.variable)),
            }
            all.push(held);
        }
        // An op of which one result is picked does not line up with the root.
        let is_whole = dag.name().is_none_or(|name| split_index(name).1.is_none());
        let types = match types {
            Some(types) => Some(self.written_types(types, &parts)?),
            None => self.implied_types(&parts, all, replaces.filter(|_| is_whole))?,
        };
        if let Some(location) = location {
            let locate = self.locate(location)?;
            self.steps.push(locate);
        }
        let (name, to) = (parts.name, self.variable()?);
        self.steps.push(Step::Create(NewOp { name, operands, attributes, types, to }));
        self.bind_built(dag.name(), Symbol::Op { variable: to, results: parts.results })
    }

    fn written_types(&mut self, dag: Dag<'r>, parts: &OpParts) -> Checked<Vec<Variable>> {
        let mut types = Vec::new();
        for argument in dag.args() {
            let held = match argument.0.as_str() {
                Some(text) => {
                    let wanted = (Kind::Type.into(), 1);
                    self.call((self.record, text), &Inputs::default(), wanted, None)?.remove(0)
                }
                None => self.argument(argument, Kind::Type.into(), None)?,
            };
            if held.kind == Kind::Op {
                self.check_kind(&held, &Kind::Type, argument, "`returnType`")?;
            }
            types.push(held);
        }
        let is_fixed = parts.results.iter().all(|&arity| arity == Arity::One)
            && types.iter().all(|held| !matches!(held.kind, Kind::Values | Kind::Any));
        if is_fixed && types.len() != parts.results.len() {
            let message = format!(
                "`{}` has {}, but `returnType` gives {}",
                parts.name,
                counted(parts.results.len(), "result"),
                counted(types.len(), "type")
            );
            return Err(self.error("returnType", message));
        }
        Ok(types.into_iter().map(|held| held.variable).collect())
    }

    /// The result types of an op that has no `returnType`, or `None` if the runtime infers them.
    fn implied_types(
        &mut self,
        parts: &OpParts<'r>,
        arguments: Vec<Held>,
        replaces: Option<usize>,
    ) -> Checked<Option<Vec<Variable>>> {
        let count = parts.results.len();
        let first = |test: fn(&Kind) -> bool| {
            let position = parts.arguments.iter().position(|part| test(&part.kind))?;
            Some(arguments[position].variable)
        };
        let model = match () {
            () if parts.has_trait("SameOperandsAndResultType") => {
                first(|kind| *kind == Kind::Value)
            }
            () if parts.has_trait("FirstAttrDerivedResultType") => first(Kind::is_attr),
            () => None,
        };
        if count == 0 || model.is_some() {
            return Ok(Some(model.into_iter().cycle().take(count).collect()));
        }
        if let Some(first) = replaces {
            let mut types = Vec::new();
            for group in (first..first + count).map(Some) {
                let values = self.take(Kind::Values, |to| Step::Results { op: ROOT, group, to })?;
                types.push(values.variable);
            }
            return Ok(Some(types));
        }
        if self.infers_results(parts) {
            return Ok(None);
        }
        if !parts.has_builders() && !self.reader.model.import {
            let message = format!("the result types of `{}` cannot be inferred here", parts.name);
            let help = "add `(returnType ...)` as its last argument, with a value of each type";
            return Err(self.error_in_results(parts.record.name(), message).help(help));
        }
        // LLVM would leave it to a C++ builder, so a hook gets the same arguments.
        let class = op_class(parts.record.name());
        let purpose = format!("// The result types that a builder of {class} gives it.");
        let (name, inputs) = (format!("{class}ResultTypes"), Inputs { this: None, arguments });
        let call = self.hook_call(&name, &purpose, false, &inputs, Kind::Types.rust_type());
        let types = Held { variable: self.variable()?, kind: Kind::Types };
        let place = types.place();
        let body = quote!(let types = #call?; #place = types.into(); Some(()));
        self.run(RuleCode { rewrites: false, is_authors: false, body });
        Ok(Some(vec![types.variable]))
    }

    fn locate(&mut self, dag: Dag<'r>) -> Checked<Step> {
        let (mut of, mut texts) = (Vec::new(), Vec::new());
        for (value, name) in dag.args() {
            match (value.as_str(), name) {
                (Some(text), _) => texts.push(text.to_owned()),
                (None, Some(name)) => of.push(self.lookup_located(name)?),
                (None, None) => return Err(self.error("location", "`location` takes names")),
            }
        }
        if texts.len() > 1 || dag.args().len() == 0 {
            let message = "`location` takes names and at most one string, and cannot be empty";
            return Err(self.error("location", message));
        }
        Ok(Step::Locate { of, name: texts.pop() })
    }
}
