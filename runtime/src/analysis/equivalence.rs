//! Whether two ops compute the same.

use crate::ir::schema::Trait;
use crate::ir::{Block, Context, Mapping, Op, Value};

impl Op {
    /// Whether both ops have the same name, attributes, operands, result types and regions.
    /// Locations do not count, nor does the order of the operands of a commutative op.
    pub fn is_equivalent(self, cx: &Context, other: Op) -> bool {
        self.is_equivalent_under(cx, other, &mut Mapping::new())
    }

    /// As [`is_equivalent`](Self::is_equivalent), where `other` may use what `mapping` gives for an
    /// operand of this op. The mapping gains the values that correspond inside the two.
    pub fn is_equivalent_under(self, cx: &Context, other: Op, mapping: &mut Mapping) -> bool {
        for (ours, theirs) in self.walk(cx).zip(other.walk(cx)) {
            if !are_alike(cx, ours, theirs) || !have_same_operands(cx, ours, theirs, mapping) {
                return false;
            }
            for (ours, theirs) in blocks(cx, ours).zip(blocks(cx, theirs)) {
                mapping.insert_all(ours.arguments(cx), theirs.arguments(cx));
            }
            if ours != self {
                mapping.insert_all(ours.results(cx), theirs.results(cx));
            }
        }
        true
    }
}

fn blocks(cx: &Context, op: Op) -> impl Iterator<Item = Block> {
    op.regions(cx).iter().flat_map(|region| region.blocks(cx)).copied()
}

fn have_same_types(cx: &Context, first: &[Value], second: &[Value]) -> bool {
    let type_of = |value: &Value| value.ty(cx);
    first.iter().map(type_of).eq(second.iter().map(type_of))
}

/// Compares all but operands and nested ops. Of those it compares the numbers, so that two walks
/// stay in step.
fn are_alike(cx: &Context, first: Op, second: Op) -> bool {
    let block_counts = |op: Op| op.regions(cx).iter().map(|region| region.blocks(cx).len());
    let targets = |op: Op| op.successors(cx).iter().map(|block| block.index(cx));
    let are_alike_blocks = |(first, second): (Block, Block)| {
        have_same_types(cx, first.arguments(cx), second.arguments(cx))
            && first.ops(cx).count() == second.ops(cx).count()
    };
    first.name_ident(cx) == second.name_ident(cx)
        && first.slots(cx) == second.slots(cx)
        && first.discardable_attrs(cx) == second.discardable_attrs(cx)
        && have_same_types(cx, first.results(cx), second.results(cx))
        && targets(first).eq(targets(second))
        && block_counts(first).eq(block_counts(second))
        && blocks(cx, first).zip(blocks(cx, second)).all(are_alike_blocks)
}

fn have_same_operands(cx: &Context, first: Op, second: Op, mapping: &Mapping) -> bool {
    let mapped = first.operands(cx).iter().map(|&value| mapping.get(value));
    if mapped.clone().eq(second.operands(cx).iter().copied()) {
        return true;
    }
    if !first.has_trait(cx, Trait::IsCommutative) {
        return false;
    }
    let (mut ours, mut theirs) = (mapped.collect::<Vec<_>>(), second.operands(cx).to_vec());
    ours.sort_unstable();
    theirs.sort_unstable();
    ours == theirs
}
