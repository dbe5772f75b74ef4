// Control flow between blocks and between regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface">, Ods_Verified;
def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">, Ods_Verified;
def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">, Ods_Verified;
def RegionBranchTerminatorOpInterface
    : OpInterface<"RegionBranchTerminatorOpInterface">, Ods_Verified;
def RegionBranchOpInterface
    : OpInterface<"RegionBranchOpInterface">, Ods_Verified</*afterRegions=*/1>;
def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">, Ods_Core;

def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
                            NativeOpTrait<"ReturnLike">]>;

#endif
