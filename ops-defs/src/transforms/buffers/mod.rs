//! Transforms that change where data is kept.

mod allocations;
mod destination;
mod device;
mod independent;
mod multibuffer;
mod promote;

pub use allocations::{
    alloca_to_global, copy_to_memref, erase_unread_buffers, hoist_allocations, promote_tensor,
};
pub use destination::{AllocationOptions, CopyKind, bufferize_to_allocation};
pub use device::DevicePromoter;
pub use independent::make_independent;
pub use multibuffer::multibuffer;
pub use promote::{DefaultPromoter, PromoteOptions, Promoter, promote};
