// Accessors, builders and constraints.
include "values.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Lab_SourceOp : Lab_Op<"source"> {
  let results = (outs Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict `:` type($values)";
}

def Lab_BlendOp : Lab_Op<"blend", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$base, Optional<I32>:$dye,
      VariadicOfVariadic<I32, "layer_sizes">:$layers,
                       DenseI32ArrayAttr:$layer_sizes);
}

def Lab_SettingsOp : Lab_Op<"settings"> {
  let arguments = (ins UI8Attr:$level, IndexAttr:$slot, F32Attr:$gain, FlatSymbolRefAttr:$owner,
      Phase:$phase,
                       OptionalAttr<StrAttr>:$note, UnitAttr:$sealed,
                           DefaultValuedAttr<I64Attr, "-3">:$offset,
                       DefaultValuedOptionalAttr<I64ArrayAttr, "{}">:$steps,
                           OptionalAttr<DenseF64ArrayAttr>:$weights,
                       DefaultValuedAttr<HazardAttr, "Hazard::hot | Hazard::toxic">:$hazard,
                       OptionalAttr<TypeArrayAttr>:$kinds, OptionalAttr<Recipe>:$recipe,
                           OptionalProp<I64Prop>:$limit);
}

def Lab_CompareOp : Lab_Op<"compare", [
    AllTypesMatch<["left", "right", "larger"]>,
    TypesMatchWith<"the pair holds the larger", "larger", "pair",
        "::mlir::TupleType::get($_ctxt, $_self)">]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs I1:$equal, AnyType:$larger, AnyType:$pair);
}

def Lab_CountOp : Lab_Op<"count", [DeclareOpInterfaceMethods<InferTypeOpInterface>, Labelled]> {
  let arguments = (ins I32Attr:$bits);
  let results = (outs AnyInteger);
  let assemblyFormat = "$bits attr-dict";
}

def Even : AttrConstraint<RustPred<"$_self.as_i64(cx).is_some_and(|value| value % 2 == 0)">,
    "that is even">;
def Narrow : Type<And<[AnyInteger.predicate, CPred<"::lab::isNarrow($_self)">]>, "narrow integer">;
def Odd : Type<CPred<"[&] { switch (0) { default: return $_self != nullptr; } }()">, "odd integer">;

def Lab_PickyOp : Lab_Op<"picky"> {
  let arguments = (ins ConfinedAttr<I64Attr, [Even, IntMinValue<4>]>:$size);
  let results = (outs Narrow:$narrow, Odd:$odd);
}

def Lab_WashOp : Lab_Op<"wash"> {
  let arguments = (ins Type<CPred<"::llvm::isa<::lab::Glassware>($_self)">, "glassware">:$item);
}
