//! Ops that make handles from other handles.

mod lists;
mod navigation;
mod positions;

pub use positions::Positions;

odsgen_runtime::include_ops!("handles");
