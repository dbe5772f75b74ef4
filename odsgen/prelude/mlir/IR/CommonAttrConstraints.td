// Constraints on builtin attributes.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/DialectBase.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  code storageType = ?; code returnType = ?; Type valueType = ?;
  code convertFromStorage = "$_self.getValue()"; string constBuilderCall = ?;
  bit isOptional = 0; string defaultValue = ?; Attr baseAttr = ?;
  string cppNamespace = ""; string description = "";
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d; let cppNamespace = d.cppNamespace;
}

// Wrappers.

class Ods_Wraps<Attr attr, Pred condition = attr.predicate, string descr = attr.summary>
    : Attr<condition, descr> {
  let baseAttr = attr; let valueType = attr.valueType;
  let storageType = attr.storageType; let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage; let constBuilderCall = attr.constBuilderCall;
}
class OptionalAttr<Attr attr> : Ods_Wraps<attr> {
  let isOptional = 1; let constBuilderCall = ?;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage = "$_self ? " # returnType # "(" # attr.convertFromStorage
      # ") : (::std::nullopt)";
}
class DefaultValuedAttr<Attr attr, string val> : Ods_Wraps<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val>
    : Ods_Wraps<attr> { let defaultValue = val; let isOptional = 1; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : Ods_Wraps<attr, And<!listconcat([attr.predicate], !foreach(c, constraints, c.predicate))>,
                !interleave(!listconcat([attr.summary], !foreach(c, constraints, c.summary)),
                    " ")> {
  let defaultValue = attr.defaultValue; let isOptional = attr.isOptional;
  list<AttrConstraint> attrConstraints = constraints;
}
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "),
               summary)> {
  let returnType = cppType; let convertFromStorage = fromStorage;
  list<Attr> allowedAttributes = allowedAttrs;
}

class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  code body = b; let returnType = ret; let convertFromStorage = convert;
}
class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

// Simple attributes.

// Stored as `kind`. Its getter returns `value`, or the attribute itself if that is empty.
class Ods_Stored<string kind, string value, string builder> {
  code storageType = "::mlir::" # kind;
  code returnType = !if(!empty(value), "::mlir::" # kind, value);
  code convertFromStorage = !if(!empty(value), "$_self", "$_self.getValue()");
  string constBuilderCall = builder;
}
class Ods_Simple<string kind, string descr, string value, string builder, Type type>
    : Attr<Ods_Isa<kind>, descr # " attribute">, Ods_Stored<kind, value, builder> {
  let valueType = type;
}
defvar Ods_BuildSymbolRef = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)";

def AnyAttr : Attr<CPred<"true">, "any attribute">, Ods_Stored<"Attribute", "", "$0">;
def APIntAttr : Ods_Simple<"IntegerAttr", "arbitrary integer", "::mlir::APInt", ?, ?>;
def BoolAttr : Ods_Simple<"BoolAttr", "bool", "bool", "$_builder.getBoolAttr($0)", I1>;
def AffineMapAttr : Ods_Simple<"AffineMapAttr", "AffineMap", "::mlir::AffineMap",
                               "::mlir::AffineMapAttr::get($0)", Index>;
def IntegerSetAttr : Ods_Simple<"IntegerSetAttr", "IntegerSet", "::mlir::IntegerSet",
                                "::mlir::IntegerSetAttr::get($0)", NoneType>;
def SymbolRefAttr
    : Ods_Simple<"SymbolRefAttr", "symbol reference", "", Ods_BuildSymbolRef, NoneType>;
def FlatSymbolRefAttr
    : Ods_Simple<"FlatSymbolRefAttr", "flat symbol reference", "::llvm::StringRef",
                                   Ods_BuildSymbolRef, NoneType>;
def LocationAttr
    : Ods_Simple<"LocationAttr", "location", "::mlir::Location", "(::mlir::LocationAttr)$0", ?> {
  let convertFromStorage = "::mlir::Location($_self)";
}
def UnitAttr
    : Ods_Simple<"UnitAttr", "unit", "bool", "(($0) ? $_builder.getUnitAttr() : nullptr)",
        NoneType> {
  let isOptional = 1; let defaultValue = "false"; let convertFromStorage = "$_self != nullptr";
}

