//! Formulas for a solver, as `transform.smt.constrain_params` holds them. They are built, checked
//! and printed here, and solved elsewhere.

mod syntax;
mod verify;

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("smt");

/// The number of bits of a bit vector, and 0 for anything else.
fn width_of(cx: &Context, ty: Type) -> i64 {
    ty.cast::<BitVectorType>(cx).map_or(0, |bits| bits.width(cx))
}
