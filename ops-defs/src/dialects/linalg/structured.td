// The structured ops. The loops and bodies of the named ones are in `table.rs`.

#ifndef ODSGEN_LINALG_STRUCTURED
#define ODSGEN_LINALG_STRUCTURED

include "dialects/linalg/base.td"
include "dialects/shaped/shaped.td"

class Linalg_StructuredOp<string mnemonic, string what, list<Trait> traits>
    : Op<Linalg_Dialect, mnemonic,
    traits
    # [ SingleBlockImplicitTerminator<"YieldOp">,
       DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
       DeclareOpInterfaceMethods<ConditionallySpeculatable>, RecursiveMemoryEffects,
       DestinationStyleOpInterface, LinalgStructuredInterface]> {
  let summary = what;
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasFolder = 1;
}

// An op with any number of inputs and inits.
class Linalg_OpenOp<string mnemonic, string what, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic, what, traits # [AttrSizedOperandSegments]> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
}

def Linalg_NamesArguments
    : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>;

def Linalg_GenericOp : Linalg_OpenOp<"generic",
    "Any structured op, with its maps, loops and body written out",
    (ins AffineMapArrayAttr:$indexing_maps,
         TypedArrayAttrBase<IteratorTypeEnum, "Iterator type should be an enum.">:$iterator_types,
         OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call), [Linalg_NamesArguments]> {
  let hasCanonicalizer = 1;
}

// Ops whose result types follow from their inits

def Linalg_Ranked : AnyTypeOf<[AnyMemRef, AnyRankedTensor]>;

class Linalg_PrimitiveOp<string mnemonic, string what, dag parts, list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic, what, traits # [Shaped_NamesResults]> {
  let arguments = parts;
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
}

let regions = (region SizedRegion<1>:$mapper) in
def Linalg_MapOp : Linalg_PrimitiveOp<"map", "Applies its body to the elements at each position",
    (ins Variadic<Linalg_Ranked>:$inputs, Linalg_Ranked:$init), [Linalg_NamesArguments]>;

