//! Loops, conditions and accesses whose indices are affine functions.

mod access;
mod arithmetic;
mod canonical;
mod compose;
mod control;
mod dma;
pub(super) mod evaluate;
mod indices;
mod inputs;
mod parallel;

pub use arithmetic::{
    add, apply, apply_unfolded, ceil_div, floor_div, greater, lesser, max, min, mul, sub,
};
pub use compose::AppliedMap;
use odsgen_runtime::prelude::*;

use crate::dialects::shaped::arith_constants;

odsgen_runtime::include_ops!("affine");

arith_constants!(AffineDialect);
