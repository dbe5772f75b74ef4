// Patterns that simplify and lower vector ops.

include "extensions/transform/extension.td"

class Vector_PatternsOp<string name, string what> : UpstreamPatternsOp<"vector." # name, what>;
class Vector_PortedOp<string name, string what> : PortedPatternsOp<"vector." # name, what>;

def VectorToLLVMPatternsOp
    : UpstreamConversionOp<"vector.vector_to_llvm", "Lowers vector ops to LLVM's"> {
  let arguments = (ins Flag<>:$reassociate_fp_reductions, Flag<"true">:$force_32bit_vector_indices,
                       Flag<>:$use_vector_alignment);
}

// Simplification.

def CastAwayVectorLeadingOneDimPatternsOp : Vector_PortedOp<"cast_away_vector_leading_one_dim",
    "Drops leading dimensions of size 1"> {
  let description = [{
    A transfer, slice, insertion, contraction, constant mask or elementwise op on `vector<1x4xf32>`
    works on `vector<4xf32>`, between a `vector.extract` and a `vector.broadcast`. A transfer keeps
    a dimension that may be out of bounds.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    ```
  }];
}
def DropInnerMostUnitDimsFromXferOpsPatternsOp
    : Vector_PatternsOp<"drop_inner_most_unit_dims_from_xfer_ops",
    "Drops trailing dimensions of size 1 from transfers">;
def DropUnitDimsWithShapeCastPatternsOp : Vector_PatternsOp<"drop_unit_dims_with_shape_cast",
    "Drops dimensions of size 1, between shape casts">;
def ElementwiseToVectorPatternsOp
    : Vector_PatternsOp<"elementwise_to_vector", "Finds outer products in elementwise ops">;
def FoldArithExtensionPatternsOp
    : Vector_PortedOp<"fold_arith_extension", "Lets contractions widen their own operands"> {
  let description = [{
    A `vector.contract` whose two factors come from `arith.extf` or `arith.extsi` takes the narrow
    vectors.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    ```
  }];
}
def RankReducingSubviewPatternsOp : Vector_PatternsOp<"rank_reducing_subview_patterns",
    "Makes transfers go through subviews with no dimension of size 1">;
