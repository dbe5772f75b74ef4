// Patterns that simplify and lower vector ops.

include "extensions/transform/extension.td"

class Vector_PatternsOp<string name, string what> : UpstreamPatternsOp<"vector." # name, what>;

def VectorToLLVMPatternsOp
    : UpstreamConversionOp<"vector.vector_to_llvm", "Lowers vector ops to LLVM's"> {
  let arguments = (ins Flag<>:$reassociate_fp_reductions, Flag<"true">:$force_32bit_vector_indices,
                       Flag<>:$use_vector_alignment);
}

// Simplification.

def CastAwayVectorLeadingOneDimPatternsOp : Vector_PatternsOp<"cast_away_vector_leading_one_dim",
    "Drops leading dimensions of size 1">;
def DropInnerMostUnitDimsFromXferOpsPatternsOp
    : Vector_PatternsOp<"drop_inner_most_unit_dims_from_xfer_ops",
    "Drops trailing dimensions of size 1 from transfers">;
def DropUnitDimsWithShapeCastPatternsOp : Vector_PatternsOp<"drop_unit_dims_with_shape_cast",
    "Drops dimensions of size 1, between shape casts">;
def ElementwiseToVectorPatternsOp
    : Vector_PatternsOp<"elementwise_to_vector", "Finds outer products in elementwise ops">;
def FoldArithExtensionPatternsOp
    : Vector_PatternsOp<"fold_arith_extension", "Lets contractions widen their own operands">;
def RankReducingSubviewPatternsOp : Vector_PatternsOp<"rank_reducing_subview_patterns",
    "Makes transfers go through subviews with no dimension of size 1">;
def ReductionToContractPatternsOp
    : Vector_PatternsOp<"reduction_to_contract", "Finds contractions in reductions of products">;
def RewriteNarrowTypesPatternsOp : Vector_PatternsOp<"rewrite_narrow_types",
    "Spells casts of sub-byte elements as shuffles and shifts">;
def SinkMemOpsPatternsOp
    : Vector_PatternsOp<"sink_mem_ops", "Narrows loads and stores to the elements that matter">;
def SinkOpsPatternsOp : Vector_PatternsOp<"sink_ops",
    "Does elementwise work before broadcasts and transposes, not after">;
def TransferPermutationPatternsOp : Vector_PatternsOp<"transfer_permutation_patterns",
    "Moves the permutation of a transfer into a transpose or a broadcast">;

// Lowering.

def InterleaveToShufflePatternsOp
    : Vector_PatternsOp<"interleave_to_shuffle", "Spells 1-D interleaves as shuffles">;
def LowerBitCastPatternsOp
    : Vector_PatternsOp<"lower_bitcast", "Unrolls bit casts to one dimension">;
def LowerBroadcastPatternsOp
    : Vector_PatternsOp<"lower_broadcast", "Spells broadcasts as insertions">;
def LowerCreateMaskPatternsOp
    : Vector_PatternsOp<"lower_create_mask", "Builds masks one dimension at a time">;
def LowerGatherPatternsOp
    : Vector_PatternsOp<"lower_gather", "Spells gathers as conditional loads">;
def LowerInterleavePatternsOp
    : Vector_PatternsOp<"lower_interleave", "Unrolls interleaves to one dimension">;
def LowerMaskedTransfersPatternsOp : Vector_PatternsOp<"lower_masked_transfers",
    "Moves a `vector.mask` into the transfer that it holds">;
def LowerMasksPatternsOp
    : Vector_PatternsOp<"lower_masks", "Spells the ops that make masks as simpler ones">;
def LowerOuterProductPatternsOp
    : Vector_PatternsOp<"lower_outerproduct", "Spells outer products row by row">;
def LowerScanPatternsOp : Vector_PatternsOp<"lower_scan", "Spells scans as arithmetic on slices">;
def LowerShapeCastPatternsOp
    : Vector_PatternsOp<"lower_shape_cast", "Spells shape casts as extractions and insertions">;
