//! Transforms of the loops of any dialect.

odsgen_runtime::include_ops!("loops_transforms");
