//! Mapping loops to a GPU, and lowering GPU ops.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("gpu_transforms");

impl Verify for MapForallToBlocksOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            matches!(self.grid_dims(cx).len(), 0 | 3),
            "transform requires empty or size-3 grid_dims"
        );
        Ok(())
    }
}
