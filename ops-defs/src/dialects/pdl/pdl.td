// Rewrite patterns, written as IR.

include "mlir/Dialect/PDL/IR/PDLTypes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class PDL_Op<string mnemonic, list<Trait> traits = []> : Op<PDL_Dialect, mnemonic, traits> {
  let hasVerifier = 1;
}
class PDL_MatchOp<string mnemonic> : PDL_Op<mnemonic, [HasParent<"pdl.pattern">]>;
class PDL_ActionOp<string mnemonic, list<Trait> traits = []>
    : PDL_Op<mnemonic, traits # [HasParent<"pdl.rewrite">]>;

let hasVerifier = 0, hasRegionVerifier = 1,
    extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "pdl"; } }] in {

def PDL_PatternOp : PDL_Op<"pattern", [IsolatedFromAbove, OpAsmOpInterface, SingleBlock, Symbol]> {
  let summary = "What to match, ended by what to do with it";
  let arguments = (ins ConfinedAttr<I16Attr, [IntNonNegative]>:$benefit,
                       OptionalAttr<SymbolNameAttr>:$sym_name);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    ($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion
  }];
}

def PDL_RewriteOp : PDL_Op<"rewrite",
    [AttrSizedOperandSegments, HasParent<"pdl.pattern">, NoRegionArguments, NoTerminator,
     OpAsmOpInterface, SingleBlock, Terminator]> {
  let summary = "Names the root of a match, and gives the rewrite as a region or by name";
  let arguments = (ins Optional<PDL_Operation>:$root, OptionalAttr<StrAttr>:$name,
                       Variadic<PDL_AnyType>:$externalArgs);
  let regions = (region AnyRegion:$bodyRegion);
  let assemblyFormat = [{
    ($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)?
    attr-dict-with-keyword
  }];
}

}

def PDL_OperationOp : PDL_Op<"operation", [AttrSizedOperandSegments]> {
  let summary = "An op to match or to create, by its name, operands, attributes and result types";
  let arguments = (ins OptionalAttr<StrAttr>:$opName,
                       Variadic<PDL_InstOrRangeOf<PDL_Value>>:$operandValues,
                       Variadic<PDL_Attribute>:$attributeValues, StrArrayAttr:$attributeValueNames,
                       Variadic<PDL_InstOrRangeOf<PDL_Type>>:$typeValues);
  let results = (outs PDL_Operation:$op);
  let assemblyFormat = [{
    ($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)?
    custom<NamedOperands>($attributeValues, $attributeValueNames)
    (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict
  }];
}

class PDL_InputOp<string mnemonic, Type type, Type handle> : PDL_MatchOp<mnemonic> {
  let arguments = (ins Optional<type>:$valueType);
  let results = (outs handle:$value);
  let assemblyFormat = "(`:` $valueType^)? attr-dict";
}
def PDL_OperandOp : PDL_InputOp<"operand", PDL_Type, PDL_Value> { let summary = "Any one value"; }
def PDL_OperandsOp : PDL_InputOp<"operands", PDL_RangeOf<PDL_Type>, PDL_RangeOf<PDL_Value>> {
  let summary = "Any list of values";
}

def PDL_AttributeOp : PDL_Op<"attribute"> {
  let summary = "An attribute: any, one of a type, or a given one";
  let arguments = (ins Optional<PDL_Type>:$valueType, OptionalAttr<AnyAttr>:$value);
  let results = (outs PDL_Attribute:$attr);
  let assemblyFormat = "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword";
}

def PDL_TypeOp : PDL_Op<"type"> {
  let summary = "Any type, or a given one";
  let arguments = (ins OptionalAttr<TypeAttr>:$constantType);
  let results = (outs PDL_Type:$result);
  let assemblyFormat = "attr-dict (`:` $constantType^)?";
}

def PDL_TypesOp : PDL_Op<"types"> {
  let summary = "Any list of types, or a given one";
  let arguments = (ins OptionalAttr<TypeArrayAttr>:$constantTypes);
  let results = (outs PDL_RangeOf<PDL_Type>:$result);
  let assemblyFormat = "attr-dict (`:` $constantTypes^)?";
}

def PDL_ResultOp : PDL_Op<"result", [Pure]> {
  let summary = "One result of an op";
  let arguments = (ins PDL_Operation:$parent, I32Attr:$index);
  let results = (outs PDL_Value:$val);
  let assemblyFormat = "$index `of` $parent attr-dict";
  let hasVerifier = 0;
}

def PDL_ResultsOp : PDL_Op<"results", [Pure]> {
  let summary = "All results of an op, or one group of them";
  let arguments = (ins PDL_Operation:$parent, OptionalAttr<I32Attr>:$index);
  let results = (outs PDL_InstOrRangeOf<PDL_Value>:$val);
  let assemblyFormat = [{
    ($index^)? `of` $parent custom<GroupType>(ref($index), type($val)) attr-dict
  }];
}

def PDL_ApplyNativeConstraintOp : PDL_MatchOp<"apply_native_constraint"> {
  let summary = "Asks a registered function whether the match may stand";
  let arguments = (ins StrAttr:$name, Variadic<PDL_AnyType>:$args,
                       DefaultValuedAttr<BoolAttr, "false">:$isNegated);
  let results = (outs Variadic<PDL_AnyType>:$results);
  let assemblyFormat = "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict";
}

def PDL_ApplyNativeRewriteOp : PDL_ActionOp<"apply_native_rewrite"> {
  let summary = "Calls a registered function as part of a rewrite";
  let arguments = (ins StrAttr:$name, Variadic<PDL_AnyType>:$args);
  let results = (outs Variadic<PDL_AnyType>:$results);
  let assemblyFormat = "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict";
}

def PDL_RangeOp : PDL_ActionOp<"range", [Pure]> {
  let summary = "Joins values or types, and lists of them, into one list";
  let arguments = (ins Variadic<PDL_AnyType>:$arguments);
  let results = (outs PDL_RangeOf<AnyTypeOf<[PDL_Type, PDL_Value]>>:$result);
  let assemblyFormat = [{
    ($arguments^ `:` type($arguments))? custom<JoinedType>(ref(type($arguments)), type($result))
    attr-dict
  }];
}

def PDL_ReplaceOp : PDL_ActionOp<"replace", [AttrSizedOperandSegments]> {
  let summary = "Replaces an op by another, or by values";
  let arguments = (ins PDL_Operation:$opValue, Optional<PDL_Operation>:$replOperation,
                       Variadic<PDL_InstOrRangeOf<PDL_Value>>:$replValues);
  let assemblyFormat = [{
    $opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict
  }];
}

def PDL_EraseOp : PDL_ActionOp<"erase"> {
  let summary = "Erases an op";
  let arguments = (ins PDL_Operation:$opValue);
  let assemblyFormat = "$opValue attr-dict";
  let hasVerifier = 0;
}
