//! Questions about the data layout and the target.

odsgen_runtime::include_ops!("dlti_transforms");