let regions = (region SizedRegion<1>:$combiner) in
def Linalg_ReduceOp : Linalg_PrimitiveOp<"reduce", "Folds some dimensions away with its body",
    (ins Variadic<Linalg_Ranked>:$inputs, Variadic<Linalg_Ranked>:$inits,
         ConfinedAttr<DenseI64ArrayAttr,
         [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions),
    [Linalg_NamesArguments, SameVariadicOperandSize]>;

def Linalg_TransposeOp : Linalg_PrimitiveOp<"transpose",
    "Copies elements, with the dimensions in another order",
    (ins Linalg_Ranked:$input, Linalg_Ranked:$init, DenseI64ArrayAttr:$permutation)> {
  let hasCanonicalizer = 1;
}
def Linalg_BroadcastOp : Linalg_PrimitiveOp<"broadcast", "Repeats elements along new dimensions",
    (ins Linalg_Ranked:$input, Linalg_Ranked:$init, DenseI64ArrayAttr:$dimensions)> {
  let hasCanonicalizer = 1;
}

// Named ops

class Linalg_NamedOp<string mnemonic, string what, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_OpenOp<mnemonic, what, attributes, traits> {
  let hasVerifier = 1;
}

defvar Linalg_Cast = (ins DefaultValuedOptionalAttr<TypeFnAttr,
                          "::mlir::linalg::TypeFn::cast_signed">:$cast);
defvar Linalg_OwnMaps = (ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps);

def Linalg_CopyOp : Linalg_NamedOp<"copy",
    "Copies elements, and converts them to the type of the init", Linalg_Cast> {
  let hasCanonicalizer = 1;
}
def Linalg_FillOp
    : Linalg_NamedOp<"fill", "Sets each element to one value", (ins), [LinalgFillOpInterface]> {
  let hasCanonicalizer = 1;
}
def Linalg_FillRng2DOp
    : Linalg_NamedOp<"fill_rng_2d", "Fills a matrix with pseudo-random numbers between two bounds">;

def Linalg_ElementwiseOp : Linalg_NamedOp<"elementwise",
    "Applies the function that `kind` names at each position",
    !con((ins ElementwiseKindAttr:$kind), Linalg_OwnMaps)>;

class Linalg_Pointwise<string mnemonic, string value>
    : Linalg_NamedOp<mnemonic, value # ", at each position">;

def Linalg_AbsOp : Linalg_Pointwise<"abs", "The absolute value">;
def Linalg_CeilOp : Linalg_Pointwise<"ceil", "The nearest integer above">;
def Linalg_ErfOp : Linalg_Pointwise<"erf", "The error function">;
def Linalg_ExpOp : Linalg_Pointwise<"exp", "The exponential">;
def Linalg_FloorOp : Linalg_Pointwise<"floor", "The nearest integer below">;
def Linalg_LogOp : Linalg_Pointwise<"log", "The natural logarithm">;
def Linalg_NegFOp : Linalg_Pointwise<"negf", "The negation">;
def Linalg_ReciprocalOp : Linalg_Pointwise<"reciprocal", "One divided by the input">;
def Linalg_RoundOp : Linalg_Pointwise<"round", "The nearest integer">;
def Linalg_RsqrtOp : Linalg_Pointwise<"rsqrt", "One divided by the square root">;
def Linalg_SqrtOp : Linalg_Pointwise<"sqrt", "The square root">;
def Linalg_SquareOp : Linalg_Pointwise<"square", "The square">;
def Linalg_TanhOp : Linalg_Pointwise<"tanh", "The hyperbolic tangent">;
def Linalg_AddOp : Linalg_Pointwise<"add", "The sum">;
def Linalg_SubOp : Linalg_Pointwise<"sub", "The difference">;
def Linalg_MulOp : Linalg_Pointwise<"mul", "The product">;
def Linalg_DivOp : Linalg_Pointwise<"div", "The signed quotient">;
def Linalg_DivUnsignedOp : Linalg_Pointwise<"div_unsigned", "The unsigned quotient">;
def Linalg_MaxOp : Linalg_Pointwise<"max", "The signed maximum">;
def Linalg_MinOp : Linalg_Pointwise<"min", "The signed minimum">;
def Linalg_PowFOp : Linalg_Pointwise<"powf", "The first input to the power of the second">;
def Linalg_SelectOp : Linalg_Pointwise<"select", "The second or third input, as the first chooses">;

class Linalg_Contraction<string mnemonic, string what, dag attributes = (ins)>
    : Linalg_NamedOp<mnemonic, "Adds " # what # " to the init", attributes,
    [LinalgContractionOpInterface]>;

defvar Linalg_Rearranged = !con(Linalg_OwnMaps, Linalg_Cast);

def Linalg_DotOp : Linalg_Contraction<"dot", "the inner product of two vectors">;
def Linalg_MatvecOp : Linalg_Contraction<"matvec", "a matrix times a vector">;
def Linalg_VecmatOp : Linalg_Contraction<"vecmat", "a vector times a matrix">;
def Linalg_MatmulOp
    : Linalg_Contraction<"matmul", "the product of two matrices", Linalg_Rearranged>;
def Linalg_Mmt4DOp : Linalg_Contraction<"mmt4d", "a tiled matrix times the transpose of another">;
def Linalg_BatchMatvecOp : Linalg_Contraction<"batch_matvec", "a `matvec` for each batch">;
def Linalg_BatchVecmatOp : Linalg_Contraction<"batch_vecmat", "a `vecmat` for each batch">;
def Linalg_BatchMatmulOp
    : Linalg_Contraction<"batch_matmul", "a `matmul` for each batch", Linalg_Rearranged>;
def Linalg_BatchMmt4DOp : Linalg_Contraction<"batch_mmt4d", "an `mmt4d` for each batch">;
def Linalg_BatchReduceMatmulOp : Linalg_Contraction<"batch_reduce_matmul",
    "the sum of a batch of matrix products", Linalg_Rearranged>;

let results = (outs Variadic<AnyShaped>:$result_tensors),
    regions = (region SizedRegion<1>:$combiner) in
def Linalg_ContractOp : Linalg_Contraction<"contract", "the sum of products that the maps describe",
    !con((ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast)>;

def Linalg_QuantizedMatmulOp
    : Linalg_NamedOp<"quantized_matmul", "A `matmul` of inputs less their zero points">;
def Linalg_QuantizedBatchMatmulOp
    : Linalg_NamedOp<"quantized_batch_matmul", "A `batch_matmul` of inputs less their zero points">;

class Linalg_Windowed<string mnemonic, string what, dag attributes = (ins)>
    : Linalg_NamedOp<mnemonic, what, attributes, [LinalgConvolutionOpInterface]>;

// Strides and dilations are one where they are left out.
class Linalg_Strided<string mnemonic, string what, int rank>
    : Linalg_Windowed<mnemonic, what,
    (ins OptionalAttr<RankedI64ElementsAttr<[rank]>>:$strides,
         OptionalAttr<RankedI64ElementsAttr<[rank]>>:$dilations)>;

class Linalg_Convolution<string mnemonic, int rank>
    : Linalg_Strided<mnemonic,
    "Convolves an image with a filter, laid out as the name says; `_q` subtracts zero points",
    rank>;

class Linalg_Pooling<string layout, string kind>
    : Linalg_Strided<"pooling_" # layout # "_" # kind,
    "The `" # kind # "` of each window of an image; only the shape of the second input counts",
    !sub(!size(layout), 2)>;

def Linalg_Conv1DOp : Linalg_Windowed<"conv_1d", "Convolves in one dimension, with no channels">;
def Linalg_Conv2DOp : Linalg_Windowed<"conv_2d", "Convolves in two dimensions, with no channels">;
def Linalg_Conv3DOp : Linalg_Windowed<"conv_3d", "Convolves in three dimensions, with no channels">;
def Linalg_Conv1DNwcWcfOp : Linalg_Convolution<"conv_1d_nwc_wcf", 1>;
def Linalg_Conv1DNcwFcwOp : Linalg_Convolution<"conv_1d_ncw_fcw", 1>;
def Linalg_Conv2DNhwcHwcfOp : Linalg_Convolution<"conv_2d_nhwc_hwcf", 2>;
def Linalg_Conv2DNhwcHwcfQOp : Linalg_Convolution<"conv_2d_nhwc_hwcf_q", 2>;
def Linalg_Conv2DNhwcFhwcOp : Linalg_Convolution<"conv_2d_nhwc_fhwc", 2>;
def Linalg_Conv2DNhwcFhwcQOp : Linalg_Convolution<"conv_2d_nhwc_fhwc_q", 2>;
def Linalg_Conv2DNchwFchwOp : Linalg_Convolution<"conv_2d_nchw_fchw", 2>;
def Linalg_Conv2DNchwFchwQOp : Linalg_Convolution<"conv_2d_nchw_fchw_q", 2>;
def Linalg_Conv2DNgchwFgchwOp : Linalg_Convolution<"conv_2d_ngchw_fgchw", 2>;
def Linalg_Conv2DNgchwGfchwOp : Linalg_Convolution<"conv_2d_ngchw_gfchw", 2>;
def Linalg_Conv2DNgchwGfchwQOp : Linalg_Convolution<"conv_2d_ngchw_gfchw_q", 2>;
def Linalg_Conv2DNhwgcGfhwcOp : Linalg_Convolution<"conv_2d_nhwgc_gfhwc", 2>;
def Linalg_Conv2DNhwgcGfhwcQOp : Linalg_Convolution<"conv_2d_nhwgc_gfhwc_q", 2>;
def Linalg_Conv3DNdhwcDhwcfOp : Linalg_Convolution<"conv_3d_ndhwc_dhwcf", 3>;
def Linalg_Conv3DNdhwcDhwcfQOp : Linalg_Convolution<"conv_3d_ndhwc_dhwcf_q", 3>;
def Linalg_Conv3DNcdhwFcdhwOp : Linalg_Convolution<"conv_3d_ncdhw_fcdhw", 3>;
def Linalg_DepthwiseConv1DNwcWcOp : Linalg_Convolution<"depthwise_conv_1d_nwc_wc", 1>;
def Linalg_DepthwiseConv1DNcwCwOp : Linalg_Convolution<"depthwise_conv_1d_ncw_cw", 1>;
def Linalg_DepthwiseConv1DNwcWcmOp : Linalg_Convolution<"depthwise_conv_1d_nwc_wcm", 1>;
def Linalg_DepthwiseConv2DNhwcHwcOp : Linalg_Convolution<"depthwise_conv_2d_nhwc_hwc", 2>;
def Linalg_DepthwiseConv2DNhwcHwcQOp : Linalg_Convolution<"depthwise_conv_2d_nhwc_hwc_q", 2>;
def Linalg_DepthwiseConv2DNchwChwOp : Linalg_Convolution<"depthwise_conv_2d_nchw_chw", 2>;
def Linalg_DepthwiseConv2DNhwcHwcmOp : Linalg_Convolution<"depthwise_conv_2d_nhwc_hwcm", 2>;
def Linalg_DepthwiseConv2DNhwcHwcmQOp : Linalg_Convolution<"depthwise_conv_2d_nhwc_hwcm_q", 2>;
def Linalg_DepthwiseConv3DNdhwcDhwcOp : Linalg_Convolution<"depthwise_conv_3d_ndhwc_dhwc", 3>;
def Linalg_DepthwiseConv3DNcdhwCdhwOp : Linalg_Convolution<"depthwise_conv_3d_ncdhw_cdhw", 3>;
def Linalg_DepthwiseConv3DNdhwcDhwcmOp : Linalg_Convolution<"depthwise_conv_3d_ndhwc_dhwcm", 3>;

def Linalg_PoolingNwcSumOp : Linalg_Pooling<"nwc", "sum">;
def Linalg_PoolingNwcMaxOp : Linalg_Pooling<"nwc", "max">;
def Linalg_PoolingNwcMaxUnsignedOp : Linalg_Pooling<"nwc", "max_unsigned">;
def Linalg_PoolingNwcMinOp : Linalg_Pooling<"nwc", "min">;
def Linalg_PoolingNwcMinUnsignedOp : Linalg_Pooling<"nwc", "min_unsigned">;
def Linalg_PoolingNcwSumOp : Linalg_Pooling<"ncw", "sum">;
def Linalg_PoolingNcwMaxOp : Linalg_Pooling<"ncw", "max">;
def Linalg_PoolingNhwcSumOp : Linalg_Pooling<"nhwc", "sum">;
def Linalg_PoolingNhwcMaxOp : Linalg_Pooling<"nhwc", "max">;
def Linalg_PoolingNhwcMaxUnsignedOp : Linalg_Pooling<"nhwc", "max_unsigned">;
def Linalg_PoolingNhwcMinOp : Linalg_Pooling<"nhwc", "min">;
def Linalg_PoolingNhwcMinUnsignedOp : Linalg_Pooling<"nhwc", "min_unsigned">;
def Linalg_PoolingNchwSumOp : Linalg_Pooling<"nchw", "sum">;
def Linalg_PoolingNchwMaxOp : Linalg_Pooling<"nchw", "max">;
def Linalg_PoolingNdhwcSumOp : Linalg_Pooling<"ndhwc", "sum">;
def Linalg_PoolingNdhwcMaxOp : Linalg_Pooling<"ndhwc", "max">;
def Linalg_PoolingNdhwcMinOp : Linalg_Pooling<"ndhwc", "min">;

#endif
