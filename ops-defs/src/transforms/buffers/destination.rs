//! Giving the result of one op on tensors a buffer, ahead of the rest of bufferization.
//!
//! ```text
//! %r = insert %x into %t[%i]     ==>     %m = alloc;   copy %t to %m;   store %x, %m[%i]
//!                                        %r = to_tensor %m restrict writable
//! ```

use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::arith::ConstantOp;
use crate::dialects::bufferization::{
    AllocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};
use crate::dialects::linalg::{self, LinalgOp};
use crate::dialects::memref::{self, AllocOp, AllocaOp, DeallocOp, StoreOp, SubViewOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::simplify::producer;
use crate::dialects::tensor::{EmptyOp, ExtractSliceOp, InsertOp, InsertSliceOp, PadOp};
use crate::dialects::{shapes, tensor};
use crate::interfaces::{
    OffsetSizeAndStrideOpInterface, Refused, ReifyRankedShapedTypeOpInterface, Tile,
};
use crate::transforms::layout::{ensure_only_adds, fill_with_padding};

/// The op that copies a tensor into a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CopyKind {
    /// `bufferization.materialize_in_destination`
    #[default]
    Materialize,
    /// `memref.copy`
    Memref,
    /// `linalg.copy`
    Linalg,
}

/// How [`bufferize_to_allocation`] makes its buffer.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AllocationOptions {
    /// The memory space of the buffer.
    pub memory_space: Option<Attr>,
    /// How it gets its first elements.
    pub copy: CopyKind,
    /// Whether it is a `memref.alloca`.
    pub on_stack: bool,
    /// Whether it is freed at the end of its block.
    pub frees: bool,
    /// Whether an op with an init stays on tensors, and only gets the buffer as that init.
    pub destination_only: bool,
}

/// Makes `op` write its one result to a new buffer, and gives that.
///
/// It takes a `tensor.pad`, a `bufferization.alloc_tensor`, and an op with one init, which may
/// stand in a `vector.mask`. Unless only the destination is asked for, that op must be a structured
/// one, an insertion, or a `vector.transfer_write`.
pub fn bufferize_to_allocation(
    cx: &mut Rewriter,
    op: Op,
    options: &AllocationOptions,
) -> Result<Value, Refused> {
    let is_tensor = |value: &Value| value.ty(cx).is_tensor(cx) && value.ty(cx).rank(cx).is_some();
    if !matches!(op.results(cx), [only] if is_tensor(only)) {
        return Err(Refused::op(cx, op, "does not give one ranked tensor"));
    }
    let build = |cx: &mut Rewriter| {
        let buffer = if let Some(pad) = op.cast(cx) {
            options.padded(cx, pad)?
        } else if let Some(fresh) = op.cast::<AllocTensorOp>(cx) {
            match fresh.copy(cx) {
                Some(model) => options.copy_of(cx, model)?,
                None => options.allocate(cx, fresh.result(cx), fresh.dynamic_sizes(cx).to_vec()),
            }
        } else {
            return options.written(cx, op);
        };
        Ok((buffer, true))
    };
    let (buffer, is_done) = cx.at(InsertPoint::Before(op), |cx| cx.tentatively(build))?;
    if is_done {
        let ty = op.results(cx)[0].ty(cx);
        let tensor = cx.at(InsertPoint::Before(op), |cx| own_tensor(cx, buffer, ty));
        cx.replace_op_with(op, &[tensor]);
    }
    Ok(buffer)
}

fn own_tensor(cx: &mut Rewriter, buffer: Value, ty: Type) -> Value {
    ToTensorOp::builder(ty, buffer).restrict(true).writable(true).build(cx).result(cx)
}

/// The buffer that a tensor will get, whose layout is not known yet.
fn buffer_of(cx: &mut Rewriter, tensor: Value, is_read_only: bool) -> Value {
    let layout = cx.strided_attr(&vec![DYNAMIC; shape_of(cx, tensor).len()], DYNAMIC);
    let ty = cx.memref_type_with(shape_of(cx, tensor), element_of(cx, tensor), Some(layout), None);
    ToBufferOp::builder(ty, tensor).read_only(is_read_only).build(cx).buffer(cx)
}

/// The same, for an operand of the op that is bufferized.
fn operand_buffer(cx: &mut Rewriter, operand: Value) -> Value {
    if let Some(known) = producer::<ToTensorOp>(cx, operand) {
        return known.buffer(cx);
    }
    if !operand.ty(cx).is_tensor(cx) {
        return operand;
    }
    cx.at(InsertPoint::after_value(cx, operand), |cx| buffer_of(cx, operand, false))
}

/// Whether a tensor is an empty one, or a part of one.
fn is_undefined(cx: &Context, tensor: Value) -> bool {
    let whole = |part: &Value| {
        let maker = part.defining_op(cx)?;
        (maker.is::<ExtractSliceOp>(cx) || maker.is::<tensor::CastOp>(cx))
            .then(|| maker.operands(cx)[0])
    };
    let mut wholes = std::iter::successors(Some(tensor), whole).take(64);
    wholes.any(|whole| producer::<EmptyOp>(cx, whole).is_some())
}

