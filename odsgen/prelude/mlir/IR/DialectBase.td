// A dialect and its options.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  string name = ?; string summary = ?; string description = ?;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  code extraClassDeclaration = "";

  bit hasCanonicalizer = 0; bit hasConstantMaterializer = 0;
  bit hasNonDefaultDestructor = 0; bit hasOperationInterfaceFallback = 0;
  bit hasOperationAttrVerify = 0; bit hasRegionArgAttrVerify = 0; bit hasRegionResultAttrVerify = 0;
  bit useDefaultAttributePrinterParser = 0; bit useDefaultTypePrinterParser = 0;
  bit isExtensible = 0; bit usePropertiesForAttributes = 1;
}

#endif
