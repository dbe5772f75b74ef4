//! Who may use a context when.
//!
//! A context is behind a lock, and each call from Python holds that for as long as it takes. A long
//! call releases the GIL, and looks for signals at each heartbeat. While a script waits for a body
//! that is written in Python, it *lends* its rewriter to its own thread, so that the body's edits
//! are tracked like those of any other.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::time::{Duration, Instant};

use odsgen_runtime::rewrite::PatternCache;
use odsgen_runtime::{Context, Op, Rewriter};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use scoped_tls_hkt::scoped_thread_local;

use crate::bodies::Bodies;

/// How long a run goes on before it looks for a signal again.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Session {
    context: Mutex<Context>,
    /// The top-level ops that Python has let go of. A finalizer may run at any time, so it only
    /// lists them.
    garbage: Mutex<Vec<Op>>,
}

/// The IR of a session, while it is this thread's turn.
pub struct Ir<'r, 'a> {
    pub rewriter: &'r mut Rewriter<'a>,
    pub session: &'r Arc<Session>,
}

impl<'a> Deref for Ir<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rewriter
    }
}

impl DerefMut for Ir<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

/// An [`Ir`] with its lifetimes hidden.
trait Lent {
    fn is_of(&self, session: &Arc<Session>) -> bool;
    fn call(&mut self, work: &mut dyn FnMut(&mut Ir));
}

impl Lent for Ir<'_, '_> {
    fn is_of(&self, session: &Arc<Session>) -> bool {
        Arc::ptr_eq(self.session, session)
    }

    fn call(&mut self, work: &mut dyn FnMut(&mut Ir)) {
        work(self);
    }
}

/// A long call that has not returned.
struct Run {
    session: Arc<Session>,
    bodies: Option<Arc<Bodies>>,
    /// What ends it, such as a `KeyboardInterrupt`.
    error: Option<PyErr>,
}

scoped_thread_local!(static mut LENT: for<'a> &'a mut (dyn Lent + 'a));

thread_local! {
    /// Outermost first.
    static RUNS: RefCell<Vec<Run>> = const { RefCell::new(Vec::new()) };
    /// Those of the session that ran last. Patterns cannot move between threads.
    static PATTERNS: RefCell<(Weak<Session>, PatternCache)> = RefCell::default();
    static BEATS: Cell<u32> = const { Cell::new(0) };
    /// `None` while Python runs, which looks for signals itself.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Locks what is never left half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Turns a panic into an exception.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(PyRuntimeError::new_err(format!("Rust code panicked: {text}")))
    })
}

impl Session {
    pub fn new(mut context: Context) -> Arc<Self> {
        context.embed(heartbeat);
        context.take_log();
        Arc::new(Self { context: Mutex::new(context), garbage: Mutex::default() })
    }

    /// Has `op` erased at the next call, if nothing holds or uses it then.
    pub fn release(&self, op: Op) {
        lock(&self.garbage).push(op);
    }

