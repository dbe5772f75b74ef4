//! Sequences of passes, nested by the ops that they run on.

use std::fmt::{self, Display};

use super::extend::RunningPass;
use super::instruments::Instruments;
use super::pass::group_length;
use super::{BatchRunner, Pass, PassOptions};
use crate::text::{MODULE, closest};
use crate::{Context, Diagnostic, Op, Registry, Rewriter, Trait, Verified};

/// The anchor that matches each op that is isolated from above.
const ANY: &str = "any";

const MAX_NESTING: usize = 500;

/// Passes to run in order, as in `cse,func.func(canonicalize{top-down=false})`.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// The name that the op must have.
    anchor: Option<String>,
    steps: Vec<Step>,
}

#[derive(Clone)]
enum Step {
    Pass(Pass, PassOptions),
    /// Runs on each op directly inside that its anchor matches.
    Nested(Pipeline),
}

/// How the passes of a pipeline are run.
#[derive(Clone, Copy)]
pub(super) struct Manner<'a> {
    pub verify_each: bool,
    pub instruments: &'a Instruments,
}

impl Step {
    fn pass_names(&self) -> Vec<&str> {
        match self {
            Self::Pass(pass, _) => vec![pass.name()],
            Self::Nested(nested) => nested.steps.iter().flat_map(Self::pass_names).collect(),
        }
    }

    fn runner(&self) -> Option<BatchRunner> {
        match self {
            Self::Pass(pass, _) => pass.batch,
            Self::Nested(nested) => nested.steps.iter().find_map(Self::runner),
        }
    }

    /// Steps that do the same, in which a batched pass shares its nested pipeline with no other.
    fn separated(&self) -> Vec<Self> {
        let (Self::Nested(nested), Some(_)) = (self, self.runner()) else {
            return vec![self.clone()];
        };
        let alone =
            |step| Self::Nested(Pipeline { anchor: nested.anchor.clone(), steps: vec![step] });
        nested.steps.iter().flat_map(Self::separated).map(alone).collect()
    }

    fn text(&self) -> String {
        match self {
            Self::Pass(pass, options) => format!("{}{{{}}}", pass.name, options.written()),
            Self::Nested(Pipeline { anchor, steps }) => {
                format!(
                    "{}({})",
                    anchor.as_deref().unwrap_or(ANY),
                    Vec::from_iter(steps.iter().map(Self::text)).join(",")
                )
            }
        }
    }
}

/// Why the text of a pipeline, or the options of a pass, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError(String);

impl PipelineError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(super) fn suggest(self, similar: Option<&str>) -> Self {
        similar.map_or(self.clone(), |similar| Self(format!("{self}; did you mean '{similar}'?")))
    }
}

impl Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PipelineError {}

impl Pipeline {
    /// Parses a list of passes and nested pipelines.
    pub fn parse(registry: &Registry, mut text: &str) -> Result<Self, PipelineError> {
        let pipeline = Self::parse_list(registry, &mut text, 0)?;
        match text.chars().next() {
            None => Ok(pipeline),
            Some(')') => Err(PipelineError::new(
                "encountered extra closing ')' creating unbalanced parentheses",
            )),
            Some(_) => Err(PipelineError::new("expected ',' after parsing pipeline")),
        }
    }

    /// Parses the form that `--pass-pipeline` takes, where the outermost name is that of the op
    /// itself.
    pub fn parse_anchored(registry: &Registry, text: &str) -> Result<Self, PipelineError> {
        match <[Step; 1]>::try_from(Self::parse(registry, text)?.steps) {
            Ok([Step::Nested(pipeline)]) => Ok(pipeline),
            _ => Err(PipelineError::new(
                "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'",
            )),
        }
    }

