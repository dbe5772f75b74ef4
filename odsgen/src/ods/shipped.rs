//! What `odsgen-ops` generates, so that other crates refer to it instead.

/// The interfaces of the namespace `mlir` that `odsgen_ops::interfaces` has.
const INTERFACES: &[&str] = &[
    "DeviceMappingAttrInterface",
    "InParallelOpInterface",
    "IndexingMapOpInterface",
    "MemorySpaceCastOpInterface",
    "OffsetSizeAndStrideOpInterface",
    "ParallelCombiningOpInterface",
    "RegionBranchOpInterface",
    "RegionBranchTerminatorOpInterface",
    "SelectLikeOpInterface",
    "ShapedDimOpInterface",
    "SubsetExtractionOpInterface",
    "SubsetInsertionOpInterface",
    "SubsetOpInterface",
    "ViewLikeOpInterface",
    "WeightedBranchOpInterface",
    "WeightedRegionBranchOpInterface",
];

/// The path of the struct for one of MLIR's interfaces, if it is shipped.
pub(super) fn interface(namespace: &str, name: &str) -> Option<String> {
    let is_shipped = namespace == "mlir" && INTERFACES.contains(&name);
    is_shipped.then(|| format!("::odsgen_ops::interfaces::{name}"))
}
