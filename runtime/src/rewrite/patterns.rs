//! Rewrite patterns, and sets of them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::hooks::Canonicalize;
use super::pattern_index::Canonical;
use super::{Edit, Rewriter};
use crate::ir::schema::Registry;
use crate::ir::{Cast, Context, InsertPoint, Op};

type Rewrite = Box<dyn Fn(&mut Rewriter, Op) -> bool>;

/// The kinds of op that a pattern is tried on.
enum Root {
    Any,
    Named(Cow<'static, str>),
    /// One op struct or an interface. The answer holds for all ops of the same name.
    Kind(fn(&Context, Op) -> bool),
}

/// A rewrite with a name, a root and a benefit.
///
/// It is called with the insertion point before its root op, and says whether it changed anything.
/// One that says no must have left the IR alone.
pub struct Pattern {
    name: Cow<'static, str>,
    root: Root,
    benefit: u16,
    rewrite: Rewrite,
}

impl Pattern {
    /// A pattern of benefit 1 for the ops that can be cast to `T`: an op's struct, an interface, or
    /// [`Op`] for all.
    pub fn new<T: Cast<Op>>(
        name: impl Into<Cow<'static, str>>,
        rewrite: impl Fn(&mut Rewriter, T) -> bool + 'static,
    ) -> Self {
        let root = if T::GOES_BY_KIND { Root::Kind(|cx, op| op.is::<T>(cx)) } else { Root::Any };
        let rewrite =
            move |cx: &mut Rewriter, op: Op| op.cast(cx).is_some_and(|op| rewrite(cx, op));
        Self { name: name.into(), root, benefit: 1, rewrite: Box::new(rewrite) }
    }

    /// A pattern of benefit 1 for the ops with this full name, which need not be registered.
    pub fn rooted(
        name: impl Into<Cow<'static, str>>,
        op_name: impl Into<Cow<'static, str>>,
        rewrite: impl Fn(&mut Rewriter, Op) -> bool + 'static,
    ) -> Self {
        let root = Root::Named(op_name.into());
        Self { name: name.into(), root, benefit: 1, rewrite: Box::new(rewrite) }
    }

    /// Patterns of higher benefit are tried first, and equal ones in the order that they were
    /// added.
    pub fn with_benefit(self, benefit: u16) -> Self {
        Self { benefit, ..self }
    }

    /// What traces, messages and `disable-patterns` call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its benefit.
    pub fn benefit(&self) -> u16 {
        self.benefit
    }

    /// Whether it may apply to ops of the kind of `op`.
    pub fn has_root(&self, cx: &Context, op: Op) -> bool {
        match &self.root {
            Root::Any => true,
            Root::Named(name) => name == op.name(cx),
            Root::Kind(is_of_kind) => is_of_kind(cx, op),
        }
    }

    /// Tries it once on `op`, and says whether it changed anything.
    pub fn apply(&self, cx: &mut Rewriter, op: Op) -> bool {
        self.has_root(cx, op) && self.apply_to_root(cx, op)
    }

    pub(super) fn apply_to_root(&self, cx: &mut Rewriter, op: Op) -> bool {
        let location = op.location(cx);
        cx.set_insertion_point(InsertPoint::Before(op));
        let has_fired = (self.rewrite)(cx, op) || !op.is_live(cx);
        if has_fired {
            cx.notify(Edit::PatternApplied { name: &self.name, location });
        }
        has_fired
    }
}

/// A registry item with canonicalization patterns that belong to no one op, such as those rooted at
/// an interface.
#[derive(Clone, Copy, Debug)]
pub struct CanonicalizationPatterns(pub fn(&mut Patterns));

/// A set of patterns for [`Rewriter::apply_patterns`].
#[derive(Default)]
pub struct Patterns {
    pub(super) patterns: Vec<Pattern>,
    /// There if the set includes canonicalization. Only a registry can say what that is, so it is
    /// filled in on first use.
    pub(super) canonicalization: Option<OnceCell<Rc<Canonical>>>,
    disabled: Vec<String>,
    /// If there are any, all others are disabled.
    enabled: Vec<String>,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern.
    pub fn add_pattern(&mut self, pattern: Pattern) -> &mut Self {
        self.patterns.push(pattern);
        self
    }

    /// Adds a [`Pattern::new`].
    pub fn add_named<T: Cast<Op>>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        rewrite: impl Fn(&mut Rewriter, T) -> bool + 'static,
    ) -> &mut Self {
        self.add_pattern(Pattern::new(name, rewrite))
    }

    /// Adds a pattern for the ops that can be cast to `T`, with benefit 1. It is named after the
    /// function, or after the function that the closure is written in.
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
        let name = std::any::type_name_of_val(&rewrite);
        self.add_pattern(Pattern::new(name, rewrite).with_benefit(benefit))
    }

    /// Adds the [`Canonicalize`] hooks of all registered ops, and the registry's
    /// [`CanonicalizationPatterns`].
    pub fn add_canonicalization(&mut self) -> &mut Self {
        self.canonicalization.get_or_insert_default();
        self
    }

    /// Adds the canonicalization patterns of one op.
    pub fn add_canonicalization_of<T: Canonicalize + Cast<Op>>(&mut self) -> &mut Self {
        T::populate(self);
        self.add_canonical_rules_of::<T>();
        if T::HAS_OWN_REWRITE {
            self.add_named(T::NAME, |cx, op: T| op.canonicalize(cx));
        }
        self
    }

    /// Leaves out the patterns with this name, whenever they were added. Names are compared without
    /// what comes before their last `::`.
    pub fn disable(&mut self, name: &str) -> &mut Self {
        self.disabled.push(unqualified(name).to_owned());
        self
    }

    /// Leaves out all patterns but those that this is called for.
    pub fn enable_only(&mut self, name: &str) -> &mut Self {
        self.enabled.push(unqualified(name).to_owned());
        self
    }

    /// The patterns that are in force, in the order that they were added. Those of
    /// [`add_canonicalization`](Self::add_canonicalization) come last.
    pub fn iter<'a>(&'a self, registry: &Registry) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        let canonicalization = self.canonicalization.as_ref();
        let canonical = canonicalization.map(|cell| cell.get_or_init(|| Canonical::of(registry)));
        let all = self.patterns.iter().chain(canonical.into_iter().flat_map(|it| &it.patterns));
        all.filter(|pattern| self.allows(pattern))
    }

    pub(super) fn allows(&self, pattern: &Pattern) -> bool {
        let is_named = |name: &String| name == unqualified(&pattern.name);
        let is_enabled = self.enabled.is_empty() || self.enabled.iter().any(is_named);
        is_enabled && !self.disabled.iter().any(is_named)
    }
}

fn unqualified(name: &str) -> &str {
    name.rsplit_once("::").map_or(name, |(_, last)| last)
}
