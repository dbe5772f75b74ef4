// Arithmetic on `index`, whose width is the target's.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def IndexDialect : Dialect {
  let name = "index";
  let summary = "Arithmetic on `index`";
  let cppNamespace = "::mlir::index";
  let hasConstantMaterializer = 1;
}

defvar Index_Relations = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
    !foreach(i, !range(Index_Relations), I32EnumAttrCase<Index_Relations[i], i>)> {
  let cppNamespace = "::mlir::index";
  let genSpecializedAttr = 0;
}
def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

class Index_Op<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Op<IndexDialect, mnemonic, traits> {
  let summary = what;
}

class Index_BinaryOp<string mnemonic, string what, list<Trait> traits = [Pure, Commutative]>
    : Index_Op<mnemonic, what, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasFolder = 1;
}
class Index_DivisionOp<string mnemonic, string what>
    : Index_BinaryOp<mnemonic, what, [NoMemoryEffect]>;

def Index_AddOp : Index_BinaryOp<"add", "Adds">;
def Index_SubOp : Index_BinaryOp<"sub", "Subtracts", [Pure]>;
def Index_MulOp : Index_BinaryOp<"mul", "Multiplies">;
def Index_DivSOp : Index_DivisionOp<"divs", "Divides as signed, rounding towards zero">;
def Index_DivUOp : Index_DivisionOp<"divu", "Divides as unsigned, rounding down">;
def Index_CeilDivSOp : Index_DivisionOp<"ceildivs", "Divides as signed, rounding up">;
def Index_CeilDivUOp : Index_DivisionOp<"ceildivu", "Divides as unsigned, rounding up">;
def Index_FloorDivSOp : Index_DivisionOp<"floordivs", "Divides as signed, rounding down">;
def Index_RemSOp : Index_DivisionOp<"rems", "The signed remainder">;
def Index_RemUOp : Index_DivisionOp<"remu", "The unsigned remainder">;
def Index_MaxSOp : Index_BinaryOp<"maxs", "The larger, as signed">;
def Index_MaxUOp : Index_BinaryOp<"maxu", "The larger, as unsigned">;
def Index_MinSOp : Index_BinaryOp<"mins", "The smaller, as signed">;
def Index_MinUOp : Index_BinaryOp<"minu", "The smaller, as unsigned">;
def Index_ShlOp : Index_BinaryOp<"shl", "Shifts left", [Pure]>;
def Index_ShrSOp : Index_BinaryOp<"shrs", "Shifts right, filling with the sign", [Pure]>;
def Index_ShrUOp : Index_BinaryOp<"shru", "Shifts right, filling with zeros", [Pure]>;
def Index_AndOp : Index_BinaryOp<"and", "Bitwise and">;
def Index_OrOp : Index_BinaryOp<"or", "Bitwise or">;
def Index_XOrOp : Index_BinaryOp<"xor", "Bitwise exclusive or">;

class Index_CastOp<string mnemonic, string kind>
    : Index_Op<mnemonic, "Converts between index and " # kind # " integer",
    [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
}
def Index_CastSOp : Index_CastOp<"casts", "a signed">;
def Index_CastUOp : Index_CastOp<"castu", "an unsigned">;

def Index_CmpOp : Index_Op<"cmp", "Compares"> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasFolder = 1;
}

def Index_SizeOfOp : Index_Op<"sizeof", "The width of an index on the target, in bits"> {
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

class Index_LiteralOp<string mnemonic, string what, Attr attr, Type type> : Index_Op<mnemonic, what,
    [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}
def Index_ConstantOp : Index_LiteralOp<"constant", "An index", IndexAttr, Index>;
def Index_BoolConstantOp : Index_LiteralOp<"bool.constant", "`true` or `false`", BoolAttr, I1>;

include "dialects/index/canonical.td"

// What MLIR's bindings call the cases.
def : PythonCases<IndexCmpPredicate, !foreach(relation, Index_Relations, !toupper(relation))>;
