//! Mathematical functions of integers and floats, and of vectors and tensors of them.

pub(crate) mod evaluate;
mod folders;

use odsgen_runtime::hooks::MaterializeConstant;
use odsgen_runtime::{Attr, Context, Op, Rewriter, Type};

use crate::dialects::arith::ArithDialect;

odsgen_runtime::include_ops!("math");

impl GetI1SameShape for Helpers {
    fn get_i1_same_shape(cx: &Context, ty: Type) -> Option<Type> {
        Some(ty.with_element_type(cx, cx.int_type(1)))
    }
}

impl MaterializeConstant for MathDialect {
    fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op> {
        ArithDialect.materialize_constant(cx, value, ty)
    }
}