impl AllocationOptions {
    fn allocate(&self, cx: &mut Rewriter, like: Value, sizes: Vec<Value>) -> Value {
        let ty =
            cx.memref_type_with(shape_of(cx, like), element_of(cx, like), None, self.memory_space);
        if self.on_stack {
            return AllocaOp::builder(ty).dynamic_sizes(&sizes).build(cx).memref(cx);
        }
        let alloc = AllocOp::builder(ty).dynamic_sizes(&sizes).build(cx);
        let end = alloc.parent_block(cx).and_then(|block| block.terminator(cx));
        if let Some(end) = end.filter(|_| self.frees) {
            cx.at(InsertPoint::Before(end), |cx| DeallocOp::builder(alloc.memref(cx)).build(cx));
        }
        alloc.memref(cx)
    }

    /// A buffer for `tensor`, whose sizes are asked of the op that makes it if that can tell.
    fn allocate_for(&self, cx: &mut Rewriter, tensor: Value) -> Value {
        let sizes = match producer::<ReifyRankedShapedTypeOpInterface>(cx, tensor) {
            Some(maker) => maker.result_shape(cx, tensor.index(cx)),
            None => shapes::sizes(cx, tensor),
        };
        let open = sizes.into_iter().zip(shape_of(cx, tensor)).filter(|(_, own)| **own == DYNAMIC);
        let open: Vec<Index> = open.map(|(size, _)| size).collect();
        let open = ConstantOp::materialize_all(cx, open);
        self.allocate(cx, tensor, open)
    }

    fn copy(&self, cx: &mut Rewriter, tensor: Value, to: Value) -> Result<(), Refused> {
        if self.copy == CopyKind::Materialize {
            MaterializeInDestinationOp::create(cx, tensor, to);
            return Ok(());
        }
        let from = buffer_of(cx, tensor, true);
        if self.copy == CopyKind::Memref {
            memref::CopyOp::builder(from, to).build(cx);
            return Ok(());
        }
        linalg::CopyOp::builder().inputs(&[from]).outputs(&[to]).complete(cx).map(drop)
    }

    fn copy_of(&self, cx: &mut Rewriter, tensor: Value) -> Result<Value, Refused> {
        let buffer = self.allocate_for(cx, tensor);
        if !is_undefined(cx, tensor) {
            self.copy(cx, tensor, buffer)?;
        }
        Ok(buffer)
    }

    fn padded(&self, cx: &mut Rewriter, op: PadOp) -> Result<Value, Refused> {
        ensure_only_adds(cx, op)?;
        let (buffer, low) = (self.allocate_for(cx, op.result(cx)), op.mixed_low(cx));
        if !low.iter().chain(&op.mixed_high(cx)).all(|amount| amount.is(cx, 0)) {
            fill_with_padding(cx, op, buffer)?;
        }
        let part = Tile { offsets: low, sizes: shapes::sizes(cx, op.source(cx)) };
        let part = SubViewOp::create(cx, buffer, &part).result(cx);
        self.copy(cx, op.source(cx), part)?;
        Ok(buffer)
    }

    /// Gives the buffer for an op with an init, and whether a new op now writes to it.
    fn written(&self, cx: &mut Rewriter, around: Op) -> Result<(Value, bool), Refused> {
        let is_mask = around.name(cx) == "vector.mask";
        let op =
            if is_mask { around.regions(cx)[0].ops(cx).next().unwrap_or(around) } else { around };
        let writer = op.cast::<DestinationStyleOpInterface>(cx);
        let Some(position) = writer.map(|own| own.init_range(cx)).filter(|own| own.len() == 1)
        else {
            return Err(Refused::op(cx, op, "has not one init"));
        };
        let (position, mut operands) = (position.start, op.operands(cx).to_vec());
        let (init, buffer) = (operands[position], self.copy_of(cx, operands[position])?);
        if self.destination_only {
            let tensor = own_tensor(cx, buffer, init.ty(cx));
            cx.set_operand(op, position, tensor);
            return Ok((buffer, false));
        }
        if let Some(insert) = op.cast::<InsertOp>(cx) {
            StoreOp::builder(insert.scalar(cx), buffer).indices(insert.indices(cx)).build(cx);
        } else if let Some(insert) = op.cast::<InsertSliceOp>(cx) {
            let slice = op.cast::<OffsetSizeAndStrideOpInterface>(cx).expect("an insertion has it");
            let lists = [slice.mixed_offsets(cx), slice.mixed_sizes(cx), slice.mixed_strides(cx)];
            let (from, shape) =
                (operand_buffer(cx, insert.source(cx)), shape_of(cx, insert.source(cx)).to_vec());
            let dropped =
                crate::dialects::shaped::slice::dropped_dimensions(insert.static_sizes(cx), &shape);
            let lists = lists.each_ref().map(Vec::as_slice);
            let part = SubViewOp::create_reduced(cx, buffer, lists, &dropped.unwrap_or_default());
            memref::CopyOp::builder(from, part.result(cx)).build(cx);
        } else if op.is::<LinalgOp>(cx) || op.name(cx) == "vector.transfer_write" {
            operands[position] = buffer;
            operands.iter_mut().for_each(|operand| *operand = operand_buffer(cx, *operand));
            let mask = is_mask.then(|| around.operands(cx)[0]);
            on_buffers(cx, op, &operands, mask);
        } else {
            return Err(Refused::op(cx, op, "has no known form on buffers"));
        }
        Ok((buffer, true))
    }
}

#[cfg_attr(not(feature = "vector"), allow(unused_variables))]
fn on_buffers(cx: &mut Rewriter, op: Op, operands: &[Value], mask: Option<Value>) {
    let new = cx.clone_with(op, operands, &[]);
    #[cfg(feature = "vector")]
    crate::dialects::vector::build::masked(cx, new, mask);
}
