//! Hoisting an allocation whose size changes from one iteration to the next.
//!
//! ```text
//! for %i = 0 to 10 step 4 {            %big = alloc(4)
//!   %b = alloc(min(4, 10 - %i))        for %i = 0 to 10 step 4 {
//!   use %b                       ==>     use view %big[min(4, 10 - %i)]
//!   dealloc %b                         }
//! }                                    dealloc %big
//! ```

use odsgen_ops::interfaces::Side;
use odsgen_ops::memref::{AllocOp, DeallocOp};
use odsgen_ops::{affine, scf, shapes, transforms};
use odsgen_runtime::prelude::*;

use crate::{HoistAllocOp, HoistAllocResults};

impl ApplyToOne for HoistAllocOp {
    type Target = AllocOp;

    fn apply_to_one(self, cx: &mut Rewriter, alloc: AllocOp) -> Outcome<HoistAllocResults> {
        let (around, dealloc) = lifetime(cx, alloc).ok_or_else(|| {
            cx.silenceable("expected a plain buffer that lives for one iteration of an scf.for")
        })?;
        let sizes = alloc.mixed_sizes(cx);
        // If a size has no bound, this takes back the bounds that were built before it.
        let bounds = cx.tentatively(|cx| {
            let bound = |&size| transforms::build_bound_outside(cx, Side::Upper, size, around);
            sizes.iter().map(bound).collect::<Option<Vec<_>>>().ok_or(())
        });
        let bounds = bounds.map_err(|()| cx.silenceable("a size has no upper bound"))?;

        let element = alloc.memref(cx).ty(cx).element_type_or_self(cx);
        let hoisted = cx.at(InsertPoint::Before(*around), |cx| {
            // The bounds hold only if the loop runs.
            let bounds: Vec<_> = bounds.iter().map(|&size| affine::greater(cx, size, 0)).collect();
            AllocOp::create(cx, bounds, element)
        });
        let view = shapes::contiguous_view(cx, hoisted.memref(cx), &sizes);
        cx.replace_op_with(alloc, &[view]);
        dealloc.set_memref(cx, hoisted.memref(cx));
        cx.move_op(dealloc, InsertPoint::After(*around));
        Ok(HoistAllocResults { hoisted: *hoisted })
    }
}

/// The loop that `alloc` stands in, and the op that frees it in the same iteration.
fn lifetime(cx: &Context, alloc: AllocOp) -> Option<(scf::ForOp, DeallocOp)> {
    let around = alloc.parent_op(cx)?.cast(cx)?;
    let dealloc = alloc.users(cx).find_map(|user| user.cast::<DeallocOp>(cx))?;
    let ty = alloc.memref(cx).ty(cx);
    let is_plain = ty == cx.memref_type(ty.shape(cx)?, ty.element_type(cx)?);
    let is_local = dealloc.parent_op(cx) == alloc.parent_op(cx);
    (is_plain && is_local && alloc.alignment(cx).is_none()).then_some((around, dealloc))
}
