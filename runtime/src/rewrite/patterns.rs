//! Rewrite patterns.

use std::cmp::Reverse;

use super::Rewriter;
use crate::hooks::CanonicalizeHook;
use crate::ir::{Cast, Op};
use crate::schema::Subject;

type Rewrite = Box<dyn Fn(&mut Rewriter, Op) -> bool>;

/// A set of patterns for [`Rewriter::apply_patterns`].
#[derive(Default)]
pub struct Patterns {
    /// Sorted by benefit, highest first.
    patterns: Vec<(u16, Rewrite)>,
    canonicalizes: bool,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern for the ops that can be cast to `T`, with benefit 1.
    ///
    /// It is called with the insertion point before the op, and says whether it changed anything.
    pub fn add<T: Cast<Op>>(
        &mut self,
        rewrite: impl Fn(&mut Rewriter, T) -> bool + 'static,
    ) -> &mut Self {
        self.add_with_benefit(1, rewrite)
    }

    /// As [`add`](Self::add). Patterns of higher benefit are tried first.
    pub fn add_with_benefit<T: Cast<Op>>(
        &mut self,
        benefit: u16,
        rewrite: impl Fn(&mut Rewriter, T) -> bool + 'static,
    ) -> &mut Self {
        self.patterns
            .push((benefit, Box::new(move |cx, op| op.cast(cx).is_some_and(|op| rewrite(cx, op)))));
        self.patterns.sort_by_key(|&(benefit, _)| Reverse(benefit));
        self
    }

    /// Adds the [`Canonicalize`](crate::hooks::Canonicalize) hooks of all registered ops.
    pub fn add_canonicalization(&mut self) -> &mut Self {
        self.canonicalizes = true;
        self
    }

    /// Tries the patterns on `op` until one applies.
    pub(super) fn rewrite(&self, cx: &mut Rewriter, op: Op) -> bool {
        let mut attempt = |rewrite: &dyn Fn(&mut Rewriter) -> bool| {
            cx.set_insertion_point(crate::InsertPoint::Before(op));
            rewrite(cx) || !op.is_live(cx)
        };
        self.patterns.iter().any(|(_, rewrite)| attempt(&|cx| rewrite(cx, op)))
            || self.canonicalizes
                && attempt(&|cx| {
                    op.table::<CanonicalizeHook>(cx).is_some_and(|hook| (hook.canonicalize)(op, cx))
                })
    }
}
