//! Arithmetic on integers and floats, and on vectors and tensors of them.

mod canonical;
mod casts;
mod choices;
pub(crate) mod elementwise;
pub(crate) mod evaluate;
mod extended;
mod floats;
mod integers;
pub(crate) mod logic;
pub(crate) mod numbers;

use odsgen_runtime::hooks::MaterializeConstant;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, IntoIndex, IntoIndices};
use odsgen_runtime::{Signedness, TypeKind};

odsgen_runtime::include_ops!("arith");

impl ConstantOp {
    /// Creates a constant of an integer or index type, and returns its value.
    pub fn create_int(cx: &mut Rewriter, ty: Type, value: i64) -> Value {
        Self::builder(cx.int_attr(ty, value)).build(cx).result(cx)
    }

    /// Creates an index constant, and returns its value.
    pub fn create_index(cx: &mut Rewriter, value: i64) -> Value {
        Self::create_int(cx, cx.index_type(), value)
    }

    /// The value of an index, for which a constant is created if it is static.
    pub fn materialize(cx: &mut Rewriter, index: impl IntoIndex) -> Value {
        match index.into_index(cx) {
            Index::Static(number) => Self::create_index(cx, number),
            Index::Dynamic(value) => value,
        }
    }

    /// [`materialize`](Self::materialize), for each of a list.
    pub fn materialize_all(cx: &mut Rewriter, indices: impl IntoIndices) -> Vec<Value> {
        indices.into_indices(cx).into_iter().map(|index| Self::materialize(cx, index)).collect()
    }
}

fn is_number(cx: &Context, value: Attr) -> bool {
    value.as_big_int(cx).is_some()
        || value.as_float(cx).is_some()
        || value.is_elements(cx)
        || value.is_opaque(cx)
}

fn has_sign(cx: &Context, ty: Type) -> bool {
    matches!(
        ty.kind(cx),
        TypeKind::Integer { signedness: Signedness::Signed | Signedness::Unsigned, .. }
    )
}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op> {
        if numbers::is_poison(cx, value) {
            let mut state = OpState::of(cx, cx.registry().op("ub.poison")?);
            state.attr(cx, "value", value).results(&[ty]);
            return Some(cx.create(&mut state));
        }
        let fits = value.ty(cx) == Some(ty) && is_number(cx, value) && !has_sign(cx, ty);
        fits.then(|| ConstantOp::builder(value).build(cx).into())
    }
}

impl Verify for ConstantOp {
    fn verify(self, cx: &Context) -> Verified {
        let (value, ty) = (self.value(cx), self.result(cx).ty(cx));
        ensure!(cx, self, !has_sign(cx, ty), "integer return type must be signless");
        ensure!(
            cx,
            self,
            value.as_i128(cx).is_some() || is_number(cx, value),
            "value must be an integer, float, or elements attribute"
        );
        let is_scalable =
            matches!(ty.kind(cx), TypeKind::Vector { scalable, .. } if scalable.contains(&true));
        ensure!(
            cx,
            self,
            !is_scalable || value.is_splat(cx),
            "initializing scalable vectors with elements attribute is not supported unless it's a \
             vector splat"
        );
        Ok(())
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let (value, result) = (self.value(cx), self.result(cx));
        let digits = value
            .as_i128(cx)
            .map(|value| value.to_string())
            .or_else(|| Some(value.as_big_int(cx)?.to_string()));
        match (value.as_bool(cx), digits, result.ty(cx).bit_width(cx)) {
            (Some(truth), ..) => name(result, if truth { "true" } else { "false" }),
            (_, Some(digits), Some(width)) => name(result, &format!("c{digits}_i{width}")),
            (_, Some(digits), None) => name(result, &format!("c{digits}")),
            _ => name(result, "cst"),
        }
    }
}

impl GetI1SameShape for Helpers {
    fn get_i1_same_shape(cx: &Context, ty: Type) -> Option<Type> {
        Some(ty.with_element_type(cx, cx.int_type(1)))
    }
}
