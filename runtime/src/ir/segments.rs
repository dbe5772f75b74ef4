//! Splits an op's flat lists into the named groups of its definition.

use std::ops::Range;

use super::{Block, Context, Op, Region, Value};
use crate::ir::schema::{Arity, ValueDef};

/// The positions of group `index` in a list of `total`. Clamped, so that an invalid op gives short
/// groups.
#[inline]
fn group_range(
    groups: &[ValueDef],
    sizes: Option<&[i32]>,
    index: usize,
    total: usize,
) -> Range<usize> {
    if sizes.is_none() && groups.len() == total {
        index..index + 1
    } else {
        uneven_range(groups, sizes, index, total)
    }
}

fn uneven_range(
    groups: &[ValueDef],
    sizes: Option<&[i32]>,
    index: usize,
    total: usize,
) -> Range<usize> {
    let is_variable = |group: &&ValueDef| group.arity != Arity::One;
    let (start, size) = if let Some(sizes) = sizes {
        let size_of = |size: &i32| usize::try_from(*size).unwrap_or(0);
        (sizes.iter().take(index).map(size_of).sum(), sizes.get(index).map_or(0, size_of))
    } else {
        let variable = groups.iter().filter(is_variable).count();
        let each = total.saturating_sub(groups.len() - variable).checked_div(variable).unwrap_or(0);
        let before = groups[..index].iter().filter(is_variable).count();
        (index - before + before * each, if is_variable(&&groups[index]) { each } else { 1 })
    };
    start.min(total)..(start + size).min(total)
}

#[doc(hidden)]
impl Op {
    #[inline]
    fn segment_sizes(self, cx: &Context, slot: Option<u16>) -> Option<&[i32]> {
        Some(self.slot(cx, slot?.into()).and_then(|sizes| sizes.as_i32_array(cx)).unwrap_or(&[]))
    }

    /// The positions of the definition's operand number `group`.
    #[inline]
    pub fn operand_range(self, cx: &Context, group: usize) -> Range<usize> {
        let Some(def) = self.def(cx) else { return 0..0 };
        group_range(
            def.operands,
            self.segment_sizes(cx, def.operand_sizes),
            group,
            self.operands(cx).len(),
        )
    }

    /// The values of the definition's operand number `group`.
    #[inline]
    pub fn operand_group(self, cx: &Context, group: usize) -> &[Value] {
        &self.operands(cx)[self.operand_range(cx, group)]
    }

    /// The inner lists of a `VariadicOfVariadic` operand.
    pub fn operand_subgroups(self, cx: &Context, group: usize) -> Vec<&[Value]> {
        let mut rest = self.operand_group(cx, group);
        let Some(Arity::Nested(slot)) = self.def(cx).map(|def| def.operands[group].arity) else {
            return vec![rest];
        };
        let sizes = self.segment_sizes(cx, Some(slot)).unwrap_or_default();
        sizes
            .iter()
            .map(|&size| rest.split_off(..usize::try_from(size).unwrap_or(0)).unwrap_or_default())
            .collect()
    }

    /// The positions of the definition's result number `group`.
    #[inline]
    pub fn result_range(self, cx: &Context, group: usize) -> Range<usize> {
        let Some(def) = self.def(cx) else { return 0..0 };
        group_range(
            def.results,
            self.segment_sizes(cx, def.result_sizes),
            group,
            self.results(cx).len(),
        )
    }

    /// The values of the definition's result number `group`.
    #[inline]
    pub fn result_group(self, cx: &Context, group: usize) -> &[Value] {
        &self.results(cx)[self.result_range(cx, group)]
    }

    /// The regions of the definition's region number `group`. Only the last may be variadic.
    pub fn region_group(self, cx: &Context, group: usize) -> &[Region] {
        tail_group(
            self.regions(cx),
            group,
            self.def(cx).is_some_and(|def| def.regions[group].variadic),
        )
    }

    /// The blocks of the definition's successor number `group`. Only the last may be variadic.
    pub fn successor_group(self, cx: &Context, group: usize) -> &[Block] {
        tail_group(
            self.successors(cx),
            group,
            self.def(cx).is_some_and(|def| def.successors[group].variadic),
        )
    }
}

fn tail_group<T>(all: &[T], group: usize, variadic: bool) -> &[T] {
    all.get(group..if variadic { all.len() } else { group + 1 }).unwrap_or_default()
}
