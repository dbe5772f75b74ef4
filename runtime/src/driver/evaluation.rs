//! `--run` and `--check-behaviour`.

use super::Pipeline;
use super::pipeline::Manner;
use crate::evaluate::{CheckOptions, Datum, Edits, Evaluated, Evaluator, Limits, Watch};
use crate::interfaces::FunctionOpInterface;
use crate::ir::{Context, Diagnostic, Op, Verified};
use crate::text::closest;
use crate::{Registry, Rewriter};

/// What the command line says about evaluating.
pub(super) struct Evaluation {
    /// The function of `--run`.
    pub function: Option<String>,
    limits: Limits,
    pub check: Option<CheckOptions>,
}

impl Evaluation {
    pub fn from_flags(registry: &Registry) -> Result<Self, String> {
        let limits = |default: Limits| {
            Ok::<_, String>(Limits {
                steps: number(registry, "max-steps", default.steps)?,
                memory: number(registry, "max-memory", default.memory)?,
                call_depth: number(registry, "max-call-depth", default.call_depth)?,
            })
        };
        let mut check = CheckOptions::default();
        check.limits = limits(check.limits)?;
        check.seed = number(registry, "check-seed", check.seed)?;
        let function = registry.flag("run").map(|name| name.trim_start_matches('@').to_owned());
        let check = registry.flag("check-behaviour").map(|_| check);
        Ok(Self { function, limits: limits(Limits::default())?, check })
    }

    /// Runs the passes, and watches them if that is asked for.
    pub fn run_passes(
        &self,
        cx: &mut Rewriter,
        module: Op,
        pipeline: &Pipeline,
        manner: Manner,
    ) -> Verified {
        let Some(options) = self.check else { return pipeline.run_with(cx, module, manner) };
        Watch::start(cx, module, options);
        cx.with_listener(&mut Edits, |cx| pipeline.run_watched(cx, module, manner))
    }

    /// What the function `name` prints, and then its results, one a line.
    pub fn run(&self, cx: &Context, module: Op, name: &str) -> Verified<String> {
        let function = find_function(cx, module, name)?;
        let count = function.signature(cx).0.len();
        if count != 0 {
            let message =
                format_args!("--run needs a function without arguments; @{name} has {count}");
            return Err(Diagnostic::error(function.location(cx), message));
        }
        let mut run = Evaluator::with_limits(cx, self.limits);
        let shown = run.call(*function, Vec::new()).and_then(|results| {
            let lines = results.iter().map(|result| show(&mut run, result));
            lines.collect::<Evaluated<String>>().map_err(|fault| fault.at(cx, *function))
        });
        let mut text = run.take_output();
        let results = shown.inspect_err(|_| cx.write_output(&text))?;
        if !results.is_empty() && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(text + &results)
    }
}

fn number(registry: &Registry, flag: &str, default: u64) -> Result<u64, String> {
    let Some(text) = registry.flag(flag) else { return Ok(default) };
    text.parse().map_err(|_| format!("--{flag} takes a whole number, not '{text}'"))
}

/// The function `name` directly in the module, or else at any depth.
fn find_function(cx: &Context, module: Op, name: &str) -> Verified<FunctionOpInterface> {
    let children = module.regions(cx).iter().flat_map(|region| region.ops(cx));
    let ops = children.chain(module.walk(cx));
    let functions: Vec<_> = ops.filter_map(|op| op.cast::<FunctionOpInterface>(cx)).collect();
    if let Some(&found) = functions.iter().find(|function| function.symbol_name(cx) == Some(name)) {
        return Ok(found);
    }
    let similar = closest(name, functions.iter().filter_map(|function| function.symbol_name(cx)));
    let hint = similar.map(|similar| format!("; did you mean @{similar}?")).unwrap_or_default();
    Err(Diagnostic::error(module.location(cx), format_args!("there is no function @{name}{hint}")))
}

fn show(run: &mut Evaluator, result: &Datum) -> Evaluated<String> {
    let shown = match result.as_buffer() {
        Some(buffer) => run.load_all(buffer)?.into(),
        None => result.clone(),
    };
    check_defined(&shown)?;
    Ok(format!("{shown}\n"))
}

fn check_defined(datum: &Datum) -> Evaluated {
    match datum.as_array() {
        Some(array) => array.elements().iter().try_for_each(check_defined),
        None if datum.is_undefined() => Err(datum.unfit_for("what is returned and printed")),
        None => Ok(()),
    }
}
