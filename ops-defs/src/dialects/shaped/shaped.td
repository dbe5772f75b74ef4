// What the dialects of buffers and tensors share.

#ifndef ODSGEN_SHAPED
#define ODSGEN_SHAPED

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Shaped_NamesResults : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

// The trait of an op whose `element` has the element type of its `container`.
class Shaped_ElementOf<string container, string element, string summary>
    : TypesMatchWith<summary, container, element,
    "::llvm::cast<ShapedType>($_self).getElementType()">;

// Each list is static integers, where a placeholder stands for the next operand.
defvar Shaped_SliceArguments = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes,
                                    Variadic<Index>:$strides, DenseI64ArrayAttr:$static_offsets,
                                    DenseI64ArrayAttr:$static_sizes,
                                    DenseI64ArrayAttr:$static_strides);

class Shaped_List<string name> {
  string format = " custom<DynamicIndexList>($" # name # ", $static_" # name # ") ";
}

// The format of a slice, with what comes before its lists and after its first type.
class Shaped_Slice<string head, string tail> {
  string format = head # " ``" # Shaped_List<"offsets">.format # Shaped_List<"sizes">.format
      # Shaped_List<"strides">.format # "attr-dict `:` type($source) " # tail;
}

def Shaped_IsSlice : TraitList<[AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]>;

// The arguments and format of an op that merges or splits groups of dimensions.
class Shaped_Regrouping<Type type, bit expands> {
  dag arguments = !con((ins type:$src, IndexListArrayAttr:$reassociation),
      !if(expands, (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
        (ins)));
  string format = "$src $reassociation "
      # !if(expands, "`output_shape`" # Shaped_List<"output_shape">.format, "")
      # "attr-dict `:` type($src) `into` type($result)";
}

#endif
