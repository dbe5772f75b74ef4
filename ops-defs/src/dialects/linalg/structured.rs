//! What can be asked of any structured op.

use odsgen_runtime::interfaces::{
    DestinationStyleOpInterface, EffectKind, Resource, Speculatability,
};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, DYNAMIC};

use super::{IndexOp, IteratorType, LinalgOp, MapOp};

/// The shape that a structured op indexes in an operand. A vector is one element.
pub(super) fn indexed_shape(cx: &Context, operand: Value) -> &[i64] {
    Some(operand.ty(cx))
        .filter(|ty| !ty.is_vector(cx))
        .and_then(|ty| ty.shape(cx))
        .unwrap_or_default()
}

/// The type that the body of a structured op gets for an operand of type `ty`.
pub(super) fn payload_type(cx: &Context, ty: Type) -> Type {
    if ty.is_vector(cx) || ty.rank(cx).is_none() { ty } else { ty.element_type_or_self(cx) }
}

/// The maps in an array attribute.
pub(super) fn maps_in(cx: &Context, array: Attr) -> Vec<AffineMap> {
    array
        .as_array(cx)
        .into_iter()
        .flatten()
        .filter_map(|map| map.as_affine_map(cx))
        .cloned()
        .collect()
}

/// The loops of a nest that writes through `output`: those that do not move it are reductions.
pub(super) fn iterators_writing(output: &AffineMap) -> Vec<IteratorType> {
    let moves = |position| output.results.iter().any(|result| result.uses_dim(position));
    (0..output.dims)
        .map(
            |position| {
                if moves(position) { IteratorType::Parallel } else { IteratorType::Reduction }
            },
        )
        .collect()
}

impl crate::interfaces::IndexingMapOpImpl for LinalgOp {
    fn indexing_maps(self, cx: &Context) -> Vec<AffineMap> {
        LinalgOp::indexing_maps(self, cx)
    }
}

impl LinalgOp {
    /// The operands that are only read. They come first.
    pub fn inputs(self, cx: &Context) -> &[Value] {
        let operands = self.operands(cx);
        &operands[..operands.len() - self.inits(cx).len()]
    }

    /// The operands that are written, or that give the first values of the results.
    pub fn inits(self, cx: &Context) -> &[Value] {
        self.cast::<DestinationStyleOpInterface>(cx).map_or(&[], |op| op.inits(cx))
    }

    /// The block that runs for each point of the loop nest, with an argument for each operand.
    ///
    /// # Panics
    ///
    /// If the op is not valid and has no such block.
    pub fn body(self, cx: &Context) -> Block {
        self.regions(cx)[0].entry(cx).expect("a structured op has a body")
    }

    /// What the body gives for each init.
    pub fn yielded(self, cx: &Context) -> &[Value] {
        self.body(cx).last_op(cx).map_or(&[], |end| end.operands(cx))
    }

    /// The number of loops.
    pub fn loop_count(self, cx: &Context) -> usize {
        self.iterator_types(cx).len()
    }

    /// The positions of the loops of one kind.
    pub fn loops_of_kind(self, cx: &Context, kind: IteratorType) -> Vec<u32> {
        (0..)
            .zip(self.iterator_types(cx))
            .filter(|&(_, own)| own == kind)
            .map(|(position, _)| position)
            .collect()
    }

    /// How often each loop runs, or [`DYNAMIC`]: the size of the first operand dimension that it
    /// alone indexes.
    pub fn static_loop_ranges(self, cx: &Context) -> Vec<i64> {
        let ranges = loop_ranges(cx, &self.indexing_maps(cx), self.operands(cx));
        ranges.into_iter().map(|range| range.unwrap_or(DYNAMIC)).collect()
    }

    /// Whether some operand is a tensor, and none is a buffer.
    pub fn has_pure_tensor_semantics(self, cx: &Context) -> bool {
        self.has_operand(cx, Type::is_tensor) && !self.has_operand(cx, Type::is_memref)
    }

    /// Whether some operand is a buffer, and none is a tensor.
    pub fn has_pure_buffer_semantics(self, cx: &Context) -> bool {
        self.has_operand(cx, Type::is_memref) && !self.has_operand(cx, Type::is_tensor)
    }

