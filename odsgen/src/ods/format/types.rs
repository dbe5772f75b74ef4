//! How a parser finds the types that a format does not show.

use rustc_hash::FxHashMap;

use super::check_op::{Mention, Mentions};
use super::syntax::{FormatError, Result};
use crate::ods::Reader;
use crate::ods::inference::links;
use crate::ods::model::{Arity, Format, Member, OpShape, TypeRule};
use crate::ods::op::Source;

impl<'r> Reader<'r> {
    pub(super) fn type_rules(
        &mut self,
        source: &Source<'r>,
        shape: &OpShape,
        seen: &Mentions,
        has_result_rules: bool,
        format: &mut Format,
    ) -> Result<()> {
        let is_known = |member| match member {
            Member::Attr(_) => seen.has(Mention::One(member)),
            _ => seen.covers(Mention::TypeOf(member)),
        };
        let is_single = |member| shape.arity(member) == Arity::One;
        let mut usable = FxHashMap::<Member, Vec<_>>::default();
        for link in links(source, shape, |member| (is_known(member), is_single(member))) {
            if is_known(link.from) {
                usable.entry(link.to).or_default().push(link);
            }
        }
        let operands = shape
            .operands
            .iter()
            .enumerate()
            .map(|(index, value)| (index, Member::Operand(index), value));
        let results = shape
            .results
            .iter()
            .enumerate()
            .map(|(index, value)| (index, Member::Result(index), value));
        let shows_no_result = results.clone().all(|(_, member, _)| !is_known(member));
        let infers_results = shows_no_result && source.interface("InferTypeOpInterface").is_some();
        for (index, member, value) in operands.chain(results) {
            let is_result = matches!(member, Member::Result(_));
            // A source that is always there beats one that may be empty.
            let link =
                usable.get(&member).into_iter().flatten().min_by_key(|it| !is_single(it.from));
            let count_is_known =
                value.arity == Arity::One || (!is_result && !seen.has(Mention::Operands));
            let rule = match (link, &value.builder_call) {
                _ if is_known(member) => TypeRule::Written,
                _ if is_result && infers_results && !has_result_rules => TypeRule::Inferred,
                (Some(link), _) => self.rule(shape, link),
                (None, Some(call)) if count_is_known => {
                    TypeRule::Fixed(self.type_maker(call, &value.name.text))
                }
                _ if is_result && infers_results => TypeRule::Inferred,
                _ => {
                    let (noun, name) = (member.noun(), &value.name.text);
                    let message = format!(
                        "type of {noun} #{index}, named '{name}', is not buildable and a \
                         buildable type cannot be inferred"
                    );
                    let directive = if name.is_empty() {
                        format!("type({noun}s)")
                    } else {
                        format!("type(${name})")
                    };
                    return Err(FormatError::new(&(0..0), message)
                        .help(format!("add `{directive}`, or a trait such as `AllTypesMatch`")));
                }
            };
            if is_result { &mut format.result_types } else { &mut format.operand_types }.push(rule);
        }
        if format.result_types.contains(&TypeRule::Inferred) {
            format.result_types.fill(TypeRule::Inferred);
        }
        for rules in [&mut format.operand_types, &mut format.result_types] {
            if rules.iter().all(|rule| *rule == TypeRule::Written) {
                rules.clear();
            }
        }
        Ok(())
    }
}
