//! Checks that a change to the IR kept what each function computes.
//!
//! Each function is evaluated on a few seeded inputs, and what can be seen of it is recorded: its
//! results, its memref arguments, and what it prints. After a change, the functions that look
//! different are evaluated on the same inputs again. What was undefined may become anything, and
//! all else must stay:
//!
//! ```text
//! before  [1, undefined, 3]      after  [1, 7, 3]           the same
//!                                after  [1, 7, undefined]   a change at [2]
//! ```

mod compare;
mod fingerprint;
mod inputs;
mod watch;

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
pub use watch::checking;
pub(crate) use watch::{Edits, Watch};

use self::compare::Observation;
use self::fingerprint::Fingerprints;
use self::inputs::Draw;
use super::{Evaluated, Fault, FaultKind, Limits};
use crate::interfaces::FunctionOpInterface;
use crate::ir::schema::Trait;
use crate::ir::{Context, Diagnostic, Location, Op, Type};
use crate::verify::verify_in_place;

/// How many inputs are drawn for a function before it is given up.
const MAX_DRAWS: usize = 40;

/// How often the sizes of one input are adjusted to what the function's ops ask for.
const MAX_REPAIRS: usize = 16;

/// No further input is drawn for a function that has taken this many steps.
const ENOUGH_STEPS: u64 = 10_000_000;

/// How a [`Behaviour`] is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// What the inputs are drawn from.
    pub seed: u64,
    /// How many inputs a function with arguments gets.
    pub inputs: usize,
    /// The limits of each evaluation.
    pub limits: Limits,
    /// Whether floats must keep their bits, apart from those of a NaN. The inputs then include
    /// infinities, NaN and negative zero. It suits what may not reorder arithmetic.
    pub exact_floats: bool,
}

impl Default for CheckOptions {
    /// The seed 0, four inputs, a hundred million steps, and a tolerance for floats.
    fn default() -> Self {
        let limits = Limits { steps: 100_000_000, ..Limits::default() };
        Self { seed: 0, inputs: 4, limits, exact_floats: false }
    }
}

/// What the functions in some IR compute.
pub struct Behaviour {
    options: CheckOptions,
    functions: Vec<Recorded>,
    /// For each symbol, the positions of the functions that were seen to reach it.
    dependants: FxHashMap<Op, FxHashSet<usize>>,
    /// Whether a function waits for the IR to become valid again.
    has_waiting: bool,
}

struct Recorded {
    /// The op that had its name when all functions were last looked at.
    op: Option<FunctionOpInterface>,
    /// With the symbol tables around it, as in `@outer::@f`.
    name: String,
    signature: (Vec<Type>, Vec<Type>),
    /// That of the function when it was last looked at.
    fingerprint: Option<u64>,
    /// Empty if the original cannot be evaluated.
    trials: Vec<(Draw, Observation)>,
    /// Why the function as it is now has not been compared.
    obstacle: Option<String>,
}

/// A function that computes something else than it did.
#[derive(Clone, Debug)]
pub struct Change {
    function: String,
    notes: Vec<Diagnostic>,
}

impl Change {
    /// The function's name, with its `@`.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// The error `CULPRIT changes what @NAME computes`. Its notes give the input, the first
    /// difference, and the seed.
    pub fn blame(self, location: Location, culprit: impl std::fmt::Display) -> Diagnostic {
        let message = format_args!("{culprit} changes what {} computes", self.function);
        self.notes.into_iter().fold(Diagnostic::error(location, message), Diagnostic::attach)
    }
}

impl Behaviour {
    /// Evaluates each function in `root`, which is verified. Sequences of transform ops are left
    /// out.
    pub fn record(cx: &Context, root: Op, options: CheckOptions) -> Self {
        let (functions, dependants) = Default::default();
        let mut behaviour = Self { options, functions, dependants, has_waiting: false };
        let mut fingerprints = Fingerprints::default();
        for (position, (name, function)) in functions_in(cx, root).into_iter().enumerate() {
            let (trials, obstacle) = match run_trials(cx, function, &options) {
                Ok(trials) => (trials, None),
                Err(obstacle) => (Vec::new(), Some(obstacle)),
            };
            let (fingerprint, reached) = fingerprints.of(cx, *function);
            behaviour.note_reach(position, &reached);
            let (op, fingerprint) = (Some(function), Some(fingerprint));
            let signature = signature(cx, function);
            behaviour.functions.push(Recorded {
                op,
                name,
                signature,
                fingerprint,
                trials,
                obstacle,
            });
        }
        behaviour
    }

