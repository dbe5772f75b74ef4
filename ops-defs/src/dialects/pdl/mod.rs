//! Rewrite patterns, written as IR. Their matching half can be [run](PatternOp::matches).

mod matcher;
mod syntax;
pub(crate) mod types;
mod verify;

pub(crate) mod dialect {
    odsgen_runtime::include_ops!("PDLDialect");
}

mod ops {
    odsgen_runtime::include_ops!("pdl");
}

pub use matcher::{Bound, NativeConstraint};
pub use ops::*;
pub use types::{AttributeType, OperationType, RangeType, TypeType, ValueType};

/// Adds the dialect.
pub fn register(registry: &mut odsgen_runtime::Registry) {
    dialect::register(registry);
    types::register(registry);
    ops::register(registry);
}
