//! `--check-behaviour`: one [`Behaviour`] that the steps of scripts and the passes all answer to.

use std::cell::RefCell;
use std::fmt::Display;

use super::{Behaviour, CheckOptions};
use crate::ir::schema::Registry;
use crate::ir::{Context, Location, Op, Verified};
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
}

impl Watch {
    /// Records what `root` computes, and has each step of a script checked from now on.
    pub fn start(cx: &Context, root: Op, options: CheckOptions) {
        let behaviour = Behaviour::record(cx, root, options);
        let watched = Watched { root, behaviour, revision: cx.revision };
        cx.shared::<Self>().0.replace(Some(watched));
        cx.shared::<StepCheck>().set(|cx, step| {
            Self::check(cx, step.location(cx), format_args!("'{}'", step.name(cx)))
        });
    }

    /// Fails at `location` if `culprit`, which has just run, changed what a function computes.
    pub fn check(cx: &Context, location: Location, culprit: impl Display) -> Verified {
        let mut watched = cx.shared::<Self>().0.borrow_mut();
        let Some(Watched { root, behaviour, revision }) = &mut *watched else { return Ok(()) };
        if std::mem::replace(revision, cx.revision) == cx.revision || !root.is_live(cx) {
            return Ok(());
        }
        behaviour.compare(cx, *root).map_err(|change| change.blame(location, culprit))
    }

    /// Ends the watch, and says what was checked.
    pub fn finish(cx: &Context) -> Option<String> {
        cx.shared::<Self>().0.take().map(|watched| watched.behaviour.summary())
    }
}
