//! Transforms of buffers.

odsgen_runtime::include_ops!("memref_transforms");
