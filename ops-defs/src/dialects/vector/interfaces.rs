//! The interfaces of the vector ops, and what else they tell about themselves.

use std::ops::Range;

use odsgen_runtime::interfaces::{
    DestinationStyleOpImpl, EffectKind, Resource, Speculatability, Speculate,
};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Index, Use};

use super::*;
use crate::dialects::shaped::element_of;
use crate::interfaces::{
    Bounds, IndexingMapOpImpl, StridedRange, SubsetExtractionOpImpl, SubsetInsertionOpImpl,
    SubsetOpImpl, ValueBoundsOpImpl, ViewLikeOpImpl,
};

/// The op that masks `op`, if it stands in one.
pub fn mask_around(cx: &Context, op: Op) -> Option<MaskingOpInterface> {
    op.parent_op(cx)?.cast(cx)
}

fn bools_like(cx: &Context, value: Value) -> Type {
    value.ty(cx).with_element_type(cx, cx.int_type(1))
}

macro_rules! masks_like {
    ($($op:ty: $part:ident),*) => {$(
        impl MaskableOpImpl for $op {
            fn expected_mask_type(self, cx: &Context) -> Type {
                bools_like(cx, self.$part(cx))
            }
        }
    )*};
}

masks_like!(ReductionOp: vector, MultiDimReductionOp: source, OuterProductOp: result);
masks_like!(GatherOp: indices);

impl ContractionOp {
    /// The size of each loop.
    pub fn loop_dims(self, cx: &Context) -> Vec<Dim> {
        let mut loops = vec![Dim::UNIT; self.iterator_types(cx).len()];
        for (map, operand) in self.indexing_maps(cx).iter().zip([self.lhs(cx), self.rhs(cx)]) {
            for (result, dim) in map.results.iter().zip(dims(cx, operand)) {
                if let Some(size) = result.as_dim().and_then(|at| loops.get_mut(at as usize)) {
                    *size = dim;
                }
            }
        }
        loops
    }

    /// For `lhs`, `rhs` and `acc`, the loop that runs along each of its dimensions.
    pub(crate) fn loops_of_operands(self, cx: &Context) -> [Vec<i64>; 3] {
        let maps = self.indexing_maps(cx);
        let loops = |at: usize| maps[at].results.iter().filter_map(|result| result.as_dim());
        [0, 1, 2].map(|at| loops(at).map(i64::from).collect())
    }
}

impl IndexingMapOpImpl for ContractionOp {
    fn indexing_maps(self, cx: &Context) -> Vec<AffineMap> {
        Self::indexing_maps(self, cx).into_iter().cloned().collect()
    }
}

impl MaskableOpImpl for ContractionOp {
    fn expected_mask_type(self, cx: &Context) -> Type {
        vector_type(cx, &self.loop_dims(cx), cx.int_type(1))
    }
}

impl MaskingOpImpl for MaskOp {
    fn mask_value(self, cx: &Context) -> Value {
        self.mask(cx)
    }

    fn maskable_op(self, cx: &Context) -> Option<Op> {
        self.mask_region(cx).entry(cx)?.first_op(cx).filter(|first| first.next(cx).is_some())
    }

    fn passthru_value(self, cx: &Context) -> Option<Value> {
        self.passthru(cx)
    }
}

impl ExtractOp {
    /// The position, static and dynamic.
    pub fn position(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_position(cx), self.dynamic_position(cx))
    }
}

impl InsertOp {
    /// The position, static and dynamic.
    pub fn position(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_position(cx), self.dynamic_position(cx))
    }
}

/// The box of a transfer, unless the vector holds something other than its elements in their order.
fn accessed_box(
    cx: &Context,
    op: Op,
    access: Transfer,
    vector: Value,
) -> Option<Vec<StridedRange>> {
    let is_masked = access.mask.is_some() || mask_around(cx, op).is_some();
    if is_masked || is_scalable(cx, vector) || !access.map.result_dims()?.is_sorted() {
        return None;
    }
    let range = |(&offset, dim): (&Value, Dim)| StridedRange {
        offset: offset.into(),
        size: dim.size.into(),
        stride: Index::Static(1),
    };
    Some(access.indices.iter().zip(access.chunk(cx, vector.ty(cx))).map(range).collect())
}

macro_rules! transfers {
    ($($op:ty: $vector:ident, $effect:ident, $inits:expr;)*) => {$(
        impl VectorTransferOpImpl for $op {
            fn transfer(self, cx: &Context) -> Transfer {
                Transfer {
                    base: self.base(cx),
                    indices: self.indices(cx).to_vec(),
                    map: self.permutation_map(cx).clone(),
                    in_bounds: self.in_bounds(cx),
                    mask: self.mask(cx),
                }
            }

            fn transferred(self, cx: &Context) -> Value {
                self.$vector(cx)
            }
        }

        impl MaskableOpImpl for $op {
            fn expected_mask_type(self, cx: &Context) -> Type {
                transfer::mask_type(cx, self.permutation_map(cx), self.$vector(cx).ty(cx))
            }

            fn supports_passthru(self, _: &Context) -> bool {
                EffectKind::$effect == EffectKind::Read
            }
        }

        impl Effects for $op {
            fn effects(self, cx: &Context, effects: &mut EffectList) {
                if self.base(cx).ty(cx).is_memref(cx) {
                    effects.add(EffectKind::$effect, Resource::Default, Some(self.base(cx)));
                }
            }
        }

        impl Speculate for $op {
            fn speculatability(self, cx: &Context) -> Speculatability {
                let is_tensor = self.base(cx).ty(cx).is_tensor(cx);
                if is_tensor { Speculatability::Always } else { Speculatability::Never }
            }
        }

        impl DestinationStyleOpImpl for $op {
            fn init_range(self, _: &Context) -> Range<usize> {
                $inits
            }
        }

        impl SubsetOpImpl for $op {
            fn container(self, cx: &Context) -> Value {
                self.base(cx)
            }

            fn accessed_box(self, cx: &Context) -> Option<Vec<StridedRange>> {
                accessed_box(cx, *self, self.transfer(cx), self.$vector(cx))
            }
        }
    )*};
}

transfers! {
    TransferReadOp: vector, Read, 0..0;
    TransferWriteOp: value_to_store, Write, 1..2;
}

impl SubsetExtractionOpImpl for TransferReadOp {
    fn source_operand(self, cx: &Context) -> Use {
        self.operand_use(cx, 0)
    }
}

impl SubsetInsertionOpImpl for TransferWriteOp {
    fn source_operand(self, cx: &Context) -> Use {
        self.operand_use(cx, 0)
    }

    fn destination_operand(self, cx: &Context) -> Use {
        self.operand_use(cx, 1)
    }

    fn build_extraction(self, cx: &mut Rewriter) -> Value {
        let padding = build::poison(cx, element_of(cx, self.base(cx)));
        self.transfer(cx).read(cx, self.value_to_store(cx).ty(cx), padding).vector(cx)
    }
}

impl ViewLikeOpImpl for TypeCastOp {
    fn view_source(self, cx: &Context) -> Value {
        self.memref(cx)
    }
}

impl ValueBoundsOpImpl for VectorScaleOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        let scale = bounds.index(cx, value);
        bounds.at_most(1, scale);
    }
}
