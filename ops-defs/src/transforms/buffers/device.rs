//! Promotion to the memories of a gpu.

use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;

use super::Promoter;
use crate::dialects::gpu::{AddressSpace, AddressSpaceAttr, BarrierOp};
use crate::dialects::memref::{AllocOp, AllocaOp, CopyOp};
use crate::dialects::shaped::element_of;
use crate::interfaces::Refused;

/// Makes buffers of static sizes at the start of the function, which are never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DevicePromoter {
    /// They are shared by a block of threads, and each copy stands between barriers.
    Workgroup,
    /// Each thread has its own.
    Private,
}

impl Promoter for DevicePromoter {
    fn allocate(
        &mut self,
        cx: &mut Rewriter,
        subview: Value,
        sizes: &[Value],
    ) -> Result<Value, Refused> {
        let refused = |why| Refused::new(subview.location(cx), why);
        let shape: Option<Vec<i64>> = sizes.iter().map(|size| size.constant_int(cx)).collect();
        let shape = shape.ok_or_else(|| refused("a size has no constant upper bound"))?;
        let function =
            subview.defining_op(cx).and_then(|op| op.enclosing::<FunctionOpInterface>(cx));
        let entry = function.and_then(|function| function.body(cx)?.entry(cx));
        let entry = entry.ok_or_else(|| refused("the subview is in no function"))?;
        let space = match self {
            Self::Workgroup => AddressSpace::Workgroup,
            Self::Private => AddressSpace::Private,
        };
        let space = *AddressSpaceAttr::get(cx, space);
        let ty = cx.memref_type_with(&shape, element_of(cx, subview), None, Some(space));
        Ok(cx.at(InsertPoint::Start(entry), |cx| match self {
            Self::Workgroup => AllocOp::builder(ty).build(cx).memref(cx),
            Self::Private => AllocaOp::builder(ty).build(cx).memref(cx),
        }))
    }

    fn free(&mut self, _: &mut Rewriter, _: Value) {}

    fn copy_in(&mut self, cx: &mut Rewriter, from: Value, to: Value) -> Result<(), Refused> {
        let is_shared = *self == Self::Workgroup;
        is_shared.then(|| BarrierOp::builder().build(cx));
        CopyOp::builder(from, to).build(cx);
        is_shared.then(|| BarrierOp::builder().build(cx));
        Ok(())
    }

    fn copy_out(&mut self, cx: &mut Rewriter, from: Value, to: Value) -> Result<(), Refused> {
        self.copy_in(cx, from, to)
    }
}
