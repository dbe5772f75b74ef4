//! The names under which rules are used: their file's, a `RuleSet`'s, or an `ApplyRulesOp`'s.

use rustc_hash::FxHashMap;

use super::shown;
use crate::ods::model::{HookUse, Need, RuleSet};
use crate::ods::ownership::Home;
use crate::ods::{Reader, names, op};
use crate::tablegen::Record;

impl<'r> Reader<'r> {
    /// `positions` has each rule of the model.
    pub(super) fn read_rule_sets(&mut self, positions: &FxHashMap<Record<'r>, usize>) {
        let all: Vec<_> = (0..self.model.rules.all.len()).collect();
        if !all.is_empty() {
            let (name, rust) = (self.model.stem.clone(), self.fresh_name("RULES", "_"));
            self.model.rules.sets.push(RuleSet { name, rust, members: all.clone() });
        }
        for set in self.own_records("RuleSet") {
            let members = self.members(set, "rules", positions);
            let rust = self.fresh_name(&names::constant(set.name()), "_RULES");
            if !all.is_empty() {
                self.model.rules.sets.push(RuleSet { name: set.name().to_owned(), rust, members });
            }
        }
        let has_rules = !self.own_records("Pattern").is_empty();
        for record in self.own_records("ApplyRulesOp") {
            let is_listed = record.list("appliedRules").next().is_some();
            if !is_listed && !has_rules {
                self.error(record.error("this op applies the rules of its file, which has none"));
            }
            let members = match is_listed {
                true => self.members(record, "appliedRules", positions),
                false => all.clone(),
            };
            self.describe_rules(record, members);
        }
    }

    fn members(
        &mut self,
        set: Record<'r>,
        field: &str,
        positions: &FxHashMap<Record<'r>, usize>,
    ) -> Vec<usize> {
        for rule in set.defs(field) {
            if self.home(rule) != Home::Here {
                let message = format!("the rule {} is generated with another file", shown(rule));
                let error = set.error_at(set.field_span(field), message);
                self.error(error.help("list rules in the file that has them"));
            }
        }
        set.defs(field).filter_map(|rule| positions.get(&rule).copied()).collect()
    }

    /// Has the generated code implement the op's `PatternDescriptorImpl`.
    fn describe_rules(&mut self, record: Record<'r>, members: Vec<usize>) {
        let name = op::ir_name(record);
        let Some(op) = self.model.ops.iter_mut().find(|op| op.header.name == name) else { return };
        for hook in &mut op.header.hooks {
            if let HookUse::Trait(used) = hook
                && used.interface.as_deref() == Some("PatternDescriptorOpInterface")
            {
                used.need = Need::Inline;
            }
        }
        self.model.rules.descriptors.push((op.header.rust.clone(), members));
    }
}
