//! `assemblyFormat`: parsed, checked as `mlir-tblgen` checks it, and lowered to the runtime's
//! elements.
//!
//! `syntax` gives a tree. `check_op` and `check_def` see that each part is mentioned once, and that
//! each group has an anchor; `ambiguity` that a parser can tell where a part ends; and `types` that
//! each type is written or can be found. `lower_op` and `lower_def` then number the parts, and make
//! each space explicit.
//!
//! ```text
//! $value attr-dict `:` type($value)
//!
//! Space, Var(Operand(0)), AttrDict, Space, Literal(":"), Space, Var(OperandTypes(0))
//! ```

mod ambiguity;
mod check_def;
mod check_op;
mod directives;
mod lower_def;
mod lower_op;
mod spacing;
mod syntax;
mod types;

use std::ops::Range;

use self::syntax::{FormatError, is_keyword};
use super::Reader;
use super::model::{Format, GapKind, OpShape, Role, Slot};
use super::op::Source;
use crate::tablegen::Record;

const FIELD: &str = "assemblyFormat";

/// The range of `text` without the white space round it.
fn whole(text: &str) -> Range<usize> {
    let start = text.len() - text.trim_start().len();
    start..text.trim_end().len().max(start)
}

impl<'r> Reader<'r> {
    pub(super) fn op_format(
        &mut self,
        source: &Source<'r>,
        shape: &mut OpShape,
        has_result_rules: bool,
    ) -> Option<Format> {
        let text = source.record.string(FIELD)?;
        let format = syntax::parse(text).and_then(|nodes| {
            let mentions = check_op::check(shape, &nodes, &whole(text))?;
            let mut format = Format { text: text.to_owned(), ..Format::default() };
            self.type_rules(source, shape, &mentions, has_result_rules, &mut format)
                .map_err(|error| FormatError { at: whole(text), ..error })?;
            lower_op::lower(self, shape, &nodes, &mentions, &mut format);
            self.require_syntax(&mut shape.attrs, &mut format);
            let is_lost = |(index, slot): &(usize, &Slot)| {
                slot.role == Role::Property && !format.elided.contains(index)
            };
            for (_, slot) in shape
                .attrs
                .iter()
                .enumerate()
                .filter(is_lost)
                .filter(|_| !mentions.has(check_op::Mention::PropDict))
            {
                self.gap(
                    GapKind::Skipped,
                    format!("the property `{}`, which the format does not print", slot.name.text),
                );
            }
            Ok(format)
        });
        format.map_err(|error| self.format_error(source.record, error)).ok()
    }

    pub(super) fn parametric_format(
        &mut self,
        record: Record<'r>,
        parameters: &mut [Slot],
    ) -> Option<Format> {
        let text = record.string(FIELD)?;
        let format = syntax::parse(text).and_then(|nodes| {
            check_def::check(parameters, &nodes, &whole(text))?;
            let mut format = Format { text: text.to_owned(), ..Format::default() };
            lower_def::lower(self, parameters, &nodes, &mut format);
            self.require_syntax(parameters, &mut format);
            Ok(format)
        });
        format.map_err(|error| self.format_error(record, error)).ok()
    }

    fn format_error(
        &mut self,
        record: Record,
        FormatError { at, message, help, other }: FormatError,
    ) {
        let span = |range: Range<usize>| {
            if range.is_empty() {
                record.field_span(FIELD)
            } else {
                record.span_in_string(FIELD, range)
            }
        };
        let mut error = record.error_at(span(at), message);
        if let Some((range, label)) = other {
            error = error.secondary(span(range), label);
        }
        error = error.secondary(record.span(), format!("in the format of `{}`", self.current.name));
        self.error(help.into_iter().fold(error, |error, help| error.help(help)));
    }
}
