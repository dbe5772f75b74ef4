//! Transforms of tensors.

odsgen_runtime::include_ops!("tensor_transforms");
