//! From tensors to buffers.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("bufferization_transforms");

impl Verify for OneShotBufferizeOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            matches!(self.memcpy_op(cx), "memref.copy" | "linalg.copy"),
            "unsupported memcpy op"
        );
        for (name, is_set) in [
            ("print_conflicts", self.print_conflicts(cx)),
            ("dump_alias_sets", self.dump_alias_sets(cx)),
        ] {
            ensure!(
                cx,
                self,
                !is_set || self.test_analysis_only(cx),
                "'{name}' requires 'test_analysis_only'"
            );
        }
        Ok(())
    }
}
