//! Matching ops on sparse tensors.

odsgen_runtime::include_ops!("sparse_tensor_transforms");
