// A dialect written for C++, imported in the second edition with some of its hooks.
include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"

def Remote_Dialect : Dialect { let name = "remote"; }

class Remote_Op<string name, list<Trait> traits = []> : Op<Remote_Dialect, name, traits>;

def Remote_Quantized : Type<CPred<"::llvm::isa<::quant::QuantizedType>($_self)">, "quantized">;

def Remote_LoadOp : Remote_Op<"load"> {
  let results = (outs TensorOf<[F32, Remote_Quantized]>:$value);
}

// One directive, used with an attribute that must be there and with one that need not.
def Remote_LockOp : Remote_Op<"lock"> {
  let arguments = (ins I64Attr:$key);
  let assemblyFormat = "custom<Key>($key) attr-dict";
}
def Remote_UnlockOp : Remote_Op<"unlock"> {
  let arguments = (ins OptionalAttr<I64Attr>:$key);
  let assemblyFormat = "custom<Key>($key) attr-dict";
}

// One directive, used with different numbers of arguments.
def Remote_OneOp : Remote_Op<"one"> {
  let results = (outs AnyType:$a);
  let assemblyFormat = "attr-dict `:` custom<Same>(type($a))";
}
def Remote_TwoOp : Remote_Op<"two"> {
  let results = (outs AnyType:$a, AnyType:$b);
  let assemblyFormat = "attr-dict `:` custom<Same>(type($a), type($b))";
}

def Remote_Route : AttrDef<Remote_Dialect, "Route"> {
  let mnemonic = "route";
  let parameters = (ins "int":$hops);
  let hasCustomAssemblyFormat = 1;
}
def Remote_SendOp : Remote_Op<"send"> { let arguments = (ins Remote_Route:$route); }

// C++ writes this type by hand.
def Remote_OpenOp : Remote_Op<"open"> {
  let results = (outs Type<CPred<"::llvm::isa<PortType>($_self)">, "port">:$port);
}
def : RustTypeDef<Remote_Dialect, "PortType", "port", (ins "int64_t":$number)>;

def Remote_CopyOp : Remote_Op<"copy", [AllTypesMatch<["value", "destination"]>]> {
  let results = (outs AnyType:$value);
}
