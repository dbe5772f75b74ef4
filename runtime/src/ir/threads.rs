//! Lets several threads read the IR.
//!
//! A context is full of caches, so it cannot be shared. Instead each thread gets a *view*: a context
//! that reads the owner's IR, and has caches of its own. The owner lends its types, attributes and
//! names for that time. What a view interns is thrown away with it, so no id of the owner depends on
//! how the threads ran.
//!
//! ```text
//! owner:   i32  f32  |                   ==>   i32  f32
//! view 1:  (lent)    |  i1   index
//! view 2:  (lent)    |  i64
//! ```
//!
//! A view must have no effect that outlasts it. Whatever would have one, such as a diagnostic, ends
//! the attempt, and the owner does all of the work by itself. So the output is that of one thread.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::view::View;
use super::{Context, Op};

/// For fewer ops in the context, or in one list, starting threads costs more than it saves.
const LEAST_OPS: usize = 8192;
const LEAST_LISTED: usize = 16;

/// Reading is bound by memory well before this.
const MOST_THREADS: usize = 8;

/// A thread that is done early takes another part.
const PARTS_PER_THREAD: usize = 8;

/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// How a context stands to threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Alone,
    /// It has lent what it interned, and may share one list among this many threads.
    Lender(usize),
    View,
}

/// Takes back what was lent, even if the work unwinds.
struct Loan<'a>(&'a mut Context);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.take_back();
    }
}

impl Context {
    /// Runs `work`, which reads all of `op`. It may use threads where that pays and is allowed.
    pub(crate) fn read_with_threads<T>(&mut self, op: Op, work: impl FnOnce(&Self) -> T) -> T {
        let pays = self.ops.len() >= LEAST_OPS && op.parent_op(self).is_none();
        // A view gives up by unwinding.
        let is_possible = cfg!(panic = "unwind") && self.heartbeat.is_none();
        if !pays || !is_possible || self.registry().flag("mlir-disable-threading").is_some() {
            return work(self);
        }
        match thread::available_parallelism().map_or(1, usize::from) {
            1 => work(self),
            cores => self.lending(cores.min(MOST_THREADS), work),
        }
    }

    fn lending<T>(&mut self, threads: usize, work: impl FnOnce(&Self) -> T) -> T {
        self.lend(threads);
        let loan = Loan(self);
        work(loan.0)
    }

    /// Whether [`share_out`](Self::share_out) would try a list that is long enough.
    #[inline]
    pub(crate) fn has_threads(&self) -> bool {
        matches!(self.role.get(), Role::Lender(_))
    }

    /// Runs `work` on consecutive parts of `ops`, on several threads, and gives its answers in
    /// order. An answer must hold no type, attribute or name that `work` interned.
    ///
    /// `None` says that the caller has to do the work: there are no threads, or a part failed.
    pub(crate) fn share_out<T: Send>(
        &self,
        ops: &[Op],
        work: impl Fn(&Self, &[Op]) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let Role::Lender(threads) = self.role.get() else { return None };
        if ops.len() < LEAST_LISTED {
            return None;
        }
        // Views are too dear to make for each of many lists.
        self.role.set(Role::Alone);

        let parts: Vec<_> = ops.chunks(ops.len().div_ceil(threads * PARTS_PER_THREAD)).collect();
        let next = AtomicUsize::new(0);
        let take_parts = |view: View| {
            let mut answers = Vec::new();
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(part) = parts.get(number) else { return answers };
                match catch_unwind(AssertUnwindSafe(|| work(&view, part))) {
                    Ok(Some(answer)) => answers.push((number, answer)),
                    _ => next.store(parts.len(), Ordering::Relaxed),
                }
            }
        };
        let mut answers = thread::scope(|scope| {
            // If the system refuses a thread, the others take its parts.
            let start = |view| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, || take_parts(view)).ok()
            };
            let others: Vec<_> = (1..threads).filter_map(|_| start(self.view())).collect();
            let mut answers = take_parts(self.view());
            answers.extend(others.into_iter().flat_map(|other| other.join().unwrap_or_default()));
            answers
        });
        answers.sort_unstable_by_key(|&(number, _)| number);
        let is_whole = answers.len() == parts.len();
        is_whole.then(|| answers.into_iter().map(|(_, answer)| answer).collect())
    }

    /// Stands before anything that a view must leave to its owner.
    #[inline]
    pub(crate) fn require_owner(&self) {
        if self.role.get() == Role::View {
            // Unlike a panic, this prints nothing.
            resume_unwind(Box::new(()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::ir::schema::Registry;
    use crate::ir::{Diagnostic, OpState};

    fn context_with_ops() -> (Context, Vec<Op>) {
        let mut cx = Context::new(Registry::new());
        let create = |at| cx.create_op(&OpState::new(&cx, &format!("a.op{at}")));
        let ops = (0..100).map(create).collect();
        (cx, ops)
    }

    #[test]
    fn threads_run_side_by_side_and_their_answers_come_in_order() {
        let (mut cx, ops) = context_with_ops();
        let names =
            |cx: &Context, ops: &[Op]| -> String { ops.iter().map(|op| op.name(cx)).collect() };
        let (meeting, arrivals) = (Barrier::new(3), AtomicUsize::new(0));
        let work = |cx: &Context, part: &[Op]| {
            if arrivals.fetch_add(1, Ordering::Relaxed) < 3 {
                meeting.wait();
            }
            Some(names(cx, part))
        };
        let answers = cx.lending(3, |cx| cx.share_out(&ops, work)).unwrap();
        assert_eq!(answers.concat(), names(&cx, &ops));
    }

    #[test]
    fn only_what_the_owner_interns_stays() {
        let (mut cx, ops) = context_with_ops();
        let (before, count) = (cx.string_attr("before"), cx.all_attrs().count());
        let during = cx.lending(2, |cx| {
            let during = cx.string_attr("during");
            let work = |view: &Context, _: &[Op]| {
                let known = [view.string_attr("before"), view.string_attr("during")];
                Some(known == [before, during] && view.string_attr("own").as_str(view)? == "own")
            };
            assert!(cx.share_out(&ops, work).unwrap().iter().all(|&agrees| agrees));
            during
        });
        assert_eq!((during.as_str(&cx), cx.string_attr("during")), (Some("during"), during));
        assert_eq!(cx.all_attrs().count(), count + 1);
    }

    #[test]
    fn a_lasting_effect_leaves_the_work_to_the_owner() {
        let effects: [fn(&Context, Op); 4] = [
            |cx, op| cx.emit(Diagnostic::error(op.location(cx), "seen")),
            |cx, _| cx.write_output("seen"),
            |cx, _| _ = cx.shared::<u8>(),
            |cx, _| _ = cx.distinct_attr(cx.unit_attr()),
        ];
        for effect in effects {
            let (mut cx, ops) = context_with_ops();
            let work = |cx: &Context, part: &[Op]| {
                part.iter().filter(|&&op| op == ops[57]).for_each(|&op| effect(cx, op));
                Some(())
            };
            assert_eq!(cx.lending(2, |cx| cx.share_out(&ops, work)), None);
        }
    }

    #[test]
    fn a_loan_ends_after_a_panic_too() {
        let (mut cx, ops) = context_with_ops();
        let fail = || cx.lending(2, |_| resume_unwind(Box::new(())));
        assert!(catch_unwind::<_, ()>(AssertUnwindSafe(fail)).is_err());
        assert!(!cx.has_threads());
        assert!(cx.lending(2, |cx| cx.share_out(&ops, |_, _| Some(()))).is_some());
    }
}
