//! The loops and the body of each named op. [`nest`] explains the notation.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;

use super::body::Body::{Convert, Function, MultiplyAdd, Pool, Quantized, Random};
use super::named::{self, Form, Loops, nest};
use super::structured::structured_ops;
use super::{ElementwiseKind as Kind, IteratorType, LinalgOpImpl};

const fn pointwise(kind: Kind) -> Form {
    Form { loops: Loops::Pointwise, body: Some(Function(kind)) }
}

macro_rules! named_ops {
    ($($op:ident: $form:expr,)*) => {$(
        structured_ops!(super::$op);

        impl super::$op {
            const FORM: Form = $form;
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

named_ops! {
    CopyOp: Form { loops: Loops::Pointwise, body: Some(Convert) },
    FillOp: Form { loops: Loops::Pointwise, body: Some(Convert) },
    FillRng2DOp: nest("mn", ",,,mn", Random),

    ElementwiseOp: Form { loops: Loops::Pointwise, body: None },
    AbsOp: pointwise(Kind::Abs),
    CeilOp: pointwise(Kind::Ceil),
    ErfOp: pointwise(Kind::Erf),
    ExpOp: pointwise(Kind::Exp),
    FloorOp: pointwise(Kind::Floor),
    LogOp: pointwise(Kind::Log),
    NegFOp: pointwise(Kind::Negf),
    ReciprocalOp: pointwise(Kind::Reciprocal),
    RoundOp: pointwise(Kind::Round),
    RsqrtOp: pointwise(Kind::Rsqrt),
    SqrtOp: pointwise(Kind::Sqrt),
    SquareOp: pointwise(Kind::Square),
    TanhOp: pointwise(Kind::Tanh),
    AddOp: pointwise(Kind::Add),
    SubOp: pointwise(Kind::Sub),
    MulOp: pointwise(Kind::Mul),
    DivOp: pointwise(Kind::Div),
    DivUnsignedOp: pointwise(Kind::DivUnsigned),
    MaxOp: pointwise(Kind::MaxSigned),
    MinOp: pointwise(Kind::MinSigned),
    PowFOp: pointwise(Kind::Powf),
    SelectOp: pointwise(Kind::Select),

    ContractOp: Form { loops: Loops::Written, body: Some(MultiplyAdd) },
    DotOp: nest("k", "k,k,", MultiplyAdd),
    MatvecOp: nest("mk", "mk,k,m", MultiplyAdd),
    VecmatOp: nest("nk", "k,kn,n", MultiplyAdd),
    MatmulOp: Form { loops: Loops::Rearranged("mnk", "mk,kn,mn"), body: Some(MultiplyAdd) },
    Mmt4DOp: nest("mnkxyz", "mkxz,nkyz,mnxy", MultiplyAdd),
    BatchMatvecOp: nest("bmk", "bmk,bk,bm", MultiplyAdd),
    BatchVecmatOp: nest("bnk", "bk,bkn,bn", MultiplyAdd),
    BatchMatmulOp:
        Form { loops: Loops::Rearranged("bmnk", "bmk,bkn,bmn"), body: Some(MultiplyAdd) },
    BatchReduceMatmulOp:
        Form { loops: Loops::Rearranged("bmnk", "bmk,bkn,mn"), body: Some(MultiplyAdd) },
    BatchMmt4DOp: nest("bmnkxyz", "bmkxz,bnkyz,bmnxy", MultiplyAdd),
    QuantizedMatmulOp: nest("mnk", "mk,kn,,,mn", Quantized),
    QuantizedBatchMatmulOp: nest("bmnk", "bmk,bkn,,,bmn", Quantized),

    Conv1DOp: nest("wW", "w,W,w", MultiplyAdd),
    Conv2DOp: nest("hwHW", "hw,HW,hw", MultiplyAdd),
    Conv3DOp: nest("dhwDHW", "dhw,DHW,dhw", MultiplyAdd),
    Conv1DNwcWcfOp: nest("nwfWc", "nwc,Wcf,nwf", MultiplyAdd),
    Conv1DNcwFcwOp: nest("nfwcW", "ncw,fcW,nfw", MultiplyAdd),
    Conv2DNhwcHwcfOp: nest("nhwfHWc", "nhwc,HWcf,nhwf", MultiplyAdd),
    Conv2DNhwcHwcfQOp: nest("nhwfHWc", "nhwc,HWcf,,,nhwf", Quantized),
    Conv2DNhwcFhwcOp: nest("nhwfHWc", "nhwc,fHWc,nhwf", MultiplyAdd),
    Conv2DNhwcFhwcQOp: nest("nhwfHWc", "nhwc,fHWc,,,nhwf", Quantized),
    Conv2DNchwFchwOp: nest("nfhwcHW", "nchw,fcHW,nfhw", MultiplyAdd),
    Conv2DNchwFchwQOp: nest("nfhwcHW", "nchw,fcHW,,,nfhw", Quantized),
    Conv2DNgchwFgchwOp: nest("ngfhwcHW", "ngchw,fgcHW,ngfhw", MultiplyAdd),
    Conv2DNgchwGfchwOp: nest("ngfhwcHW", "ngchw,gfcHW,ngfhw", MultiplyAdd),
    Conv2DNgchwGfchwQOp: nest("ngfhwcHW", "ngchw,gfcHW,,,ngfhw", Quantized),
    Conv2DNhwgcGfhwcOp: nest("nhwgfHWc", "nhwgc,gfHWc,nhwgf", MultiplyAdd),
    Conv2DNhwgcGfhwcQOp: nest("nhwgfHWc", "nhwgc,gfHWc,,,nhwgf", Quantized),
    Conv3DNdhwcDhwcfOp: nest("ndhwfDHWc", "ndhwc,DHWcf,ndhwf", MultiplyAdd),
    Conv3DNdhwcDhwcfQOp: nest("ndhwfDHWc", "ndhwc,DHWcf,,,ndhwf", Quantized),
    Conv3DNcdhwFcdhwOp: nest("nfdhwcDHW", "ncdhw,fcDHW,nfdhw", MultiplyAdd),
    DepthwiseConv1DNwcWcOp: nest("nwcW", "nwc,Wc,nwc", MultiplyAdd),
    DepthwiseConv1DNcwCwOp: nest("nwcW", "ncw,cW,ncw", MultiplyAdd),
    DepthwiseConv1DNwcWcmOp: nest("nwcmW", "nwc,Wcm,nwcm", MultiplyAdd),
    DepthwiseConv2DNhwcHwcOp: nest("nhwcHW", "nhwc,HWc,nhwc", MultiplyAdd),
    DepthwiseConv2DNhwcHwcQOp: nest("nhwcHW", "nhwc,HWc,,,nhwc", Quantized),
    DepthwiseConv2DNchwChwOp: nest("nhwcHW", "nchw,cHW,nchw", MultiplyAdd),
    DepthwiseConv2DNhwcHwcmOp: nest("nhwcmHW", "nhwc,HWcm,nhwcm", MultiplyAdd),
    DepthwiseConv2DNhwcHwcmQOp: nest("nhwcmHW", "nhwc,HWcm,,,nhwcm", Quantized),
    DepthwiseConv3DNdhwcDhwcOp: nest("ndhwDHWc", "ndhwc,DHWc,ndhwc", MultiplyAdd),
    DepthwiseConv3DNcdhwCdhwOp: nest("ndhwDHWc", "ncdhw,cDHW,ncdhw", MultiplyAdd),
    DepthwiseConv3DNdhwcDhwcmOp: nest("ndhwmDHWc", "ndhwc,DHWcm,ndhwcm", MultiplyAdd),
    PoolingNwcSumOp: nest("nwcW", "nwc,W,nwc", Pool(Kind::Add)),
    PoolingNwcMaxOp: nest("nwcW", "nwc,W,nwc", Pool(Kind::MaxSigned)),
    PoolingNwcMaxUnsignedOp: nest("nwcW", "nwc,W,nwc", Pool(Kind::MaxUnsigned)),
    PoolingNwcMinOp: nest("nwcW", "nwc,W,nwc", Pool(Kind::MinSigned)),
    PoolingNwcMinUnsignedOp: nest("nwcW", "nwc,W,nwc", Pool(Kind::MinUnsigned)),
    PoolingNcwSumOp: nest("ncwW", "ncw,W,ncw", Pool(Kind::Add)),
    PoolingNcwMaxOp: nest("ncwW", "ncw,W,ncw", Pool(Kind::MaxSigned)),
    PoolingNhwcSumOp: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::Add)),
    PoolingNhwcMaxOp: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MaxSigned)),
    PoolingNhwcMaxUnsignedOp: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MaxUnsigned)),
    PoolingNhwcMinOp: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MinSigned)),
    PoolingNhwcMinUnsignedOp: nest("nhwcHW", "nhwc,HW,nhwc", Pool(Kind::MinUnsigned)),
    PoolingNchwSumOp: nest("nchwHW", "nchw,HW,nchw", Pool(Kind::Add)),
    PoolingNchwMaxOp: nest("nchwHW", "nchw,HW,nchw", Pool(Kind::MaxSigned)),
    PoolingNdhwcSumOp: nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::Add)),
    PoolingNdhwcMaxOp: nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::MaxSigned)),
    PoolingNdhwcMinOp: nest("ndhwcDHW", "ndhwc,DHW,ndhwc", Pool(Kind::MinSigned)),
}
