//! Mathematical functions of integers and floats, and of vectors and tensors of them.

pub(crate) mod evaluate;

use odsgen_runtime::{Context, Type};

odsgen_runtime::include_ops!("math");

impl GetI1SameShape for Helpers {
    fn get_i1_same_shape(cx: &Context, ty: Type) -> Option<Type> {
        Some(ty.with_element_type(cx, cx.int_type(1)))
    }
}
