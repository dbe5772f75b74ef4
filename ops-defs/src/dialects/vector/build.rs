//! Functions that create vector ops, and work out their types. None of them folds.
//!
//! Those for ops that cannot be masked give the result. The others give the op, for [`masked`].

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Float, Index, IntoIndices};

use super::dims::like_or_scalar;
use super::*;
use crate::dialects::arith::{self, ConstantOp};
use crate::dialects::ub::PoisonOp;

/// A constant of a scalar or vector type whose elements are all `number`.
pub fn splat(cx: &mut Rewriter, ty: Type, number: i64) -> Value {
    let element = ty.element_type_or_self(cx);
    let scalar = match element.float_kind(cx) {
        Some(kind) => cx.exact_float_attr(Float::from_integer(kind, number)),
        None if element.is_bool(cx) => cx.bool_attr(number != 0),
        None => cx.int_attr(element, number),
    };
    let whole = ty.is_vector(cx).then(|| cx.dense_attr(ty, &[scalar])).flatten();
    ConstantOp::builder(whole.unwrap_or(scalar)).build(cx).result(cx)
}

/// A `ub.poison`.
pub fn poison(cx: &mut Rewriter, ty: Type) -> Value {
    PoisonOp::builder(ty).build(cx).result(cx)
}

/// Repeats a scalar or a vector until it has these dimensions.
pub fn broadcast(cx: &mut Rewriter, source: Value, dims: &[Dim]) -> Value {
    BroadcastOp::builder(like(cx, source, dims), source).build(cx).vector(cx)
}

/// Dimension `i` of the result is dimension `permutation[i]` of `source`.
pub fn transpose(cx: &mut Rewriter, source: Value, permutation: &[i64]) -> Value {
    let ty = like(cx, source, &permuted(&dims(cx, source), permutation));
    TransposeOp::builder(ty, source, permutation).build(cx).result(cx)
}

/// The elements of `source` in these dimensions.
pub fn shape_cast(cx: &mut Rewriter, source: Value, dims: &[Dim]) -> Value {
    ShapeCastOp::builder(like(cx, source, dims), source).build(cx).result(cx)
}

/// The part at `position` in the leading dimensions: a scalar if that names them all.
pub fn extract(cx: &mut Rewriter, source: Value, position: impl IntoIndices) -> Value {
    extract_at(cx, source, &position.into_indices(cx))
}

fn extract_at(cx: &mut Rewriter, source: Value, position: &[Index]) -> Value {
    let (fixed, dynamic) = Index::split(position);
    let ty = like_or_scalar(cx, source, &dims(cx, source)[fixed.len()..]);
    ExtractOp::builder(ty, source, &fixed).dynamic_position(&dynamic).build(cx).result(cx)
}

/// `dest`, with `part` at `position` in its leading dimensions.
pub fn insert(cx: &mut Rewriter, part: Value, dest: Value, position: impl IntoIndices) -> Value {
    insert_at(cx, part, dest, &position.into_indices(cx))
}

fn insert_at(cx: &mut Rewriter, part: Value, dest: Value, position: &[Index]) -> Value {
    let (fixed, dynamic) = Index::split(position);
    InsertOp::builder(part, dest, &fixed).dynamic_position(&dynamic).build(cx).result(cx)
}

/// A box of `source`. Dimensions that the lists do not reach are taken whole.
pub fn extract_slice(cx: &mut Rewriter, source: Value, offsets: &[i64], sizes: &[i64]) -> Value {
    let mut shape = dims(cx, source);
    shape.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.size = size);
    let (ty, strides) = (like(cx, source, &shape), vec![1; sizes.len()]);
    ExtractStridedSliceOp::builder(ty, source, offsets, sizes, &strides).build(cx).result(cx)
}

/// `dest`, with `part` at `offsets`, of which there is one for each dimension of `dest`.
pub fn insert_slice(cx: &mut Rewriter, part: Value, dest: Value, offsets: &[i64]) -> Value {
    let strides = vec![1; dims(cx, part).len()];
    InsertStridedSliceOp::builder(part, dest, offsets, &strides).build(cx).result(cx)
}

/// The rows of `first` and then `second` that have these numbers.
pub fn shuffle(cx: &mut Rewriter, first: Value, second: Value, rows: &[i64]) -> Value {
    ShuffleOp::builder(first, second, rows).build(cx).vector(cx)
}