    /// The one pass `name`, with options such as `a=1 b=x,y`.
    pub fn of_pass(registry: &Registry, name: &str, options: &str) -> Result<Self, PipelineError> {
        let pass = Pass::find(registry, name).ok_or_else(|| {
            let error = PipelineError::new(format!(
                "'{name}' does not refer to a registered pass or pass pipeline"
            ));
            error.suggest(closest(name, registry.items::<Pass>().map(Pass::name)))
        })?;
        let options = pass.parse_options(options)?;
        Ok(Self { anchor: None, steps: vec![Step::Pass(pass, options)] })
    }

    /// Whether there is a pass of this name.
    pub fn knows_pass(registry: &Registry, name: &str) -> bool {
        Pass::find(registry, name).is_some()
    }

    /// Runs the passes on `op`, and verifies it after each one that changed anything.
    pub fn run(&self, cx: &mut Rewriter, op: Op) -> Verified {
        self.run_with(cx, op, Manner { verify_each: true, instruments: &Instruments::default() })
    }

    /// Appends a pass for the top-level module, nested if it runs on something else.
    pub(super) fn push(&mut self, pass: Pass, options: &str) -> Result<(), PipelineError> {
        let anchor = pass.anchor.filter(|&anchor| anchor != MODULE).or(pass.filter.map(|_| ANY));
        let options = pass.parse_options(options)?;
        let step = Step::Pass(pass, options);
        self.steps.push(match anchor {
            Some(anchor) => Step::Nested(Self { anchor: Some(anchor.into()), steps: vec![step] }),
            None => step,
        });
        Ok(())
    }

    /// Pipelines of one pass each that together do the same, with the names of those passes.
    pub(super) fn one_by_one(&self) -> Vec<(&str, Self)> {
        let alone = |step| Self { anchor: self.anchor.clone(), steps: vec![step] };
        let mut singles = Vec::new();
        for step in &self.steps {
            match step {
                Step::Pass(pass, _) => singles.push((pass.name(), alone(step.clone()))),
                Step::Nested(nested) => {
                    let wrapped = |(name, inner)| (name, alone(Step::Nested(inner)));
                    singles.extend(nested.one_by_one().into_iter().map(wrapped));
                }
            }
        }
        singles
    }

    pub(super) fn run_with(&self, cx: &mut Rewriter, op: Op, manner: Manner) -> Verified {
        if let Some(anchor) = self.anchor.as_ref().filter(|_| !self.matches(cx, op)) {
            let message = format!("can't run '{anchor}' pass manager on '{}' op", op.name(cx));
            return Err(Diagnostic::error(op.location(cx), message));
        }
        let shares_calls = !manner.instruments.shows_ir();
        let steps: Vec<_> = match shares_calls {
            true => self.steps.iter().flat_map(Step::separated).collect(),
            false => self.steps.clone(),
        };
        let is_batched = |step: &Step| shares_calls && step.runner().is_some();
        for run in steps.chunk_by(|first, second| is_batched(first) && is_batched(second)) {
            match &run[0] {
                Step::Nested(nested) if !is_batched(&run[0]) => {
                    nested.run_inside(cx, op, manner)?
                }
                _ => {
                    let names: Vec<_> = run.iter().flat_map(Step::pass_names).collect();
                    let work = |cx: &mut Rewriter| run_steps(cx, op, run, manner.verify_each);
                    manner.instruments.around(cx, op, &names, work)?;
                }
            }
        }
        Ok(())
    }

    /// One op's failure does not spare the others, so that all errors are seen.
    fn run_inside(&self, cx: &mut Rewriter, parent: Op, manner: Manner) -> Verified {
        let inside = parent.regions(cx).iter().flat_map(|region| region.ops(cx));
        let mut failure = None;
        for op in inside.filter(|&op| self.matches(cx, op)).collect::<Vec<_>>() {
            if op.is_live(cx)
                && let Err(error) = self.run_with(cx, op, manner)
                && let Some(earlier) = failure.replace(error)
            {
                cx.emit(earlier);
            }
        }
        failure.map_or(Ok(()), Err)
    }

