// Formulas for a solver, as `transform.smt.constrain_params` holds them.

include "dialects/smt/sorts.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class SMT_Op<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Op<SMTDialect, mnemonic, traits> {
  let summary = what;
}

defvar SMT_Named = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar SMT_Yields = SingleBlockImplicitTerminator<"smt.yield">;
defvar SMT_OfResult = " attr-dict `:` qualified(type($result))";

// Talking to the solver

def SMT_SolverOp : SMT_Op<"solver", "Runs its region with a solver of its own",
    [IsolatedFromAbove, SMT_Yields]> {
  let arguments = (ins Variadic<SMT_NoSort>:$inputs);
  let results = (outs Variadic<SMT_NoSort>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat =
      "`(` $inputs `)` attr-dict `:` functional-type($inputs, $results) $bodyRegion";
  let hasRegionVerifier = 1;
}

def SMT_SetLogicOp : SMT_Op<"set_logic", "Chooses the theories", [HasParent<"SolverOp">]> {
  let arguments = (ins StrAttr:$logic);
  let assemblyFormat = "$logic attr-dict";
}

def SMT_DeclareFunOp : SMT_Op<"declare_fun", "An unknown for the solver to find", [SMT_Named]> {
  let arguments = (ins OptionalAttr<StrAttr>:$namePrefix);
  let results = (outs SMT_AnySort:$result);
  let assemblyFormat = !strconcat("($namePrefix^)?", SMT_OfResult);
}

def SMT_AssertOp : SMT_Op<"assert", "Demands that a formula holds", []> {
  let arguments = (ins SMT_BoolType:$input);
  let assemblyFormat = "$input attr-dict";
}

def SMT_ResetOp : SMT_Op<"reset", "Forgets all demands", []> {
  let assemblyFormat = "attr-dict";
}

class SMT_LevelOp<string mnemonic, string what> : SMT_Op<mnemonic, what, []> {
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$count);
  let assemblyFormat = "$count attr-dict";
}
def SMT_PushOp : SMT_LevelOp<"push", "Opens levels of demands">;
def SMT_PopOp : SMT_LevelOp<"pop", "Forgets the demands of the last levels">;

def SMT_CheckOp : SMT_Op<"check", "Runs the region for the solver's answer",
    [NoRegionArguments, SMT_Yields]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$satRegion, SizedRegion<1>:$unknownRegion,
                        SizedRegion<1>:$unsatRegion);
  let assemblyFormat = "attr-dict `sat` $satRegion `unknown` $unknownRegion " #
      "`unsat` $unsatRegion (`->` qualified(type($results))^)?";
  let hasRegionVerifier = 1;
}

def SMT_YieldOp : SMT_Op<"yield", "Ends a region", [Pure, Terminator, ReturnLike]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^ `:` qualified(type($values)))? attr-dict";
}

// Shapes of op that several theories have

class SMT_UnaryOp<string mnemonic, string what, Type sort> : SMT_Op<mnemonic, what> {
  let arguments = (ins sort:$input);
  let results = (outs sort:$result);
  let assemblyFormat = "$input attr-dict";
}

