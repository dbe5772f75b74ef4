//! Patterns that simplify and lower vector ops.

use odsgen_runtime::prelude::*;

use crate::transforms::vectors::{
    self, ContractionStrategy, LoopOptions, ReductionStrategy, TransposeStrategy,
};

odsgen_runtime::include_ops!("vector_transforms");

macro_rules! without_options {
    ($($op:ty => $populate:ident,)*) => {$(
        impl PatternDescriptorImpl for $op {
            fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
                vectors::$populate(patterns);
            }
        }
    )*};
}

without_options! {
    CastAwayVectorLeadingOneDimPatternsOp => populate_cast_away_leading_ones,
    FoldArithExtensionPatternsOp => populate_fold_arith_extension,
    LowerBroadcastPatternsOp => populate_broadcast_lowering,
    LowerCreateMaskPatternsOp => populate_mask_lowering,
    LowerMaskedTransfersPatternsOp => populate_masked_transfer_lowering,
    LowerMasksPatternsOp => populate_mask_lowering,
    LowerOuterProductPatternsOp => populate_outer_product_lowering,
    LowerShapeCastPatternsOp => populate_shape_cast_lowering,
    ReductionToContractPatternsOp => populate_reduction_to_contract,
    SinkOpsPatternsOp => populate_sink_ops,
    TransferPermutationPatternsOp => populate_transfer_permutation_lowering,
}

impl PatternDescriptorImpl for LowerContractionPatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        let strategy = match self.lowering_strategy(cx) {
            ContractLowering::Dot => ContractionStrategy::Dot,
            ContractLowering::LLVMIntr => ContractionStrategy::Unrolled,
            ContractLowering::OuterProduct => ContractionStrategy::OuterProduct,
            ContractLowering::ParallelArith => ContractionStrategy::ParallelArith,
        };
        vectors::populate_contraction_lowering(patterns, strategy);
    }
}

impl PatternDescriptorImpl for LowerMultiReductionPatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        let strategy = match self.lowering_strategy(cx) {
            MultiReductionLowering::InnerParallel => ReductionStrategy::InnerParallel,
            MultiReductionLowering::InnerReduction => ReductionStrategy::InnerReduction,
        };
        vectors::populate_multi_reduction_lowering(patterns, strategy);
    }
}

impl PatternDescriptorImpl for LowerTransposePatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        // That lowering makes inline assembly, an op of a dialect that is not shipped.
        if self.avx2_lowering_strategy(cx) {
            cx.leave_to_delegate();
        }
        let strategy = match self.lowering_strategy(cx) {
            TransposeLowering::EltWise | TransposeLowering::LLVMIntr => {
                TransposeStrategy::Elementwise
            }
            TransposeLowering::Shuffle1D => TransposeStrategy::Shuffle1D,
            TransposeLowering::Shuffle16x16 => TransposeStrategy::Shuffle16x16,
        };
        vectors::populate_transpose_lowering(patterns, strategy);
    }
}

/// A negative rank sets no limit.
fn rank_limit(rank: i64) -> usize {
    rank.try_into().unwrap_or(usize::MAX)
}

impl PatternDescriptorImpl for LowerTransferPatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        vectors::populate_transfer_lowering(patterns, rank_limit(self.max_transfer_rank(cx)));
    }
}

impl PatternDescriptorImpl for TransferToScfPatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        let max_rank = rank_limit(self.max_transfer_rank(cx));
        let options = LoopOptions { max_rank, unroll: self.full_unroll(cx) };
        vectors::populate_transfer_to_scf(patterns, options);
    }
}