class StringBasedAttr<Pred condition, string descr>
    : Attr<condition, descr>,
      Ods_Stored<"StringAttr", "::llvm::StringRef", "$_builder.getStringAttr($0)"> {
  let valueType = NoneType;
}
def StrAttrPred : Ods_Isa<"StringAttr">;
foreach id = ["StrAttr", "SymbolNameAttr"] in
  def "" # id : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred,
        Ods_On<"::mlir::cast<StringAttr>($_self).getType()", ty.predicate>]>,
                      "string attribute of " # ty.summary> { let valueType = ty; }

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
    : Attr<And<[Ods_Isa<"TypeAttr">, Ods_On<"::llvm::cast<::mlir::TypeAttr>($_self).getValue()",
                And<[CPred<"::llvm::isa<" # retType # ">($_self)">, typePred]>>]>, summary>,
      Ods_Stored<"TypeAttr", retType, ?> {
  let valueType = NoneType;
  let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
}
let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty>
      : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

class DictionaryAttrBase<Pred condition, string summary>
    : Attr<condition, summary>,
        Ods_Stored<"DictionaryAttr", "", "$_builder.getDictionaryAttr($0)"> {
  let valueType = NoneType;
}
def DictionaryAttr
    : DictionaryAttrBase<Ods_Isa<"DictionaryAttr">, "dictionary of named attribute values">;

// Numbers.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let storageType = "::mlir::" # attrKind; let valueType = attrValType;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}
class Ods_Number<Type type, string kind, string value, string descr>
    : TypedAttrBase<type, kind, And<[Ods_Isa<kind>,
        Ods_On<"::llvm::cast<::mlir::" # kind # ">($_self).getType()", type.predicate>]>, descr> {
  let returnType = value;
}
class Ods_IntegerAttr<Type type, string descr>
    : Ods_Number<type, "IntegerAttr", "::llvm::APInt", descr>;
class Ods_Extended<string how, string value> {
  code returnType = value;
  code convertFromStorage = "$_self.getValue().get" # how # "ExtValue()";
}

class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : Ods_IntegerAttr<attrValType, descr> { let constBuilderCall = ?; }
class SignlessIntegerAttrBase<I attrValType, string descr> : Ods_IntegerAttr<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : Ods_IntegerAttr<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : Ods_IntegerAttr<attrValType, descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr>, Ods_Extended<"Z", retType>;
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr>, Ods_Extended<"S", retType>;
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr>, Ods_Extended<"Z", retType>;
class FloatAttrBase<F attrValType, string descr>
    : Ods_Number<attrValType, "FloatAttr", "::llvm::APFloat", descr>;

def IndexAttr : Ods_IntegerAttr<Index, "index attribute">;
foreach n = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(n, 1), "bool", "int" # n # "_t");
  defvar unsigned = !if(!eq(n, 1), "bool", "u" # signed);
  def "AnyI" # n # "Attr"
      : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # n), n # "-bit integer attribute">;
  def "I" # n # "Attr"
      : TypedSignlessIntegerAttrBase<!cast<I>("I" # n), unsigned,
          n # "-bit signless integer attribute">;
  def "SI" # n # "Attr"
      : TypedSignedIntegerAttrBase<!cast<SI>("SI" # n), signed,
          n # "-bit signed integer attribute">;
  def "UI" # n # "Attr"
      : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # n), unsigned,
          n # "-bit unsigned integer attribute">;
}
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Elements and dense arrays.

class ElementsAttrBase<Pred condition, string summary>
    : Attr<condition, summary>, Ods_Stored<"ElementsAttr", "", ?>;
class Ods_Elements<string kind, Pred condition, string descr> : ElementsAttrBase<condition, descr> {
  let storageType = "::mlir::" # kind; let returnType = "::mlir::" # kind;
}
class Ods_ElementsAre<string kind, string test>
    : Ods_As<kind, "getType().getElementType()." # test>;
class Ods_ShapeIs<string kind, list<int> dims>
    : Ods_As<kind,
        "getType().getShape() == ::mlir::ArrayRef<int64_t>({" # !interleave(dims, ", ") # "})">;
class Ods_DenseArguments<list<int> dims, Type element>
    : StrFunc<"(::mlir::RankedTensorType::get({" # !interleave(dims, ", ") # "}, "
              # element.builderCall # "), ::llvm::ArrayRef($0))">;

def ElementsAttr : ElementsAttrBase<Ods_Isa<"ElementsAttr">, "constant vector/tensor attribute">;
def StringElementsAttr
    : Ods_Elements<"DenseElementsAttr", Ods_Isa<"DenseStringElementsAttr">,
        "string elements attribute">;

class IntElementsAttrBase<Pred condition, string summary>
    : Ods_Elements<"DenseIntElementsAttr", And<[Ods_Isa<"DenseIntElementsAttr">, condition]>,
        summary>;
class Ods_IntElements<string test, string descr>
    : IntElementsAttrBase<Ods_ElementsAre<"DenseIntElementsAttr", test>,
        descr # " elements attribute">;
class IntElementsAttrOf<int width>
    : Ods_IntElements<"isInteger(" # width # ")", width # "-bit integer">;
class SignlessIntElementsAttr<int width>
    : Ods_IntElements<"isSignlessInteger(" # width # ")", width # "-bit signless integer"> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseIntElementsAttr>(::mlir::DenseElementsAttr::get"
      # Ods_DenseArguments<[], I<width>>.result # ")";
}
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let summary = width # "-bit signless int elements attribute of shape ["
      # !interleave(dims, ", ") # "]";
  let predicate = And<[SignlessIntElementsAttr<width>.predicate,
      Ods_ShapeIs<"DenseIntElementsAttr", dims>]>;
  let constBuilderCall = "::mlir::DenseIntElementsAttr::get"
      # Ods_DenseArguments<dims, I<width>>.result;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : Ods_IntElements<"isIndex()", "index">;
foreach n = [32, 64] in {
  def "AnyI" # n # "ElementsAttr" : IntElementsAttrOf<n>;
  def "I" # n # "ElementsAttr" : SignlessIntElementsAttr<n>;
}

class FloatElementsAttr<int width>
    : Ods_Elements<"DenseElementsAttr",
        And<[Ods_Isa<"DenseFPElementsAttr">,
            Ods_ElementsAre<"DenseElementsAttr", "isF" # width # "()">]>,
        width # "-bit float elements attribute"> {
  let constBuilderCall = "::mlir::DenseElementsAttr::get" # Ods_DenseArguments<[], F<width>>.result;
}
class RankedFloatElementsAttr<int width, list<int> dims>
    : Ods_Elements<"DenseFPElementsAttr",
        And<[FloatElementsAttr<width>.predicate, Ods_ShapeIs<"DenseFPElementsAttr", dims>]>,
        width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]"> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseFPElementsAttr>(::mlir::DenseElementsAttr::get"
      # Ods_DenseArguments<dims, F<width>>.result # ")";
}
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def F64ElementsAttr : FloatElementsAttr<64>;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : Ods_Elements<denseAttrName, Ods_Isa<denseAttrName>, summaryName # " dense array attribute"> {
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
foreach row = [["Bool", "bool", "i1"], ["I8", "int8_t", "i8"], ["I16", "int16_t", "i16"],
               ["I32", "int32_t", "i32"], ["I64", "int64_t", "i64"],
               ["F32", "float", "f32"], ["F64", "double", "f64"]] in {
  defvar id = "Dense" # row[0] # "ArrayAttr";
  def "" # id : DenseArrayAttrBase<id, row[1], row[2]>;
}

// Arrays.

class ArrayAttrBase<Pred condition, string summary>
    : Attr<condition, summary>, Ods_Stored<"ArrayAttr", "", "$_builder.getArrayAttr($0)"> {
  let valueType = NoneType;
}
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[Ods_Isa<"ArrayAttr">, Concat<
        "::llvm::all_of(::llvm::cast<::mlir::ArrayAttr>($_self), "
            "[&](::mlir::Attribute attr) { return attr && (",
        Ods_On<"attr", element.predicate>, "); })">]>, summary> { Attr elementAttr = element; }
class Ods_ArrayOf<string id, string descr>
    : TypedArrayAttrBase<!cast<Attr>(id # "Attr"), descr # " array attribute"> {
  let constBuilderCall = "$_builder.get" # id # "ArrayAttr($0)";
}

def ArrayAttr : ArrayAttrBase<Ods_Isa<"ArrayAttr">, "array attribute">;
foreach row = [["AffineMap", "AffineMap"], ["Bool", "1-bit boolean"], ["Str", "string"],
               ["Type", "type"], ["I32", "32-bit integer"], ["I64", "64-bit integer"],
               ["F32", "32-bit float"], ["F64", "64-bit float"]] in
  def row[0] # "ArrayAttr" : Ods_ArrayOf<row[0], row[1]>;
def I64SmallVectorArrayAttr : Ods_ArrayOf<"I64", "64-bit integer"> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let convertFromStorage = "::mlir::extractFromIntegerArrayAttr<int64_t>($_self)";
}
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
let constBuilderCall = ? in {
  def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
  def FlatSymbolRefArrayAttr
      : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
}