    /// Whether the body asks for a loop counter with `linalg.index`.
    pub fn has_index_semantics(self, cx: &Context) -> bool {
        self.body(cx).ops(cx).any(|op| op.is::<IndexOp>(cx))
    }

    /// Whether the body uses the element of the operand at `position`.
    pub fn payload_uses_operand(self, cx: &Context, position: usize) -> bool {
        let is_only_written = self.is::<MapOp>(cx) && position == self.inputs(cx).len();
        let arguments = self.regions(cx)[0].arguments(cx);
        !is_only_written && arguments.get(position).is_some_and(|argument| argument.is_used(cx))
    }

    fn has_operand(self, cx: &Context, test: fn(Type, &Context) -> bool) -> bool {
        self.operands(cx).iter().any(|operand| test(operand.ty(cx), cx))
    }

    pub(super) fn add_effects(self, cx: &Context, effects: &mut EffectList) {
        let input_count = self.inputs(cx).len();
        for (position, &operand) in self.operands(cx).iter().enumerate() {
            if !operand.ty(cx).is_memref(cx) {
                continue;
            }
            if position < input_count || self.payload_uses_operand(cx, position) {
                effects.add(EffectKind::Read, Resource::Default, Some(operand));
            }
            if position >= input_count {
                effects.add(EffectKind::Write, Resource::Default, Some(operand));
            }
        }
    }

    pub(super) fn speculatability(self, cx: &Context) -> Speculatability {
        if self.has_pure_tensor_semantics(cx) {
            Speculatability::Recursively
        } else {
            Speculatability::Never
        }
    }
}

/// For each loop, the size of the first operand dimension that it alone indexes.
pub(super) fn loop_ranges(
    cx: &Context,
    maps: &[AffineMap],
    operands: &[Value],
) -> Vec<Option<i64>> {
    let mut ranges = vec![None; maps.iter().map(|map| map.dims as usize).max().unwrap_or(0)];
    for (map, &operand) in maps.iter().zip(operands) {
        for (result, &size) in map.results.iter().zip(indexed_shape(cx, operand)) {
            if let Some(position) = result.as_dim() {
                ranges[position as usize].get_or_insert(size);
            }
        }
    }
    ranges
}

/// The loops of one kind that are a whole result of `map`, and occur in no other.
pub(super) fn plain_loops(
    map: &AffineMap,
    iterators: &[IteratorType],
    kind: IteratorType,
) -> Vec<u32> {
    let is_alone =
        |position| map.results.iter().filter(|result| result.uses_dim(position)).count() == 1;
    let positions = map.results.iter().filter_map(|result| result.as_dim());
    positions
        .filter(|&position| iterators.get(position as usize) == Some(&kind) && is_alone(position))
        .collect()
}

/// Implements the hooks that are alike for all structured ops. The inits are the operands of the
/// second group.
macro_rules! structured_ops {
    ($($op:ty),*) => {$(
        impl odsgen_runtime::interfaces::DestinationStyleOpImpl for $op {
            fn init_range(self, cx: &Context) -> std::ops::Range<usize> {
                self.operand_range(cx, 1)
            }
        }

        impl Effects for $op {
            fn effects(self, cx: &Context, effects: &mut EffectList) {
                crate::dialects::linalg::structured::of(cx, *self).add_effects(cx, effects);
            }
        }

        impl odsgen_runtime::interfaces::Speculate for $op {
            fn speculatability(self, cx: &Context) -> odsgen_runtime::interfaces::Speculatability {
                crate::dialects::linalg::structured::of(cx, *self).speculatability(cx)
            }
        }

        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
                crate::dialects::linalg::folders::fold_structured(cx, *self)
            }
        }

        impl VerifyRegions for $op {
            fn verify_regions(self, cx: &Context) -> Verified {
                let op = crate::dialects::linalg::structured::of(cx, *self);
                crate::dialects::linalg::verify::structured(cx, op)
            }
        }
    )*};
}

pub(super) use structured_ops;

pub(super) fn of(cx: &Context, op: Op) -> LinalgOp {
    op.cast(cx).expect("the definition lists the interface")
}
