//! The rewrite rules of `.td` files.

mod captured;
mod engine;
mod guard;
pub mod table;

pub use self::captured::Captured;
use self::guard::Guard;
use self::table::Rule;
use super::{Pattern, Patterns, Rewriter};
use crate::ir::schema::Registry;
use crate::ir::{Cast, Op};

/// Rewrite rules from a `.td` file. A file that has any gets the static `RULES`, and one more for
/// each `RuleSet` record.
///
/// A rule that needs a hook which is not implemented is left out.
pub struct RuleSet {
    name: &'static str,
    package: &'static str,
    is_whole_file: bool,
    rules: &'static [&'static Rule],
}

impl RuleSet {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        package: Option<&'static str>,
        is_whole_file: bool,
        rules: &'static [&'static Rule],
    ) -> Self {
        let package = if let Some(package) = package { package } else { "" };
        Self { name, package, is_whole_file, rules }
    }

    /// The name of its file without `.td`, or of its `RuleSet` record.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The Cargo package that it was built in.
    pub fn package(&self) -> &'static str {
        self.package
    }

    /// Whether it has all rules of a file, and is not a `RuleSet` record.
    pub fn is_whole_file(&self) -> bool {
        self.is_whole_file
    }

    /// A pattern for each rule, under the name of its def, or else its place such as `ops.td:12`.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> + use<> {
        self.usable().map(Rule::pattern)
    }

    /// Tries the rules on `op` alone, highest benefit first, and says whether one replaced it.
    pub fn apply(&self, cx: &mut Rewriter, op: impl Into<Op>) -> bool {
        apply_best(cx, op.into(), self.usable().collect())
    }

    /// Adds the rules that are canonicalizations.
    #[doc(hidden)]
    pub fn populate_canonicalization(&self, patterns: &mut Patterns) {
        for rule in self.usable().filter(|rule| rule.is_canonical) {
            patterns.add_pattern(rule.pattern());
        }
    }

    fn usable(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.rules.iter().copied().filter(|rule| rule.can_fire())
    }
}

impl Rule {
    fn pattern(&'static self) -> Pattern {
        let guard = Guard::of(self);
        let rewrite = move |cx: &mut Rewriter, op| guard.admits(cx, op) && self.apply(cx, op);
        Pattern::rooted(self.name, self.root, rewrite).with_benefit(self.benefit)
    }
}

impl Patterns {
    /// Adds the registered rules that are canonicalizations of one op, as one pattern.
    /// [`add_canonicalization_of`](Self::add_canonicalization_of) includes them.
    pub fn add_canonical_rules_of<T: Cast<Op>>(&mut self) -> &mut Self {
        self.add_pattern(Pattern::rooted(T::NAME, T::NAME, |cx, op| cx.apply_canonical_rules(op)))
    }

    /// Adds each rule of a set.
    pub fn add_rules(&mut self, rules: &RuleSet) -> &mut Self {
        for pattern in rules.patterns() {
            self.add_pattern(pattern);
        }
        self
    }
}

impl Registry {
    /// The sets of rules of all registered files, each once.
    pub fn rule_sets(&self) -> impl Iterator<Item = &'static RuleSet> {
        let all = || self.items::<&'static RuleSet>().copied();
        let is_first = move |&(index, set): &(usize, &RuleSet)| {
            !all().take(index).any(|earlier| std::ptr::eq(earlier, set))
        };
        all().enumerate().filter(is_first).map(|(_, set)| set)
    }
}

impl Rewriter<'_> {
    /// Tries the registered rules that are canonicalizations of `op`.
    fn apply_canonical_rules(&mut self, op: Op) -> bool {
        let files = self.registry().rule_sets().filter(|set| set.is_whole_file);
        let rules = files.flat_map(RuleSet::usable).filter(|rule| rule.is_canonical).collect();
        apply_best(self, op, rules)
    }
}

fn apply_best(cx: &mut Rewriter, op: Op, mut rules: Vec<&Rule>) -> bool {
    rules.retain(|rule| rule.root == op.name(cx));
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.benefit));
    rules.into_iter().any(|rule| rule.apply(cx, op))
}
