//! `--trace`: a line for each step of a script, and with `--trace=all` for each pattern that fires.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::{Event, Failure, Outcome, Payload, Reader, Runner};
use crate::ir::{Context, Location, Op, Value};
use crate::rewrite::{Edit, Listener, Rewriter};
use crate::text::Log;

/// How many runs of one op are shown, each way that it ends, before the rest are only counted.
const SHOWN_RUNS: usize = 3;

/// Runs `work` under the trace that the flags ask for, unless it is already being traced.
pub(crate) fn traced<T>(cx: &mut Rewriter, work: impl FnOnce(&mut Rewriter) -> T) -> T {
    if cx.listener::<Trace>().is_none()
        && let Some(tracer) = Tracer::from_flags(cx)
    {
        return cx.with_listener(&mut Trace(Rc::new(RefCell::new(tracer))), work);
    }
    work(cx)
}

/// Hears from two sides: of edits from the rewriter, and of steps from the interpreter.
#[derive(Clone)]
pub(super) struct Trace(Rc<RefCell<Tracer>>);

impl Trace {
    pub fn observe(&self, cx: &Reader, event: Event) {
        self.0.borrow_mut().observe(cx, event);
    }
}

impl Listener for Trace {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        let mut tracer = self.0.borrow_mut();
        if let Some(changes) = &mut tracer.changes {
            changes.notify(cx, edit);
        }
        if let Edit::PatternApplied { name, location } = edit
            && tracer.shows_all
        {
            tracer.open_enclosing(cx);
            let line = format!("pattern {name} at {}", place(cx, location));
            tracer.line(cx, tracer.running.len(), &line);
        }
    }
}

struct Tracer {
    shows_all: bool,
    colour: bool,
    shows_changes: bool,
    /// There while a script runs whose changes are shown.
    changes: Option<Changes>,
    running: Vec<Running>,
    runs: FxHashMap<(Op, bool), usize>,
    /// The runs that were not shown, by op and reason of failure, in the order in which they were
    /// first seen.
    hidden: FxHashMap<(String, Option<String>), (usize, usize)>,
    /// Whether the step that ended last was shown.
    showed_last: bool,
}

struct Running {
    /// The op's name and place.
    title: String,
    operands: String,
    runner: Runner,
    /// Whether its line was begun, because a step inside it was shown.
    is_open: bool,
}

impl Tracer {
    /// The tracer that the flags of the registry ask for.
    fn from_flags(cx: &Context) -> Option<Self> {
        let flag = |name| cx.registry().flag(name);
        flag("trace").or(flag("trace-ir")).map(|detail| Self {
            shows_all: detail == "all",
            colour: flag("color").is_some(),
            shows_changes: flag("trace-ir").is_some(),
            changes: None,
            running: Vec::new(),
            runs: FxHashMap::default(),
            hidden: FxHashMap::default(),
            showed_last: false,
        })
    }

    fn observe(&mut self, cx: &Reader, event: Event) {
        match event {
            Event::Started { ops, runner } => {
                if self.running.is_empty() {
                    self.runs.clear();
                    let root = cx.payload_root().filter(|_| self.shows_changes);
                    self.changes = root.map(|root| Changes::new(cx, root));
                }
                let names: Vec<_> = ops.iter().map(|op| op.name(cx)).collect();
                let title = format!("{} at {}", names.join(", "), place(cx, ops[0].location(cx)));
                let is_input = |handle: &Value| {
                    handle.defining_op(cx).is_none_or(|definer| !ops.contains(&definer))
                };
                let operands = handles(
                    cx,
                    ops.iter().flat_map(|op| op.operands(cx)).copied().filter(is_input),
                );
                self.running.push(Running { title, operands, runner, is_open: false });
            }
            Event::Finished { ops, outcome, time } => self.finished(cx, ops, outcome, time),
            Event::Suppressed(_) if self.showed_last => {
                let by = self
                    .running
                    .last()
                    .map_or("", |step| step.title.split(' ').next().unwrap_or(""));
                self.line(
                    cx,
                    self.running.len() + 1,
                    &self.styled("2", &format!("suppressed by {by}")),
                );
            }
            Event::Suppressed(_) => {}
        }
    }

