//! Skipping the trip of a vector through a buffer.
//!
//! The users of a buffer and its views are listed in the order of the text. A transfer finds the
//! nearest write of the same elements there, and looks only at the users between the two.
//!
//! ```text
//! write %a, %m[0];   %b = read %m[0];   write f(%b), %m[0]     ==>     write f(%a), %m[0]
//! ```

use std::cmp::Ordering;
use std::iter::once;

use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::accesses::{Access, Aliases, Family, Place, is_global, may};
use crate::dialects::vector::{TransferReadOp, TransferWriteOp};

/// Two transfers with more users than this between them are left alone.
const MAX_BETWEEN: usize = 1 << 10;

/// Replaces each read of a buffer inside `root` by the vector that was last written there, and then
/// erases the writes that are overwritten unread.
pub fn forward_transfers(cx: &mut Rewriter, root: Op) {
    let stored = find_all::<TransferReadOp, _>(cx, root, Timeline::last_write);
    for (read, write) in stored {
        cx.replace_op_with(read, &[write.value_to_store(cx)]);
    }
    for (write, _) in find_all::<TransferWriteOp, _>(cx, root, Timeline::overwriter) {
        cx.erase_op(write);
    }
}

/// The unmasked transfers of kind `T` inside `root` for which `find` has an answer.
fn find_all<T: Cast<Op>, Found>(
    cx: &Context,
    root: Op,
    find: fn(&Timeline, &Context, &Access) -> Option<Found>,
) -> Vec<(Op, Found)> {
    let (mut aliases, mut timelines) = (Aliases::default(), FxHashMap::<Family, _>::default());
    let mut answer = |op: Op| {
        let access = Access::of(cx, op).filter(|access| !access.is_masked(cx))?;
        let base = access.transfer.base;
        let family = aliases.family(cx, base).filter(|_| !is_global(cx, base))?;
        let new = || Timeline::new(cx, aliases.users(family, cx));
        find(timelines.entry(family).or_insert_with(new), cx, &access)
    };
    let inside = root.walk(cx).skip(1);
    inside.filter(|op| op.is::<T>(cx)).filter_map(|op| Some((op, answer(op)?))).collect()
}

/// The users of one family of buffers.
struct Timeline {
    /// In the order of the text.
    users: Vec<Op>,
    positions: FxHashMap<Op, usize>,
    /// The positions of the unmasked writes to each place, rising.
    writes: FxHashMap<Place, Vec<usize>>,
}

impl Timeline {
    fn new(cx: &Context, mut users: Vec<Op>) -> Self {
        users.sort_by(|&first, &second| text_order(cx, first, second));
        users.dedup();
        let mut writes = FxHashMap::<_, Vec<_>>::default();
        for (position, &user) in users.iter().enumerate() {
            let write = Access::of(cx, user).filter(|_| user.is::<TransferWriteOp>(cx));
            if let Some(write) = write.filter(|write| !write.is_masked(cx)) {
                writes.entry(write.place(cx)).or_default().push(position);
            }
        }
        Self { positions: users.iter().copied().zip(0..).collect(), users, writes }
    }

    /// The positions of the writes to the place of `access` that come before it, and after it.
    fn same_writes(&self, cx: &Context, access: &Access) -> Option<[&[usize]; 2]> {
        let (all, own) = (self.writes.get(&access.place(cx))?, self.positions[&access.op]);
        let before = all.partition_point(|&position| position < own);
        let after = all.partition_point(|&position| position <= own);
        Some([&all[..before], &all[after..]])
    }

    /// The write whose vector `read` is sure to get.
    fn last_write(&self, cx: &Context, read: &Access) -> Option<TransferWriteOp> {
        let [earlier, _] = self.same_writes(cx, read)?;
        let write = self.users[*earlier.last()?];
        let beside = write.parent_block(cx)?.ancestor_of(cx, read.op)?;
        let mut others = self.between(cx, read, [write, beside])?.iter().filter(|&&op| op != write);
        let is_intact = others.all(|&other| !disturbs(cx, other, EffectKind::Write, read));
        write.cast(cx).filter(|_| is_intact && !read.transfer.may_be_out_of_bounds())
    }

    /// A write that covers `write` before anything can read it.
    fn overwriter(&self, cx: &Context, write: &Access) -> Option<Op> {
        let [_, later] = self.same_writes(cx, write)?;
        let mut later = later.iter().take(MAX_BETWEEN).map(|&position| self.users[position]);
        let span @ [_, overwriter] =
            later.find_map(|op| Some([op.parent_block(cx)?.ancestor_of(cx, write.op)?, op]))?;
        let mut others = self.between(cx, write, span)?.iter();
        others.all(|&other| !disturbs(cx, other, EffectKind::Read, write)).then_some(overwriter)
    }

    /// The users in a span of a block that holds `access`, unless they are too many.
    fn between(&self, cx: &Context, access: &Access, span: [Op; 2]) -> Option<&[Op]> {
        let (before, after) = self.users.split_at(self.positions[&access.op]);
        let start = before.partition_point(|&op| !is_within(cx, op, span));
        let end = before.len() + after.partition_point(|&op| is_within(cx, op, span));
        Some(&self.users[start..end]).filter(|users| users.len() <= MAX_BETWEEN)
    }
}

/// Whether `other` may have an effect of this kind on the elements of `access`.
fn disturbs(cx: &Context, other: Op, kind: EffectKind, access: &Access) -> bool {
    other != access.op && may(cx, other, kind) && !access.is_apart_from(cx, other)
}

/// Whether `op` is one of the ops from `first` to `last` of a block, or is inside one.
fn is_within(cx: &Context, op: Op, [first, last]: [Op; 2]) -> bool {
    let beside = first.parent_block(cx).and_then(|block| block.ancestor_of(cx, op));
    beside.is_some_and(|op| !op.is_before(cx, first) && !last.is_before(cx, op))
}

/// Which op starts first in the text.
fn text_order(cx: &Context, first: Op, second: Op) -> Ordering {
    let [first, second] =
        [first, second].map(|op| Vec::from_iter(once(op).chain(op.ancestors(cx))));
    let mut inwards = first.iter().rev().zip(second.iter().rev());
    let Some((&own, &other)) = inwards.find(|(own, other)| own != other) else {
        return first.len().cmp(&second.len());
    };
    if own.parent_block(cx).is_some_and(|block| Some(block) == other.parent_block(cx)) {
        return if own.is_before(cx, other) { Ordering::Less } else { Ordering::Greater };
    }
    // Ops in no block have no order but that of their ids.
    let home = |op: Op| {
        let region = op.parent_region(cx).map(|region| region.index(cx));
        (region, op.parent_block(cx).map(|block| block.index(cx)), op)
    };
    home(own).cmp(&home(other))
}
