// Names and aliases in printed IR.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">, Ods_Core;
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">, Ods_Core;
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">, Ods_Core;

class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc> {
  let parser = "$_parser.parseResourceHandle<" # handleType # ">()";
  let printer = "$_printer.printResourceHandle($_self)";
}

#endif