def MaterializeMasksPatternsOp
    : Vector_PatternsOp<"materialize_masks", "Computes masks by comparing indices">;
def UnrollFromElementsPatternsOp
    : Vector_PatternsOp<"unroll_from_elements", "Unrolls `vector.from_elements` to one dimension">;
def UnrollToElementsPatternsOp
    : Vector_PatternsOp<"unroll_to_elements", "Unrolls `vector.to_elements` to one dimension">;

// Lowering with a choice. The cases of an enum are numbered from 0.

class Vector_Strategy<string name, string what, list<list<string>> cases> : I32EnumAttr<name, what,
    !foreach(index, !range(cases), I32EnumAttrCase<cases[index][0], index, cases[index][1]>)> {
  let cppNamespace = "::mlir::vector";
}

def ContractLowering : Vector_Strategy<"ContractLowering", "a way to lower contractions",
    [["Dot", "dot"], ["LLVMIntr", "llvmintr"], ["OuterProduct", "outerproduct"],
     ["ParallelArith", "parallelarith"]]>;
def MultiReductionLowering : Vector_Strategy<"MultiReductionLowering", "a way to lower reductions",
    [["InnerParallel", "innerparallel"], ["InnerReduction", "innerreduction"]]>;
def TransposeLowering : Vector_Strategy<"TransposeLowering", "a way to lower transposes",
    [["EltWise", "eltwise"], ["LLVMIntr", "llvmintr"], ["Shuffle1D", "shuffle_1d"],
     ["Shuffle16x16", "shuffle_16x16"]]>;
def TransferSplit : Vector_Strategy<"TransferSplit",
    "a way to handle transfers that may be out of bounds",
    [["None", "none"], ["VectorTransfer", "vector-transfer"], ["LinalgCopy", "linalg-copy"],
     ["ForceInBounds", "force-in-bounds"]]>;

let assemblyFormat = "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict" in {
  def LowerContractionPatternsOp
      : Vector_PatternsOp<"lower_contraction", "Spells contractions as simpler products"> {
    let arguments = (ins DefaultValuedAttr<ContractLowering,
                         "ContractLowering::OuterProduct">:$lowering_strategy);
  }
  def LowerMultiReductionPatternsOp
      : Vector_PatternsOp<"lower_multi_reduction", "Reduces one dimension at a time"> {
    let arguments = (ins DefaultValuedAttr<MultiReductionLowering,
                         "MultiReductionLowering::InnerParallel">:$lowering_strategy);
  }
}

def LowerTransposePatternsOp : Vector_PatternsOp<"lower_transpose",
    "Spells transposes as moves of elements, or as shuffles"> {
  let arguments = (ins DefaultValuedAttr<TransposeLowering,
                       "TransposeLowering::EltWise">:$lowering_strategy,
                       Flag<>:$avx2_lowering_strategy);
  let assemblyFormat = [{
    oilist(`lowering_strategy` `=` $lowering_strategy
    | `avx2_lowering_strategy` `=` $avx2_lowering_strategy) attr-dict
  }];
}

def SplitTransferFullPartialPatternsOp : Vector_PatternsOp<"split_transfer_full_partial",
    "Gives each transfer a fast path for when it is in bounds"> {
  let arguments = (ins DefaultValuedAttr<TransferSplit,
                       "TransferSplit::LinalgCopy">:$split_transfer_strategy);
  let assemblyFormat = "(`split_transfer_strategy` `=` $split_transfer_strategy^)? attr-dict";
}

def LowerTransferPatternsOp
    : Vector_PatternsOp<"lower_transfer", "Spells simple transfers as loads and stores"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank);
  let assemblyFormat = "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict";
}

def TransferToScfPatternsOp
    : Vector_PatternsOp<"transfer_to_scf", "Spells transfers as loops of transfers of lower rank"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank, Flag<>:$full_unroll);
  let assemblyFormat = [{
    oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll) attr-dict
  }];
}
