//! Transforms for NVIDIA's GPUs.

odsgen_runtime::include_ops!("nvgpu_transforms");
