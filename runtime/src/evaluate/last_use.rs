//! Finds the use after which a value is dead, so that a tensor can be changed in place.
//!
//! Without it, a loop that inserts one element at a time would copy its tensor each time. A use is
//! the last if it runs at most once for each definition, and no other use can run after it:
//!
//! ```text
//! %x = tensor.extract %t[%i]            not the last
//! scf.if %c {
//!   tensor.insert %x into %t[%j]        the last, since only one region runs, and only once
//! } else {
//!   tensor.insert %x into %t[%k]        also the last
//! }
//! ```

use rustc_hash::FxHashSet;

use crate::ir::{Block, Context, Op, Value};

/// Whether nothing needs `value` after `user`. `choices` are the ops that run at most one of their
/// regions, once.
pub(super) fn is_last_use(cx: &Context, value: Value, user: Op, choices: &FxHashSet<Op>) -> bool {
    let Some(home) = value.parent_block(cx) else { return false };
    let Some(path) = path_up_to(cx, user, home, choices) else { return false };
    let mut own_uses = 0;
    value.users(cx).all(|other| {
        own_uses += usize::from(other == user);
        if other == user { own_uses == 1 } else { cannot_follow(cx, other, &path) }
    })
}

/// `user` and the ops around it, up to the one in `home`, if each of those runs it at most once.
fn path_up_to(cx: &Context, user: Op, home: Block, choices: &FxHashSet<Op>) -> Option<Vec<Op>> {
    let (mut path, mut op) = (vec![user], user);
    while op.parent_block(cx)? != home {
        let has_one_block = op.parent_region(cx)?.blocks(cx).len() == 1;
        op = op.parent_op(cx).filter(|parent| has_one_block && choices.contains(parent))?;
        path.push(op);
    }
    Some(path)
}

/// Whether `other` cannot run once the first op of `path` has started.
fn cannot_follow(cx: &Context, other: Op, path: &[Op]) -> bool {
    for (level, &op) in path.iter().enumerate() {
        let Some(beside) = op.parent_block(cx).and_then(|block| block.ancestor_of(cx, other))
        else {
            continue;
        };
        // Inside the same choice, but in another region of it.
        let is_alternative = beside == op && level > 0;
        return is_alternative || (beside != op && beside.is_before(cx, op));
    }
    false
}
