include "middle/user.td"
include "base.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Bufferization/IR/BufferizationEnums.td"
include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/TransformOps/LinalgTransformEnums.td"
include "mlir/Dialect/Vector/Transforms/VectorTransformsBase.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Top_TiltOp : Op<Top_Dialect, "tilt", [Base_Weighed]> {
  let arguments = (ins Base_Side:$side, I64Attr:$weight);
}

// Its accessors compile only if `odsgen-ops` has each of these where the generator takes it to be.
def Top_ChoicesOp : Op<Top_Dialect, "choices"> {
  defvar kinds = [UnaryFnAttr, BinaryFnAttr, TernaryFnAttr, TypeFnAttr, ElementwiseKindAttr,
      IteratorTypeArrayAttr, WinogradConv2DFmr, Arith_CmpIPredicateAttr, Arith_CmpFPredicateAttr,
      AtomicRMWKindAttr, Arith_RoundingModeAttr, Arith_FastMathAttr, Arith_IntegerOverflowAttr,
      LayoutMapOption, MatchInterfaceEnum, TransposeMatmulInput, VectorTransferSplitAttr];
  let arguments = !dag(ins, !foreach(kind, kinds, OptionalAttr<kind>),
                       !foreach(i, !range(kinds), "choice" # i));
}

def Top_AliasOp : Op<Top_Dialect, "alias", [DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let arguments = (ins AnyMemRef:$buffer);
  let results = (outs AnyMemRef:$view);
}
