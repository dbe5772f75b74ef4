// The interfaces of the structured ops.

#ifndef ODSGEN_LINALG_BASE
#define ODSGEN_LINALG_BASE

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"

def LinalgStructuredInterface
    : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]> {
  let cppNamespace = "::mlir::linalg";
  let description = [{
    A structured op: a perfect loop nest whose body gets one element of each operand, and gives one
    of each init.
  }];
  let methods = [
    InterfaceMethod<"For each operand, the map from the loop counters to its indices.",
                    "::llvm::SmallVector<::mlir::AffineMap>", "getIndexingMaps">,
    InterfaceMethod<"The kind of each loop, outermost first.",
                    "::llvm::SmallVector<::mlir::utils::IteratorType>", "getIteratorTypes">
  ];
}

class Linalg_Family<string name, string what> : OpInterface<name # "OpInterface"> {
  let cppNamespace = "::mlir::linalg";
  let description = what;
}

def LinalgContractionOpInterface
    : Linalg_Family<"Contraction", "A named op that sums products of its two inputs.">;
def LinalgConvolutionOpInterface
    : Linalg_Family<"Convolution", "A named op that slides a window over an image.">;
def LinalgFillOpInterface : Linalg_Family<"Fill", "A named op that writes one value everywhere.">;

#endif
