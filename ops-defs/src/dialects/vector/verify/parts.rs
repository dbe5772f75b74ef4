//! The ops that take and replace parts of a vector.

use super::*;

verifiers! {
    ExtractOp => extract;
    InsertOp => insert;
    ExtractStridedSliceOp => extract_slice;
    InsertStridedSliceOp => insert_slice;
    ScalableExtractOp => |cx, op| aligned(cx, *op, op.pos(cx), op.result(cx), "result");
    ScalableInsertOp => |cx, op| aligned(cx, *op, op.pos(cx), op.value_to_store(cx), "source");
    ToElementsOp => |cx, op| elements(cx, *op, op.source(cx), op.elements(cx), "source");
    FromElementsOp => |cx, op| elements(cx, *op, op.dest(cx), op.elements(cx), "dest");
}

fn aligned(cx: &Context, op: Op, position: i64, part: Value, name: &str) -> Verified {
    let is_aligned = position % dims(cx, part)[0].size == 0;
    holds(cx, op, is_aligned, &format!("position is a multiple of the {name} length."))
}

fn elements(cx: &Context, op: Op, vector: Value, elements: &[Value], name: &str) -> Verified {
    let fits = count(&dims(cx, vector)) == Some(elements.len() as i64)
        && elements.iter().all(|element| element.ty(cx) == element_of(cx, vector));
    holds(cx, op, fits, &format!("shaped type '{name}' matches 'elements' element count and types"))
}

/// Checks the position of an `extract` or an `insert` in a vector that messages call `name`.
fn position(cx: &Context, op: Op, whole: &[Dim], fixed: &[i64], name: &str) -> Verified {
    let is_short = fixed.len() <= whole.len();
    ensure!(cx, op, is_short, "expected position attribute of rank no greater than {name} rank");
    let tail = if name == "vector" { " or poison (-1)" } else { "" };
    for (at, (&index, dim)) in fixed.iter().zip(whole).enumerate() {
        ensure!(
            cx,
            op,
            index == DYNAMIC || (POISON_INDEX..dim.size).contains(&index),
            "expected position attribute #{} to be a non-negative integer smaller than the \
             corresponding {name} dimension{tail}",
            at + 1
        );
    }
    Ok(())
}

fn is_zero_d(cx: &Context, value: Value) -> bool {
    value.ty(cx).rank(cx) == Some(0)
}

const UNPAIRED: &str = "mismatch between dynamic and static positions";

fn extract(cx: &Context, op: ExtractOp) -> Verified {
    let (source, fixed, result) = (op.source(cx), op.static_position(cx), op.result(cx));
    let message = "expected a scalar instead of a 0-d vector as the result type";
    require!(cx, op, !is_zero_d(cx, result), "{message}");
    ensure!(cx, op, dynamic_count(fixed) == op.dynamic_position(cx).len(), "{UNPAIRED}");
    let shape = dims(cx, source);
    position(cx, *op, &shape, fixed, "vector")?;
    // A vector of one element may stand for a scalar.
    let wanted = like_or_scalar(cx, source, &shape[fixed.len()..]);
    let is_lone = fixed.len() == shape.len() && dims(cx, result) == [Dim::UNIT];
    let fits = is_lone || result.ty(cx) == wanted;
    let [wanted, found] = [wanted, result.ty(cx)].map(|ty| quoted(cx, ty));
    let message = "are incompatible with return type(s) of operation";
    ensure!(cx, op, fits, "inferred type(s) {wanted} {message} {found}");
    Ok(())
}

fn insert(cx: &Context, op: InsertOp) -> Verified {
    let (part, fixed) = (op.value_to_store(cx), op.static_position(cx));
    let message = "expected a scalar instead of a 0-d vector as the source operand";
    require!(cx, op, !is_zero_d(cx, part), "{message}");
    ensure!(cx, op, dynamic_count(fixed) == op.dynamic_position(cx).len(), "{UNPAIRED}");
    let (inner, shape) = (dims(cx, part), dims(cx, op.dest(cx)));
    let fits = fixed.len() > shape.len() || fixed.len() + inner.len() == shape.len();
    let what = match inner.is_empty() {
        true => "to match the dest vector rank",
        false => "+ source rank to match dest vector rank",
    };
    ensure!(cx, op, fits, "expected position attribute rank {what}");
    position(cx, *op, &shape, fixed, "dest vector")?;
    ensure!(cx, op, shape.ends_with(&inner), "expected the source to have the trailing dimensions");
    Ok(())
}

