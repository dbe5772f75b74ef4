// Which layout a buffer gets at the boundary of a function.

#ifndef BUFFERIZATION_ENUMS
#define BUFFERIZATION_ENUMS

include "mlir/IR/EnumAttr.td"

def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "option for map layout", [
    I32EnumAttrCase<"InferLayoutMap", 0>, I32EnumAttrCase<"IdentityLayoutMap", 1>,
    I32EnumAttrCase<"FullyDynamicLayoutMap", 2>]> {
  let cppNamespace = "::mlir::bufferization";
}

#endif
