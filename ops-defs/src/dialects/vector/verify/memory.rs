//! The ops that access tensors and buffers.

use super::*;
use crate::dialects::shaped::{has_identity_layout, shape_of};

verifiers! {
    TransferReadOp => read;
    TransferWriteOp => write;
    LoadOp => |cx, op| plain(cx, *op, op.base(cx), op.indices(cx), op.result(cx), "result");
    StoreOp => |cx, op| {
        plain(cx, *op, op.base(cx), op.indices(cx), op.value_to_store(cx), "valueToStore")
    };
    MaskedLoadOp => |cx, op| masked(cx, *op, op.indices(cx), "shape");
    MaskedStoreOp => |cx, op| masked(cx, *op, op.indices(cx), "shape");
    ExpandLoadOp => |cx, op| masked(cx, *op, op.indices(cx), "dim");
    CompressStoreOp => |cx, op| masked(cx, *op, op.indices(cx), "dim");
    GatherOp => |cx, op| masked(cx, *op, op.offsets(cx), "dim");
    ScatterOp => scatter;
    TypeCastOp => type_cast;
}

fn index_count(cx: &Context, op: Op, base: Value, indices: &[Value]) -> Verified {
    let Some(rank) = base.ty(cx).rank(cx).filter(|_| !base.ty(cx).is_vector(cx)) else {
        return Err(op.error(cx, "requires source to be a memref or ranked tensor type"));
    };
    ensure!(cx, op, indices.len() == rank, "requires {rank} indices");
    Ok(())
}

fn transfer(cx: &Context, op: Op, access: &Transfer, vector: Type) -> Verified {
    index_count(cx, op, access.base, &access.indices)?;
    let (element, map) = (element_of(cx, access.base), &access.map);
    let (within, rank) = (dims_of(cx, element).len(), dims_of(cx, vector).len());
    let (unit, of) = match element.is_vector(cx) {
        true => (row_width(cx, element), "minor 1-D vector of the source"),
        false => (width(cx, element), "source element type"),
    };
    ensure!(
        cx,
        op,
        row_width(cx, vector).checked_rem(unit).unwrap_or(0) == 0,
        "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth \
         of the {of}"
    );
    all(
        cx,
        op,
        &[
            (within <= rank, "requires source vector element and vector result ranks to match."),
            (
                map.results.len() + within == rank,
                "requires a permutation_map with result dims of the same rank as the vector type",
            ),
            (
                access.mask.is_none() || !element.is_vector(cx),
                "does not support masks with vector element type",
            ),
            (map.symbols == 0, "requires permutation_map without symbols"),
            (
                map.dims as usize == access.indices.len(),
                "requires a permutation_map with input dims of the same rank as the source type",
            ),
        ],
    )?;
    if let Some(found) = access.mask.map(|mask| mask.ty(cx)) {
        let wanted = access.mask_type(cx, vector);
        let (fits, [wanted, found]) = (found == wanted, [wanted, found].map(|ty| quoted(cx, ty)));
        let message = format_args!("inferred mask type ({wanted}) and mask operand type ({found})");
        ensure!(cx, op, fits, "{message} don't match");
    }
    ensure!(
        cx,
        op,
        access.in_bounds.len() == map.results.len(),
        "expects the in_bounds attr of same rank as permutation_map results: affine_map<{map}> vs \
         inBounds of size: {}",
        access.in_bounds.len()
    );
    let mut results = map.results.iter();
    all(
        cx,
        op,
        &[
            (
                results.all(|result| result.as_dim().is_some() || result.as_constant() == Some(0)),
                "requires a projected permutation_map (at most one dim or the zero constant can \
                 appear in each result)",
            ),
            (
                (0..map.dims)
                    .all(|dim| map.results.iter().filter(|own| own.uses_dim(dim)).count() < 2),
                "requires a permutation_map that is a permutation (found one dim used more than \
                 once)",
            ),
        ],
    )
}

fn read(cx: &Context, op: TransferReadOp) -> Verified {
    transfer(cx, *op, &op.transfer(cx), op.vector(cx).ty(cx))?;
    let (padding, element) = (op.padding(cx).ty(cx), element_of(cx, op.base(cx)));
    let message = match element.is_vector(cx) {
        true => "requires source element type and padding type to match.",
        false => "requires formal padding and source of the same elemental type",
    };
    all(cx, *op, &[(padding == element, message)])
}

