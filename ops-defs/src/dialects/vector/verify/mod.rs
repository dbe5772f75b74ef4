//! The verifiers.

mod arithmetic;
mod masks;
mod memory;
mod parts;
mod shapes;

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

use verifiers;

verifiers! {
    PrintOp => print;
}

/// Fails with the first message whose condition does not hold.
fn all(cx: &Context, op: Op, checks: &[(bool, &str)]) -> Verified {
    checks.iter().find(|check| !check.0).map_or(Ok(()), |check| Err(op.error(cx, check.1)))
}

fn holds(cx: &Context, op: Op, condition: bool, what: &str) -> Verified {
    ensure!(cx, op, condition, "failed to verify that {what}");
    Ok(())
}

/// The number of bits of an element. An index counts as 64.
fn width(cx: &Context, ty: Type) -> i128 {
    ty.element_type_or_self(cx).bit_width(cx).unwrap_or(64).into()
}

/// The number of bits of a row.
fn row_width(cx: &Context, ty: Type) -> i128 {
    width(cx, ty) * i128::from(dims_of(cx, ty).last().map_or(1, |dim| dim.size))
}

fn print(cx: &Context, op: PrintOp) -> Verified {
    let is_plain = op.source(cx).is_none() && op.punctuation(cx) == PrintPunctuation::NewLine;
    let what = "`source` or `punctuation` are not set when printing strings";
    holds(cx, *op, is_plain || op.string_literal_attr(cx).is_none(), what)
}
