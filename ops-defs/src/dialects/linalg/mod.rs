//! Loop nests over tensors and buffers, as single ops.
//!
//! Cast an op to [`LinalgOp`] to ask about its loops, whichever structured op it is.

mod body;
mod build;
#[cfg(feature = "tiling")]
mod canonical;
mod contraction;
mod convolution;
pub(super) mod evaluate;
mod folders;
mod generic;
mod matmul;
mod named;
#[cfg(feature = "layout")]
mod packing;
mod primitives;
mod relayout;
mod structured;
mod syntax;
mod table;
mod transfers;
mod verify;

#[cfg(feature = "tiling")]
pub use canonical::populate_dialect_canonicalization;
pub use contraction::ContractionDimensions;
pub use convolution::ConvolutionDimensions;
use odsgen_runtime::NamedAttr;
use odsgen_runtime::hooks::VerifyOpAttribute;
use odsgen_runtime::prelude::*;
use odsgen_runtime::verify::ForeignOp;
#[cfg(feature = "layout")]
pub use packing::Packing;
#[cfg(feature = "layout")]
pub use table::complete_named_op;
#[cfg(feature = "layout")]
pub(crate) use table::{create_named, named_op_names};

use crate::dialects::shaped::{arith_constants, name_results, require};

mod generated {
    odsgen_runtime::include_ops!("linalg");
}

pub use generated::*;

/// Adds the dialect to a registry.
pub fn register(registry: &mut Registry) {
    registry.attach_to_all::<crate::interfaces::IndexingMapOpInterface, LinalgOp>();
    generated::register(registry);
    evaluate::register(registry);
    for name in body::COMPLEX_OPS {
        registry.add_item(ForeignOp(name));
    }
}

/// Where LLVM caches the maps of a named op. It shows in the generic form.
pub(crate) const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";

arith_constants!(LinalgDialect);

name_results! {
    BroadcastOp => "broadcasted",
    MapOp => "mapped",
    PackOp => "pack",
    ReduceOp => "reduced",
    TransposeOp => "transposed",
    UnPackOp => "unpack",
}

impl VerifyOpAttribute for LinalgDialect {
    fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified {
        let name = attribute.name.as_str(cx);
        require!(
            cx,
            op,
            name == CACHED_MAPS,
            "attribute '\"{name}\"' not supported by the linalg dialect"
        );
        Ok(())
    }
}
