//! The loops and the body of each named op. [`nest`] explains the notation.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;

use super::body::Body::{Convert, Function, MultiplyAdd, Pool, Quantized, Random};
use super::named::{self, Form, Loops, nest};
use super::structured::structured_ops;
use super::{ElementwiseKind as Kind, IteratorType, LinalgOpImpl};
use crate::interfaces::Refused;

const fn pointwise(kind: Kind) -> Form {
    Form { loops: Loops::Pointwise, body: Some(Function(kind)) }
}

macro_rules! named_ops {
    ($($op:ident, $builder:ident: $form:expr,)*) => {
        #[cfg(feature = "layout")]
        const FORMS: &[(&str, Form)] = &[$((<super::$op as Cast<Op>>::NAME, $form)),*];

        $(
        structured_ops!(super::$op);

        impl super::$op {
            const FORM: Form = $form;
        }

        impl super::$builder {
            /// Creates the op with its body, its maps, and a result for each init that is a tensor.
            /// It refuses operands that do not suit the op.
            pub fn complete(self, cx: &mut Rewriter) -> Result<super::$op, Refused> {
                let bare = cx.detached(|cx| self.build(cx));
                let whole = super::$op::FORM.complete(cx, *bare)?;
                Ok(whole.cast(cx).expect("it is of the same kind"))
            }
        }

        impl LinalgOpImpl for super::$op {
            fn indexing_maps(self, cx: &Context) -> Vec<AffineMap> {
                Self::FORM.indexing_maps(cx, *self)
            }

            fn iterator_types(self, cx: &Context) -> Vec<IteratorType> {
                Self::FORM.iterator_types(cx, *self)
            }
        }

        impl CustomSyntax for super::$op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                Self::FORM.parse(parser, state)
            }

            fn print(self, printer: &mut Printer) {
                Self::FORM.print(printer, *self);
            }
        }

        impl Verify for super::$op {
            fn verify(self, cx: &Context) -> Verified {
                named::verify(cx, *self, Self::FORM)
            }
        }
    )*};
}

/// The names of the ops that have so many operands, and whose name says what they compute.
#[cfg(feature = "layout")]
pub(crate) fn named_op_names(operands: usize) -> impl Iterator<Item = &'static str> {
    let fits = move |form: &Form| {
        !matches!(form.loops, Loops::Written)
            && form.body.is_some_and(|body| body.operand_count() == operands)
    };
    FORMS.iter().filter(move |(_, form)| fits(form)).map(|&(name, _)| name)
}

/// Creates one of those ops whole.
#[cfg(feature = "layout")]
pub(crate) fn create_named(
    cx: &mut Rewriter,
    name: &str,
    inputs: &[Value],
    inits: &[Value],
    attrs: &[odsgen_runtime::NamedAttr],
) -> Result<Op, Refused> {
    let (_, form) = FORMS.iter().find(|(own, _)| *own == name).expect("it is a named op");
    let groups = cx.i32_array_attr(&[inputs.len() as i32, inits.len() as i32]);
    let mut state = OpState::new(cx, name);
    state.operands(inputs).operands(inits).attrs(cx, attrs).attr(cx, "operandSegmentSizes", groups);
    let bare = cx.detached(|cx| {
        let region = cx.create_region();
        cx.create(state.region(region))
    });
    form.complete(cx, bare)
}

