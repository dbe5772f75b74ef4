// Inference of result types and shapes.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">, Ods_Verified</*afterRegions=*/1>;
def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">, Ods_Core;
def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">, Ods_Core;
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

defvar Ods_InfersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[Ods_InfersTypes, NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible
    : InferTypeOpAdaptorBase<"static bool isCompatibleReturnTypes(TypeRange, TypeRange);">;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[Ods_InfersTypes,
        DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[Ods_InfersTypes, InferShapedTypeOpAdaptorBase<overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;

foreach suffix = ["", "WithReify"] in {
  defvar methods = !if(!empty(suffix), ["inferReturnTypeComponents"],
                       ["inferReturnTypeComponents", "reifyReturnTypeShapes"]);
  def "InferShapedTypeOpAdaptor" # suffix : InferShapedTypeOpAdaptorBase<methods>;
  def "InferTensorType" # suffix : InferTensorTypeBase<methods>;
  def "InferTensorTypeAdaptor" # suffix : InferTensorTypeAdaptorBase<methods>;
}

#endif
