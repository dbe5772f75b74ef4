//! Patterns for Arm's matrix instructions, in Neon and in SVE.

odsgen_runtime::include_ops!("arm_transforms");
