//! Folders and canonicalization patterns.

mod carried;
#[cfg(feature = "tensor")]
mod casts;
mod choices;
mod counted;
mod whiles;

use odsgen_runtime::prelude::*;

use super::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp};
use crate::dialects::simplify::canonicalize;

/// Gives each op its own patterns, and then those for the values that its regions pass on.
macro_rules! with_carried_values {
    ($($op:ty: { $($own:tt)* })*) => {
        canonicalize! {$(
            $op: {
                $($own)*
                "MakeRegionBranchOpSuccessorInputsDead" => carried::bypass_unchanged::<$op>,
                "RemoveDuplicateSuccessorInputUses" => carried::bypass_repeated::<$op>,
                "RemoveDeadRegionBranchOpSuccessorInputs" => carried::drop_unused::<$op>,
            }
        )*}
    };
}

with_carried_values! {
    ExecuteRegionOp: {
        "SingleBlockExecuteInliner" => choices::inline_one_block,
        #[cfg(feature = "cf")]
        "MultiBlockExecuteInliner" => choices::inline_blocks,
    }
    ForOp: {
        "SimplifyTrivialLoops" => counted::trivial_for,
        #[cfg(feature = "tensor")]
        "ForOpTensorCastFolder" => casts::into_for,
    }
    IfOp: {
        "CombineIfs" => choices::join_neighbours,
        "CombineNestedIfs" => choices::join_nested,
        "ConditionPropagation" => choices::propagate_condition,
        "ConvertTrivialIfToSelect" => choices::to_selects,
        "RemoveEmptyElseBranch" => choices::drop_empty_else,
        "RemoveStaticCondition" => choices::take_known_branch,
        "ReplaceIfYieldWithConditionOrValue" => choices::result_from_condition,
    }
    IndexSwitchOp: {
        "FoldConstantCase" => choices::take_known_case,
    }
    WhileOp: {
        "WhileConditionTruth" => whiles::propagate_condition,
        "WhileCmpCond" => whiles::propagate_comparison,
        "WhileOpAlignBeforeArgs" => whiles::align_arguments,
        "WhileMoveIfDown" => whiles::sink_if,
    }
}

canonicalize! {
    ForallOp: {
        #[cfg(feature = "tensor")]
        "DimOfForallOp" => casts::dim_of_forall,
        #[cfg(feature = "tensor")]
        "FoldTensorCastOfOutputIntoForallOp" => casts::into_forall,
        "ForallOpControlOperandsFolder" => counted::make_bounds_static,
        "ForallOpIterArgsFolder" => counted::drop_idle_outputs,
        "ForallOpSingleOrZeroIterationDimsFolder" => counted::trivial_forall_dimensions,
        "ForallOpReplaceConstantInductionVar" => counted::bypass_fixed_counters,
    }
    ParallelOp: {
        "ParallelOpSingleOrZeroIterationDimsFolder" => counted::trivial_parallel_dimensions,
        "MergeNestedParallelLoops" => counted::join_nested_parallel,
    }
}

/// The terminator of a region of one block.
fn end_of(cx: &Context, region: Region) -> Option<Op> {
    region.entry(cx)?.last_op(cx)
}

/// The entries of a list at whose positions `keep` is true.
fn kept<T: Copy>(items: &[T], keep: &[bool]) -> Vec<T> {
    items.iter().zip(keep).filter(|(_, keep)| **keep).map(|(&item, _)| item).collect()
}

/// Replaces an op by one that has only the results to `keep`. The others must be unused.
fn keep_results(cx: &mut Rewriter, op: Op, keep: &[bool]) {
    if !keep.contains(&false) {
        return;
    }
    let mut values = op.results(cx).to_vec();
    let types = cx.types_of(&kept(&values, keep));
    let new = cx.retype_op(op, &types);
    let places = values.iter_mut().zip(keep).filter(|(_, keep)| **keep);
    for ((value, _), &result) in places.zip(new.results(cx)) {
        *value = result;
    }
    cx.replace_op_by(op, new, &values);
}