fn write(cx: &Context, op: TransferWriteOp) -> Verified {
    let access = op.transfer(cx);
    let repeats = access.map.results.iter().any(|result| result.as_constant() == Some(0));
    index_count(cx, *op, access.base, &access.indices)?;
    ensure!(cx, op, !repeats, "should not have broadcast dimensions");
    transfer(cx, *op, &access, op.value_to_store(cx).ty(cx))
}

/// Checks a `load` or a `store`, whose vector messages call `name`.
fn plain(
    cx: &Context,
    op: Op,
    base: Value,
    indices: &[Value],
    vector: Value,
    name: &str,
) -> Verified {
    let (shape, element) = (dims(cx, vector), element_of(cx, base));
    let is_one_element = shape.iter().all(|&dim| dim == Dim::UNIT);
    let strides = base.ty(cx).strides_and_offset(cx).map(|layout| layout.0);
    let is_dense = strides.is_some_and(|strides| strides.last().is_none_or(|&last| last == 1));
    ensure!(cx, op, is_one_element || is_dense, "most minor memref dim must have unit stride");
    if element.is_vector(cx) {
        let is_same = element == vector.ty(cx);
        ensure!(cx, op, is_same, "base memref and {name} vector types should match");
    } else {
        let message = match name {
            "result" => "destination memref has lower rank than the result vector",
            _ => "source memref has lower rank than the vector to store",
        };
        ensure!(cx, op, shape.len() <= shape_of(cx, base).len(), "{message}");
        let plural = if name == "result" { "s" } else { "" };
        let is_same = element == element_of(cx, vector);
        ensure!(cx, op, is_same, "base and {name} element type{plural} should match");
    }
    index_count(cx, op, base, indices)
}

/// Checks an op whose operands are a base, its `indices`, perhaps distances, a mask and a vector.
fn masked(cx: &Context, op: Op, indices: &[Value], what: &str) -> Verified {
    let (base, vectors) = (op.operands(cx)[0], &op.operands(cx)[1 + indices.len()..]);
    let Some((&last, selectors)) = vectors.split_last() else { return Ok(()) };
    let loaded = op.results(cx).first().copied().filter(|result| result.ty(cx).is_vector(cx));
    let (vector, name) = loaded.map_or((last, "valueToStore"), |loaded| (loaded, "result"));
    let is_same = element_of(cx, base) == element_of(cx, vector);
    ensure!(cx, op, is_same, "base and {name} element type should match");
    index_count(cx, op, base, indices)?;
    for (&selector, role) in selectors.iter().zip(&["indices", "mask"][2 - selectors.len()..]) {
        let fits = dims(cx, selector) == dims(cx, vector);
        ensure!(cx, op, fits, "expected {name} {what} to match {role} {what}");
    }
    ensure!(cx, op, last.ty(cx) == vector.ty(cx), "expected pass_thru of same type as result type");
    Ok(())
}

fn scatter(cx: &Context, op: ScatterOp) -> Verified {
    masked(cx, *op, op.offsets(cx), "dim")?;
    let fits = op.results(cx).iter().all(|result| result.ty(cx) == op.base(cx).ty(cx));
    all(cx, *op, &[(fits, "expected result of same type as base")])
}

fn type_cast(cx: &Context, op: TypeCastOp) -> Verified {
    let [from, to] = [op.memref(cx), op.result(cx)];
    let is_plain = |value: Value| {
        let mut length = 1i64;
        let mut dense = Vec::from_iter(shape_of(cx, value).iter().rev().map(|&size| {
            let longer = length.saturating_mul(size);
            std::mem::replace(&mut length, longer)
        }));
        dense.reverse();
        let ty = value.ty(cx);
        has_identity_layout(cx, ty) || ty.strides_and_offset(cx) == Some((dense, 0))
    };
    let scalar = |value| element_of(cx, value).element_type_or_self(cx);
    let shape =
        |value| [shape_of(cx, value), element_of(cx, value).shape(cx).unwrap_or(&[])].concat();
    let has_one_space = from.ty(cx).memory_space(cx) == to.ty(cx).memory_space(cx);
    all(
        cx,
        *op,
        &[
            (is_plain(from), "expects operand to be a memref with identity layout"),
            (is_plain(to), "expects result to be a memref with identity layout"),
            (has_one_space, "expects result in same memory space"),
            (
                scalar(from) == scalar(to),
                "expects result and operand with same underlying scalar type",
            ),
            (
                shape(from) == shape(to),
                "expects concatenated result and operand shapes to be equal",
            ),
        ],
    )
}