named_ops! {
    CopyOp, CopyOpBuilder: Form { loops: Loops::Pointwise, body: Some(Convert) },
    FillOp, FillOpBuilder: Form { loops: Loops::Pointwise, body: Some(Convert) },
    FillRng2DOp, FillRng2DOpBuilder: nest("mn", ",,,mn", Random),

    ElementwiseOp, ElementwiseOpBuilder: Form { loops: Loops::Pointwise, body: None },
    AbsOp, AbsOpBuilder: pointwise(Kind::Abs),
    CeilOp, CeilOpBuilder: pointwise(Kind::Ceil),
    ErfOp, ErfOpBuilder: pointwise(Kind::Erf),
    ExpOp, ExpOpBuilder: pointwise(Kind::Exp),
    FloorOp, FloorOpBuilder: pointwise(Kind::Floor),
    LogOp, LogOpBuilder: pointwise(Kind::Log),
    NegFOp, NegFOpBuilder: pointwise(Kind::Negf),
    ReciprocalOp, ReciprocalOpBuilder: pointwise(Kind::Reciprocal),
    RoundOp, RoundOpBuilder: pointwise(Kind::Round),
    RsqrtOp, RsqrtOpBuilder: pointwise(Kind::Rsqrt),
    SqrtOp, SqrtOpBuilder: pointwise(Kind::Sqrt),
    SquareOp, SquareOpBuilder: pointwise(Kind::Square),
    TanhOp, TanhOpBuilder: pointwise(Kind::Tanh),
    AddOp, AddOpBuilder: pointwise(Kind::Add),
    SubOp, SubOpBuilder: pointwise(Kind::Sub),
    MulOp, MulOpBuilder: pointwise(Kind::Mul),
    DivOp, DivOpBuilder: pointwise(Kind::Div),
    DivUnsignedOp, DivUnsignedOpBuilder: pointwise(Kind::DivUnsigned),
    MaxOp, MaxOpBuilder: pointwise(Kind::MaxSigned),
    MinOp, MinOpBuilder: pointwise(Kind::MinSigned),
    PowFOp, PowFOpBuilder: pointwise(Kind::Powf),
    SelectOp, SelectOpBuilder: pointwise(Kind::Select),

    ContractOp, ContractOpBuilder: Form { loops: Loops::Written, body: Some(MultiplyAdd) },
    DotOp, DotOpBuilder: nest("k", "k,k,", MultiplyAdd),
    MatvecOp, MatvecOpBuilder: nest("mk", "mk,k,m", MultiplyAdd),
    VecmatOp, VecmatOpBuilder: nest("nk", "k,kn,n", MultiplyAdd),
    MatmulOp, MatmulOpBuilder:
        Form { loops: Loops::Rearranged("mnk", "mk,kn,mn"), body: Some(MultiplyAdd) },
    Mmt4DOp, Mmt4DOpBuilder: nest("mnkxyz", "mkxz,nkyz,mnxy", MultiplyAdd),
    BatchMatvecOp, BatchMatvecOpBuilder: nest("bmk", "bmk,bk,bm", MultiplyAdd),
    BatchVecmatOp, BatchVecmatOpBuilder: nest("bnk", "bk,bkn,bn", MultiplyAdd),
    BatchMatmulOp, BatchMatmulOpBuilder:
        Form { loops: Loops::Rearranged("bmnk", "bmk,bkn,bmn"), body: Some(MultiplyAdd) },
    BatchReduceMatmulOp, BatchReduceMatmulOpBuilder:
        Form { loops: Loops::Rearranged("bmnk", "bmk,bkn,mn"), body: Some(MultiplyAdd) },
    BatchMmt4DOp, BatchMmt4DOpBuilder: nest("bmnkxyz", "bmkxz,bnkyz,bmnxy", MultiplyAdd),
    QuantizedMatmulOp, QuantizedMatmulOpBuilder: nest("mnk", "mk,kn,,,mn", Quantized),
    QuantizedBatchMatmulOp, QuantizedBatchMatmulOpBuilder: nest("bmnk", "bmk,bkn,,,bmn", Quantized),

    Conv1DOp, Conv1DOpBuilder: nest("wW", "w,W,w", MultiplyAdd),
    Conv2DOp, Conv2DOpBuilder: nest("hwHW", "hw,HW,hw", MultiplyAdd),
    Conv3DOp, Conv3DOpBuilder: nest("dhwDHW", "dhw,DHW,dhw", MultiplyAdd),
    Conv1DNwcWcfOp, Conv1DNwcWcfOpBuilder: nest("nwfWc", "nwc,Wcf,nwf", MultiplyAdd),
    Conv1DNcwFcwOp, Conv1DNcwFcwOpBuilder: nest("nfwcW", "ncw,fcW,nfw", MultiplyAdd),
    Conv2DNhwcHwcfOp, Conv2DNhwcHwcfOpBuilder: nest("nhwfHWc", "nhwc,HWcf,nhwf", MultiplyAdd),
    Conv2DNhwcHwcfQOp, Conv2DNhwcHwcfQOpBuilder: nest("nhwfHWc", "nhwc,HWcf,,,nhwf", Quantized),
    Conv2DNhwcFhwcOp, Conv2DNhwcFhwcOpBuilder: nest("nhwfHWc", "nhwc,fHWc,nhwf", MultiplyAdd),
    Conv2DNhwcFhwcQOp, Conv2DNhwcFhwcQOpBuilder: nest("nhwfHWc", "nhwc,fHWc,,,nhwf", Quantized),
    Conv2DNchwFchwOp, Conv2DNchwFchwOpBuilder: nest("nfhwcHW", "nchw,fcHW,nfhw", MultiplyAdd),
    Conv2DNchwFchwQOp, Conv2DNchwFchwQOpBuilder: nest("nfhwcHW", "nchw,fcHW,,,nfhw", Quantized),
    Conv2DNgchwFgchwOp, Conv2DNgchwFgchwOpBuilder:
        nest("ngfhwcHW", "ngchw,fgcHW,ngfhw", MultiplyAdd),
    Conv2DNgchwGfchwOp, Conv2DNgchwGfchwOpBuilder:
        nest("ngfhwcHW", "ngchw,gfcHW,ngfhw", MultiplyAdd),
    Conv2DNgchwGfchwQOp, Conv2DNgchwGfchwQOpBuilder:
        nest("ngfhwcHW", "ngchw,gfcHW,,,ngfhw", Quantized),
    Conv2DNhwgcGfhwcOp, Conv2DNhwgcGfhwcOpBuilder:
        nest("nhwgfHWc", "nhwgc,gfHWc,nhwgf", MultiplyAdd),
    Conv2DNhwgcGfhwcQOp, Conv2DNhwgcGfhwcQOpBuilder:
        nest("nhwgfHWc", "nhwgc,gfHWc,,,nhwgf", Quantized),
    Conv3DNdhwcDhwcfOp, Conv3DNdhwcDhwcfOpBuilder:
        nest("ndhwfDHWc", "ndhwc,DHWcf,ndhwf", MultiplyAdd),
    Conv3DNdhwcDhwcfQOp, Conv3DNdhwcDhwcfQOpBuilder:
        nest("ndhwfDHWc", "ndhwc,DHWcf,,,ndhwf", Quantized),
    Conv3DNcdhwFcdhwOp, Conv3DNcdhwFcdhwOpBuilder:
        nest("nfdhwcDHW", "ncdhw,fcDHW,nfdhw", MultiplyAdd),
    DepthwiseConv1DNwcWcOp, DepthwiseConv1DNwcWcOpBuilder: nest("nwcW", "nwc,Wc,nwc", MultiplyAdd),
    DepthwiseConv1DNcwCwOp, DepthwiseConv1DNcwCwOpBuilder: nest("nwcW", "ncw,cW,ncw", MultiplyAdd),
    DepthwiseConv1DNwcWcmOp, DepthwiseConv1DNwcWcmOpBuilder:
        nest("nwcmW", "nwc,Wcm,nwcm", MultiplyAdd),
    DepthwiseConv2DNhwcHwcOp, DepthwiseConv2DNhwcHwcOpBuilder:
        nest("nhwcHW", "nhwc,HWc,nhwc", MultiplyAdd),
    DepthwiseConv2DNhwcHwcQOp, DepthwiseConv2DNhwcHwcQOpBuilder:
        nest("nhwcHW", "nhwc,HWc,,,nhwc", Quantized),
    DepthwiseConv2DNchwChwOp, DepthwiseConv2DNchwChwOpBuilder:
        nest("nhwcHW", "nchw,cHW,nchw", MultiplyAdd),
    DepthwiseConv2DNhwcHwcmOp, DepthwiseConv2DNhwcHwcmOpBuilder:
        nest("nhwcmHW", "nhwc,HWcm,nhwcm", MultiplyAdd),
    DepthwiseConv2DNhwcHwcmQOp, DepthwiseConv2DNhwcHwcmQOpBuilder:
        nest("nhwcmHW", "nhwc,HWcm,,,nhwcm", Quantized),
    DepthwiseConv3DNdhwcDhwcOp, DepthwiseConv3DNdhwcDhwcOpBuilder:
        nest("ndhwDHWc", "ndhwc,DHWc,ndhwc", MultiplyAdd),
    DepthwiseConv3DNcdhwCdhwOp, DepthwiseConv3DNcdhwCdhwOpBuilder:
        nest("ndhwDHWc", "ncdhw,cDHW,ncdhw", MultiplyAdd),
    DepthwiseConv3DNdhwcDhwcmOp, DepthwiseConv3DNdhwcDhwcmOpBuilder:
        nest("ndhwmDHWc", "ndhwc,DHWcm,ndhwcm", MultiplyAdd),
    PoolingNwcSumOp, PoolingNwcSumOpBuilder: nest("nwcW", "nwc,W,nwc", Pool(Kind::Add)),
    PoolingNwcMaxOp, PoolingNwcMaxOpBuilder: nest("nwcW", "nwc,W,nwc", Pool(Kind::MaxSigned)),
    PoolingNwcMaxUnsignedOp, PoolingNwcMaxUnsignedOpBuilder:
        nest("nwcW", "nwc,W,nwc", Pool(Kind::MaxUnsigned)),
    PoolingNwcMinOp, PoolingNwcMinOpBuilder: nest("nwcW", "nwc,W,nwc", Pool(Kind::MinSigned)),
    PoolingNwcMinUnsignedOp, PoolingNwcMinUnsignedOpBuilder:
        nest("nwcW", "nwc,W,nwc", Pool(Kind::MinUnsigned)),
    PoolingNcwSumOp, PoolingNcwSumOpBuilder: nest("ncwW", "ncw,W,ncw", Pool(Kind::Add)),
    PoolingNcwMaxOp, PoolingNcwMaxOpBuilder: nest("ncwW", "ncw,W,ncw", Pool(Kind::MaxSigned)),
    PoolingNhwcSumOp, PoolingNhwcSumOpBuilder: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::Add)),
    PoolingNhwcMaxOp, PoolingNhwcMaxOpBuilder:
        nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MaxSigned)),
    PoolingNhwcMaxUnsignedOp, PoolingNhwcMaxUnsignedOpBuilder:
        nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MaxUnsigned)),
    PoolingNhwcMinOp, PoolingNhwcMinOpBuilder:
        nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MinSigned)),
    PoolingNhwcMinUnsignedOp, PoolingNhwcMinUnsignedOpBuilder:
        nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MinUnsigned)),
    PoolingNchwSumOp, PoolingNchwSumOpBuilder: nest("nchwHW", "nchw,HW,nchw", Pool(Kind::Add)),
    PoolingNchwMaxOp, PoolingNchwMaxOpBuilder:
        nest("nchwHW", "nchw,HW,nchw", Pool(Kind::MaxSigned)),
    PoolingNdhwcSumOp, PoolingNdhwcSumOpBuilder:
        nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::Add)),
    PoolingNdhwcMaxOp, PoolingNdhwcMaxOpBuilder:
        nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::MaxSigned)),
    PoolingNdhwcMinOp, PoolingNdhwcMinOpBuilder:
        nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::MinSigned)),
}

/// What the `complete` of a builder does, for any named op that is in no block and has no body.
#[cfg(feature = "layout")]
pub fn complete_named_op(cx: &mut Rewriter, bare: Op) -> Result<Op, Refused> {
    match FORMS.iter().find(|(name, _)| *name == bare.name(cx)) {
        Some((_, form)) => form.complete(cx, bare),
        None => Err(Refused::op(cx, bare, "is not a named op")),
    }
}
