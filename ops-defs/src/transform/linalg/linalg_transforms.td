// Transforms of structured ops, and the ops that match them.

include "transform/extension.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

include "transform/linalg/matchers.td"
include "transform/linalg/packing.td"
include "transform/linalg/patterns.td"
include "transform/linalg/rewrites.td"
include "transform/linalg/tiling.td"