    fn matches(&self, cx: &Context, op: Op) -> bool {
        let accepts = |step: &Step| match step {
            Step::Pass(pass, _) => pass.filter.is_none_or(|accepts| accepts(cx, op)),
            Step::Nested(_) => true,
        };
        match self.anchor.as_deref() {
            None => true,
            Some(ANY) => is_isolated(cx, op) && self.steps.iter().all(accepts),
            Some(anchor) => anchor == op.name(cx),
        }
    }

    fn parse_list(
        registry: &Registry,
        text: &mut &str,
        depth: usize,
    ) -> Result<Self, PipelineError> {
        if depth > MAX_NESTING {
            return Err(PipelineError::new(format!(
                "the pipeline nests deeper than the limit of {MAX_NESTING} levels"
            )));
        }
        let mut steps = Vec::new();
        loop {
            let (name, rest) = text.split_at(text.find([',', '(', ')', '{']).unwrap_or(text.len()));
            let name = name.trim();
            *text = rest;
            if let Some(inside) = rest.strip_prefix('(') {
                *text = inside;
                let nested = Self::parse_list(registry, text, depth + 1)?;
                let unbalanced = || {
                    PipelineError::new("encountered unbalanced parentheses while parsing pipeline")
                };
                *text = text.strip_prefix(')').ok_or_else(unbalanced)?;
                steps.push(Step::Nested(Self { anchor: Some(name.into()), ..nested }));
            } else if rest.starts_with('{') {
                let options;
                (options, *text) = rest.split_at(group_length(rest)?);
                steps.extend(Self::of_pass(registry, name, &options[1..options.len() - 1])?.steps);
            } else if !name.is_empty() {
                steps.extend(Self::of_pass(registry, name, "")?.steps);
            }
            *text = text.trim_start();
            match text.strip_prefix(',') {
                Some(rest) => *text = rest,
                None => return Ok(Self { anchor: None, steps }),
            }
        }
    }
}

/// Runs one pass, or several steps that share a runner, and verifies what they changed.
fn run_steps(cx: &mut Rewriter, op: Op, steps: &[Step], verify_each: bool) -> Verified {
    let (before, location) = (cx.revision, op.location(cx));
    let mut changes_op = true;
    if let Some(runner) = steps[0].runner() {
        runner(cx, op, &Vec::from_iter(steps.iter().map(Step::text)))?;
    } else if let Step::Pass(pass, options) = &steps[0] {
        check_schedule(cx, pass, op)?;
        let outer = cx.shared::<RunningPass>().0.replace(Some((steps[0].text(), op)));
        let outcome = (pass.body)(cx, op, options);
        cx.shared::<RunningPass>().0.replace(outer);
        outcome?;
        if !op.is_live(cx) {
            let message = format!("the pass '{}' erased the op that it ran on", pass.name);
            return Err(Diagnostic::error(location, message));
        }
        changes_op = pass.changes_op;
    }
    if verify_each && changes_op && cx.revision != before {
        super::extend::verify(cx, op)?;
    }
    Ok(())
}

fn is_isolated(cx: &Context, op: Op) -> bool {
    op.has_trait(cx, Trait::IsIsolatedFromAbove) || op.name(cx) == MODULE
}

fn check_schedule(cx: &Context, pass: &Pass, op: Op) -> Verified {
    let is_supported = pass.anchor.is_none_or(|anchor| anchor == op.name(cx))
        && pass.filter.is_none_or(|accepts| accepts(cx, op));
    let what = match op.def(cx) {
        _ if is_isolated(cx, op) && is_supported => return Ok(()),
        _ if is_isolated(cx, op) => "an unsupported operation",
        Some(_) => "an operation not marked as 'IsolatedFromAbove'",
        None => "an unregistered operation",
    };
    Err(op.error(cx, format_args!("trying to schedule a pass on {what}")))
}
