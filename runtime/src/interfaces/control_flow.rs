//! Branches, loops and the kinds of regions.

use std::ops::Range;

use crate::ir::schema::{Subject, Trait};
use crate::ir::{Context, Op, Region, Value};
use crate::{define_hook, define_interface};

define_interface! {
    /// A terminator that passes operands to its successors.
    pub struct BranchOpInterface(Op) = "BranchOpInterface";
    /// Gives an op [`BranchOpInterface`].
    pub trait BranchOpImpl,
    missing "`{Self}` has `BranchOpInterface`: write `impl BranchOpImpl for {Self}`" {
        /// The positions of the operands that become the arguments of a successor.
        fn successor_operands(self, cx: &Context, successor: usize) -> Range<usize>;
    }
}

define_interface! {
    /// A loop.
    pub struct LoopLikeOpInterface(Op) = "LoopLikeOpInterface";
    /// Gives an op [`LoopLikeOpInterface`].
    pub trait LoopLikeOpImpl,
    missing "`{Self}` has `LoopLikeOpInterface`: write `impl LoopLikeOpImpl for {Self}`" {
        /// The regions that are repeated.
        fn loop_regions(self, cx: &Context) -> &[Region] {
            self.into().regions(cx)
        };
        /// Its induction variables.
        fn induction_variables(self, cx: &Context) -> &[Value] {
            &[]
        };
        /// The first values of what is carried from one iteration to the next.
        fn inits(self, cx: &Context) -> &[Value] {
            &[]
        };
        /// The block arguments that hold what is carried.
        fn iteration_arguments(self, cx: &Context) -> &[Value] {
            &[]
        };
        /// What an iteration passes to the next. Where it is given, the verifier checks that it
        /// fits the inits, the arguments and the results.
        fn yielded_values(self, cx: &Context) -> Option<&[Value]> {
            None
        };
        /// The results that are the last values of what is carried, if there are such.
        fn loop_results(self, cx: &Context) -> Option<&[Value]> {
            None
        };
    }
}

define_hook! {
    /// Asked for by `RegionKindInterface` with declared methods.
    pub trait RegionKinds for Op, table RegionKindsHook,
    missing "`{Self}` has `RegionKindInterface`: write `impl RegionKinds for {Self}`" {
        /// Whether a region is a graph, in which a use may precede its definition.
        fn is_graph_region(self, cx: &Context, index: usize) -> bool;
    }
}

impl Region {
    /// Whether a use may precede its definition here. That is assumed for one block in an
    /// unregistered op.
    pub fn is_graph(self, cx: &Context) -> bool {
        let Some(op) = self.parent_op(cx) else { return false };
        if op.def(cx).is_none() {
            return self.blocks(cx).len() <= 1;
        }
        op.has_trait(cx, Trait::HasOnlyGraphRegion)
            || op
                .table::<RegionKindsHook>(cx)
                .is_some_and(|hook| (hook.is_graph_region)(op, cx, self.index(cx)))
    }
}
