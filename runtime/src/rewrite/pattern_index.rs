//! Finds the patterns of an op.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::hooks::CanonicalizeHook;
use super::{CanonicalizationPatterns, Pattern, Patterns, Reader, Rewriter};
use crate::ir::schema::{Hook, Registry};
use crate::ir::{Context, Ident, Op};

/// The canonicalization patterns of all ops of a registry.
pub(crate) struct Canonical {
    /// In an order that does not depend on hashing.
    pub(super) patterns: Vec<Pattern>,
    /// The positions of those for each name of an op that was met.
    by_root: RefCell<FxHashMap<Box<str>, Rc<[usize]>>>,
}

impl Canonical {
    pub(super) fn of(registry: &Registry) -> Rc<Self> {
        let mut hooks = Vec::new();
        for def in registry.ops() {
            let own = def.hooks.iter().find_map(Hook::table::<CanonicalizeHook>);
            let hook = own.or_else(|| registry.attached_table(def.name, def.hooks));
            hooks.extend(hook.map(|hook| (def.name, hook)));
        }
        hooks.sort_unstable_by_key(|&(name, _)| name);

        let mut set = Patterns::new();
        for (name, hook) in hooks {
            (hook.populate)(&mut set);
            if hook.has_own_rewrite {
                set.add_pattern(Pattern::rooted(name, name, |cx, op| (hook.canonicalize)(op, cx)));
            }
        }
        for CanonicalizationPatterns(populate) in registry.items() {
            populate(&mut set);
        }
        Rc::new(Self { patterns: set.patterns, by_root: RefCell::default() })
    }

    fn positions_for(&self, cx: &Context, op: Op) -> Rc<[usize]> {
        if let Some(known) = self.by_root.borrow().get(op.name(cx)) {
            return Rc::clone(known);
        }
        let fits = |&position: &usize| self.patterns[position].has_root(cx, op);
        let positions: Rc<[_]> = (0..self.patterns.len()).filter(fits).collect();
        self.by_root.borrow_mut().insert(op.name(cx).into(), Rc::clone(&positions));
        positions
    }
}

/// The patterns of a set by the name of their root, worked out for each name as it is met.
pub(super) struct PatternIndex<'a> {
    set: &'a Patterns,
    canonical: Option<&'a Canonical>,
    /// Highest benefit first.
    by_name: FxHashMap<Ident, Vec<&'a Pattern>>,
}

impl<'a> PatternIndex<'a> {
    pub fn new(cx: &Reader, set: &'a Patterns) -> Self {
        let shared = || Rc::clone(cx.canonical.get_or_init(|| Canonical::of(cx.registry())));
        let canonical = set.canonicalization.as_ref().map(|cell| &**cell.get_or_init(shared));
        Self { set, canonical, by_name: FxHashMap::default() }
    }

    /// Tries the patterns of `op` until one applies, and returns that one.
    pub fn rewrite(&mut self, cx: &mut Rewriter, op: Op) -> Option<&'a Pattern> {
        let candidates = self.by_name.entry(op.name_ident(cx)).or_insert_with(|| {
            let own = self.set.patterns.iter();
            let mut found: Vec<_> = own.filter(|pattern| pattern.has_root(cx, op)).collect();
            if let Some(canonical) = self.canonical {
                let positions = canonical.positions_for(cx, op);
                found.extend(positions.iter().map(|&position| &canonical.patterns[position]));
            }
            found.retain(|pattern| self.set.allows(pattern));
            found.sort_by_key(|pattern| Reverse(pattern.benefit()));
            found
        });
        candidates.iter().copied().find(|pattern| pattern.apply_to_root(cx, op))
    }
}

/// Keeps the canonicalization patterns of one context from one rewriter to the next. Without it,
/// each script and each pipeline collects them anew.
#[derive(Clone, Default)]
pub struct PatternCache(Rc<std::cell::OnceCell<Rc<Canonical>>>);

impl Rewriter<'_> {
    /// Takes the patterns from `cache`, or leaves them there once they are needed.
    pub fn use_pattern_cache(&mut self, cache: &PatternCache) {
        self.reader.canonical = Rc::clone(&cache.0);
    }
}
