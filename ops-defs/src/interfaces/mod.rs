//! MLIR's interfaces, apart from the core ones in [`odsgen_runtime::interfaces`].
//!
//! Cast an op to the struct to use an interface. To give it to an op, list it in the op's
//! definition and implement its `Impl` trait. [`Registry::attach`] and
//! [`Registry::attach_to_all`] give it to ops whose definitions are someone else's.
//!
//! [`Registry::attach`]: odsgen_runtime::Registry::attach
//! [`Registry::attach_to_all`]: odsgen_runtime::Registry::attach_to_all

mod bounds;
mod control_flow;
mod loop_nests;
mod refused;
mod subsets;
mod tiling;
mod views;

pub use bounds::{Bounds, Quantity, Side, ValueBoundsOpImpl, ValueBoundsOpInterface};
pub use control_flow::{
    RegionBranchOpImpl, RegionBranchOpInterface, RegionBranchTerminatorOpImpl,
    RegionBranchTerminatorOpInterface, RegionSuccessor, SelectLikeOpImpl, SelectLikeOpInterface,
    WeightedBranchOpImpl, WeightedBranchOpInterface, WeightedRegionBranchOpImpl,
    WeightedRegionBranchOpInterface,
};
pub use loop_nests::{
    DeviceMappingAttrImpl, DeviceMappingAttrInterface, InParallelOpImpl, InParallelOpInterface,
    IndexingMapOpImpl, IndexingMapOpInterface, ParallelCombiningOpImpl,
    ParallelCombiningOpInterface,
};
pub use refused::Refused;
pub use subsets::{
    StridedRange, SubsetExtractionOpImpl, SubsetExtractionOpInterface, SubsetInsertionOpImpl,
    SubsetInsertionOpInterface, SubsetOpImpl, SubsetOpInterface,
};
pub use tiling::{
    LoopKind, PartialReductionOpImpl, PartialReductionOpInterface, ReifyRankedShapedTypeOpImpl,
    ReifyRankedShapedTypeOpInterface, Split, Tile, Tiled, TilingImpl, TilingInterface,
};
pub use views::{
    MemorySpaceCastOpImpl, MemorySpaceCastOpInterface, MixedList, OffsetSizeAndStrideOpImpl,
    OffsetSizeAndStrideOpInterface, ShapedDimOpImpl, ShapedDimOpInterface, Slice, ViewLikeOpImpl,
    ViewLikeOpInterface,
};
