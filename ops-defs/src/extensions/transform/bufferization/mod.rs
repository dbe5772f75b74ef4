//! From tensors to buffers.

use odsgen_runtime::prelude::*;

use crate::dialects::bufferization::AllocTensorOp;
use crate::dialects::tensor::EmptyOp;
use crate::transforms::buffers;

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

impl ApplyToOne for BufferLoopHoistingOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        buffers::hoist_allocations(cx, target);
        Ok(())
    }
}

impl ApplyToOne for EmptyTensorToAllocTensorOp {
    type Target = EmptyOp;

    fn apply_to_one(
        self,
        cx: &mut Rewriter,
        op: EmptyOp,
    ) -> Outcome<EmptyTensorToAllocTensorResults> {
        let alloc =
            AllocTensorOp::builder(op.result(cx).ty(cx)).dynamic_sizes(op.operands(cx)).build(cx);
        cx.replace_op(op, alloc);
        Ok(EmptyTensorToAllocTensorResults { transformed: *alloc })
    }
}
