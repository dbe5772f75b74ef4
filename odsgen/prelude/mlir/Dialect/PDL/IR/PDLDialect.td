// The dialect of PDL patterns.

#ifndef MLIR_DIALECT_PDL_IR_PDLDIALECT
#define MLIR_DIALECT_PDL_IR_PDLDIALECT

include "mlir/IR/OpBase.td"

def PDL_Dialect : Dialect {
  let name = "pdl"; let cppNamespace = "::mlir::pdl";
  let summary = "High level pattern definition dialect";
  let description = "Rewrite patterns written as IR.";
  let useDefaultTypePrinterParser = 1;
}

#endif