def ReductionToContractPatternsOp
    : Vector_PortedOp<"reduction_to_contract", "Finds contractions in reductions of products"> {
  let description = [{
    A `vector.multi_reduction <add>` of a product becomes a `vector.contract`, whose maps then take
    in the broadcasts and transposes around it.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    ```
  }];
}
def RewriteNarrowTypesPatternsOp : Vector_PatternsOp<"rewrite_narrow_types",
    "Spells casts of sub-byte elements as shuffles and shifts">;
def SinkMemOpsPatternsOp
    : Vector_PatternsOp<"sink_mem_ops", "Narrows loads and stores to the elements that matter">;
def SinkOpsPatternsOp : Vector_PortedOp<"sink_ops",
    "Does elementwise work before broadcasts and transposes, not after"> {
  let description = [{
    An elementwise op whose operands are all broadcast, or all transposed alike, works on their
    sources. One of which only a part is extracted computes only that part.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    ```
  }];
}
def TransferPermutationPatternsOp : Vector_PortedOp<"transfer_permutation_patterns",
    "Moves the permutation of a transfer into a transpose or a broadcast"> {
  let description = [{
    Afterwards a transfer runs along the last dimensions of its tensor or buffer in their order,
    where it can. One in a `vector.mask` stays.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    ```
  }];
}

// Lowering.

def InterleaveToShufflePatternsOp
    : Vector_PatternsOp<"interleave_to_shuffle", "Spells 1-D interleaves as shuffles">;
def LowerBitCastPatternsOp
    : Vector_PatternsOp<"lower_bitcast", "Unrolls bit casts to one dimension">;
def LowerBroadcastPatternsOp
    : Vector_PortedOp<"lower_broadcast", "Spells broadcasts as insertions"> {
  let description = [{
    A broadcast of a vector is built row by row, until only scalars are broadcast.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    ```
  }];
}
def LowerCreateMaskPatternsOp
    : Vector_PortedOp<"lower_create_mask", "Builds masks one dimension at a time"> {
  let description = [{
    The same patterns as `lower_masks`.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_create_mask
    } : !transform.any_op
    ```
  }];
}
def LowerGatherPatternsOp
    : Vector_PatternsOp<"lower_gather", "Spells gathers as conditional loads">;
def LowerInterleavePatternsOp
    : Vector_PatternsOp<"lower_interleave", "Unrolls interleaves to one dimension">;
def LowerMaskedTransfersPatternsOp : Vector_PortedOp<"lower_masked_transfers",
    "Moves a `vector.mask` into the transfer that it holds"> {
  let description = [{
    The mask becomes an operand of the `vector.transfer_read`, `vector.transfer_write` or
    `vector.gather`. A mask that the op already has still counts.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    ```
  }];
}
def LowerMasksPatternsOp
    : Vector_PortedOp<"lower_masks", "Spells the ops that make masks as simpler ones"> {
  let description = [{
    A `vector.constant_mask` becomes a constant. Each row of a `vector.create_mask` becomes a choice
    between a mask of lower rank and none.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    ```
  }];
}
def LowerOuterProductPatternsOp
    : Vector_PortedOp<"lower_outerproduct", "Spells outer products row by row"> {
  let description = [{
    Each row of a `vector.outerproduct` becomes a broadcast and a `vector.fma`, or two ops of the
    arith dialect.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    ```
  }];
}
def LowerScanPatternsOp : Vector_PatternsOp<"lower_scan", "Spells scans as arithmetic on slices">;
def LowerShapeCastPatternsOp
    : Vector_PortedOp<"lower_shape_cast", "Spells shape casts as extractions and insertions"> {
  let description = [{
    The elements are moved in the largest pieces that both shapes allow. Only the last dimension may
    be scalable.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    ```
  }];
}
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
      : Vector_PortedOp<"lower_contraction", "Spells contractions as simpler products"> {
    let description = [{
      `"outerproduct"` gives a `vector.outerproduct` for each step of the reduction, `"dot"` a
      `vector.reduction` for each element of the result, and `"parallelarith"` elementwise
      arithmetic where the reduced dimensions have size 1. A contraction that does not suit the
      strategy, and with `"llvmintr"` each, is unrolled by one loop at a time.

      ```mlir
      transform.apply_patterns to %function {
        transform.apply_patterns.vector.lower_contraction lowering_strategy = "dot"
      } : !transform.any_op
      ```
    }];
    let arguments = (ins DefaultValuedAttr<ContractLowering,
                         "ContractLowering::OuterProduct">:$lowering_strategy);
  }
  def LowerMultiReductionPatternsOp
      : Vector_PortedOp<"lower_multi_reduction", "Reduces one dimension at a time"> {
    let description = [{
      The source is transposed and flattened to a matrix. `"innerparallel"` combines its rows
      element by element, and `"innerreduction"` gives each row a `vector.reduction`.

      ```mlir
      transform.apply_patterns to %function {
        transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
      } : !transform.any_op
      ```
    }];
    let arguments = (ins DefaultValuedAttr<MultiReductionLowering,
                         "MultiReductionLowering::InnerParallel">:$lowering_strategy);
  }
}

def LowerTransposePatternsOp : Vector_PortedOp<"lower_transpose",
    "Spells transposes as moves of elements, or as shuffles"> {
  let description = [{
    `"eltwise"` and `"llvmintr"` move each element. For a matrix, `"shuffle_1d"` uses one shuffle,
    and `"shuffle_16x16"` those of AVX-512 where the size fits. `avx2_lowering_strategy` gives
    inline assembly, and so needs `--upstream`.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = "shuffle_1d"
    } : !transform.any_op
    ```
  }];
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
    : Vector_PortedOp<"lower_transfer", "Spells simple transfers as loads and stores"> {
  let description = [{
    A transfer of a buffer becomes a `vector.load` or a `vector.store` if it is in bounds, runs
    along the last dimensions, and has at most `max_transfer_rank` of them. With a mask it must have
    one.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !transform.any_op
    ```
  }];
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank);
  let assemblyFormat = "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict";
}

def TransferToScfPatternsOp
    : Vector_PortedOp<"transfer_to_scf", "Spells transfers as loops of transfers of lower rank"> {
  let description = [{
    A transfer of a buffer is moved row by row until its rank is `max_transfer_rank`: in `scf.for`
    loops through a buffer on the stack, or with `full_unroll` in straight-line code. Rows that may
    be out of bounds get an `scf.if`. `vector.print` becomes loops too.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true
    } : !transform.any_op
    ```
  }];
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank, Flag<>:$full_unroll);
  let assemblyFormat = [{
    oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll) attr-dict
  }];
}

