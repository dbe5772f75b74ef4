//! Where tensors and buffers meet. One-shot bufferization itself runs upstream.

pub(super) mod evaluate;
mod ownership;
mod simplify;

use std::ops::Range;

use odsgen_runtime::dynamic_count;
use odsgen_runtime::interfaces::{DestinationStyleOpImpl, EffectKind, Resource};
use odsgen_runtime::prelude::*;

use super::shaped::{self, element_of, shape_of};

odsgen_runtime::include_ops!("bufferization");

impl Verify for AllocTensorOp {
    fn verify(self, cx: &Context) -> Verified {
        let (found, result) = (self.dynamic_sizes(cx).len(), self.result(cx));
        if self.copy(cx).is_some() {
            ensure!(cx, self, found == 0, "dynamic sizes not needed when copying a tensor");
            return Ok(());
        }
        let wanted = dynamic_count(shape_of(cx, result));
        ensure!(cx, self, found == wanted, "expected {wanted} dynamic sizes");
        Ok(())
    }
}

impl MaterializeInDestinationOp {
    /// Creates the op for a tensor, or for a buffer that may be written.
    pub fn create(cx: &mut Rewriter, source: Value, dest: Value) -> Self {
        let (builder, ty) = (Self::builder(source, dest), dest.ty(cx));
        if ty.is_tensor(cx) { builder.result_type(ty) } else { builder.writable(true) }.build(cx)
    }
}

impl DestinationStyleOpImpl for MaterializeInDestinationOp {
    fn init_range(self, _: &Context) -> Range<usize> {
        1..2
    }
}

impl Effects for MaterializeInDestinationOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        if self.dest(cx).ty(cx).is_memref(cx) {
            effects.add(EffectKind::Write, Resource::Default, Some(self.dest(cx)));
        }
    }
}

impl Verify for MaterializeInDestinationOp {
    fn verify(self, cx: &Context) -> Verified {
        let (source, dest) = (self.source(cx).ty(cx), self.dest(cx).ty(cx));
        let (is_tensor, is_buffer) = (dest.is_tensor(cx), dest.is_memref(cx));
        let result = self.results(cx).first().map(|result| result.ty(cx));
        let checks = [
            (is_tensor || is_buffer, "'dest' must be a tensor or a memref"),
            (is_buffer || result.is_some(), "tensor 'dest' implies exactly one tensor result"),
            (is_buffer || result == Some(dest), "result and 'dest' types must match"),
            (is_tensor || result.is_none(), "memref 'dest' implies zero results"),
            (is_buffer || !self.restrict(cx), "'restrict' is valid only for memref destinations"),
            (
                is_buffer == self.writable(cx),
                "'writable' must be specified if and only if the destination is of memref type",
            ),
            (
                source.rank(cx).is_some() == dest.rank(cx).is_some(),
                "source/destination shapes are incompatible",
            ),
            (
                source.rank(cx) == dest.rank(cx),
                "rank mismatch between source and destination shape",
            ),
            (
                shaped::shapes_may_be_equal(
                    shape_of(cx, self.source(cx)),
                    shape_of(cx, self.dest(cx)),
                ),
                "source/destination shapes are incompatible",
            ),
        ];
        for (holds, message) in checks {
            ensure!(cx, self, holds, "{message}");
        }
        let is_same = element_of(cx, self.source(cx)) == element_of(cx, self.dest(cx));
        ensure!(
            cx,
            self,
            is_same,
            "failed to verify that all of {{source, dest}} have same element type"
        );
        Ok(())
    }
}

/// Types of other dialects may stand for tensors and buffers too, and are not checked.
fn verify_counterparts(cx: &Context, op: Op, tensor: Value, buffer: Value) -> Verified {
    let [tensor, buffer] = [tensor, buffer].map(|value| value.ty(cx));
    let is_foreign = |ty: Type| ty.is_opaque(cx) || ty.def(cx).is_some();
    if is_foreign(tensor) || is_foreign(buffer) {
        return Ok(());
    }
    ensure!(cx, op, tensor.is_tensor(cx) && buffer.is_memref(cx), "expected a tensor and a buffer");
    ensure!(cx, op, tensor.shape(cx) == buffer.shape(cx), "shapes do not match");
    ensure!(
        cx,
        op,
        tensor.element_type(cx) == buffer.element_type(cx),
        "element types do not match"
    );
    Ok(())
}

impl Verify for ToTensorOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_counterparts(cx, *self, self.result(cx), self.buffer(cx))
    }
}

impl Verify for ToBufferOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_counterparts(cx, *self, self.tensor(cx), self.buffer(cx))
    }
}

impl Verify for DeallocOp {
    fn verify(self, cx: &Context) -> Verified {
        let has_conditions = self.memrefs(cx).len() == self.conditions(cx).len();
        let message = "must have the same number of conditions as memrefs to deallocate";
        ensure!(cx, self, has_conditions, "{message}");
        let has_results = self.retained(cx).len() == self.results(cx).len();
        let message =
            "must have the same number of updated conditions (results) as retained operands";
        ensure!(cx, self, has_results, "{message}");
        Ok(())
    }
}

impl InferResultTypes for DeallocOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        Ok(vec![cx.int_type(1); self.retained(cx).len()])
    }
}
