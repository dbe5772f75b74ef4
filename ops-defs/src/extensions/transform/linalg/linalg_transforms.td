// Transforms of structured ops, and the ops that match them.

include "extensions/transform/extension.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

include "extensions/transform/linalg/matchers.td"
include "extensions/transform/linalg/packing.td"
include "extensions/transform/linalg/patterns.td"
include "extensions/transform/linalg/rewrites.td"
include "extensions/transform/linalg/tiling.td"
