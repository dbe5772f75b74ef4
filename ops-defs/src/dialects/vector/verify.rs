//! The verifiers of the ops that only work on vectors.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, dynamic_count};

use super::dims::{broadcast_mismatch, like_or_scalar};
use super::*;
use crate::dialects::shaped::{element_of, quoted, require};

/// Gives each op a verifier that is a function of the context and the op.
macro_rules! verifiers {
    ($($op:ty => $verify:expr;)*) => {$(
        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                let verify: fn(&Context, Self) -> Verified = $verify;
                verify(cx, self)
            }
        }
    )*};
}

pub(super) use verifiers;

verifiers! {
    ContractionOp => contraction;
    ReductionOp => reduction;
    MultiDimReductionOp => multi_reduction;
    OuterProductOp => outer_product;
    ScanOp => scan;
    BroadcastOp => broadcast;
    TransposeOp => transpose;
    ShapeCastOp => shape_cast;
    BitCastOp => bit_cast;
    ShuffleOp => shuffle;
    InterleaveOp => interleave;
    DeinterleaveOp => deinterleave;
    ExtractOp => extract;
    InsertOp => insert;
    ExtractStridedSliceOp => extract_slice;
    InsertStridedSliceOp => insert_slice;
    ScalableExtractOp => |cx, op| aligned(cx, *op, op.pos(cx), op.result(cx), "result");
    ScalableInsertOp => |cx, op| aligned(cx, *op, op.pos(cx), op.value_to_store(cx), "source");
    ToElementsOp => |cx, op| elements(cx, *op, op.source(cx), op.elements(cx), "source");
    FromElementsOp => |cx, op| elements(cx, *op, op.dest(cx), op.elements(cx), "dest");
    ConstantMaskOp => constant_mask;
    CreateMaskOp => create_mask;
    MaskOp => mask;
    PrintOp => print;
}

/// Fails with the first message whose condition does not hold.
pub(super) fn all(cx: &Context, op: Op, checks: &[(bool, &str)]) -> Verified {
    checks.iter().find(|check| !check.0).map_or(Ok(()), |check| Err(op.error(cx, check.1)))
}

fn contraction(cx: &Context, op: ContractionOp) -> Verified {
    let element = element_of(cx, op.lhs(cx));
    let is_signless = !element.is_integer(cx) || element.is_signless_integer(cx);
    ensure!(cx, op, is_signless, "only supports signless integer types");
    let (maps, kinds) = (op.indexing_maps(cx), op.iterator_types(cx));
    ensure!(cx, op, maps.len() == 3, "expected an indexing map for each vector operand");
    for (at, (map, &operand)) in maps.iter().zip(op.operands(cx)).enumerate() {
        let (inputs, rank) = (kinds.len(), dims(cx, operand).len());
        let check = |holds: bool, what: std::fmt::Arguments| {
            ensure!(cx, op, holds, "expected indexing map {at} to {what}");
            Verified::Ok(())
        };
        check(map.symbols == 0, format_args!("have no symbols"))?;
        check(map.dims as usize == inputs, format_args!("have {inputs} number of inputs"))?;
        check(map.results.len() == rank, format_args!("have {rank} number of outputs"))?;
        let is_permutation = map.is_projected_permutation(false);
        check(is_permutation, format_args!("be a projected permutation of its inputs"))?;
    }
    let [lhs, rhs, acc] = op.loops_of_operands(cx);
    let size = |operand, loops: &[i64], wanted: usize| {
        Some(dims(cx, operand)[loops.iter().position(|&own| own == wanted as i64)?].size)
    };
    let sizes = |at| (size(op.lhs(cx), &lhs, at), size(op.rhs(cx), &rhs, at));
    let shared = |kind| {
        let loops = (0..kinds.len()).filter(|&at| kinds[at] == kind).map(sizes);
        Vec::from_iter(loops.filter_map(|(left, right)| Some(left? == right?)))
    };
    let (contracted, batch) = (shared(IteratorType::Reduction), shared(IteratorType::Parallel));
    let is_covered = (0..kinds.len()).all(|at| sizes(at) != (None, None));
    all(
        cx,
        *op,
        &[
            (!contracted.is_empty(), "expected at least one contracting dimension pair"),
            (!contracted.contains(&false), "invalid contracting dimension map"),
            (!batch.contains(&false), "invalid batch dimension map"),
        ],
    )?;
    let (found, result) = (op.acc(cx).ty(cx), op.result(cx).ty(cx));
    if lhs.len() == contracted.len() && rhs.len() == contracted.len() {
        let is_scalar = !found.is_vector(cx) && !result.is_vector(cx);
        ensure!(cx, op, is_scalar, "invalid accumulator/result vector shape");
    } else {
        all(
            cx,
            *op,
            &[
                (
                    found.is_vector(cx) && result.is_vector(cx),
                    "invalid accumulator/result vector shape",
                ),
                (is_covered, "expected all dimensions to be either a LHS or a RHS dimension"),
            ],
        )?;
        let wanted = like(cx, op.result(cx), &permuted(&op.loop_dims(cx), &acc));
        let (fits, wanted) = (found == wanted && result == wanted, quoted(cx, wanted));
        ensure!(cx, op, fits, "invalid accumulator/result vector shape, expected: {wanted}");
    }
    let is_supported = op.kind(cx).supports(cx, result.element_type_or_self(cx));
    ensure!(cx, op, is_supported, "unsupported contraction type");
    Ok(())
}

