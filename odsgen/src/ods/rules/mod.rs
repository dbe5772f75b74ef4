//! Rewrite rules: `Pattern` records to the steps that the runtime's engine runs.
//!
//! The source is read first, from the root down, and gives each part that it looks at a variable.
//! Names are bound to those. The constraints and the results then use the names, and each step that
//! builds something gets a variable too. The runtime's `rewrite/rules/engine.rs` has an example.

mod calls;
mod conditions;
mod names;
mod parts;
mod results;
mod sets;
mod source;

use rustc_hash::FxHashMap;

use self::names::{Held, Kind, Symbol};
use super::Reader;
use super::model::{
    CodeId, Edition, FunctionId, HelperId, Rule, RuleCode, SkipKind, Step, Variable,
};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::{Dag, Record, Value};

/// Dags can share their parts, so a short file can describe a rule of any size.
const MAX_VARIABLES: usize = 10_000;

type Checked<T = ()> = Result<T, Diagnostic>;

/// An argument of a dag, with its name if it has one.
type Argument<'r> = (Value<'r>, Option<&'r str>);

impl<'r> Reader<'r> {
    pub(super) fn read_rules(&mut self) {
        let mut records = self.own_records("Pattern");
        // Of two rules with one benefit, LLVM tries first the one whose name sorts first.
        records.sort_by_cached_key(|record| numeric_order(record.name()));
        let used_before: Vec<_> = self.model.helpers.iter().map(|helper| helper.is_used).collect();
        let mut positions = FxHashMap::default();
        for record in records {
            let errors = self.shared.errors.len();
            let rule = self.read_rule(record).map_err(|error| self.error(error));
            if !self.tolerate(record, errors)
                && let Ok(rule) = rule
            {
                self.note_needs(record, &rule);
                positions.insert(record, self.model.rules.all.len());
                self.model.rules.all.push(rule);
            }
        }
        for (index, helper) in self.model.helpers.iter_mut().enumerate() {
            helper.is_only_for_rules = used_before.get(index) != Some(&true);
        }
        self.read_rule_sets(&positions);
    }

    /// Lists a rule that is left out, with no compile error, if one of its hooks is missing.
    fn note_needs(&mut self, record: Record, rule: &Rule) {
        if rule.needs.is_empty() || !self.model.import && self.model.edition != Edition::V1 {
            return;
        }
        let hook = |helper: &HelperId| format!("`{}`", self.model.helpers[helper.0].rust);
        let hooks: Vec<_> = rule.needs.iter().map(hook).collect();
        let name = if record.is_anonymous() { "a rule".to_owned() } else { shown(record) };
        let what = format!("{name} for `{}` needs {}", rule.root, hooks.join(", "));
        self.skip_record(record, SkipKind::RULE, what);
    }

    fn read_rule(&mut self, record: Record<'r>) -> Checked<Rule> {
        let name = if record.is_anonymous() { self.place(record) } else { record.name().into() };
        self.start(record, name);
        self.current.rust = if record.is_anonymous() { "Rule" } else { record.name() }.to_owned();
        RuleReader {
            reader: self,
            record,
            symbols: FxHashMap::default(),
            steps: Vec::new(),
            variables: 0,
            matched: Vec::new(),
            op_count: 0,
            needs: Vec::new(),
        }
        .read()
    }
}

/// A key by which runs of digits compare as numbers.
fn numeric_order(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| {
        let width: usize = if run[0].is_ascii_digit() { 20 } else { 0 };
        [&vec![b'0'; width.saturating_sub(run.len())], run].concat()
    };
    runs.flat_map(padded).collect()
}

/// Reads one rule.
struct RuleReader<'a, 'r> {
    reader: &'a mut Reader<'r>,
    record: Record<'r>,
    symbols: FxHashMap<&'r str, Symbol>,
    /// Those of the source, and later those of the results.
    steps: Vec<Step>,
    variables: usize,
    /// The root, and then the other ops that the source looks at, innermost first.
    matched: Vec<Variable>,
    /// How many ops the source names.
    op_count: usize,
    needs: Vec<HelperId>,
}