    fn wait_for_turn(self: &Arc<Self>) -> PyResult<MutexGuard<'_, Context>> {
        loop {
            match self.context.try_lock() {
                Ok(context) => return Ok(context),
                Err(TryLockError::Poisoned(context)) => return Ok(context.into_inner()),
                Err(TryLockError::WouldBlock) => {}
            }
            if RUNS.with_borrow(|runs| runs.iter().any(|run| Arc::ptr_eq(&run.session, self))) {
                let message = "this cannot be done while the context runs a script or a pass";
                return Err(PyRuntimeError::new_err(message));
            }
            Python::attach(|py| {
                py.detach(|| std::thread::sleep(Duration::from_micros(100)));
                py.check_signals()
            })?;
        }
    }

    /// Calls `work` with the context itself, which a body cannot have.
    pub fn alone<T>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Context) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut context = self.wait_for_turn()?;
        guarded(|| {
            for op in std::mem::take(&mut *lock(&self.garbage)) {
                let cx = &mut Rewriter::new(&mut context);
                if op.is_live(cx) && op.parent_block(cx).is_none() && !op.is_used(cx) {
                    cx.erase_op(op);
                }
            }
            work(&mut context)
        })
    }

    pub fn is_lent(self: &Arc<Self>) -> bool {
        LENT.is_set() && LENT.with(|lent| lent.is_of(self))
    }

    /// Calls `work`, which must not run Python code, with the IR.
    pub fn with<T>(self: &Arc<Self>, work: impl FnOnce(&mut Ir) -> PyResult<T>) -> PyResult<T> {
        if !self.is_lent() {
            return self
                .alone(|cx| work(&mut Ir { rewriter: &mut Rewriter::new(cx), session: self }));
        }
        let (mut work, mut answer) = (Some(work), None);
        let mut once = |ir: &mut Ir| answer = work.take().map(|work| guarded(|| work(ir)));
        LENT.with(|lent| lent.call(&mut once));
        answer.expect("it was called")
    }

    fn pattern_cache(self: &Arc<Self>) -> PatternCache {
        PATTERNS.with_borrow_mut(|(owner, cache)| {
            if owner.as_ptr() != Arc::as_ptr(self) {
                (*owner, *cache) = (Arc::downgrade(self), PatternCache::default());
            }
            cache.clone()
        })
    }

    /// As [`with`](Self::with), without the GIL. A signal whose handler raises ends it.
    pub fn run<T: Send>(
        self: &Arc<Self>,
        py: Python<'_>,
        bodies: Option<Bodies>,
        work: impl FnOnce(&mut Ir) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let mut finished = None;
        let answer = py.detach(|| {
            self.with(|ir| {
                ir.use_pattern_cache(&self.pattern_cache());
                let run = Run { session: self.clone(), bodies: bodies.map(Arc::new), error: None };
                RUNS.with_borrow_mut(|runs| runs.push(run));
                let outer = NEXT_LOOK.replace(Some(Instant::now() + SIGNAL_INTERVAL));
                let answer = guarded(|| work(ir));
                NEXT_LOOK.set(outer);
                finished = RUNS.with_borrow_mut(Vec::pop);
                if finished.as_ref().is_some_and(|run| run.error.is_some()) {
                    // They would only say that the run was stopped.
                    ir.take_diagnostics();
                }
                answer
            })
        });
        finished.and_then(|run| run.error).map_or(answer, Err)
    }
}

/// The session and the bodies of the innermost run.
pub fn running() -> Option<(Arc<Session>, Arc<Bodies>)> {
    RUNS.with_borrow(|runs| {
        runs.last().and_then(|run| Some((run.session.clone(), run.bodies.clone()?)))
    })
}

/// Has the innermost run raise `error` when it returns.
pub fn end_run_with(error: PyErr) {
    let earlier = RUNS.with_borrow_mut(|runs| runs.last_mut()?.error.replace(error));
    drop(earlier);
}

/// Runs Python code, which may use `ir` through any handle of its session.
pub fn lend<T>(ir: &mut Ir, work: impl FnOnce(Python<'_>) -> T) -> T {
    let next_look = NEXT_LOOK.take();
    let answer = LENT.set(ir, || Python::attach(work));
    NEXT_LOOK.set(next_look);
    answer
}

fn heartbeat() {
    // Reading the clock costs more than most edits.
    let beats = BEATS.replace(BEATS.get().wrapping_add(1));
    if !beats.is_multiple_of(64) || NEXT_LOOK.get().is_none_or(|time| Instant::now() < time) {
        return;
    }
    if std::thread::panicking() {
        return;
    }
    let is_ending = RUNS.with_borrow(|runs| runs.last().is_some_and(|run| run.error.is_some()));
    if !is_ending {
        NEXT_LOOK.set(None);
        let signalled = Python::attach(|py| py.check_signals());
        let wait = if signalled.is_ok() { SIGNAL_INTERVAL } else { Duration::ZERO };
        NEXT_LOOK.set(Some(Instant::now() + wait));
        let Err(error) = signalled else { return };
        end_run_with(error);
    }
    resume_unwind(Box::new("it was interrupted"));
}
