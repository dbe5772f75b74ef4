// Names and text that mean something to Python.

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "odsgen/Rust.td"

def Awkward_Mode : I32EnumAttr<"Mode", "how \"hard\" to try", [
    I32EnumAttrCase<"None", 0, "none">, I32EnumAttrCase<"name", 1>,
    I32EnumAttrCase<"True", 2, "yes">]> {
  let cppNamespace = "::awkward";
}

def Awkward_LambdaOp : TransformDialectOp<"lambda", [
    TransformOpInterface, ModifiesPayload, AttrSizedOperandSegments]> {
  let summary = "Ends in a quote: \"";
  let description = [{ """ does not end this, and \N{x} \x \u \ is no escape. \}];
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$in,
                       Reads<Optional<TransformHandleTypeInterface>>:$from,
                       Reads<Variadic<TransformParamTypeInterface>>:$loc,
                       Awkward_Mode:$class, OptionalAttr<StrAttr>:$ip, UnitAttr:$is);
  let results = (outs TransformHandleTypeInterface:$results);
}

def Awkward_ListOp : TransformDialectOp<"list", [TransformOpInterface, ReadsPayload]>;