fn supported(cx: &Context, op: Op, kind: CombiningKind, element: Type) -> Verified {
    let (holds, element) = (kind.supports(cx, element), quoted(cx, element));
    ensure!(cx, op, holds, "unsupported reduction type {element} for kind '{kind}'");
    Ok(())
}

fn reduction(cx: &Context, op: ReductionOp) -> Verified {
    let rank = dims(cx, op.vector(cx)).len();
    ensure!(cx, op, rank <= 1, "unsupported reduction rank: {rank}");
    supported(cx, *op, op.kind(cx), op.dest(cx).ty(cx))
}

fn multi_reduction(cx: &Context, op: MultiDimReductionOp) -> Verified {
    let (source, reduced) = (op.source(cx), op.reduction_dims(cx));
    let shape = dims(cx, source);
    let exists = reduced.iter().all(|at| (0..shape.len() as i64).contains(at));
    ensure!(cx, op, exists, "reduces a dimension that the source does not have");
    let kept = Vec::from_iter((0..shape.len() as i64).filter(|at| !reduced.contains(at)));
    let fits = op.dest(cx).ty(cx) == like_or_scalar(cx, source, &permuted(&shape, &kept));
    let [dest, source] = [op.dest(cx), source].map(|value| quoted(cx, value.ty(cx)));
    ensure!(cx, op, fits, "destination type {dest} is incompatible with source type {source}");
    Ok(())
}

fn outer_product(cx: &Context, op: OuterProductOp) -> Verified {
    let [lhs, rhs, result] = [op.lhs(cx), op.rhs(cx), op.result(cx)].map(|value| dims(cx, value));
    let is_matrix = op.rhs(cx).ty(cx).is_vector(cx);
    let size = |dims: &[Dim], at: usize| dims.get(at).map(|dim| dim.size);
    let scales_first = is_matrix && lhs[0].scalable && rhs.iter().any(|dim| !dim.scalable);
    let has_one_type = op.acc(cx).is_none_or(|acc| acc.ty(cx) == op.result(cx).ty(cx));
    all(
        cx,
        *op,
        &[
            (lhs.len() == 1, "expected 1-d vector for operand #1"),
            (!is_matrix || rhs.len() == 1, "expected 1-d vector for operand #2"),
            (!is_matrix || result.len() == 2, "expected 2-d vector result"),
            (is_matrix || result.len() == 1, "expected 1-d vector result"),
            (size(&lhs, 0) == size(&result, 0), "expected #1 operand dim to match result dim #1"),
            (size(&rhs, 0) == size(&result, 1), "expected #2 operand dim to match result dim #2"),
            (!scales_first, "expected either both or only #2 operand dim to be scalable"),
            (has_one_type, "expected operand #3 of same type as result type"),
            (op.kind(cx).supports(cx, element_of(cx, op.lhs(cx))), "unsupported outerproduct type"),
        ],
    )
}

