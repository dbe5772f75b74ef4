// The standard handle and param types.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMTYPES
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMTYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Dialect/Transform/IR/TransformDialect.td"

class Ods_TransformType<string name, string keyword, TypeInterface kind, string doc>
    : TypeDef<Transform_Dialect, name, [DeclareTypeInterfaceMethods<kind>]> {
  let mnemonic = keyword; let description = doc; let assemblyFormat = "";
}

def Transform_AnyOpType
    : Ods_TransformType<"AnyOp", "any_op", TransformHandleTypeInterface,
        "A handle to ops of any kind.">;
def Transform_OperationType
    : Ods_TransformType<"Operation", "op", TransformHandleTypeInterface,
        "A handle to ops of one name."> {
  let parameters =
      (ins StringRefParameter<"Name of the allowed payload operation">:$operation_name);
  let assemblyFormat = "`<` $operation_name `>`";
}
def Transform_AnyValue
    : Ods_TransformType<"AnyValue", "any_value", TransformValueHandleTypeInterface,
        "A handle to values.">;

def Transform_AnyParamType
    : Ods_TransformType<"AnyParam", "any_param", TransformParamTypeInterface,
        "A param of any attributes.">;
def Transform_AffineMapParamType
    : Ods_TransformType<"AffineMapParam", "affine_map", TransformParamTypeInterface,
        "A param of affine maps.">;
def Transform_TypeParamType
    : Ods_TransformType<"TypeParam", "type", TransformParamTypeInterface, "A param of types.">;
def Transform_ParamType
    : Ods_TransformType<"Param", "param", TransformParamTypeInterface,
        "A param of integers of one type."> {
  let parameters = (ins TypeParameter<"::mlir::Type", "Underlying type of the parameter">:$type);
  let assemblyFormat = "`<` $type `>`";
  let genVerifyDecl = 1;
}

class Transform_ConcreteOpType<string opname>
    : Type<And<[Transform_OperationType.predicate,
                Ods_As<"transform::OperationType", "getOperationName() == \"" # opname # "\"">]>,
           "Transform IR handle to " # opname # " operations", Transform_OperationType.cppType>;

def TransformAnyHandle
    : Ods_Either<[TransformHandleTypeInterface, TransformValueHandleTypeInterface],
                                    "transform operation or value handle">;
def TransformAnyParamTypeOrAnyHandle
    : Ods_Either<[TransformHandleTypeInterface, TransformParamTypeInterface],
                                                  "transform any param type or any handle type">;

#endif
