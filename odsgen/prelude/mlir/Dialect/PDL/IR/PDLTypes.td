// PDL's handle types.

#ifndef MLIR_DIALECT_PDL_IR_PDLTYPES
#define MLIR_DIALECT_PDL_IR_PDLTYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/Dialect/PDL/IR/PDLDialect.td"

class PDL_Type<string name, string typeMnemonic>
    : TypeDef<PDL_Dialect, name, [], "::mlir::pdl::PDLType"> { let mnemonic = typeMnemonic; }

foreach row = [["Attribute", "to an `mlir::Attribute`"], ["Operation", "to an `mlir::Operation *`"],
               ["Type", "to an `mlir::Type`"], ["Value", "for an `mlir::Value`"]] in
  def "PDL_" # row[0] : PDL_Type<row[0], !tolower(row[0])> { let summary = "PDL handle " # row[1]; }

def PDL_Range : PDL_Type<"Range", "range"> {
  let summary = "PDL handle to a range of a given sub-type";
  let parameters = (ins "Type":$elementType);
  let hasCustomAssemblyFormat = 1; let genVerifyDecl = 1;
}

def PDL_AnyType : Ods_Builtin<"pdl::PDLType", "pdl type">;
class PDL_RangeOf<Type positionalType>
    : ContainerType<AnyTypeOf<[positionalType]>, PDL_Range.predicate,
        "::llvm::cast<::mlir::pdl::RangeType>($_self).getElementType()", "range",
            PDL_Range.cppType>,
      BuildableType<"::mlir::pdl::RangeType::get(" # positionalType.builderCall # ")">;
class PDL_InstOrRangeOf<Type positionalType>
    : AnyTypeOf<[positionalType, PDL_RangeOf<positionalType>],
                "single element or range of " # positionalType.summary, PDL_AnyType.cppType>;

#endif
