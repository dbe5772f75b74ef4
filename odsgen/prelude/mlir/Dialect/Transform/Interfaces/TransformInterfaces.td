// Interfaces and traits of transform ops and of handle types.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORM_INTERFACES_TD
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORM_INTERFACES_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::transform" in {
  // The interpreter can run the op.
  def TransformOpInterface : OpInterface<"TransformOpInterface">, Ods_Verified;

  // Ops that another transform op consults instead of running.
  foreach id = ["ConversionPatternDescriptor", "FindPayloadReplacement", "PatternDescriptor",
                "TypeConverterBuilder"] in
    def id # "OpInterface" : OpInterface<id # "OpInterface">;

  foreach id = [
      "TransformEach",                  // The body sees one payload op at a time.
      "FunctionalStyleTransform",       // Consumes its operands, and changes the payload.
      "NavigationTransform",            // Reads its operands and the payload.
      "ParamProducerTransform",         // Reads likewise, and its results are params.
      "ReportTrackingListenerFailures", // Fails if a tracked op has no replacement.
  ] in
    def id # "OpTrait" : NativeOpTrait<id # "OpTrait">;

  class TransformTypeInterfaceBase<string cppClass, string cppObjectType>
      : TypeInterface<cppClass> {
    string payloadType = cppObjectType;
  }
}

def TransformHandleTypeInterface
    : TransformTypeInterfaceBase<"TransformHandleTypeInterface", "::mlir::Operation *">;
def TransformValueHandleTypeInterface
    : TransformTypeInterfaceBase<"TransformValueHandleTypeInterface", "::mlir::Value">;
def TransformParamTypeInterface
    : TransformTypeInterfaceBase<"TransformParamTypeInterface", "::mlir::Attribute">;

class Ods_Either<list<Type> types, string summary> : Type<AnyTypeOf<types>.predicate, summary>;
def Transform_AnyHandleType
    : Ods_Either<[TransformHandleTypeInterface, TransformValueHandleTypeInterface],
        "any transform handle">;
def Transform_AnyHandleOrParamType
    : Ods_Either<[TransformParamTypeInterface, TransformHandleTypeInterface,
                  TransformValueHandleTypeInterface], "any transform handle or parameter">;

#endif
