//! `--canonicalize` and `--apply-rules`.

use odsgen_runtime::driver::RunPass;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{GreedyOptions, RegionSimplification, RuleSet};

use super::generated::{ApplyRulesPass, CanonicalizePass, Level};

/// A negative limit is none.
fn limited(max_iterations: i64, max_rewrites: i64) -> GreedyOptions {
    let mut options = GreedyOptions::default();
    options.max_iterations = max_iterations.try_into().ok();
    options.max_rewrites = max_rewrites.try_into().ok();
    options
}

impl RunPass for CanonicalizePass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        let mut options = limited(self.max_iterations, self.max_rewrites);
        options.top_down = self.top_down;
        options.region_simplification = match self.region_simplify {
            Level::Disabled => RegionSimplification::Disabled,
            Level::Normal => RegionSimplification::Normal,
            Level::Aggressive => RegionSimplification::Aggressive,
        };
        let mut patterns = Patterns::new();
        patterns.add_canonicalization();
        for name in &self.disable_patterns {
            patterns.disable(name);
        }
        for name in &self.enable_patterns {
            patterns.enable_only(name);
        }
        match cx.converge(root, &patterns, options) {
            Err(reason) if self.test_convergence => {
                Err(Diagnostic::error(root.location(cx), reason))
            }
            _ => Ok(()),
        }
    }
}

impl RunPass for ApplyRulesPass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        let location = root.location(cx);
        let known: Vec<_> = cx.registry().rule_sets().collect();
        let is_unknown = |name: &&String| known.iter().all(|set| set.name() != *name);
        if let Some(name) = self.sets.iter().find(is_unknown) {
            let names: Vec<_> = known.iter().map(|set| set.name()).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let error = Diagnostic::error(location, format_args!("no rules are called '{name}'"));
            return Err(error.help(Location::UNKNOWN, format_args!("this tool has: {names}")));
        }
        let mut patterns = Patterns::new();
        for set in known.into_iter().filter(|set| self.wants(set)) {
            patterns.add_rules(set);
        }
        for name in &self.disable_patterns {
            patterns.disable(name);
        }
        let options = limited(self.max_iterations, self.max_rewrites);
        let outcome = cx.converge(root, &patterns, options);
        outcome.map(drop).map_err(|reason| Diagnostic::error(location, reason))
    }
}

impl ApplyRulesPass {
    fn wants(&self, set: &RuleSet) -> bool {
        if self.sets.is_empty() {
            return set.is_whole_file() && set.package() != env!("CARGO_PKG_NAME");
        }
        self.sets.iter().any(|name| name == set.name())
    }
}
