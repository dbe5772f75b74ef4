// Transforms of structured ops, and the ops that match them.

include "extensions/transform/extension.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

include "extensions/transform/linalg/matchers.td"
include "extensions/transform/linalg/packing.td"
include "extensions/transform/linalg/patterns.td"
include "extensions/transform/linalg/rewrites.td"
include "extensions/transform/linalg/tiling.td"

// What MLIR's bindings call them.
def : PythonNames<(ins
    EliminateEmptyTensorsOp:$EliminateLinalgOpAnchoredEmptyTensorsOp,
    DecomposePackUnpackPatternsOp:$ApplyDecomposeTensorPackUnpackPatternsOp,
    DecomposePadPatternsOp:$ApplyDecomposeTensorPadPatternsOp,
    EraseUnnecessaryInputsPatternsOp:$ApplyEraseUnnecessaryInputsPatternsOp,
    FoldAddIntoDestPatternsOp:$ApplyFoldAddIntoDestPatternsOp,
    FoldIntoPackAndUnpackPatternsOp:$ApplyFoldIntoPackAndUnpackPatternsOp,
    FoldPackUnpackIntoEmptyPatternsOp:$ApplyFoldPackUnpackIntoEmptyPatternsOp,
    FoldUnitExtentDimsViaReshapesPatternsOp:$ApplyFoldUnitExtentDimsViaReshapesPatternsOp,
    FoldUnitExtentDimsViaSlicesPatternsOp:$ApplyFoldUnitExtentDimsViaSlicesPatternsOp,
    PadVectorizationPatternsOp:$ApplyPadVectorizationPatternsOp,
    TilingCanonicalizationPatternsOp:$ApplyTilingCanonicalizationPatternsOp,
    FlattenElementwiseOp:$FlattenElementwiseLinalgOp)>;
