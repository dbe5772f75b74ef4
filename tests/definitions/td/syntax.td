// Assembly formats.
include "values.td"

def Lab_HeatOp : Lab_Op<"heat"> {
  let arguments = (ins I32Attr:$minutes, DefaultValuedAttr<I32Attr, "0">:$stir,
      DefaultValuedAttr<I32Attr, "0">:$rest);
  let assemblyFormat = "$minutes (`,` `stir` `=` $stir^)? (`,` `rest` `=` $rest^)? attr-dict";
}

def Lab_MoveOp : Lab_Op<"move"> {
  let arguments = (ins I32:$from, Optional<I32>:$through, I32:$to);
  let assemblyFormat = "$from (`,` $through^)? `,` $to attr-dict";
}

def Lab_WaitOp : Lab_Op<"wait"> {
  let arguments = (ins OptionalAttr<StrAttr>:$signal);
  let assemblyFormat = "`for` $signal attr-dict";
}

def Lab_StoreOp : Lab_Op<"store"> {
  let arguments = (ins Flask:$flask, UnitAttr:$cold, OptionalAttr<Phase>:$phase,
      OptionalAttr<HazardAttr>:$hazard);
  let assemblyFormat =
      "$flask oilist(`cold` $cold | `as` $phase | `mind` `` $hazard) attr-dict `:` type($flask)";
}

def Lab_TuneOp : Lab_Op<"tune"> {
  let arguments = (ins NamedEnumProp<Hazard, "hazard">:$hazard, ArrayProp<StringProp>:$tags,
      OptionalProp<I64Prop>:$limit);
  let assemblyFormat = "$hazard $tags `to` $limit attr-dict";
}

def Lab_SpanOp : Lab_Op<"span"> {
  let arguments = (ins I64Attr:$low, I64Attr:$high, Variadic<I32>:$marks);
  let assemblyFormat = "$low custom<Length>(ref($low), $high, $marks) attr-dict";
}

def Lab_CallOp : Lab_Op<"call", [
    TypesMatchWith<"inputs match", "callee", "inputs",
        "::llvm::cast<::mlir::FunctionType>($_self).getInputs()">,
    TypesMatchWith<"outputs match", "callee", "outputs",
        "::llvm::cast<::mlir::FunctionType>($_self).getResults()">]> {
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` type($callee)";
}

def Lab_DrillOp : Lab_Op<"drill"> {
  defvar layers = !foreach(level, !range(500), "layer" # level);
  let arguments = !dag(ins, !listsplat(OptionalAttr<I32Attr>, !size(layers)), layers);
  let assemblyFormat = !interleave(!foreach(layer, layers, "(`below` $" # layer # "^"), " ")
      # !interleave(!listsplat(")?", !size(layers)), "") # " attr-dict";
}
