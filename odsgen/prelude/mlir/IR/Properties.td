// Properties: values that an op holds directly, instead of as attributes.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"
include "mlir/IR/Utils.td"

// The runtime stores, parses and prints the standard properties by their class,
// so the C++ fields here hold only a call that stands for that. An empty
// `optionalParser` means that a property cannot be parsed optionally.
class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  code storageType = storageTypeParam; string description = "";
  Property baseProperty = ?;
  string defaultValue = ""; string storageTypeValueOverride = "";
  code convertFromStorage = "$_storage"; code assignToStorage = "$_storage = $_value";
  code parser = "return parseProperty($_parser, $_storage);"; code optionalParser = "";
  code printer = "$_printer << $_storage";
  code convertToAttribute = "return convertToAttribute($_ctxt, $_storage);";
  code convertFromAttribute = "return convertFromAttribute($_storage, $_attr, $_diag);";
  code hashProperty = ""; code readFromMlirBytecode = ""; code writeToMlirBytecode = "";
}
class Ods_ParsesOptionally {
  code optionalParser = "return parseOptionalProperty($_parser, $_storage);";
}

// There is no bytecode here, but definitions name these.
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>, Ods_ParsesOptionally;
class _cls_BoolProp : IntProp<"bool", "boolean">;
class _cls_StringProp
    : Property<"std::string", "string", "::llvm::StringRef">, Ods_ParsesOptionally;
class _cls_UnitProp
    : Property<"bool", "unit property">, Ods_ParsesOptionally { let defaultValue = "false"; }

def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : _cls_BoolProp;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

// Wrappers.

class Ods_WrapsProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p; let predicate = p.predicate; let description = p.description;
  let defaultValue = p.defaultValue; let storageTypeValueOverride = p.storageTypeValueOverride;
  let convertFromStorage = p.convertFromStorage; let assignToStorage = p.assignToStorage;
  let parser = p.parser; let optionalParser = p.optionalParser; let printer = p.printer;
  let convertToAttribute = p.convertToAttribute; let convertFromAttribute = p.convertFromAttribute;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : Ods_WrapsProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : Ods_WrapsProp<p> {
  let summary = !if(!empty(newSummary), p.summary, newSummary);
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
}
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "array of " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">">, Ods_ParsesOptionally {
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
      Concat<"::llvm::all_of($_self, [](" # elem.interfaceType # " item) { return (",
             Ods_On<"item", elem.predicate>, "); })">);
}
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">">, Ods_ParsesOptionally {
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
      Or<[CPred<"!$_self.has_value()">, Ods_On<"(*($_self))", p.predicate>]>);

  // A present value is written bare where its own parser can tell that it is
  // there, and as `some<value>` elsewhere.
  defvar bare = !and(canDelegateParsing, !empty(p.defaultValue), !ne(p.optionalParser, ""));
  let printer = !if(bare, "printOrNone($_printer, $_storage)",
                    "printOrNone($_printer, $_storage, \"some<\", \">\")");
  assert !or(!not(bare), !eq(defaultValue, "std::nullopt")),
         "an OptionalProp with its own default needs `canDelegateParsing = 0`";
}

// Older spellings.

class Ods_Renamed<string name> : Deprecated<"now called " # name>;
def I32Property : IntProp<"int32_t">, Ods_Renamed<"I32Prop">;
def I64Property : IntProp<"int64_t">, Ods_Renamed<"I64Prop">;
def BoolProperty : _cls_BoolProp, Ods_Renamed<"BoolProp">;
def StringProperty : _cls_StringProp, Ods_Renamed<"StringProp">;
def UnitProperty : _cls_UnitProp, Ods_Renamed<"UnitProp">;
class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, Ods_Renamed<"IntProp">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, Ods_Renamed<"DefaultValuedProp">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, Ods_Renamed<"ConfinedProp">;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, Ods_Renamed<"ArrayProp">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, Ods_Renamed<"IntArrayProp">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, Ods_Renamed<"OptionalProp">;

#endif