/// `lhs * rhs + acc`, rounded once.
pub fn fma(cx: &mut Rewriter, lhs: Value, rhs: Value, acc: Value) -> Value {
    FMAOp::builder(lhs, rhs, acc).build(cx).result(cx)
}

/// The indices 0, 1, 2 and so on.
pub fn step(cx: &mut Rewriter, dim: Dim) -> Value {
    StepOp::builder(vector_type(cx, &[dim], cx.index_type())).build(cx).result(cx)
}

/// The number of elements along `dim`, as an index.
pub fn length(cx: &mut Rewriter, dim: Dim) -> Value {
    let size = ConstantOp::create_index(cx, dim.size);
    if !dim.scalable {
        return size;
    }
    let scale = VectorScaleOp::builder().build(cx).res(cx);
    arith::MulIOp::builder(size, scale).build(cx).result(cx)
}

/// A mask that is on below each of `bounds`.
pub fn create_mask(cx: &mut Rewriter, dims: &[Dim], bounds: &[Value]) -> Value {
    let ty = vector_type(cx, dims, cx.int_type(1));
    CreateMaskOp::builder(ty).operands(bounds).build(cx).result(cx)
}

/// The same for constants, which must lie within the dimensions.
pub fn constant_mask(cx: &mut Rewriter, dims: &[Dim], bounds: &[i64]) -> Value {
    let ty = vector_type(cx, dims, cx.int_type(1));
    let bounds = if bounds.contains(&0) { &vec![0; bounds.len()] } else { bounds };
    ConstantMaskOp::builder(ty, bounds).build(cx).result(cx)
}

/// Combines the elements of a 1-D vector, and `acc`.
pub fn reduction(
    cx: &mut Rewriter,
    kind: CombiningKind,
    source: Value,
    acc: Option<Value>,
) -> ReductionOp {
    let builder = ReductionOp::builder(source.ty(cx).element_type_or_self(cx), kind, source);
    if let Some(acc) = acc { builder.acc(acc) } else { builder }.build(cx)
}

/// Combines `acc` with the elements along the dimensions `reduced`. It is a scalar if those are
/// all.
pub fn multi_reduction(
    cx: &mut Rewriter,
    kind: CombiningKind,
    source: Value,
    acc: Value,
    reduced: &[i64],
) -> MultiDimReductionOp {
    MultiDimReductionOp::builder(kind, source, acc, reduced).build(cx)
}

/// A contraction of `[lhs, rhs, acc]` through their maps. It reduces the loops that `acc` lacks.
pub fn contract(
    cx: &mut Rewriter,
    kind: CombiningKind,
    [lhs, rhs, acc]: [Value; 3],
    maps: &[AffineMap],
) -> ContractionOp {
    let loop_kind = |dim| match maps[2].results.iter().any(|result| result.uses_dim(dim)) {
        true => IteratorType::Parallel,
        false => IteratorType::Reduction,
    };
    let loops = Vec::from_iter((0..maps[2].dims).map(loop_kind));
    let maps = Vec::from_iter(maps);
    ContractionOp::builder(acc.ty(cx), lhs, rhs, acc, &maps, &loops).kind(kind).build(cx)
}

/// Each element of `lhs` times each of `rhs`, which may be a scalar, combined with `acc`.
pub fn outer_product(
    cx: &mut Rewriter,
    kind: CombiningKind,
    lhs: Value,
    rhs: Value,
    acc: Option<Value>,
) -> OuterProductOp {
    let ty = like(cx, lhs, &[dims(cx, lhs), dims(cx, rhs)].concat());
    let builder = OuterProductOp::builder(ty, lhs, rhs).kind(kind);
    if let Some(acc) = acc { builder.acc(acc) } else { builder }.build(cx)
}

/// Reads the elements at `distances` from `offsets` where `mask` is on, and keeps `pass_thru`
/// elsewhere.
pub fn gather(
    cx: &mut Rewriter,
    base: Value,
    offsets: &[Value],
    distances: Value,
    mask: Value,
    pass_thru: Value,
) -> GatherOp {
    GatherOp::builder(pass_thru.ty(cx), base, distances, mask, pass_thru).offsets(offsets).build(cx)
}

