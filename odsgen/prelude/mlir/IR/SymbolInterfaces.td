// Symbols, their tables and their users.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

def Symbol : OpInterface<"SymbolOpInterface">, Ods_Verified;
def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">, Ods_Core;
def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">, Ods_Core;
def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
