// The ways in which vector ops can be lowered.

#ifndef VECTOR_TRANSFORMS_BASE
#define VECTOR_TRANSFORMS_BASE

include "mlir/IR/EnumAttr.td"

// Each case is its name in C++ and its spelling.
class Ods_VectorStrategy<string name, string what, list<list<string>> cases>
    : I32EnumAttr<name, what,
                  !foreach(i, !range(cases), I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let cppNamespace = "::mlir::vector";
}

def VectorContractLoweringAttr
    : Ods_VectorStrategy<"VectorContractLowering", "a way to lower contractions", [
        ["Dot", "dot"], ["LLVMIntr", "llvmintr"], ["OuterProduct", "outerproduct"],
        ["ParallelArith", "parallelarith"]]>;
def VectorMultiReductionLoweringAttr
    : Ods_VectorStrategy<"VectorMultiReductionLowering", "a way to lower reductions", [
        ["InnerParallel", "innerparallel"], ["InnerReduction", "innerreduction"]]>;
def VectorTransposeLoweringAttr
    : Ods_VectorStrategy<"VectorTransposeLowering", "a way to lower transposes", [
        ["EltWise", "eltwise"], ["LLVMIntr", "llvmintr"], ["Shuffle1D", "shuffle_1d"],
        ["Shuffle16x16", "shuffle_16x16"]]>;
def VectorTransferSplitAttr
    : Ods_VectorStrategy<"VectorTransferSplit", "a way to handle transfers out of bounds", [
        ["None", "none"], ["VectorTransfer", "vector-transfer"], ["LinalgCopy", "linalg-copy"],
        ["ForceInBounds", "force-in-bounds"]]>;

#endif
