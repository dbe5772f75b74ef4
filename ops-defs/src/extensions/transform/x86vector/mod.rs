//! Patterns for x86's vector instructions.

odsgen_runtime::include_ops!("x86vector_transforms");