/// Checks that each number is at least `least`, and less than `least` more than its dimension.
fn confined(cx: &Context, op: Op, name: &str, list: &[i64], shape: &[Dim], least: i64) -> Verified {
    for (at, (number, dim)) in list.iter().zip(shape).enumerate() {
        let end = i128::from(dim.size) + i128::from(least);
        let fits = (least.into()..end).contains(&i128::from(*number));
        ensure!(cx, op, fits, "expected {name} dimension {at} to be confined to [{least}, {end})");
    }
    Ok(())
}

fn sums(first: &[i64], second: &[i64]) -> Vec<i64> {
    first.iter().zip(second).map(|(a, b)| a.saturating_add(*b)).collect()
}

fn unit_strides(cx: &Context, op: Op, strides: &[i64]) -> Verified {
    let are_ones = strides.iter().all(|&stride| stride == 1);
    ensure!(cx, op, are_ones, "expected strides to be confined to [1, 2)");
    Ok(())
}

/// A scalable dimension cannot be cut.
fn whole_if_scalable(cx: &Context, op: Op, at: usize, size: i64, dim: Dim) -> Verified {
    ensure!(
        cx,
        op,
        !dim.scalable || size == dim.size,
        "expected size at idx={at} to match the corresponding base size from the input vector \
         ({size} vs {})",
        dim.size
    );
    Ok(())
}

fn extract_slice(cx: &Context, op: ExtractStridedSliceOp) -> Verified {
    let (offsets, sizes, strides) = (op.offsets(cx), op.sizes(cx), op.strides(cx));
    let (whole, rank) = (dims(cx, op.source(cx)), offsets.len());
    let has_one_length = sizes.len() == rank && strides.len() == rank;
    all(
        cx,
        *op,
        &[
            (has_one_length, "expected offsets, sizes and strides attributes of same size"),
            (rank <= whole.len(), "expected offsets attribute of rank no greater than vector rank"),
        ],
    )?;
    confined(cx, *op, "offsets", &offsets, &whole, 0)?;
    confined(cx, *op, "sizes", &sizes, &whole, 1)?;
    unit_strides(cx, *op, &strides)?;
    confined(cx, *op, "sum(offsets, sizes)", &sums(&offsets, &sizes), &whole, 1)?;
    let mut shape = whole.clone();
    shape.iter_mut().zip(&sizes).for_each(|(dim, &size)| dim.size = size);
    let wanted = like(cx, op.source(cx), &shape);
    let fits = op.result(cx).ty(cx) == wanted;
    ensure!(cx, op, fits, "expected result type to be {}", quoted(cx, wanted));
    (0..rank).try_for_each(|at| whole_if_scalable(cx, *op, at, sizes[at], whole[at]))
}

fn insert_slice(cx: &Context, op: InsertStridedSliceOp) -> Verified {
    let (offsets, strides) = (op.offsets(cx), op.strides(cx));
    let (part, whole) = (dims(cx, op.value_to_store(cx)), dims(cx, op.dest(cx)));
    all(
        cx,
        *op,
        &[
            (
                offsets.len() == whole.len(),
                "expected offsets of same size as destination vector rank",
            ),
            (strides.len() == part.len(), "expected strides of same size as source vector rank"),
            (
                part.len() <= whole.len(),
                "expected source rank to be no greater than destination rank",
            ),
        ],
    )?;
    confined(cx, *op, "offsets", &offsets, &whole, 0)?;
    unit_strides(cx, *op, &strides)?;
    let lead = whole.len() - part.len();
    let sizes = Vec::from_iter(std::iter::repeat_n(1, lead).chain(part.iter().map(|dim| dim.size)));
    confined(cx, *op, "sum(offsets, source vector shape)", &sums(&offsets, &sizes), &whole, 1)?;
    for (at, (own, &other)) in part.iter().zip(&whole[lead..]).enumerate() {
        let agrees = own.scalable == other.scalable;
        ensure!(cx, op, agrees, "mismatching scalable flags (at source vector idx={at})");
        whole_if_scalable(cx, *op, at, own.size, other)?;
    }
    Ok(())
}
