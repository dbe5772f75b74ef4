//! The op that gives one result a buffer.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{Edit, Listener};

use super::{BufferizeToAllocationOp, BufferizeToAllocationResults};
use crate::transforms::buffers::{self, AllocationOptions, CopyKind};

#[derive(Default)]
struct Inserted(Vec<Op>);

impl Listener for Inserted {
    fn notify(&mut self, _: &Context, edit: Edit) {
        if let Edit::OpInserted(op) = edit {
            self.0.push(op);
        }
    }
}

impl Apply for BufferizeToAllocationOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<BufferizeToAllocationResults> {
        let options = AllocationOptions {
            memory_space: self.memory_space(cx),
            copy: match self.memcpy_op(cx) {
                "memref.copy" => CopyKind::Memref,
                "linalg.copy" => CopyKind::Linalg,
                _ => CopyKind::Materialize,
            },
            on_stack: self.alloc_op(cx) == "memref.alloca",
            frees: self.emit_dealloc(cx),
            destination_only: self.bufferize_destination_only(cx),
        };
        let (mut allocated_buffer, mut inserted) = (Vec::new(), Inserted::default());
        for target in cx.ops(self.target(cx)) {
            let location = target.location(cx);
            let build = |cx: &mut Rewriter| buffers::bufferize_to_allocation(cx, target, &options);
            allocated_buffer.push(cx.with_listener(&mut inserted, build).map_err(|why| {
                why.at_step(cx.here(), "failed to bufferize operation")
                    .note(location, "target payload op")
            })?);
        }
        inserted.0.retain(|op| op.is_live(cx));
        Ok(BufferizeToAllocationResults { allocated_buffer, new_ops: inserted.0 })
    }
}
