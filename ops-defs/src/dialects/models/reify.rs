//! The shapes of the results of the shipped ops, in terms of their operands.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::Index;
use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;

use super::attach;
use super::bounds::{listed_size, slice_size};
use crate::dialects::linalg::{self, LinalgOp};
use crate::dialects::{affine, shapes, tensor};
use crate::interfaces::{ReifyRankedShapedTypeOpImpl, ReifyRankedShapedTypeOpInterface};

pub(super) fn register(registry: &mut Registry) {
    registry.attach_to_all::<ReifyRankedShapedTypeOpInterface, LinalgOp>();
    attach!(registry, ReifyRankedShapedTypeOpInterface:
        linalg::PackOp, linalg::UnPackOp, linalg::SoftmaxOp,
        tensor::EmptyOp, tensor::GenerateOp, tensor::SplatOp, tensor::ConcatOp, tensor::PadOp,
        tensor::ExtractSliceOp, tensor::InsertSliceOp, tensor::ExpandShapeOp,
        tensor::CollapseShapeOp
    );
}

impl ReifyRankedShapedTypeOpImpl for LinalgOp {
    // An input is asked where there is one, so that the init need not be computed for its shape.
    fn result_size(self, cx: &mut Rewriter, result: usize, dimension: usize) -> Index {
        let position = self.inputs(cx).len() + result;
        let counter = self.indexing_maps(cx)[position].results[dimension].as_dim();
        let source = counter.and_then(|counter| self.loop_source(cx, counter as usize));
        let (operand, dimension) = source.unwrap_or((self.operands(cx)[position], dimension));
        shapes::size(cx, operand, dimension)
    }
}

fn size_of_init(cx: &mut Rewriter, op: Op, dimension: usize) -> Index {
    let writer = op.cast::<DestinationStyleOpInterface>(cx).expect("the definition lists it");
    shapes::size(cx, writer.inits(cx)[0], dimension)
}

const VALID: &str = "a valid op has a size for each dimension";

macro_rules! reify {
    ($($op:ty = |$cx:ident, $this:ident, $at:ident| $size:expr;)*) => {$(
        impl ReifyRankedShapedTypeOpImpl for $op {
            fn result_size(self, $cx: &mut Rewriter, _: usize, $at: usize) -> Index {
                let $this = self;
                $size
            }
        }
    )*};
}

reify! {
    linalg::PackOp = |cx, op, at| size_of_init(cx, *op, at);
    linalg::UnPackOp = |cx, op, at| size_of_init(cx, *op, at);
    linalg::SoftmaxOp = |cx, op, at| shapes::size(cx, op.input(cx), at);
    tensor::InsertSliceOp = |cx, op, at| size_of_init(cx, *op, at);
    tensor::EmptyOp = |cx, op, at| listed_size(cx, *op, at).expect(VALID);
    tensor::GenerateOp = |cx, op, at| listed_size(cx, *op, at).expect(VALID);
    tensor::ExtractSliceOp = |cx, op, at| slice_size(cx, *op, at).expect(VALID);
    tensor::ExpandShapeOp = |cx, op, at| op.mixed_output_shape(cx)[at];
    tensor::SplatOp = |cx, op, at| {
        let shape = op.aggregate(cx).ty(cx).shape(cx).expect(VALID);
        Index::join(shape, op.dynamic_sizes(cx))[at]
    };
    tensor::PadOp = |cx, op, at| {
        let inner = shapes::size(cx, op.source(cx), at);
        let parts = [inner, op.mixed_low(cx)[at], op.mixed_high(cx)[at]];
        affine::apply(cx, Dim(0) + Dim(1) + Dim(2), parts, ())
    };
    tensor::CollapseShapeOp = |cx, op, at| {
        let group = op.reassociation(cx).swap_remove(at);
        let sizes: Vec<_> =
            group.iter().map(|&part| shapes::size(cx, op.src(cx), part as usize)).collect();
        let product = (0..sizes.len() as u32).map(Symbol).reduce(|all, size| all * size);
        affine::apply(cx, product.expect(VALID), (), sizes)
    };
    tensor::ConcatOp = |cx, op, at| {
        let joined = if op.dim(cx) as usize == at { op.inputs(cx) } else { &op.inputs(cx)[..1] };
        let joined = joined.to_vec();
        let sizes: Vec<_> = joined.into_iter().map(|input| shapes::size(cx, input, at)).collect();
        let sum = (0..sizes.len() as u32).map(Dim).reduce(|all, size| all + size);
        affine::apply(cx, sum.expect(VALID), sizes, ())
    };
}