fn scan(cx: &Context, op: ScanOp) -> Verified {
    let (mut shape, along) = (dims(cx, op.source(cx)), op.reduction_dim(cx));
    let (rank, initial) = (shape.len() as i64, dims(cx, op.initial_value(cx)));
    let exists = (0..rank).contains(&along);
    ensure!(cx, op, exists, "reduction dimension {along} has to be less than {rank}");
    shape.remove(along as usize);
    let (found, wanted) = (initial.len(), shape.len());
    ensure!(cx, op, found == wanted, "initial value rank {found} has to be equal to {wanted}");
    ensure!(cx, op, initial == shape, "incompatible input/initial value shapes");
    supported(cx, *op, op.kind(cx), element_of(cx, op.source(cx)))
}

fn broadcast(cx: &Context, op: BroadcastOp) -> Verified {
    let (source, result) = (op.source(cx), op.vector(cx));
    let (from, to) = (dims(cx, source), dims(cx, result));
    let is_known = source.ty(cx).is_vector(cx) || source.ty(cx) == element_of(cx, result);
    ensure!(cx, op, is_known, "source type is not a vector");
    ensure!(cx, op, from.len() <= to.len(), "source rank higher than destination rank");
    match broadcast_mismatch(&from, &to) {
        Some((from, to)) => Err(op.error(cx, format_args!("dimension mismatch ({from} vs. {to})"))),
        None => Ok(()),
    }
}

fn transpose(cx: &Context, op: TransposeOp) -> Verified {
    let (from, to) = (dims(cx, op.vector(cx)), dims(cx, op.result(cx)));
    let (order, rank) = (op.permutation(cx), to.len());
    ensure!(cx, op, from.len() == rank, "vector result rank mismatch: {rank}");
    ensure!(cx, op, order.len() == rank, "transposition length mismatch: {}", order.len());
    for (place, &at) in order.iter().enumerate() {
        ensure!(cx, op, (0..rank as i64).contains(&at), "transposition index out of range: {at}");
        ensure!(cx, op, !order[..place].contains(&at), "duplicate position index: {at}");
        ensure!(cx, op, to[place] == from[at as usize], "dimension size mismatch at: {at}");
    }
    Ok(())
}

fn shape_cast(cx: &Context, op: ShapeCastOp) -> Verified {
    let ends = [op.source(cx), op.result(cx)];
    let is_same = element_of(cx, ends[0]) == element_of(cx, ends[1]);
    ensure!(cx, op, is_same, "has different source and result element types");
    let shapes = ends.map(|value| dims(cx, value));
    let elements = shapes.each_ref().map(|dims| count(dims).unwrap_or(i64::MAX));
    let scalable = shapes.map(|dims| dims.iter().filter(|dim| dim.scalable).count() as i64);
    for (what, [from, to]) in [("elements", elements), ("scalable dims", scalable)] {
        let message = format_args!("has different number of {what} at source ({from})");
        ensure!(cx, op, from == to, "{message} and result ({to})");
    }
    Ok(())
}

/// The number of bits of an element. An index counts as 64.
pub(super) fn width(cx: &Context, ty: Type) -> i128 {
    ty.element_type_or_self(cx).bit_width(cx).unwrap_or(64).into()
}

