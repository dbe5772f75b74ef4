//! The interfaces of the tensor ops.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, Use};

use super::{DimOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp};
use crate::dialects::shaped::slice::slices;
use crate::interfaces::{
    ParallelCombiningOpImpl, ShapedDimOpImpl, SubsetExtractionOpImpl, SubsetInsertionOpImpl,
    SubsetOpImpl,
};

slices!(ExtractSliceOp: source, InsertSliceOp: dest, ParallelInsertSliceOp: dest);

impl ShapedDimOpImpl for DimOp {
    fn shaped_value(self, cx: &Context) -> Value {
        self.source(cx)
    }

    fn dimension(self, cx: &Context) -> Index {
        self.index(cx).into()
    }
}

impl SubsetOpImpl for ExtractSliceOp {
    fn container(self, cx: &Context) -> Value {
        self.source(cx)
    }
}

impl SubsetExtractionOpImpl for ExtractSliceOp {
    fn source_operand(self, cx: &Context) -> Use {
        self.operand_use(cx, 0)
    }
}

macro_rules! insertions {
    ($($op:ty),*) => {$(
        impl SubsetOpImpl for $op {
            fn container(self, cx: &Context) -> Value {
                self.dest(cx)
            }
        }

        impl SubsetInsertionOpImpl for $op {
            fn source_operand(self, cx: &Context) -> Use {
                self.operand_use(cx, 0)
            }

            fn destination_operand(self, cx: &Context) -> Use {
                self.operand_use(cx, 1)
            }

            fn build_extraction(self, cx: &mut Rewriter) -> Value {
                let (ty, slice) = (self.source(cx).ty(cx), self.slice(cx));
                let [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides];
                let (whole, location) = (self.dest(cx), self.location(cx));
                let fixed = [offsets, sizes, strides].map(|list| list.integers);
                ExtractSliceOp::builder(ty, whole, fixed[0], fixed[1], fixed[2])
                    .offsets(offsets.operands)
                    .sizes(sizes.operands)
                    .strides(strides.operands)
                    .at(location)
                    .build(cx)
                    .result(cx)
            }
        }
    )*};
}

insertions!(InsertSliceOp, ParallelInsertSliceOp);

impl ParallelCombiningOpImpl for ParallelInsertSliceOp {
    fn updated_destinations(self, cx: &Context) -> Vec<Use> {
        vec![self.destination_operand(cx)]
    }
}
