//! How control flows through the scf ops.

use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;

use super::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, ParallelOp,
    WhileOp,
};
use crate::interfaces::{
    InParallelOpImpl, RegionBranchOpImpl, RegionBranchTerminatorOpImpl, RegionSuccessor,
};

macro_rules! choices {
    ($($op:ty),*) => {$(
        impl RegionBranchOpImpl for $op {
            fn region_successors(
                self,
                cx: &Context,
                from: Option<Region>,
            ) -> Vec<RegionSuccessor<'_>> {
                RegionSuccessor::of_choice(cx, self, from)
            }
        }
    )*};
}

choices!(ExecuteRegionOp, IfOp, IndexSwitchOp);

impl RegionBranchOpImpl for ForOp {
    fn region_successors(self, cx: &Context, _: Option<Region>) -> Vec<RegionSuccessor<'_>> {
        let body = RegionSuccessor::enter(self.region(cx), self.iteration_arguments(cx));
        vec![body, RegionSuccessor::leave(cx, self)]
    }

    fn entry_operands(self, cx: &Context, _: Option<Region>) -> &[Value] {
        self.init_args(cx)
    }
}

impl RegionBranchOpImpl for WhileOp {
    fn region_successors(self, cx: &Context, from: Option<Region>) -> Vec<RegionSuccessor<'_>> {
        let enter = |region: Region| RegionSuccessor::enter(region, region.arguments(cx));
        match from == Some(self.before(cx)) {
            true => vec![enter(self.after(cx)), RegionSuccessor::leave(cx, self)],
            false => vec![enter(self.before(cx))],
        }
    }

    fn entry_operands(self, cx: &Context, _: Option<Region>) -> &[Value] {
        self.operands(cx)
    }
}

impl RegionBranchTerminatorOpImpl for ConditionOp {
    fn passed_operands(self, cx: &Context, _: Option<Region>) -> &[Value] {
        self.args(cx)
    }
}

/// The iterations of a parallel loop pass nothing to each other, and their results are combined by
/// other means.
macro_rules! parallel_loops {
    ($($op:ty),*) => {$(
        impl RegionBranchOpImpl for $op {
            fn region_successors(
                self,
                cx: &Context,
                _: Option<Region>,
            ) -> Vec<RegionSuccessor<'_>> {
                let leave = RegionSuccessor { region: None, inputs: &[] };
                vec![RegionSuccessor::enter(self.region(cx), &[]), leave]
            }
        }
    )*};
}

parallel_loops!(ForallOp, ParallelOp);

impl InParallelOpImpl for InParallelOp {}
