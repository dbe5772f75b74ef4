//! Questions about a buffer that its type or its producer answers.

use odsgen_runtime::analysis::Dominance;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::arith::{ConstantOp, IndexCastOp};
use crate::dialects::memref::{
    CastOp, DimOp, ExtractStridedMetadataOp, GetGlobalOp, GlobalOp, LoadOp, ReinterpretCastOp,
    ReshapeOp, dynamic_sizes,
};
use crate::dialects::shaped::simplify::{
    Lists, flat_position, fold_buffer_casts, producer, replace, when,
};
use crate::dialects::shaped::{self, shape_of};

pub(super) fn fold_dim(cx: &mut Rewriter, op: DimOp) -> Option<Folded> {
    let source = op.source(cx);
    let dimension = shaped::constant_dimension(cx, source, op.index(cx))?;
    let dynamic = dynamic_sizes(cx, source).unwrap_or_default();
    let reinterpreted =
        || producer::<ReinterpretCastOp>(cx, source)?.slice(cx).sizes.get(cx, dimension);
    let size = shaped::size_among(cx, source, dimension, dynamic).or_else(reinterpreted);
    size.map(shaped::folded).or_else(|| fold_buffer_casts(cx, op))
}

/// Reads the size from the shape, right after the reshape: it may be overwritten later.
pub(super) fn dim_of_reshape(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    let (reshape, index) = (producer::<ReshapeOp>(cx, op.source(cx))?, op.index(cx));
    when(Dominance::new().dominates(cx, index, *reshape))?;
    let size = cx.at(InsertPoint::After(*reshape), |cx| {
        let size = LoadOp::builder(reshape.shape(cx)).indices(&[index]).build(cx).result(cx);
        if size.ty(cx).is_index(cx) {
            return size;
        }
        IndexCastOp::builder(cx.index_type(), size).build(cx).results(cx)[0]
    });
    replace(cx, op, size)
}

/// The results of `op`, but numbers where the type of its source has them.
pub(super) fn metadata(cx: &Context, op: ExtractStridedMetadataOp) -> Option<Lists> {
    let (strides, offset) = op.source(cx).ty(cx).strides_and_offset(cx)?;
    let known = |typed: &[i64], results: &[Value]| {
        let pick = |(&typed, result): (&i64, &Value)| match typed {
            DYNAMIC => Index::from(result),
            _ => Index::Static(typed),
        };
        typed.iter().zip(results).map(pick).collect()
    };
    Some(Lists {
        offsets: known(&[offset], &[op.offset(cx)]),
        sizes: known(shape_of(cx, op.source(cx)), op.sizes(cx)),
        strides: known(&strides, op.strides(cx)),
    })
}

/// Skips a cast, once what its type claims has been used.
pub(super) fn fold_metadata(cx: &mut Rewriter, op: ExtractStridedMetadataOp) -> Option<Folded> {
    let known = metadata(cx, op)?.all().concat();
    let is_pending =
        |(known, result): (&Index, &Value)| known.value().is_none() && result.is_used(cx);
    when(!known.iter().zip(&op.results(cx)[1..]).any(is_pending))?;
    let source = producer::<CastOp>(cx, op.source(cx))?.source(cx);
    source.ty(cx).strides_and_offset(cx)?;
    op.set_source(cx, source);
    Some(Folded::InPlace)
}

pub(super) fn use_static_metadata(cx: &mut Rewriter, op: ExtractStridedMetadataOp) -> Option<()> {
    let mut fired = None;
    for (position, known) in (1..).zip(metadata(cx, op)?.all().concat()) {
        let result = op.results(cx)[position];
        if known.value().is_none() && result.is_used(cx) {
            let constant = ConstantOp::materialize(cx, known);
            cx.replace_uses(result, constant);
            fired = Some(());
        }
    }
    fired.inspect(|()| _ = cx.fold(op))
}

/// An element of a constant global. If all are the same, its indices need not be known.
#[cfg_attr(not(feature = "affine"), allow(dead_code))]
pub(crate) fn constant_element(cx: &Context, buffer: Value, at: Option<Vec<i64>>) -> Option<Attr> {
    let access = producer::<GetGlobalOp>(cx, buffer)?;
    let global = access.lookup_symbol(cx, access.name_attr(cx))?.cast::<GlobalOp>(cx)?;
    let contents = global.initial_value(cx).filter(|_| global.constant(cx))?;
    let element = || contents.element(cx, flat_position(shape_of(cx, buffer), &at?)?);
    contents.splat_value(cx).or_else(element)
}
