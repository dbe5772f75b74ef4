//! The interfaces whose methods build ops of several dialects, for the shipped ops.

mod bounds;
mod divisors;
mod pad;
mod reduction;
mod reify;
mod relayout;
mod softmax;
mod structured;
mod winograd;

pub(crate) use bounds::counters;
pub(crate) use divisors::is_multiple_of;
use odsgen_runtime::Registry;
pub use reduction::neutral_element;
pub use structured::offset_indices;

use super::linalg::{self, LinalgOp};
use super::tensor;
use crate::interfaces::{PartialReductionOpInterface, TilingInterface};

pub(super) fn register(registry: &mut Registry) {
    registry.attach_to_all::<TilingInterface, LinalgOp>();
    registry.attach_to_all::<PartialReductionOpInterface, LinalgOp>();
    attach!(registry, TilingInterface:
        linalg::PackOp,
        linalg::UnPackOp,
        linalg::SoftmaxOp,
        linalg::WinogradFilterTransformOp,
        linalg::WinogradInputTransformOp,
        linalg::WinogradOutputTransformOp,
        tensor::PadOp
    );
    bounds::register(registry);
    reify::register(registry);
}

macro_rules! attach {
    ($registry:expr, $interface:ty: $($op:ty),*) => {
        $($registry.attach::<$interface, $op, odsgen_runtime::Op>();)*
    };
}

use attach;
