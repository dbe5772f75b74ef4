//! Vectors of any rank: arithmetic on them, their parts, masks, and moves to and from memory.
//!
//! The functions of [`build`] create ops and work out their types. A [`Transfer`] describes a read
//! or a write, and creates it.

pub mod build;
pub(crate) mod canonical;
mod dims;
pub(super) mod evaluate;
mod interfaces;
mod syntax;
mod transfer;
mod verify;

pub use dims::{Dim, dims_of, vector_type};
pub(crate) use dims::{count, dims, inverse, is_scalable, like, permuted, places, unflat};
pub use interfaces::mask_around;
use odsgen_runtime::prelude::*;
pub use transfer::Transfer;

use crate::dialects::shaped::{arith_constants, name_results};

odsgen_runtime::include_ops!("vector");

arith_constants!(VectorDialect);

name_results! { VectorScaleOp => "vscale" }

/// The position that makes the result of `extract`, `insert` or `shuffle` poison.
pub const POISON_INDEX: i64 = -1;
