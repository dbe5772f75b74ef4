#ifndef ODSGEN_FUNC
#define ODSGEN_FUNC

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions and calls";
  let cppNamespace = "::mlir::func";
  let hasConstantMaterializer = 1;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

defvar Func_SignatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                                  OptionalAttr<DictArrayAttr>:$res_attrs);

def Func_FuncOp : Func_Op<"func",
    [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
     OpAsmOpInterface]> {
  let summary = "A function; without a body, the declaration of one";
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                            OptionalAttr<StrAttr>:$sym_visibility),
                       Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "func"; } }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Func_ReturnOp : Func_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "Leaves a function with its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Func_CallOp
    : Func_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by its name";
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
      Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $callee `(` $operands `)` attr-dict `:` functional-type($operands, results)
  }];
}

class Func_FromCallee<string summary, string part, string getter>
    : RangedTypesMatchWith<summary, "callee", part,
    "::llvm::cast<FunctionType>($_self)." # getter # "()">;

def Func_CallIndirectOp : Func_Op<"call_indirect", [CallOpInterface,
    Func_FromCallee<"callee input types match argument types", "callee_operands", "getInputs">,
    Func_FromCallee<"callee result types match result types", "results", "getResults">]> {
  let summary = "Calls a function value";
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands),
      Func_SignatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizeMethod = 1;
}

def Func_ConstantOp : Func_Op<"constant",
    [ConstantLike, Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A function as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

#endif