// Constraints for `ConfinedAttr` and for patterns.

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>,
                     !interleave(!foreach(c, constraints, c.summary), " and ")>;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "constant attribute " # val> { Attr attr = attribute; string value = val; }
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

class Ods_Int<string test, string descr>
    : AttrConstraint<Ods_As<"IntegerAttr", test>, "whose " # descr>;
class IntNEQValue<int n> : Ods_Int<"getInt() != " # n, "value is not " # n>;
class IntMinValue<int n> : Ods_Int<"getInt() >= " # n, "minimum value is " # n>;
class IntMaxValue<int n> : Ods_Int<"getInt() <= " # n, "maximum value is " # n>;
def IntPositive : Ods_Int<"getValue().isStrictlyPositive()", "value is positive">;
def IntPowerOf2 : Ods_Int<"getValue().isPowerOf2()", "value is a power of two > 0">;
def IntNonNegative
    : AttrConstraint<Neg<Ods_As<"IntegerAttr", "getValue().isNegative()">>,
        "whose value is non-negative">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<Or<!foreach(n, values, Ods_As<"IntegerAttr", "getInt() == " # n>)>,
                     "whose value is one of {" # !interleave(values, ", ") # "}">;

class Ods_Count<string kind, string relation, string bound, int n>
    : AttrConstraint<Ods_As<kind, "size() " # relation # " " # n>,
        "with " # bound # " " # n # " elements">;
class ArrayCount<int n> : Ods_Count<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : Ods_Count<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : Ods_Count<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : Ods_Count<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : Ods_Count<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : Ods_Count<"DenseArrayAttr", "<=", "at most", n>;

class Ods_DenseValues<DenseArrayAttrBase array, string before, string after>
    : CPred<before # "(::llvm::cast<" # array # ">($_self).asArrayRef()" # after # ")">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : AttrConstraint<Ods_DenseValues<arrayType, "::llvm::all_of",
        ", [&](auto v) { return v > 0; }">,
                     "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : AttrConstraint<Ods_DenseValues<arrayType, "::llvm::all_of",
        ", [&](auto v) { return v >= 0; }">,
                     "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<Ods_DenseValues<arrayType, "llvm::is_sorted", "">,
        "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<And<[DenseArraySorted<arrayType>.predicate,
        Ods_DenseValues<arrayType, "[](" # arrayType.returnType
          # " a) { return std::adjacent_find(std::begin(a), std::end(a)) == std::end(a); }", "">]>,
        "should be in increasing order">;

class Ods_NthElement<int index, list<string> tests, string descr>
    : AttrConstraint<And<!listconcat([ArrayMinCount<!add(index, 1)>.predicate],
        !foreach(test, tests,
        CPred<"::llvm::cast<::mlir::IntegerAttr>(::llvm::cast<::mlir::ArrayAttr>($_self)[" # index
              # "]).getInt() " # test>))>, "whose " # index # "-th element must be " # descr>;
class IntArrayNthElemEq<int index, int value> : Ods_NthElement<index, ["== " # value], "" # value>;
class IntArrayNthElemMinValue<int index, int min>
    : Ods_NthElement<index, [">= " # min], "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max>
    : Ods_NthElement<index, ["<= " # max], "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : Ods_NthElement<index, [">= " # min, "<= " # max], "at least " # min # " and at most " # max>;

#endif
