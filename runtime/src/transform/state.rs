//! What the interpreter keeps while a script runs.

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::handles::Handles;
use super::step::Plan;
use super::{Failure, Payload};
use crate::ir::{Block, Op, SymbolTables};

#[derive(Default)]
pub(crate) struct State {
    pub(super) handles: Handles,
    /// The blocks that are running, outermost first.
    pub(super) frames: Vec<Frame>,
    /// The ops that are running, outermost first.
    pub(super) steps: Vec<Step>,
    pub(super) plans: FxHashMap<Op, Rc<Plan>>,
    pub(super) symbols: SymbolTables,
    /// The payload root, and then the extra arguments.
    pub(super) top_level: Vec<Payload>,
    pub(super) extensions: FxHashMap<TypeId, Box<dyn Any>>,
    /// Whether a silenceable failure is certain to be silenced, so that nobody reads its message.
    pub(super) muted: bool,
    /// Whether changes are being made that handles are not meant to follow.
    pub(super) untracked: bool,
    /// Whether a handle follows its op to a replacement of any name.
    pub(super) tracks_across_names: bool,
    pub(super) delegate: Option<&'static dyn super::Delegate>,
    pub(super) check: Option<super::observe::Check>,
    pub(super) observers: Vec<super::observe::Observer>,
}

pub(super) struct Frame {
    pub block: Block,
    /// The number of handles outside it.
    pub first_handle: usize,
    /// The first handle that it can name: those before are beyond an op that is isolated from
    /// above.
    pub first_visible: usize,
    /// The op of the block that is running.
    pub current: Option<Op>,
}

pub(super) struct Step {
    pub op: Op,
    pub plan: Rc<Plan>,
    /// One for each tracked op whose replacement was not found.
    pub tracking_failure: Option<Failure>,
    pub tracking_failures: usize,
}

impl State {
    pub(super) fn first_visible(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.first_visible)
    }

    /// Leaves all blocks but the first `count`.
    pub(super) fn leave_frames(&mut self, count: usize) {
        if let Some(frame) = self.frames.get(count) {
            self.handles.truncate(frame.first_handle);
            self.frames.truncate(count);
        }
    }
}
