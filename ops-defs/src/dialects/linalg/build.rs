//! Constructors that fill in the body, and work out the result types.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Index};

use super::body::Body;
use super::named::Form;
use super::structured::{self, indexed_shape, payload_type};
use super::{
    BroadcastOp, ElementwiseKindAttr, GenericOp, IteratorType, LinalgOp, PackOp, TransposeOp,
    TypeFn, TypeFnAttr, UnPackOp, YieldOp,
};
use crate::interfaces::Refused;

/// A structured op has a result for each init that is a tensor.
fn result_types(cx: &Context, inits: &[Value]) -> Vec<Type> {
    inits.iter().map(|init| init.ty(cx)).filter(|ty| ty.is_tensor(cx)).collect()
}

fn payload_types(cx: &Context, op: Op) -> Vec<Type> {
    op.operands(cx).iter().map(|operand| payload_type(cx, operand.ty(cx))).collect()
}

/// Gives `op` the body that `build` makes from the elements of the operands.
fn build_body(
    cx: &mut Rewriter,
    op: Op,
    build: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
) {
    let types = payload_types(cx, op);
    cx.build_block(op.regions(cx)[0], &types, |cx, block| {
        let elements = block.arguments(cx).to_vec();
        let results = build(cx, &elements);
        YieldOp::builder().values(&results).build(cx);
    });
}

impl GenericOp {
    /// Creates a loop nest. `body` gets an element of each input and init, and returns one for each
    /// init.
    pub fn create(
        cx: &mut Rewriter,
        inputs: &[Value],
        inits: &[Value],
        maps: &[AffineMap],
        iterators: &[IteratorType],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let op = Self::create_without_body(cx, inputs, inits, maps, iterators);
        build_body(cx, *op, body);
        op
    }

    /// As [`create`](Self::create), for a caller that copies or moves a block into the region.
    pub fn create_without_body(
        cx: &mut Rewriter,
        inputs: &[Value],
        inits: &[Value],
        maps: &[AffineMap],
        iterators: &[IteratorType],
    ) -> Self {
        let maps: Vec<_> = maps.iter().collect();
        let builder = Self::builder(&maps, iterators).inputs(inputs).outputs(inits);
        builder.result_tensors_types(&result_types(cx, inits)).build(cx)
    }
}

impl TransposeOp {
    /// Creates the op that writes dimension `permutation[i]` of `input` as dimension `i` of `init`.
    pub fn create(cx: &mut Rewriter, input: Value, init: Value, permutation: &[i64]) -> Self {
        let types = result_types(cx, &[init]);
        let op = Self::builder(input, init, permutation).result_types(&types).build(cx);
        build_body(cx, *op, |_, elements| vec![elements[0]]);
        op
    }
}

impl BroadcastOp {
    /// Creates the op that repeats `input` along these dimensions of `init`.
    pub fn create(cx: &mut Rewriter, input: Value, init: Value, dimensions: &[i64]) -> Self {
        let types = result_types(cx, &[init]);
        let op = Self::builder(input, init, dimensions).result_types(&types).build(cx);
        build_body(cx, *op, |_, elements| vec![elements[0]]);
        op
    }
}

impl Form {
    /// Creates the whole op for `bare`, which is in no block and has only operands and attributes.
    pub(super) fn complete(self, cx: &mut Rewriter, bare: Op) -> Result<Op, Refused> {
        let whole = cx.tentatively(|cx| {
            let operands = bare.operands(cx).to_vec();
            let types = result_types(cx, structured::of(cx, bare).inits(cx));
            let op = cx.clone_with(bare, &operands, &types);
            self.fill_in(cx, op).map(|()| op)
        });
        cx.erase_op(bare);
        whole
    }

    fn fill_in(self, cx: &mut Rewriter, op: Op) -> Result<(), Refused> {
        let kind = op.attr(cx, "kind").and_then(|kind| kind.cast::<ElementwiseKindAttr>(cx));
        let body = self.body.or(kind.map(|kind| Body::Function(kind.value(cx))));
        let body = body.expect("the builder asks for the kind");
        let (found, wanted) = (op.operands(cx).len(), body.operand_count());
        if found != wanted {
            let why = format_args!("expected {wanted} operands, but found {found}");
            return Err(Refused::op(cx, op, why));
        }
        if self.takes_maps() && op.attr(cx, "indexing_maps").is_none() {
            let maps = self.default_maps(cx, op).into_iter().map(|map| cx.affine_map_attr(map));
            cx.set_attr(op, "indexing_maps", cx.array_attr(maps));
        }
        let cast = op.attr(cx, "cast").and_then(|cast| cast.cast::<TypeFnAttr>(cx));
        let is_unsigned = cast.is_some_and(|cast| cast.value(cx) == TypeFn::CastUnsigned);
        let (region, types) = (op.regions(cx)[0], payload_types(cx, op));
        body.build_in(cx, region, &types, is_unsigned).map_err(|why| Refused::op(cx, op, why))?;
        op.verify_own(cx).map_err(|error| Refused::new(error.location(), error.message()))
    }
}

impl LinalgOp {
    /// The first operand, with its dimension, that the loop at `position` alone indexes. Its size
    /// says how often the loop runs.
    pub fn loop_source(self, cx: &Context, position: usize) -> Option<(Value, usize)> {
        let maps = self.indexing_maps(cx);
        maps.iter().zip(self.operands(cx)).find_map(|(map, &operand)| {
            let mut results = map.results.iter().take(indexed_shape(cx, operand).len());
            let dimension = results.position(|result| result.as_dim() == Some(position as u32))?;
            Some((operand, dimension))
        })
    }
}

impl PackOp {
    /// The sizes of the inner tiles, static and dynamic.
    pub fn mixed_tiles(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_inner_tiles(cx), self.inner_tiles(cx))
    }
}

impl UnPackOp {
    /// The sizes of the inner tiles, static and dynamic.
    pub fn mixed_tiles(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_inner_tiles(cx), self.inner_tiles(cx))
    }
}
