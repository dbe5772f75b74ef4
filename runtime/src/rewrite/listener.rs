//! Who is told of the changes to the IR.

use std::any::Any;

use super::{Reader, Rewriter};
use crate::ir::{Block, Context, Exchange, Location, Op, Region, Value};

/// One change that a [`Rewriter`] makes. Those that end in "-ing" are told before the change, and
/// the others after it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// The op is new, and is in its block if it has one. What it holds is not told separately.
    OpInserted(Op),
    /// The op is in another place, or was taken out of its block.
    OpMoved {
        /// The op.
        op: Op,
        /// The block that it was in.
        from: Option<Block>,
    },
    /// The op's operands, attributes, successors, location or result types changed.
    OpModified(Op),
    /// The uses of the op's results are about to be replaced, and then it will be erased.
    OpReplacing {
        /// The op.
        op: Op,
        /// What takes the place of each result.
        values: &'a [Value],
        /// The op that takes its place, if the caller named one.
        by: Option<Op>,
    },
    /// The op is about to be erased. What it holds is not told separately.
    OpErasing(Op),
    /// The block is new, and is in its region. What it holds is not told separately.
    BlockInserted(Block),
    /// The block is in another place.
    BlockMoved {
        /// The block.
        block: Block,
        /// The region that it was in.
        from: Option<Region>,
    },
    /// The block gained or lost an argument, or the type or location of one changed.
    BlockModified(Block),
    /// The block is about to be erased. Each of its ops has been told as erasing.
    BlockErasing(Block),
    /// Some or all uses of a value went to another. Each user has been told as modified.
    UsesReplaced {
        /// The value that lost them.
        old: Value,
        /// The value that has them now.
        new: Value,
    },
    /// [`Rewriter::exchange_ids`] gave parts of the IR each other's ids.
    IdsExchanged(&'a Exchange),
    /// The edits since the pattern was called were its work.
    PatternApplied {
        /// The pattern's name.
        name: &'a str,
        /// Where its root op was.
        location: Location,
    },
}

/// Is told of each [`Edit`] while it is [on a rewriter](Rewriter::with_listener).
///
/// ```
/// use odsgen_runtime::prelude::*;
/// use odsgen_runtime::rewrite::{Edit, Listener};
///
/// #[derive(Default)]
/// struct Erased(Vec<String>);
///
/// impl Listener for Erased {
///     fn notify(&mut self, cx: &Context, edit: Edit) {
///         if let Edit::OpErasing(op) = edit {
///             self.0.push(op.name(cx).to_owned());
///         }
///     }
/// }
///
/// let mut cx = Context::new(Registry::new());
/// let mut cx = Rewriter::new(&mut cx);
/// let module = cx.parse("empty.mlir", "")?;
/// let mut erased = Erased::default();
/// cx.with_listener(&mut erased, |cx| cx.erase_op(module));
/// assert_eq!(erased.0, ["builtin.module"]);
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait Listener: Any {
    /// Hears of one edit.
    fn notify(&mut self, cx: &Context, edit: Edit);
}

impl Rewriter<'_> {
    /// Runs `work`, and tells `listener` of each edit in it, also those of patterns, passes and
    /// scripts that it starts. Listeners that are already there go on hearing, and hear first.
    pub fn with_listener<T>(
        &mut self,
        listener: &mut dyn Listener,
        work: impl FnOnce(&mut Rewriter) -> T,
    ) -> T {
        let (insertion, location) = (self.insertion, self.location);
        let mut inner = Rewriter { reader: self.reader.reborrow(), insertion, location };
        inner.reader.listeners.push(listener);
        let answer = work(&mut inner);
        (self.insertion, self.location) = (inner.insertion, inner.location);
        answer
    }

    #[inline]
    pub(crate) fn notify(&mut self, edit: Edit) {
        let Reader { cx, script, listeners, .. } = &mut self.reader;
        for listener in script.iter_mut().chain(listeners) {
            listener.notify(cx, edit);
        }
        cx.beat();
    }
}

impl Reader<'_> {
    /// The innermost listener of type `T`.
    pub fn listener<T: Listener>(&mut self) -> Option<&mut T> {
        let mut innermost_first = self.listeners.iter_mut().rev();
        innermost_first.find_map(|listener| (*listener as &mut dyn Any).downcast_mut())
    }
}