class SMT_BinaryOp<string mnemonic, string what, Type sort> : SMT_Op<mnemonic, what> {
  let arguments = (ins sort:$lhs, sort:$rhs);
  let results = (outs sort:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

class SMT_ListOp<string mnemonic, string what, Type sort, list<Trait> traits = [Pure]>
    : SMT_Op<mnemonic, what, traits> {
  let arguments = (ins Variadic<sort>:$inputs);
  let results = (outs sort:$result);
  let assemblyFormat = "$inputs attr-dict";
}

class SMT_LiteralOp<string mnemonic, string what, Attr attr, Type sort, list<Trait> traits = []>
    : SMT_Op<mnemonic, what, [Pure, ConstantLike, SMT_Named] # traits> {
  let arguments = (ins attr:$value);
  let results = (outs sort:$result);
}

// Logic

def SMT_BoolConstantOp : SMT_LiteralOp<"constant", "`true` or `false`", BoolAttr, SMT_BoolType> {
  let assemblyFormat = "$value attr-dict";
}
def SMT_NotOp : SMT_UnaryOp<"not", "The opposite", SMT_BoolType>;
def SMT_AndOp : SMT_ListOp<"and", "Whether all hold", SMT_BoolType>;
def SMT_OrOp : SMT_ListOp<"or", "Whether any holds", SMT_BoolType>;
def SMT_XOrOp : SMT_ListOp<"xor", "Whether an odd number hold", SMT_BoolType>;
def SMT_ImpliesOp : SMT_BinaryOp<"implies", "Whether the second holds if the first does",
                                 SMT_BoolType>;

class SMT_EqualityOp<string mnemonic, string what>
    : SMT_Op<mnemonic, what, [Pure, SameTypeOperands]> {
  let arguments = (ins Variadic<SMT_PlainSort>:$inputs);
  let results = (outs SMT_BoolType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def SMT_EqOp : SMT_EqualityOp<"eq", "Whether all are equal">;
def SMT_DistinctOp : SMT_EqualityOp<"distinct", "Whether no two are equal">;

def SMT_IteOp : SMT_Op<"ite", "Chooses between two terms",
    [Pure, AllTypesMatch<["thenValue", "elseValue", "result"]>]> {
  let arguments = (ins SMT_BoolType:$cond, SMT_AnySort:$thenValue, SMT_AnySort:$elseValue);
  let results = (outs SMT_AnySort:$result);
  let assemblyFormat = !strconcat("$cond `,` $thenValue `,` $elseValue", SMT_OfResult);
}

class SMT_QuantifierOp<string mnemonic, string what>
    : SMT_Op<mnemonic, what, [RecursivelySpeculatable, RecursiveMemoryEffects, SMT_Yields]> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "0">:$weight, UnitAttr:$noPattern,
                       OptionalAttr<StrArrayAttr>:$boundVarNames);
  let results = (outs SMT_BoolType:$result);
  let regions = (region SizedRegion<1>:$body, VariadicRegion<SizedRegion<1>>:$patterns);
  let assemblyFormat = "($boundVarNames^)? (`no_pattern` $noPattern^)? (`weight` $weight^)? " #
      "attr-dict-with-keyword $body (`patterns` $patterns^)?";
  let hasRegionVerifier = 1;
}
def SMT_ForallOp : SMT_QuantifierOp<"forall", "Whether its body holds for all arguments">;
def SMT_ExistsOp : SMT_QuantifierOp<"exists", "Whether its body holds for some arguments">;

// Functions and arrays

class SMT_PartOf<string sort, string getter> {
  string cpp = "::llvm::cast<::mlir::smt::" # sort # ">($_self)." # getter # "()";
}

def SMT_ApplyFuncOp : SMT_Op<"apply_func", "Applies an unknown function", [Pure,
    TypesMatchWith<"the result is of the function's range", "func", "result",
                   SMT_PartOf<"SMTFuncType", "getRangeType">.cpp>,
    RangedTypesMatchWith<"the arguments are of the function's domain", "func", "args",
                         SMT_PartOf<"SMTFuncType", "getDomainTypes">.cpp>]> {
  let arguments = (ins SMT_SMTFuncType:$func, Variadic<SMT_PlainSort>:$args);
  let results = (outs SMT_PlainSort:$result);
  let assemblyFormat = "$func `(` $args `)` attr-dict `:` qualified(type($func))";
}

class SMT_IsKey<string key> : TypesMatchWith<key # " is of the array's domain", "array", key,
    SMT_PartOf<"ArrayType", "getDomainType">.cpp>;
class SMT_IsElement<string array, string element>
    : TypesMatchWith<element # " is of the array's range", array, element,
    SMT_PartOf<"ArrayType", "getRangeType">.cpp>;

def SMT_ArrayBroadcastOp : SMT_Op<"array.broadcast", "An array of one value",
    [Pure, SMT_IsElement<"result", "value">]> {
  let arguments = (ins SMT_AnySort:$value);
  let results = (outs SMT_ArrayType:$result);
  let assemblyFormat = !strconcat("$value", SMT_OfResult);
}

def SMT_ArraySelectOp : SMT_Op<"array.select", "An element",
    [Pure, SMT_IsKey<"index">, SMT_IsElement<"array", "result">]> {
  let arguments = (ins SMT_ArrayType:$array, SMT_AnySort:$index);
  let results = (outs SMT_AnySort:$result);
  let assemblyFormat = "$array `[` $index `]` attr-dict `:` qualified(type($array))";
}

def SMT_ArrayStoreOp : SMT_Op<"array.store", "The array with another element in one place",
    [Pure, SMT_IsKey<"index">, SMT_IsElement<"array", "value">,
     AllTypesMatch<["array", "result"]>]> {
  let arguments = (ins SMT_ArrayType:$array, SMT_AnySort:$index, SMT_AnySort:$value);
  let results = (outs SMT_ArrayType:$result);
  let assemblyFormat = "$array `[` $index `]` `,` $value attr-dict `:` qualified(type($array))";
}

// Integers

def SMT_IntConstantOp : SMT_LiteralOp<"int.constant", "An integer", APIntAttr, SMT_IntType> {
  let hasCustomAssemblyFormat = 1;
}
def SMT_IntAbsOp : SMT_UnaryOp<"int.abs", "The magnitude", SMT_IntType>;
def SMT_IntAddOp : SMT_ListOp<"int.add", "The sum", SMT_IntType, [Pure, Commutative]>;
def SMT_IntMulOp : SMT_ListOp<"int.mul", "The product", SMT_IntType, [Pure, Commutative]>;
def SMT_IntSubOp : SMT_BinaryOp<"int.sub", "The difference", SMT_IntType>;
def SMT_IntDivOp : SMT_BinaryOp<"int.div", "The quotient", SMT_IntType>;
def SMT_IntModOp : SMT_BinaryOp<"int.mod", "The remainder", SMT_IntType>;

def SMT_IntCmpOp : SMT_Op<"int.cmp", "Compares integers"> {
  let arguments = (ins IntPredicate:$pred, SMT_IntType:$lhs, SMT_IntType:$rhs);
  let results = (outs SMT_BoolType:$result);
  let assemblyFormat = "$pred $lhs `,` $rhs attr-dict";
}

def SMT_Int2BVOp : SMT_Op<"int2bv", "The low bits of an integer"> {
  let arguments = (ins SMT_IntType:$input);
  let results = (outs SMT_BitVectorType:$result);
  let assemblyFormat = !strconcat("$input", SMT_OfResult);
}

// Bit vectors

def SMT_BVConstantOp : SMT_LiteralOp<"bv.constant", "Some bits", SMT_BitVectorAttr,
    SMT_BitVectorType, [AllTypesMatch<["value", "result"]>]> {
  let assemblyFormat = "qualified($value) attr-dict";
}

class SMT_BitsOp<string mnemonic, string what>
    : SMT_Op<"bv." # mnemonic, what, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins SMT_BitVectorType:$lhs, SMT_BitVectorType:$rhs);
  let results = (outs SMT_BitVectorType:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", SMT_OfResult);
}
let arguments = (ins SMT_BitVectorType:$input),
    assemblyFormat = !strconcat("$input", SMT_OfResult) in {
  def SMT_BVNegOp : SMT_BitsOp<"neg", "Negates">;
  def SMT_BVNotOp : SMT_BitsOp<"not", "Flips each bit">;
}
def SMT_BVAddOp : SMT_BitsOp<"add", "Adds">;
def SMT_BVMulOp : SMT_BitsOp<"mul", "Multiplies">;
def SMT_BVAndOp : SMT_BitsOp<"and", "Bitwise and">;
def SMT_BVOrOp : SMT_BitsOp<"or", "Bitwise or">;
def SMT_BVXOrOp : SMT_BitsOp<"xor", "Bitwise exclusive or">;
def SMT_BVUDivOp : SMT_BitsOp<"udiv", "Divides as unsigned">;
def SMT_BVSDivOp : SMT_BitsOp<"sdiv", "Divides as signed">;
def SMT_BVURemOp : SMT_BitsOp<"urem", "The unsigned remainder">;
def SMT_BVSRemOp : SMT_BitsOp<"srem", "The remainder with the sign of the dividend">;
def SMT_BVSModOp : SMT_BitsOp<"smod", "The remainder with the sign of the divisor">;
def SMT_BVShlOp : SMT_BitsOp<"shl", "Shifts left">;
def SMT_BVLShrOp : SMT_BitsOp<"lshr", "Shifts right, filling with zeros">;
def SMT_BVAShrOp : SMT_BitsOp<"ashr", "Shifts right, filling with the sign">;

def SMT_BVCmpOp : SMT_Op<"bv.cmp", "Compares bit vectors", [Pure, SameTypeOperands]> {
  let arguments = (ins BVCmpPredicate:$pred, SMT_BitVectorType:$lhs, SMT_BitVectorType:$rhs);
  let results = (outs SMT_BoolType:$result);
  let assemblyFormat = "$pred $lhs `,` $rhs attr-dict `:` qualified(type($lhs))";
}

def SMT_ConcatOp : SMT_Op<"bv.concat", "The bits of the first above those of the second",
    [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins SMT_BitVectorType:$lhs, SMT_BitVectorType:$rhs);
  let results = (outs SMT_BitVectorType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type(operands))";
}

def SMT_ExtractOp : SMT_Op<"bv.extract", "The bits from one position upwards"> {
  let arguments = (ins I32Attr:$lowBit, SMT_BitVectorType:$input);
  let results = (outs SMT_BitVectorType:$result);
  let assemblyFormat = "$input `from` $lowBit attr-dict `:` functional-type($input, $result)";
  let hasVerifier = 1;
}

def SMT_RepeatOp : SMT_Op<"bv.repeat", "The same bits several times"> {
  let arguments = (ins SMT_BitVectorType:$input);
  let results = (outs SMT_BitVectorType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def SMT_BV2IntOp : SMT_Op<"bv2int", "The integer that some bits stand for"> {
  let arguments = (ins SMT_BitVectorType:$input, UnitAttr:$is_signed);
  let results = (outs SMT_IntType:$result);
  let assemblyFormat = "$input (`signed` $is_signed^)? attr-dict `:` qualified(type($input))";
}