    fn note_reach(&mut self, position: usize, reached: &FxHashSet<Op>) {
        for &symbol in reached {
            self.dependants.entry(symbol).or_default().insert(position);
        }
    }

    /// Evaluates the functions of `root` that have changed since the last look, and gives the first
    /// that computes something else. One that cannot be evaluated now becomes
    /// [unchecked](Self::unchecked), until a later call finds that it can.
    pub fn compare(&mut self, cx: &Context, root: Op) -> Result<(), Change> {
        let present: FxHashMap<_, _> = functions_in(cx, root).into_iter().collect();
        for recorded in &mut self.functions {
            recorded.op = present.get(&recorded.name).copied();
        }
        self.has_waiting = false;
        let mut is_valid = None;
        self.compare_some(cx, (0..self.functions.len()).collect(), |_| {
            *is_valid.get_or_insert_with(|| cx.silently(|| root.verify(cx)).is_ok())
        })
    }

    /// As [`compare`](Self::compare), where nothing has changed but the bodies of `edited`. It
    /// costs no more than those and their callers.
    fn compare_edited(&mut self, cx: &Context, root: Op, edited: &[Op]) -> Result<(), Change> {
        if self.has_waiting {
            return self.compare(cx, root);
        }
        let dependants = edited.iter().filter_map(|function| self.dependants.get(function));
        let mut positions: Vec<_> = dependants.flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        let mut known = FxHashMap::default();
        self.compare_some(cx, positions, |reached| {
            let is_valid = |&symbol: &Op| cx.silently(|| verify_in_place(cx, symbol)).is_ok();
            reached.iter().all(|symbol| *known.entry(*symbol).or_insert_with(|| is_valid(symbol)))
        })
    }

    /// `is_valid` is asked about the symbols that a changed function reaches.
    fn compare_some(
        &mut self,
        cx: &Context,
        positions: Vec<usize>,
        mut is_valid: impl FnMut(&FxHashSet<Op>) -> bool,
    ) -> Result<(), Change> {
        let mut fingerprints = Fingerprints::default();
        for position in positions {
            let recorded = &mut self.functions[position];
            if recorded.trials.is_empty() {
                continue;
            }
            let Some(function) = recorded.op.filter(|op| op.is_live(cx)) else {
                recorded.give_up("it is gone");
                continue;
            };
            let (fingerprint, reached) = fingerprints.of(cx, *function);
            self.note_reach(position, &reached);
            let recorded = &mut self.functions[position];
            if Some(fingerprint) == recorded.fingerprint {
                continue;
            }
            if !is_valid(&reached) {
                recorded.give_up("the IR has become invalid");
                self.has_waiting = true;
            } else if signature(cx, function) != recorded.signature {
                recorded.give_up("its signature has changed");
            } else {
                recorded.compare(cx, function, &self.options)?;
                recorded.fingerprint = Some(fingerprint);
            }
        }
        Ok(())
    }

    /// How many functions are known to compute on their inputs what they did at first.
    pub fn checked_count(&self) -> usize {
        self.functions.len() - self.unchecked().count()
    }

    /// The name of each other function, and the reason.
    pub fn unchecked(&self) -> impl Iterator<Item = (&str, &str)> {
        let functions = self.functions.iter();
        functions.filter_map(|recorded| Some((&*recorded.name, recorded.obstacle.as_deref()?)))
    }

    /// A line for each unchecked function, and then one with the counts.
    pub fn summary(&self) -> String {
        let mut text = String::new();
        for (name, reason) in self.unchecked() {
            _ = writeln!(text, "{name} is not checked: {reason}");
        }
        let (checked, all) = (self.checked_count(), self.functions.len());
        let noun = if all == 1 { "function" } else { "functions" };
        _ = writeln!(text, "checked the behaviour of {checked} of {all} {noun}");
        text
    }
}

impl Recorded {
    fn give_up(&mut self, reason: &str) {
        self.fingerprint = None;
        self.obstacle = Some(reason.to_owned());
    }