impl<'r> RuleReader<'_, 'r> {
    fn read(mut self) -> Checked<Rule> {
        let root = self.source()?;
        for condition in self.dags("constraints")? {
            self.condition(condition)?;
        }
        let matches = std::mem::take(&mut self.steps);
        let replacement = self.results(&root)?;
        let benefit = self.benefit()?;
        // LLVM fuses as many locations as the source names ops, even if matchers found more.
        self.matched.truncate(self.op_count);
        Ok(Rule {
            header: self.reader.finish(),
            root: root.name,
            benefit,
            is_canonical: self.record.is_a("Canonicalization"),
            needs: self.needs,
            variables: self.variables,
            matches,
            matched: self.matched,
            builds: self.steps,
            replacement,
        })
    }

    fn benefit(&self) -> Checked<u16> {
        let delta = self.record.dag("benefitDelta").filter(|dag| is_directive(*dag, "addBenefit"));
        let arguments: Vec<_> = delta.into_iter().flat_map(Dag::args).collect();
        let delta = if let [(only, _)] = arguments[..] { only.as_int() } else { None };
        let Some(delta) = delta else {
            return Err(self.error("addBenefit", "a benefit has the form `(addBenefit INTEGER)`"));
        };
        let benefit = delta.saturating_add(self.op_count as i64);
        u16::try_from(benefit).map_err(|_| {
            let message = format!("the benefit comes to {benefit}, which is not from 0 to 65535");
            self.error("addBenefit", message).note("each op of the source counts 1")
        })
    }

    fn dags(&self, field: &str) -> Checked<Vec<Dag<'r>>> {
        let unset = || self.record.error(format!("an item of this rule's `{field}` is not set"));
        self.record.list(field).map(|item| item.as_dag().ok_or_else(unset)).collect()
    }

    /// The def at the head of a dag.
    fn operator(&self, dag: Dag<'r>) -> Checked<Record<'r>> {
        let operator = dag.operator();
        operator.as_def().ok_or_else(|| self.record.error(format!("`{operator}` is not a def")))
    }

    fn variable(&mut self) -> Checked<Variable> {
        if self.variables == MAX_VARIABLES {
            return Err(self.record.error(format!("this rule has over {MAX_VARIABLES} parts")));
        }
        self.variables += 1;
        Ok(self.variables - 1)
    }

    /// Adds a step that fills in a new variable.
    fn take(&mut self, kind: Kind, step: impl FnOnce(Variable) -> Step) -> Checked<Held> {
        let variable = self.variable()?;
        self.steps.push(step(variable));
        Ok(Held { variable, kind })
    }

    fn add_code(&mut self, code: RuleCode) -> CodeId {
        let all = &mut self.reader.model.rules.code;
        all.push(code);
        CodeId(all.len() - 1)
    }

    fn need(&mut self, helper: HelperId) {
        if !self.needs.contains(&helper) {
            self.needs.push(helper);
        }
    }

    fn need_hooks_of(&mut self, function: FunctionId) {
        for helper in self.reader.model.functions[function.0].helpers.clone() {
            self.need(helper);
        }
    }

    /// An error at `word` in the rule's text, or else at the rule.
    fn error(&self, word: &str, message: impl Into<String>) -> Diagnostic {
        self.record.error_at(self.find(word, false), message)
    }

    /// As [`Self::error`], for a word that is likely to stand in the source too.
    fn error_in_results(&self, word: &str, message: impl Into<String>) -> Diagnostic {
        self.record.error_at(self.find(word, true), message)
    }

    /// Values carry no position, so the rule's statement is searched.
    fn find(&self, word: &str, skips_source: bool) -> Span {
        let (span, file) = (self.record.span(), self.record.file());
        if !self.record.trail().is_empty() || word.is_empty() {
            return span;
        }
        let rest = &file.text()[file.range(span).start..];
        let statement = rest.split(";\n").next().unwrap_or(rest);
        let source = self.record.field_span("sourcePattern");
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_whole = |&(at, _): &(usize, &str)| {
            !statement[..at].ends_with(is_part)
                && !statement[at + word.len()..].starts_with(is_part)
        };
        let to_span = |(at, _): (usize, &str)| {
            let start = span.start + at as u32;
            Span { start, end: start + word.len() as u32 }
        };
        let mut found = statement.match_indices(word).filter(is_whole).map(to_span);
        found.find(|&found| !(skips_source && source.contains(found))).unwrap_or(span)
    }
}

fn is_directive(dag: Dag, name: &str) -> bool {
    dag.operator().as_def().is_some_and(|def| def.name() == name)
}

/// `1 value` or `2 values`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How a message names a def.
fn shown(record: Record) -> String {
    if record.is_anonymous() { "this".to_owned() } else { format!("`{}`", record.name()) }
}
