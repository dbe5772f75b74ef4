include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"

def Lab : Dialect { let name = "lab"; }
class Lab_Op<string mnemonic, list<Trait> traits = []> : Op<Lab, mnemonic, traits>;
class Step<string mnemonic, list<Trait> traits = []> : Op<Transform_Dialect, mnemonic, [TransformOpInterface] # traits>;
defvar Handle = TransformHandleTypeInterface;
