//! Transforms for Intel's GPUs.

odsgen_runtime::include_ops!("xegpu_transforms");