/// The number of bits of a row.
pub(super) fn row_width(cx: &Context, ty: Type) -> i128 {
    width(cx, ty) * i128::from(dims_of(cx, ty).last().map_or(1, |dim| dim.size))
}

fn bit_cast(cx: &Context, op: BitCastOp) -> Verified {
    let (from, to) = (dims(cx, op.source(cx)), dims(cx, op.result(cx)));
    for at in 0..from.len().saturating_sub(1) {
        ensure!(cx, op, from[at].size == to[at].size, "dimension size mismatch at: {at}");
    }
    let fits = row_width(cx, op.source(cx).ty(cx)) == row_width(cx, op.result(cx).ty(cx));
    let what = if from.is_empty() { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(cx, op, fits, "source/result bitwidth of the {what} must be equal");
    Ok(())
}

impl InferResultTypes for ShuffleOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        ensure!(cx, self, !self.mask(cx).is_empty(), "invalid mask length");
        let mut shape = vec![Dim::fixed(self.mask(cx).len() as i64)];
        shape.extend(dims(cx, self.v1(cx)).into_iter().skip(1));
        Ok(vec![like(cx, self.v1(cx), &shape)])
    }
}

fn shuffle(cx: &Context, op: ShuffleOp) -> Verified {
    let [first, second, result] = [op.v1(cx), op.v2(cx), op.vector(cx)].map(|own| dims(cx, own));
    let has_one_rank = first.len() == second.len() && result.len() == first.len().max(1);
    ensure!(cx, op, has_one_rank, "rank mismatch");
    let is_alike = (1..first.len()).all(|at| first[at] == second[at] && first[at] == result[at]);
    ensure!(cx, op, is_alike, "dimension mismatch");
    ensure!(cx, op, op.mask(cx).len() as i64 == result[0].size, "mask length mismatch");
    let rows = |dims: &[Dim]| dims.first().map_or(1, |dim| dim.size);
    let range = POISON_INDEX..rows(&first).saturating_add(rows(&second));
    for (at, row) in op.mask(cx).iter().enumerate() {
        ensure!(cx, op, range.contains(row), "mask index #{} out of range", at + 1);
    }
    Ok(())
}

/// Whether the rows of `whole` are twice as long as those of `half`, and nothing else differs.
fn is_double(cx: &Context, half: Value, whole: Value) -> bool {
    let mut shape = dims(cx, half);
    let last = shape.pop().unwrap_or(Dim::UNIT);
    shape.push(Dim { size: last.size.saturating_mul(2), ..last });
    whole.ty(cx) == like(cx, half, &shape)
}

fn holds(cx: &Context, op: Op, condition: bool, what: &str) -> Verified {
    ensure!(cx, op, condition, "failed to verify that {what}");
    Ok(())
}

fn interleave(cx: &Context, op: InterleaveOp) -> Verified {
    let fits = is_double(cx, op.lhs(cx), op.result(cx));
    holds(cx, *op, fits, "type of 'result' is double the width of the inputs")
}

