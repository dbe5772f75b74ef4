//! Drops the leading dimensions of size one from an op, so that they cancel between ops.
//!
//! ```text
//! addf %a, %b : vector<1x1x4xf32>     =>      broadcast (addf %a[0, 0], %b[0, 0]) to 1x1x4
//! ```

use odsgen_runtime::Index;

use super::contractions::{is_well_formed, operands_of};
use super::permutations::with_dims;
use super::*;

/// Adds the patterns that drop leading dimensions of size one from transfers, slices, insertions,
/// contractions, constant masks and elementwise ops.
pub fn populate_cast_away_leading_ones(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "CastAwayExtractStridedSliceLeadingOneDim" => extract_slice,
        "CastAwayInsertStridedSliceLeadingOneDim" => insert_slice,
        "CastAwayInsertLeadingOneDim" => insert,
        "CastAwayConstantMaskLeadingOneDim" => constant_mask,
        "CastAwayTransferReadLeadingOneDim" => read,
        "CastAwayTransferWriteLeadingOneDim" => write,
        "CastAwayElementwiseLeadingOneDim" => elementwise,
        "CastAwayContractionLeadingOneDim" => contraction,
    });
}

/// How many leading dimensions have size one. The last of all never counts.
fn ones(cx: &Context, value: Value) -> usize {
    let shape = dims(cx, value);
    shape.iter().take(shape.len().saturating_sub(1)).take_while(|&&dim| dim == Dim::UNIT).count()
}

fn stripped(cx: &mut Rewriter, value: Value, count: usize) -> Value {
    if count == 0 { value } else { build::extract(cx, value, vec![0; count]) }
}

/// Ends a pattern by replacing `op` with `value`, which gets back the leading dimensions.
fn by_widened(cx: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let wide = build::broadcast(cx, value, &dims(cx, op.results(cx)[0]));
    replace(cx, op, wide)
}

fn extract_slice(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<()> {
    let (lead, offsets, sizes) = (ones(cx, op.source(cx)), op.offsets(cx), op.sizes(cx));
    when(lead > 0 && lead < sizes.len())?;
    let source = stripped(cx, op.source(cx), lead);
    let slice = build::extract_slice(cx, source, &offsets[lead..], &sizes[lead..]);
    by_widened(cx, *op, slice)
}

fn insert_slice(cx: &mut Rewriter, op: InsertStridedSliceOp) -> Option<()> {
    let (part, dest) = (op.value_to_store(cx), op.dest(cx));
    let (own, lead) = (ones(cx, part), ones(cx, dest));
    when(own + lead > 0)?;
    let (part, dest) = (stripped(cx, part, own), stripped(cx, dest, lead));
    let whole = build::insert_slice(cx, part, dest, &op.offsets(cx)[lead..]);
    by_widened(cx, *op, whole)
}

fn insert(cx: &mut Rewriter, op: InsertOp) -> Option<()> {
    let (part, dest) = (op.value_to_store(cx), op.dest(cx));
    let (own, lead) = (ones(cx, part), ones(cx, dest));
    when(own + lead > 0)?;
    let (part, dest) = (stripped(cx, part, own), stripped(cx, dest, lead));
    let mut position = Vec::from_iter(op.position(cx).into_iter().skip(lead));
    position.resize(shape_of(cx, dest).len() - shape_of(cx, part).len(), Index::Static(0));
    let whole = build::insert(cx, part, dest, position);
    by_widened(cx, *op, whole)
}

fn constant_mask(cx: &mut Rewriter, op: ConstantMaskOp) -> Option<()> {
    let (lead, bounds) = (ones(cx, op.result(cx)), op.mask_dim_sizes(cx).to_vec());
    when(lead > 0)?;
    let mask = build::constant_mask(cx, &dims(cx, op.result(cx))[lead..], &bounds[lead..]);
    by_widened(cx, *op, mask)
}

/// The transfer of `op` without those dimensions, and how many they are. Only a dimension of the
/// vector can be out of bounds, so each has to be in them.
fn shortened(cx: &mut Rewriter, op: Op) -> Option<(Transfer, usize)> {
    let (old, vector) = plain_transfer(cx, op)?;
    let (lead, shape) = (ones(cx, vector), dims(cx, vector));
    when(lead > 0 && (0..lead).all(|at| old.in_bounds[at] || old.along(at).is_none()))?;
    let mut access = with_dims(&old, &Vec::from_iter(lead as i64..shape.len() as i64));
    if let Some(mask) = old.mask {
        let wanted = dims_of(cx, access.mask_type(cx, like(cx, vector, &shape[lead..])));
        access.mask = Some(narrowed(cx, mask, &wanted));
    }
    Some((access, lead))
}

/// `mask`, without the dimensions of size one that `wanted` lacks.
fn narrowed(cx: &mut Rewriter, mask: Value, wanted: &[Dim]) -> Value {
    match dims(cx, mask).strip_suffix(wanted) {
        Some(lead) => stripped(cx, mask, lead.len()),
        None => build::shape_cast(cx, mask, wanted),
    }
}

fn read(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let (access, lead) = shortened(cx, *op)?;
    let ty = like(cx, op.vector(cx), &dims(cx, op.vector(cx))[lead..]);
    let vector = access.read(cx, ty, op.padding(cx)).vector(cx);
    by_widened(cx, *op, vector)
}

fn write(cx: &mut Rewriter, op: TransferWriteOp) -> Option<()> {
    let (access, lead) = shortened(cx, *op)?;
    let vector = stripped(cx, op.value_to_store(cx), lead);
    by_write(cx, *op, &access, vector)
}

fn elementwise(cx: &mut Rewriter, op: Op) -> Option<()> {
    when(is_mappable(cx, op))?;
    let (result, mut operands) = (op.results(cx)[0], op.operands(cx).to_vec());
    let lead = Some(ones(cx, result)).filter(|&lead| lead > 0)?;
    for operand in &mut operands {
        *operand = stripped(cx, *operand, if operand.ty(cx).is_vector(cx) { lead } else { 0 });
    }
    let ty = like(cx, result, &dims(cx, result)[lead..]);
    let computed = cx.clone_with(op, &operands, &[ty]).results(cx)[0];
    by_widened(cx, op, computed)
}

/// Drops the loop of the first dimension of the result.
fn contraction(cx: &mut Rewriter, op: ContractionOp) -> Option<()> {
    when(ones(cx, op.acc(cx)) > 0)?;
    let (mut operands, old) = (operands_of(cx, op), op.loops_of_operands(cx));
    let (dropped, mut sizes) = (old[2][0], op.loop_dims(cx));
    let loops = without_loop(&old, dropped);
    when(is_well_formed(&loops))?;
    let (root, mask) = unmask(cx, *op)?;
    for (operand, own) in operands.iter_mut().zip(&old) {
        let Some(at) = position_of(own, dropped) else { continue };
        if dims(cx, *operand)[..at].iter().any(|&dim| dim != Dim::UNIT) {
            let mut order = Vec::from_iter(0..own.len() as i64);
            order[..=at].rotate_right(1);
            *operand = build::transpose(cx, *operand, &order);
        }
        *operand = stripped(cx, *operand, 1);
    }
    sizes.remove(dropped as usize);
    let mask = mask.map(|mask| narrowed(cx, mask, &sizes));
    let new = contract(cx, op.kind(cx), operands, (sizes.len(), &loops));
    let result = under(cx, new, mask);
    by_widened(cx, root, result)
}
