//! `--check-behaviour`: one [`Behaviour`] that the steps of scripts and the passes all answer to.

use std::cell::RefCell;
use std::fmt::Display;
use std::iter::successors;

use super::{Behaviour, CheckOptions};
use crate::interfaces::FunctionOpInterface;
use crate::ir::schema::Registry;
use crate::ir::{Context, Location, Op, Verified};
use crate::rewrite::{Edit, Listener};
use crate::transform::StepCheck;

/// The registry with `--check-behaviour` on, as a folder of tests wants it. A file that changes its
/// payload on purpose has `--check-behaviour=false` in its `RUN` line.
///
/// ```no_run
/// # fn registry() -> odsgen_runtime::Registry { Default::default() }
/// odsgen_runtime::test_folder!("tests/cases", odsgen_runtime::evaluate::checking(registry()));
/// ```
pub fn checking(mut registry: Registry) -> Registry {
    registry.set_flag("check-behaviour", Some(""));
    registry
}

/// What a context is watched for, if it is.
#[derive(Default)]
pub(crate) struct Watch(RefCell<Option<Watched>>);

struct Watched {
    root: Op,
    behaviour: Behaviour,
    /// That of the IR at the last look.
    revision: u64,
    /// The functions whose bodies were edited since then. `None` if anything else was.
    edited: Option<Vec<Op>>,
}

/// Tells the [`Watch`] where the IR is edited, so that a step that changes one function does not
/// cost a look at all of them.
pub(crate) struct Edits;

impl Listener for Edits {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        let mut watched = cx.shared::<Watch>().0.borrow_mut();
        let Some(watched) = &mut *watched else { return };
        match edit {
            Edit::OpInserted(op) | Edit::OpModified(op) | Edit::OpErasing(op) => {
                watched.note_op(cx, op);
            }
            Edit::OpMoved { op, from } => {
                watched.note_op(cx, op);
                watched.note_inside(cx, from.and_then(|block| block.parent_op(cx)));
            }
            Edit::BlockInserted(block) | Edit::BlockModified(block) | Edit::BlockErasing(block) => {
                watched.note_inside(cx, block.parent_op(cx));
            }
            Edit::BlockMoved { block, from } => {
                watched.note_inside(cx, block.parent_op(cx));
                watched.note_inside(cx, from.and_then(|region| region.parent_op(cx)));
            }
            Edit::IdsExchanged(_) => watched.edited = None,
            _ => {}
        }
    }
}

impl Watched {
    fn note_op(&mut self, cx: &Context, op: Op) {
        if op == self.root || op.is::<FunctionOpInterface>(cx) {
            self.edited = None;
        }
        self.note_inside(cx, op.parent_op(cx));
    }

    fn note_inside(&mut self, cx: &Context, holder: Option<Op>) {
        let Some(edited) = &mut self.edited else { return };
        let around = || successors(holder, |op| op.parent_op(cx));
        let mut functions = around().filter(|op| op.is::<FunctionOpInterface>(cx));
        match (functions.next(), functions.next()) {
            (Some(function), None) if edited.last() == Some(&function) => {}
            (Some(function), None) => edited.push(function),
            _ if around().any(|op| op == self.root) => self.edited = None,
            _ => {}
        }
    }
}

impl Watch {
    /// Records what `root` computes, and has each step of a script checked from now on. The
    /// rewriter must tell [`Edits`].
    pub fn start(cx: &Context, root: Op, options: CheckOptions) {
        let behaviour = Behaviour::record(cx, root, options);
        let watched = Watched { root, behaviour, revision: cx.revision, edited: Some(Vec::new()) };
        cx.shared::<Self>().0.replace(Some(watched));
        cx.shared::<StepCheck>().set(|cx, step| {
            Self::check(cx, step.location(cx), format_args!("'{}'", step.name(cx)))
        });
    }

    /// Fails at `location` if `culprit`, which has just run, changed what a function computes.
    pub fn check(cx: &Context, location: Location, culprit: impl Display) -> Verified {
        let mut watched = cx.shared::<Self>().0.borrow_mut();
        let Some(Watched { root, behaviour, revision, edited }) = &mut *watched else {
            return Ok(());
        };
        if std::mem::replace(revision, cx.revision) == cx.revision || !root.is_live(cx) {
            return Ok(());
        }
        let compared = match edited.replace(Vec::new()) {
            Some(functions) => behaviour.compare_edited(cx, *root, &functions),
            None => behaviour.compare(cx, *root),
        };
        compared.map_err(|change| change.blame(location, culprit))
    }

    /// Ends the watch, and says what was checked.
    pub fn finish(cx: &Context) -> Option<String> {
        Self::take(cx).map(|behaviour| behaviour.summary())
    }

    /// Ends the watch.
    pub fn take(cx: &Context) -> Option<Behaviour> {
        cx.shared::<Self>().0.take().map(|watched| watched.behaviour)
    }

    pub fn is_on(cx: &Context) -> bool {
        cx.shared::<Self>().0.borrow().is_some()
    }
}
