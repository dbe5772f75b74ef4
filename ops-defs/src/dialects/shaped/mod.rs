//! What the dialects of buffers and tensors share.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code, unused_macros, unused_imports))]

pub(crate) mod evaluate;
pub(crate) mod prefetch;
pub(crate) mod regroup;
pub(crate) mod reshape;
pub(crate) mod simplify;
pub(crate) mod slice;

use std::fmt::{self, Display};

use odsgen_runtime::interfaces::Speculatability;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, dynamic_count};

/// Like `ensure!`, for a message that does not start with the name of the op.
macro_rules! require {
    ($cx:expr, $op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            let location = $op.location($cx);
            return Err(odsgen_runtime::Diagnostic::error(location, format_args!($($message)+)));
        }
    };
}

/// Gives each op's first result, if it has one, a fixed name.
macro_rules! name_results {
    ($($op:ty => $name:literal),* $(,)?) => {$(
        impl odsgen_runtime::hooks::NameResults for $op {
            fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
                Op::results(*self, cx).iter().take(1).for_each(|&result| name(result, $name));
            }
        }
    )*};
}

/// Has a dialect's folders make their constants in the arith dialect.
macro_rules! arith_constants {
    ($dialect:ty) => {
        impl odsgen_runtime::hooks::MaterializeConstant for $dialect {
            fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op> {
                crate::dialects::arith::ArithDialect.materialize_constant(cx, value, ty)
            }
        }
    };
}

pub(crate) use {arith_constants, name_results, require};

/// A type as diagnostics show it.
pub(crate) fn quoted(cx: &Context, ty: Type) -> impl Display {
    struct Quoted<T>(T);
    impl<T: Display> Display for Quoted<T> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "'{}'", self.0)
        }
    }
    Quoted(ty.display(cx))
}

/// Integers with `, ` between them.
pub(crate) fn listed(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// The shape of a value; empty unless its type is ranked.
pub(crate) fn shape_of(cx: &Context, value: Value) -> &[i64] {
    value.ty(cx).shape(cx).unwrap_or_default()
}

pub(crate) fn element_of(cx: &Context, value: Value) -> Type {
    value.ty(cx).element_type_or_self(cx)
}

/// Whether two sizes can be equal when the program runs.
pub(crate) fn may_be_equal(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub(crate) fn shapes_may_be_equal(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| may_be_equal(a, b))
}

/// Whether two shaped types can have one shape when the program runs.
pub(crate) fn may_have_one_shape(cx: &Context, a: Type, b: Type) -> bool {
    a.shape(cx).zip(b.shape(cx)).is_none_or(|(a, b)| shapes_may_be_equal(a, b))
}

/// The sum of two sizes, which is dynamic if either is.
pub(crate) fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.wrapping_add(b) }
}

/// The size of a dimension with its padding, which is dynamic if any of the three is. `None` if it
/// overflows.
pub(crate) fn padded(size: i64, low: i64, high: i64) -> Option<i64> {
    if [size, low, high].contains(&DYNAMIC) {
        return Some(DYNAMIC);
    }
    let sum = i128::from(size) + i128::from(low) + i128::from(high);
    sum.try_into().ok().filter(|&sum| sum != DYNAMIC)
}

/// The product of two sizes, which is dynamic if either is, unless the other is zero.
pub(crate) fn multiply(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.wrapping_mul(b),
    }
}

/// Checks that `sizes` has an operand for each dynamic dimension of `result`.
pub(crate) fn verify_dynamic_sizes(
    cx: &Context,
    op: Op,
    result: Value,
    sizes: &[Value],
) -> Verified {
    let (found, wanted) = (sizes.len(), dynamic_count(shape_of(cx, result)));
    ensure!(
        cx,
        op,
        found == wanted,
        "incorrect number of dynamic sizes, has {found}, expected {wanted}"
    );
    Ok(())
}

/// The dimension of `source` that `index` names, if it is a constant within the rank.
pub(crate) fn constant_dimension(cx: &Context, source: Value, index: Value) -> Option<usize> {
    usize::try_from(index.constant_int(cx)?)
        .ok()
        .filter(|&index| index < shape_of(cx, source).len())
}

/// Asking for a dimension that may not exist is undefined behaviour.
pub(crate) fn dim_speculatability(cx: &Context, source: Value, index: Value) -> Speculatability {
    constant_dimension(cx, source, index)
        .map_or(Speculatability::Never, |_| Speculatability::Always)
}

/// The size of a dimension of `value`: a constant, or its entry among the operands that give the
/// dynamic sizes.
pub(crate) fn size_among(
    cx: &Context,
    value: Value,
    dimension: usize,
    dynamic: &[Value],
) -> Option<FoldResult> {
    let shape = shape_of(cx, value);
    match *shape.get(dimension)? {
        DYNAMIC => dynamic.get(dynamic_count(&shape[..dimension])).copied().map(FoldResult::Value),
        size => Some(FoldResult::Attr(cx.index_attr(size))),
    }
}

pub(crate) fn folded(result: FoldResult) -> Folded {
    match result {
        FoldResult::Attr(attr) => Folded::Attr(attr),
        FoldResult::Value(value) => Folded::Value(value),
    }
}

pub(crate) fn fold_rank(cx: &Context, source: Value) -> Option<Folded> {
    Some(Folded::Attr(cx.index_attr(source.ty(cx).rank(cx)? as i64)))
}

/// Whether `op` has the trait of a scope, or is of an unregistered dialect that may give it that.
pub(crate) fn may_be_scope(cx: &Context, op: Op, scope: Trait) -> bool {
    op.might_have_trait(cx, scope) && op.name(cx).contains('.')
}

/// Reads `[%i, %j]` as values of the index type.
pub(crate) fn parse_indices(parser: &mut Parser) -> Parsed<Vec<Value>> {
    let indices = parser.operands_in("[", "]")?;
    parser.resolve_each(&indices, parser.index_type())
}

/// Reads the type of a ranked memref.
pub(crate) fn parse_memref_type(parser: &mut Parser) -> Parsed<Type> {
    let (location, ty) = (parser.location(), parser.ty()?);
    if is_ranked_memref(parser, ty) {
        Ok(ty)
    } else {
        Err(parser.error_at(location, "invalid kind of type specified"))
    }
}

/// Whether a type has no layout, or one that says the same as none at every size.
pub(crate) fn has_identity_layout(cx: &Context, ty: Type) -> bool {
    ty.layout(cx).is_none()
        || ty.strides_and_offset(cx).is_some_and(|(strides, offset)| strides == [1] && offset == 0)
}

pub(crate) fn is_ranked_memref(cx: &Context, ty: Type) -> bool {
    ty.is_memref(cx) && ty.rank(cx).is_some()
}