// What MLIR's bindings call them.
def : PythonNames<(ins
    VectorToLLVMPatternsOp:$ApplyVectorToLLVMConversionPatternsOp,
    CastAwayVectorLeadingOneDimPatternsOp:$ApplyCastAwayVectorLeadingOneDimPatternsOp,
    DropInnerMostUnitDimsFromXferOpsPatternsOp:$ApplyDropInnerMostUnitDimsFromXferOpsPatternsOp,
    DropUnitDimsWithShapeCastPatternsOp:$ApplyDropUnitDimWithShapeCastPatternsOp,
    ElementwiseToVectorPatternsOp:$ApplyFoldElementwiseToVectorPatternsOp,
    FoldArithExtensionPatternsOp:$ApplyFoldArithExtensionPatternsOp,
    RankReducingSubviewPatternsOp:$ApplyRankReducingSubviewPatternsOp,
    ReductionToContractPatternsOp:$ApplyVectorReductionToContractPatternsOp,
    RewriteNarrowTypesPatternsOp:$ApplyRewriteNarrowTypePatternsOp,
    SinkMemOpsPatternsOp:$ApplySinkVectorMemPatternsOp,
    SinkOpsPatternsOp:$ApplySinkVectorPatternsOp,
    TransferPermutationPatternsOp:$ApplyTransferPermutationPatternsOp,
    InterleaveToShufflePatternsOp:$ApplyInterleaveToShufflePatternsOp,
    LowerBitCastPatternsOp:$ApplyLowerBitCastPatternsOp,
    LowerBroadcastPatternsOp:$ApplyLowerBroadcastPatternsOp,
    LowerCreateMaskPatternsOp:$ApplyLowerCreateMaskPatternsOp,
    LowerGatherPatternsOp:$ApplyLowerGatherPatternsOp,
    LowerInterleavePatternsOp:$ApplyLowerInterleavePatternsOp,
    LowerMaskedTransfersPatternsOp:$ApplyLowerMaskedTransfersPatternsOp,
    LowerMasksPatternsOp:$ApplyLowerMasksPatternsOp,
    LowerOuterProductPatternsOp:$ApplyLowerOuterProductPatternsOp,
    LowerScanPatternsOp:$ApplyLowerScanPatternsOp,
    LowerShapeCastPatternsOp:$ApplyLowerShapeCastPatternsOp,
    MaterializeMasksPatternsOp:$ApplyMaterializeMasksPatternsOp,
    UnrollFromElementsPatternsOp:$ApplyUnrollFromElementsPatternsOp,
    UnrollToElementsPatternsOp:$ApplyUnrollToElementsPatternsOp,
    LowerContractionPatternsOp:$ApplyLowerContractionPatternsOp,
    LowerMultiReductionPatternsOp:$ApplyLowerMultiReductionPatternsOp,
    LowerTransposePatternsOp:$ApplyLowerTransposePatternsOp,
    SplitTransferFullPartialPatternsOp:$ApplySplitTransferFullPartialPatternsOp,
    LowerTransferPatternsOp:$ApplyLowerTransferPatternsOp,
    TransferToScfPatternsOp:$ApplyTransferToScfPatternsOp,
    ContractLowering:$VectorContractLowering,
    MultiReductionLowering:$VectorMultiReductionLowering,
    TransposeLowering:$VectorTransposeLowering,
    TransferSplit:$VectorTransferSplit)>;
