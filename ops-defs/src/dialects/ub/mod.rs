//! Values and places that a program promises not to depend on.

pub(super) mod evaluate;

odsgen_runtime::include_ops!("ub");
