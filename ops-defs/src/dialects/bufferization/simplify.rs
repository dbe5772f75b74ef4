//! Folders and canonicalization patterns.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::{AllocTensorOp, ToBufferOp, ToTensorOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::simplify::{add_patterns, producer, replace, when};
use crate::dialects::{memref, tensor};

impl Fold for ToTensorOp {
    /// Only right after the `to_buffer`, where nothing can have written to the buffer.
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let before = producer::<ToBufferOp>(cx, self.buffer(cx));
        let source =
            before.filter(|before| before.next(cx) == Some(*self)).map(|own| own.tensor(cx));
        source.filter(|source| source.ty(cx) == self.result(cx).ty(cx)).map(Folded::Value)
    }
}

impl Fold for ToBufferOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let source = producer::<ToTensorOp>(cx, self.tensor(cx)).map(|own| own.buffer(cx));
        source.filter(|source| source.ty(cx) == self.buffer(cx).ty(cx)).map(Folded::Value)
    }
}

impl Canonicalize for AllocTensorOp {
    /// `alloc_tensor(%c4) : ?`  =>  `cast (alloc_tensor() : 4)`
    fn canonicalize(self, cx: &mut Rewriter) -> bool {
        let result = self.result(cx);
        let known =
            |size: Index| size.constant(cx).filter(|&size| size >= 0).map_or(size, Index::Static);
        let sizes = Index::join(shape_of(cx, result), self.dynamic_sizes(cx));
        let (shape, dynamic) = Index::split(&Vec::from_iter(sizes.into_iter().map(known)));
        if dynamic.len() == self.dynamic_sizes(cx).len() {
            return false;
        }
        let copy = cx.clone_op(self, &mut Mapping::new());
        copy.set_dynamic_sizes(cx, &dynamic);
        cx.set_type(copy.result(cx), tensor::with_shape(cx, result.ty(cx), &shape));
        let cast = tensor::CastOp::create_if_needed(cx, copy.result(cx), result.ty(cx));
        cx.replace_op_with(self, &[cast]);
        true
    }

    fn populate(patterns: &mut Patterns) {
        patterns.add_named("FoldDimOfAllocTensorOp", |cx, op| size_of_allocation(cx, op).is_some());
    }
}

/// `dim (alloc_tensor(%n)), 0`  =>  `%n`
fn size_of_allocation(cx: &mut Rewriter, op: tensor::DimOp) -> Option<()> {
    let alloc: AllocTensorOp = producer(cx, op.source(cx))?;
    let dimension = usize::try_from(op.index(cx).constant_int(cx)?).ok()?;
    if let Some(copied) = alloc.copy(cx) {
        cx.set_operand(op, 0, copied);
        return Some(());
    }
    let sizes = Index::join(shape_of(cx, op.source(cx)), alloc.dynamic_sizes(cx));
    cx.replace_op_with(op, &[sizes.get(dimension)?.value()?]);
    Some(())
}

impl Canonicalize for ToTensorOp {
    fn canonicalize(self, _: &mut Rewriter) -> bool {
        false
    }

    /// `tensor.dim (to_tensor %m)`  =>  `memref.dim %m`
    fn populate(patterns: &mut Patterns) {
        patterns.add_named("DimOfToTensorFolder", |cx, op: tensor::DimOp| {
            let buffer = producer::<Self>(cx, op.source(cx)).map(|own| own.buffer(cx));
            let Some(buffer) = buffer.filter(|buffer| buffer.ty(cx).is_memref(cx)) else {
                return false;
            };
            let size = memref::DimOp::builder(buffer, op.index(cx)).build(cx);
            cx.replace_op(op, size);
            true
        });
    }
}

impl Canonicalize for ToBufferOp {
    /// `to_buffer (tensor.cast %t)`  =>  `memref.cast (to_buffer %t)`
    fn canonicalize(self, cx: &mut Rewriter) -> bool {
        let ty = self.buffer(cx).ty(cx);
        let source = producer::<tensor::CastOp>(cx, self.tensor(cx)).map(|cast| cast.source(cx));
        let Some(source) = source.filter(|source| source.ty(cx).rank(cx).is_some()) else {
            return false;
        };
        if !ty.is_memref(cx) {
            return false;
        }
        let (shape, space) = (shape_of(cx, source), ty.memory_space(cx));
        let own = cx.memref_type_with(shape, element_of(cx, source), ty.layout(cx), space);
        if !memref::can_cast(cx, own, ty) {
            return false;
        }
        let buffer = cx.clone_with(self, &[source], &[own]).results(cx)[0];
        let cast = memref::CastOp::builder(ty, buffer).build(cx);
        cx.replace_op(self, cast);
        true
    }

    /// `memref.dim (to_buffer %t)`  =>  `tensor.dim %t`
    fn populate(patterns: &mut Patterns) {
        add_patterns!(patterns, {
            "LoadOfToBuffer" => load_from_tensor,
            "ToBufferToTensorFolding" => cast_first_buffer,
        });
        patterns.add_named("DimOfCastOp", |cx, op: memref::DimOp| {
            let source = producer::<Self>(cx, op.source(cx)).map(|own| own.tensor(cx));
            let Some(source) = source.filter(|source| source.ty(cx).is_tensor(cx)) else {
                return false;
            };
            let size = tensor::DimOp::builder(source, op.index(cx)).build(cx);
            cx.replace_op(op, size);
            true
        });
    }
}

/// `load (to_buffer %t)`  =>  `extract %t`, where nothing writes to the buffer.
fn load_from_tensor(cx: &mut Rewriter, op: memref::LoadOp) -> Option<()> {
    let origin: ToBufferOp = producer(cx, op.memref(cx))?;
    when(origin.read_only(cx) || origin.users(cx).all(|user| user.is::<memref::LoadOp>(cx)))?;
    when(origin.tensor(cx).ty(cx).is_tensor(cx))?;
    let element = tensor::ExtractOp::builder(origin.tensor(cx)).indices(op.indices(cx)).build(cx);
    replace(cx, op, element.result(cx))
}

/// `to_buffer (to_tensor %m)`  =>  `cast %m`, where the new type claims no more of the layout.
fn cast_first_buffer(cx: &mut Rewriter, op: ToBufferOp) -> Option<()> {
    let first = producer::<ToTensorOp>(cx, op.tensor(cx))?.buffer(cx);
    let (from, to) = (first.ty(cx), op.buffer(cx).ty(cx));
    when(from.is_memref(cx) && to.is_memref(cx) && memref::can_cast(cx, from, to))?;
    if to.rank(cx).is_some() {
        let [(own, start), (claimed, offset)] =
            [from.strides_and_offset(cx)?, to.strides_and_offset(cx)?];
        let mut pairs = own.into_iter().zip(claimed).chain([(start, offset)]);
        when(pairs.all(|(own, claimed)| own != DYNAMIC || claimed == DYNAMIC))?;
    }
    let cast = memref::CastOp::create_if_needed(cx, first, to);
    replace(cx, op, cast)
}
