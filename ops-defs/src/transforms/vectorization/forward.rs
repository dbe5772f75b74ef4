//! Skipping the trip of a vector through a buffer.
//!
//! ```text
//! write %a, %m[0];   %b = read %m[0];   write f(%b), %m[0]     ==>     write f(%a), %m[0]
//! ```

use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;

use super::accesses::{Access, is_global, may, users_of_aliases};
use crate::dialects::vector::{TransferReadOp, TransferWriteOp};

/// Replaces each read of a buffer inside `root` by the vector that was last written there, and then
/// erases the writes that are overwritten unread.
pub fn forward_transfers(cx: &mut Rewriter, root: Op) {
    for op in root.walk(cx).filter(|op| op.is::<TransferReadOp>(cx)).collect::<Vec<_>>() {
        if let Some(stored) = Access::of(cx, op).and_then(|read| last_stored(cx, &read)) {
            cx.replace_op_with(op, &[stored]);
        }
    }
    for op in root.walk(cx).filter(|op| op.is::<TransferWriteOp>(cx)).collect::<Vec<_>>() {
        if Access::of(cx, op).is_some_and(|write| is_overwritten(cx, &write)) {
            cx.erase_op(op);
        }
    }
}

/// The unmasked writes of the same elements as `access`, and the ops that may have an effect of
/// this kind on some of them.
fn neighbours(cx: &Context, access: &Access, kind: EffectKind) -> Option<(Vec<Access>, Vec<Op>)> {
    let base = access.transfer.base;
    let mut users =
        users_of_aliases(cx, base).filter(|_| !is_global(cx, base) && !access.is_masked(cx))?;
    users.retain(|&user| user != access.op);
    let writes = users.iter().filter(|user| user.is::<TransferWriteOp>(cx));
    let mut same: Vec<_> = writes.filter_map(|&user| Access::of(cx, user)).collect();
    same.retain(|write| write.is_same(cx, access) && !write.is_masked(cx));
    users
        .retain(|&user| !same.is_empty() && may(cx, user, kind) && !access.is_apart_from(cx, user));
    Some((same, users))
}

/// Whether `op` is one of the ops from `first` to `last` of a block, or is inside one.
fn is_within(cx: &Context, op: Op, [first, last]: [Op; 2]) -> bool {
    let beside = first.parent_block(cx).and_then(|block| block.ancestor_of(cx, op));
    beside.is_some_and(|op| !op.is_before(cx, first) && !last.is_before(cx, op))
}

fn last_stored(cx: &Context, read: &Access) -> Option<Value> {
    let (writes, writers) = neighbours(cx, read, EffectKind::Write)?;
    let reaches = |write: &&Access| {
        let beside = write.op.parent_block(cx).and_then(|block| block.ancestor_of(cx, read.op));
        beside.filter(|&later| write.op.is_before(cx, later)).is_some_and(|later| {
            writers
                .iter()
                .all(|&other| other == write.op || !is_within(cx, other, [write.op, later]))
        })
    };
    let is_whole = !read.transfer.may_be_out_of_bounds();
    writes.iter().filter(|_| is_whole).find(reaches).map(|write| write.vector)
}

fn is_overwritten(cx: &Context, write: &Access) -> bool {
    let (writes, readers) = neighbours(cx, write, EffectKind::Read).unwrap_or_default();
    writes.iter().any(|later| {
        let beside = later.op.parent_block(cx).and_then(|block| block.ancestor_of(cx, write.op));
        beside.filter(|&earlier| earlier.is_before(cx, later.op)).is_some_and(|earlier| {
            readers.iter().all(|&reader| !is_within(cx, reader, [earlier, later.op]))
        })
    })
}