    fn compare(
        &mut self,
        cx: &Context,
        function: FunctionOpInterface,
        options: &CheckOptions,
    ) -> Result<(), Change> {
        let earlier_obstacle = self.obstacle.take();
        for (draw, before) in &self.trials {
            let here = function.location(cx);
            let difference = match Observation::of(cx, function, draw, options.limits) {
                Ok(after) => match before.difference(&after, options.exact_floats) {
                    Some(difference) => vec![note(here, difference)],
                    None => continue,
                },
                Err(fault) if fault.kind() == FaultKind::Undefined => {
                    let error = fault.diagnostic();
                    let message = format!("it now has undefined behaviour: {fault}");
                    [&[note(error.location(), message)], error.notes()].concat()
                }
                Err(fault) => {
                    self.obstacle = Some(explain(cx, &fault));
                    continue;
                }
            };
            let mut notes = vec![note(here, draw.describe(cx, function, options.limits))];
            notes.extend(difference);
            if let Some(obstacle) = earlier_obstacle {
                let message = format!("an earlier step may be at fault, after which: {obstacle}");
                notes.push(note(here, message));
            }
            notes.push(note(here, format!("the seed is {}", options.seed)));
            return Err(Change { function: self.name.clone(), notes });
        }
        Ok(())
    }
}

fn note(location: Location, message: String) -> Diagnostic {
    Diagnostic::new(crate::ir::Severity::Note, location, message)
}

fn explain(cx: &Context, fault: &Fault) -> String {
    match fault.diagnostic().location().file_line_column(cx) {
        Some((file, line, column)) => format!("{file}:{line}:{column}: {fault}"),
        None => fault.to_string(),
    }
}

fn signature(cx: &Context, function: FunctionOpInterface) -> (Vec<Type>, Vec<Type>) {
    let (inputs, results) = function.signature(cx);
    (inputs.to_vec(), results.to_vec())
}

/// The functions that have a body, with their names. Equal names in unnamed modules get a number.
fn functions_in(cx: &Context, root: Op) -> Vec<(String, FunctionOpInterface)> {
    let payload = root.walk(cx).filter(|op| !op.has_trait(cx, Trait::TransformOp));
    let functions = payload.filter_map(|op| op.cast::<FunctionOpInterface>(cx));
    let mut counts = FxHashMap::<String, usize>::default();
    let with_name = |function: FunctionOpInterface| {
        let holders = std::iter::successors(Some(*function), |op| op.parent_op(cx));
        let holders = holders.take_while(|&op| op != root || op == *function);
        let mut path: Vec<_> = holders.filter_map(|op| op.symbol_name(cx)).collect();
        path.reverse();
        let name = format!("@{}", path.join("::@"));
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        (if *count == 1 { name } else { format!("{name} (number {count})") }, function)
    };
    functions.filter(|function| function.body(cx).is_some()).map(with_name).collect()
}

/// Evaluates the original on inputs for which it is defined; or says why there are none.
fn run_trials(
    cx: &Context,
    function: FunctionOpInterface,
    options: &CheckOptions,
) -> Result<Vec<(Draw, Observation)>, String> {
    let has_arguments = !function.signature(cx).0.is_empty();
    let (wanted, draws) = if has_arguments { (options.inputs.max(1), MAX_DRAWS) } else { (1, 1) };
    let (mut trials, mut steps, mut first_fault) = (Vec::new(), 0, None);
    for number in 0..draws.max(wanted) {
        let mut draw = Draw::new(cx, function, options, number);
        match observe_repairing(cx, function, &mut draw, options.limits) {
            Ok(observation) => {
                steps += observation.steps;
                trials.push((draw, observation));
            }
            Err(fault) => {
                let is_final = match fault.kind() {
                    FaultKind::Undefined => false,
                    FaultKind::Limit => !draw.has_edge_values(),
                    FaultKind::Unsupported => return Err(explain(cx, &fault)),
                };
                if is_final {
                    first_fault = Some(fault);
                    break;
                }
                first_fault.get_or_insert(fault);
            }
        }
        if trials.len() == wanted || steps > ENOUGH_STEPS {
            break;
        }
    }
    match first_fault.filter(|_| trials.is_empty()) {
        None => Ok(trials),
        Some(fault) if fault.kind() == FaultKind::Undefined && has_arguments => {
            Err(format!("no input was found on which it is defined: {}", explain(cx, &fault)))
        }
        Some(fault) => Err(explain(cx, &fault)),
    }
}

/// Evaluates the original, and tries again with other sizes while an op says which it needs.
fn observe_repairing(
    cx: &Context,
    function: FunctionOpInterface,
    draw: &mut Draw,
    limits: Limits,
) -> Evaluated<Observation> {
    let limits = draw.first_limits(limits);
    let mut repairs = 0;
    loop {
        match Observation::of(cx, function, draw, limits) {
            Err(fault) if repairs < MAX_REPAIRS && draw.repair(cx, function, &fault) => {
                repairs += 1
            }
            outcome => return outcome,
        }
    }
}
