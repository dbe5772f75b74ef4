// Custom builders and derived attributes. It is generated once for each edition.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"

def Yard_Dialect : Dialect { let name = "yard"; }

def Yard_Wood : I32EnumAttr<"Wood", "", [I32EnumAttrCase<"oak", 0>, I32EnumAttrCase<"ash", 1>]>;

def Yard_Plank : TypeDef<Yard_Dialect, "Plank"> {
  let mnemonic = "plank";
  let parameters = (ins "Type":$element, "int64_t":$length);
  let assemblyFormat = "`<` $element `,` $length `>`";
  let builders = [
    TypeBuilderWithInferredContext<(ins "ShapedType":$like), [{
      return $_get(like.getContext(), like.getElementType(), like.getDimSize(0));
    }]>,
    TypeBuilder<(ins "StringRef":$name, "bool":$isLong)>
  ];
}

def Yard_Sawn : OpBuilder<(ins "Value":$log, "StringRef":$mark, "int":$extra), [{
  Type type = log.getType();
  $_state.addOperands(log);
  $_state.addTypes(type);
  $_state.addAttribute("depth", $_builder.getI64IntegerAttr(extra + 1));
  $_state.addAttribute("mark", $_builder.getStringAttr(mark));
}]>, RustName<"sawn">;

def Yard_CutOp : Op<Yard_Dialect, "cut"> {
  let arguments = (ins AnyType:$log, I64Attr:$depth, OptionalAttr<Yard_Wood>:$wood);
  let results = (outs AnyType:$piece);
  let builders = [
    OpBuilder<(ins "Value":$log, "Wood":$wood), [{
      build($_builder, $_state, getElementTypeOrSelf(log), log, 2, wood);
    }]>,
    OpBuilder<(ins "ValueRange":$logs, "int":$which, "Wood":$wood), [{
      build($_builder, $_state, logs[which], wood);
    }]>,
    Yard_Sawn,
    OpBuilder<(ins "Value":$log, CArg<"Attribute", "{}">:$note)>
  ];
  DerivedAttr rank = DerivedAttr<"int", "return cast<ShapedType>(getLog().getType()).getRank();">;
  DerivedAttr grain = DerivedAttr<"int", "return lookUpGrain(*this);">;
}