    fn finished(&mut self, cx: &Reader, ops: &[Op], outcome: &Outcome, time: Duration) {
        let Some(step) = self.running.pop() else { return };
        let changes = self.changes.as_mut().map(|changes| changes.take(cx)).unwrap_or_default();
        self.changes.take_if(|_| self.running.is_empty());
        let runs = self.runs.entry((ops[0], outcome.is_ok())).or_default();
        *runs += 1;
        let is_fatal = outcome.as_ref().is_err_and(|failure| !failure.is_silenceable());
        self.showed_last = self.shows_all
            || *runs <= SHOWN_RUNS
            || step.is_open
            || is_fatal
            || !changes.is_empty();
        if !self.showed_last {
            let order = self.hidden.len();
            self.hidden
                .entry((step.title, outcome.as_ref().err().map(reason)))
                .or_insert((order, 0))
                .1 += 1;
            return;
        }
        self.open_enclosing(cx);
        let results = handles(
            cx,
            ops.iter().filter(|op| op.is_live(cx)).flat_map(|op| op.results(cx)).copied(),
        );
        let verdict = match outcome {
            Ok(()) => format!("-> ({results}) {}", self.styled("32", "ok")),
            Err(failure) if is_fatal => {
                self.styled("1;31", &format!("failed for good: {}", reason(failure)))
            }
            Err(failure) => self.styled("33", &format!("failed: {}", reason(failure))),
        };
        let delegate = cx.delegate().filter(|_| step.runner == Runner::Upstream);
        let runner = delegate.map_or("Rust", |delegate| delegate.name());
        let start = if step.is_open { "}".to_owned() } else { self.heading(&step) };
        let depth = self.running.len();
        self.line(
            cx,
            depth,
            &format!("{start} {verdict} {}", self.styled("2", &format!("[{runner}, {time:.1?}]"))),
        );
        for line in changes.lines() {
            let style =
                [('+', "32"), ('-', "31")].into_iter().find(|(mark, _)| line.starts_with(*mark));
            self.line(cx, depth + 1, &self.styled(style.map_or("2", |(_, style)| style), line));
        }
        if self.running.is_empty() {
            self.summarize(cx);
        }
    }

    fn heading(&self, step: &Running) -> String {
        format!("{} ({})", self.styled("1", &step.title), step.operands)
    }

    fn open_enclosing(&mut self, cx: &Context) {
        for depth in 0..self.running.len() {
            if !std::mem::replace(&mut self.running[depth].is_open, true) {
                self.line(cx, depth, &format!("{} {{", self.heading(&self.running[depth])));
            }
        }
    }

    fn summarize(&mut self, cx: &Context) {
        let mut hidden: Vec<_> = self.hidden.drain().collect();
        hidden.sort_by_key(|(_, (order, _))| *order);
        if !hidden.is_empty() {
            self.line(cx, 0, "not shown, though --trace=all shows them:");
        }
        // A reason may name the payload op, and so be different each time.
        let mut reasons = FxHashMap::<&str, (usize, usize)>::default();
        for ((title, reason), (_, count)) in &hidden {
            let (listed, others) = reasons.entry(title).or_default();
            match reason {
                None => self.line(cx, 1, &format!("{count} x {title} ok")),
                Some(_) if *listed == SHOWN_RUNS => *others += count,
                Some(reason) => {
                    *listed += 1;
                    self.line(cx, 1, &format!("{count} x {title} failed: {reason}"));
                }
            }
        }
        for ((title, _), _) in &hidden {
            if let Some((_, others @ 1..)) = reasons.remove(title.as_str()) {
                self.line(cx, 1, &format!("{others} x {title} failed for other reasons"));
            }
        }
    }

    fn styled(&self, style: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    fn line(&self, cx: &Context, depth: usize, text: &str) {
        cx.shared::<Log>().write(&format!("{:1$}{text}\n", "", 2 * depth));
    }
}

fn reason(failure: &Failure) -> String {
    failure.to_string().lines().next().unwrap_or_default().replace(char::is_control, " ")
}

fn place(cx: &Context, location: Location) -> String {
    location.file_line_column(cx).map_or("an unknown place".to_owned(), |(file, line, column)| {
        format!("{file}:{line}:{column}")
    })
}

/// The size of each handle; or for a single op or attribute, what it is.
fn handles(cx: &Reader, handles: impl Iterator<Item = Value>) -> String {
    let mut text = String::new();
    for (handle, payload) in handles.map(|handle| (handle, cx.payload(handle))) {
        let (separator, count) = (if text.is_empty() { "" } else { ", " }, payload.len());
        _ = match payload {
            _ if cx.stored(handle).is_none() => write!(text, "{separator}not read back"),
            Payload::Ops(ops) if count == 1 => {
                write!(
                    text,
                    "{separator}1 op: {} at {}",
                    ops[0].name(cx),
                    place(cx, ops[0].location(cx))
                )
            }
            Payload::Params(params) if count == 1 => {
                write!(text, "{separator}1 param: {}", params[0].display(cx))
            }
            Payload::Values(_) if count == 1 => write!(text, "{separator}1 value"),
            Payload::Ops(_) => write!(text, "{separator}{count} ops"),
            Payload::Values(_) => write!(text, "{separator}{count} values"),
            Payload::Params(_) => write!(text, "{separator}{count} params"),
        };
    }
    text
}