/// Moves `op` into a new `vector.mask`, which takes its place and its uses, and is returned. With
/// no mask, `op` is returned.
pub fn masked(cx: &mut Rewriter, op: impl Into<Op>, mask: Option<Value>) -> Op {
    let op = op.into();
    mask.map_or(op, |mask| *masked_with(cx, op, mask, None))
}

/// As [`masked`], where `passthru` gives the elements that are masked off.
pub fn masked_with(cx: &mut Rewriter, op: Op, mask: Value, passthru: Option<Value>) -> MaskOp {
    let results = op.results(cx).to_vec();
    let types = cx.types_of(&results);
    let mut builder = MaskOp::builder(mask).results_types(&types).at(op.location(cx));
    if let Some(passthru) = passthru {
        builder = builder.passthru(passthru);
    }
    // The insertion point may be tied to `op`, which is about to move.
    let point = cx.insertion_point();
    let around = cx.at(InsertPoint::Before(op), |cx| builder.build(cx));
    for (at, &result) in results.iter().enumerate() {
        cx.replace_uses(result, around.results(cx)[at]);
    }
    let end = cx.build_block(around.mask_region(cx), &[], |cx, _| {
        YieldOp::builder().operands(&results).at(op.location(cx)).build(cx)
    });
    cx.move_op(op, InsertPoint::Before(*end));
    match point {
        Some(InsertPoint::After(at)) if at == op => {
            cx.set_insertion_point(InsertPoint::After(*around))
        }
        Some(InsertPoint::Before(at)) if at == op => {
            cx.set_insertion_point(InsertPoint::Before(*around))
        }
        _ => {}
    }
    around
}

/// The product of two scalars or vectors, of integers or of floats.
pub fn multiply(cx: &mut Rewriter, lhs: Value, rhs: Value) -> Value {
    combine(cx, CombiningKind::Mul, lhs, rhs)
}

/// Combines two scalars or vectors, element by element, with an op of the arith dialect.
pub fn combine(cx: &mut Rewriter, kind: CombiningKind, lhs: Value, rhs: Value) -> Value {
    let is_float = lhs.ty(cx).element_type_or_self(cx).is_float(cx);
    let mut state = OpState::new(cx, kind.arith_name(is_float));
    cx.create(state.operands(&[lhs, rhs]).results(&[lhs.ty(cx)])).results(cx)[0]
}

/// `if_true` where `mask` is on, and `if_false` elsewhere. With no mask, `if_true`.
pub fn select(cx: &mut Rewriter, mask: Option<Value>, if_true: Value, if_false: Value) -> Value {
    mask.map_or(if_true, |mask| {
        arith::SelectOp::builder(mask, if_true, if_false).build(cx).result(cx)
    })
}

impl CombiningKind {
    /// The kind that does what an op of the arith dialect does.
    pub fn of(cx: &Context, op: Op) -> Option<Self> {
        use CombiningKind::*;
        let all = [
            Add, Mul, Minui, Minsi, Minnumf, Maxui, Maxsi, Maxnumf, And, Or, Xor, Minimumf,
            Maximumf,
        ];
        let name = op.name(cx);
        all.into_iter().find(|kind| kind.arith_name(true) == name || kind.arith_name(false) == name)
    }

    /// Whether it can combine elements of this type.
    pub fn supports(self, cx: &Context, element: Type) -> bool {
        let is_integer = element.is_integer(cx) || element.is_index(cx);
        match self {
            Self::Add | Self::Mul => is_integer || element.is_float(cx),
            Self::Minnumf | Self::Maxnumf | Self::Minimumf | Self::Maximumf => element.is_float(cx),
            _ => is_integer,
        }
    }

    fn arith_name(self, is_float: bool) -> &'static str {
        match self {
            Self::Add if is_float => "arith.addf",
            Self::Mul if is_float => "arith.mulf",
            Self::Add => "arith.addi",
            Self::Mul => "arith.muli",
            Self::Minui => "arith.minui",
            Self::Minsi => "arith.minsi",
            Self::Minnumf => "arith.minnumf",
            Self::Maxui => "arith.maxui",
            Self::Maxsi => "arith.maxsi",
            Self::Maxnumf => "arith.maxnumf",
            Self::And => "arith.andi",
            Self::Or => "arith.ori",
            Self::Xor => "arith.xori",
            Self::Minimumf => "arith.minimumf",
            Self::Maximumf => "arith.maximumf",
        }
    }
}
