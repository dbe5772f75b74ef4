//! Loops, conditions and accesses whose indices are affine functions.

mod access;
mod control;
mod dma;
pub(super) mod evaluate;
mod indices;
mod inputs;
mod parallel;

use odsgen_runtime::prelude::*;

use crate::dialects::shaped::arith_constants;

odsgen_runtime::include_ops!("affine");

arith_constants!(AffineDialect);
