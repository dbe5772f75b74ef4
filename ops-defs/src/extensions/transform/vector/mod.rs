//! Patterns that simplify and lower vector ops.

odsgen_runtime::include_ops!("vector_transforms");