fn deinterleave(cx: &Context, op: DeinterleaveOp) -> Verified {
    let is_even = dims(cx, op.source(cx)).last().is_some_and(|dim| dim.size % 2 == 0);
    let what = "the trailing dimension of the source vector has an even number of elements";
    holds(cx, *op, is_even, what)?;
    let what =
        "the trailing dimension of the results is half the width of source trailing dimension";
    holds(cx, *op, is_double(cx, op.res1(cx), op.source(cx)), what)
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
        let end = dim.size.saturating_add(least);
        let fits = (least..end).contains(number);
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

fn constant_mask(cx: &Context, op: ConstantMaskOp) -> Verified {
    let (bounds, shape) = (op.mask_dim_sizes(cx), dims(cx, op.result(cx)));
    if shape.is_empty() {
        require!(cx, op, bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
        let message = "mask dim size must be either 0 or 1 for 0-D vectors";
        require!(cx, op, (0..=1).contains(&bounds[0]), "{message}");
        return Ok(());
    }
    let pairs = || bounds.iter().zip(&shape);
    let are_inside = pairs().all(|(bound, dim)| (0..=dim.size).contains(bound));
    let cuts_none = pairs().all(|(bound, dim)| !dim.scalable || [0, dim.size].contains(bound));
    all(
        cx,
        *op,
        &[
            (
                bounds.len() == shape.len(),
                "must specify array attr of size equal vector result rank",
            ),
            (are_inside, "array attr of size out of bounds of vector result dimension size"),
            (cuts_none, "only supports 'none set' or 'all set' scalable dimensions"),
            (
                !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim",
            ),
        ],
    )
}

fn create_mask(cx: &Context, op: CreateMaskOp) -> Verified {
    let (found, rank) = (op.operands(cx).len(), dims(cx, op.result(cx)).len());
    all(
        cx,
        *op,
        &[
            (rank > 0 || found == 1, "must specify exactly one operand for 0-D create_mask"),
            (
                rank == 0 || found == rank,
                "must specify an operand for each result vector dimension",
            ),
        ],
    )
}

fn mask(cx: &Context, op: MaskOp) -> Verified {
    let ops = Vec::from_iter(op.mask_region(cx).ops(cx).take(3));
    ensure!(cx, op, ops.len() <= 2, "expects only one operation to mask");
    let Some(end) = ops.last().filter(|end| end.is::<YieldOp>(cx)) else {
        return Err(op.error(cx, "expects a terminator within the mask region"));
    };
    let (yielded, results) = (end.operands(cx), op.results(cx));
    let message = "expects number of results to match mask region yielded values";
    ensure!(cx, op, yielded.len() == results.len(), "{message}");
    let inner = if ops.len() == 2 { ops[0].results(cx) } else { yielded };
    let vectors = inner.iter().filter(|result| result.ty(cx).is_vector(cx)).count();
    all(
        cx,
        *op,
        &[
            (
                ops.len() == 1 || ops[0].is::<MaskableOpInterface>(cx),
                "expects a MaskableOpInterface within the mask region",
            ),
            (
                inner.len() == results.len(),
                "expects number of results to match maskable operation number of results",
            ),
            (
                inner == yielded,
                "expects all the results from the MaskableOpInterface to match all the values returned \
             by the terminator",
            ),
            (
                cx.types_of(inner) == cx.types_of(results),
                "expects result type to match maskable operation result type",
            ),
            (ops.len() == 1 || vectors <= 1, "multiple vector results not supported"),
        ],
    )
}

/// These ask the masked op, which has to be valid first.
impl VerifyRegions for MaskOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let inner = self.maskable_op(cx).and_then(|op| op.cast::<MaskableOpInterface>(cx));
        if let Some(wanted) = inner.map(|inner| inner.expected_mask_type(cx)) {
            let (fits, wanted) = (self.mask(cx).ty(cx) == wanted, quoted(cx, wanted));
            ensure!(cx, self, fits, "expects a {wanted} mask for the maskable operation");
        }
        let Some(passthru) = self.passthru(cx) else { return Ok(()) };
        let results = cx.types_of(self.results(cx));
        all(
            cx,
            *self,
            &[
                (
                    inner.is_none_or(|inner| inner.supports_passthru(cx)),
                    "doesn't expect a passthru argument for this maskable operation",
                ),
                (results.len() == 1, "expects result when passthru argument is provided"),
                (results == [passthru.ty(cx)], "expects passthru type to match result type"),
            ],
        )
    }
}

fn print(cx: &Context, op: PrintOp) -> Verified {
    let is_plain = op.source(cx).is_none() && op.punctuation(cx) == PrintPunctuation::NewLine;
    let what = "`source` or `punctuation` are not set when printing strings";
    holds(cx, *op, is_plain || op.string_literal_attr(cx).is_none(), what)
}
