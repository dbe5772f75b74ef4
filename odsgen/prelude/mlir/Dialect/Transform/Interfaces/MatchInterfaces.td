// Transform ops that test the payload and leave it alone.

#ifndef MLIR_DIALECT_TRANSFORM_INTERFACES_MATCHINTERFACES_TD
#define MLIR_DIALECT_TRANSFORM_INTERFACES_MATCHINTERFACES_TD

include "mlir/IR/OpBase.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"

// Ops paste `extraDeclaration` into their C++ class.
class Ods_Matcher<string name, string method> : NativeOpTrait<name # "OpTrait"> {
  let cppNamespace = "::mlir::transform";
  string extraDeclaration = "/* " # method # " */";
}

let cppNamespace = "::mlir::transform" in
def MatchOpInterface : OpInterface<"MatchOpInterface", [TransformOpInterface]>;

def SingleOpMatcher : Ods_Matcher<"SingleOpMatcher", "matchOperation">;
def AtMostOneOpMatcher : Ods_Matcher<"AtMostOneOpMatcher", "matchOperation">;
def SingleValueMatcher : Ods_Matcher<"SingleValueMatcher", "matchValue">;

#endif
