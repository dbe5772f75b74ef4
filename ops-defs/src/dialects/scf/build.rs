//! Constructors that fill in the regions.

use odsgen_runtime::Index;
use odsgen_runtime::interfaces::{DestinationStyleOpInterface, LoopLikeOpImpl};
use odsgen_runtime::prelude::*;

use super::{ForOp, ForallOp, IfOp, InParallelOp, YieldOp};

impl ForallOp {
    /// Creates a loop from its lower bounds, upper bounds and steps. `body` gets the counters and
    /// the shared outputs, and writes to those by [`in_parallel`](Self::in_parallel).
    pub fn create(
        cx: &mut Rewriter,
        bounds: [&[Index]; 3],
        outputs: &[Value],
        body: impl FnOnce(&mut Rewriter, Self, &[Value], &[Value]),
    ) -> Self {
        let [lower, upper, step] = bounds.map(Index::split);
        let types = cx.types_of(outputs);
        let op = Self::builder(&lower.0, &upper.0, &step.0)
            .dynamic_lower_bound(&lower.1)
            .dynamic_upper_bound(&upper.1)
            .dynamic_step(&step.1)
            .outputs(outputs)
            .results_types(&types)
            .build(cx);

        let rank = lower.0.len();
        let argument_types = [vec![cx.index_type(); rank], types].concat();
        let end = cx
            .build_block(op.region(cx), &argument_types, |cx, _| InParallelOp::builder().build(cx));
        cx.create_block(end.region(cx), &[]);
        let arguments = op.body(cx).arguments(cx).to_vec();
        cx.at(InsertPoint::Before(*end), |cx| body(cx, op, &arguments[..rank], &arguments[rank..]));
        op
    }

    /// The block of its terminator, which holds the ops that write to the shared outputs.
    pub fn combining_block(self, cx: &Context) -> Block {
        let end = self.body(cx).last_op(cx).expect("a valid loop has a terminator");
        end.regions(cx)[0].blocks(cx)[0]
    }

    /// Runs `build` with the insertion point at the end of that block.
    pub fn in_parallel<T>(self, cx: &mut Rewriter, build: impl FnOnce(&mut Rewriter) -> T) -> T {
        cx.at(InsertPoint::End(self.combining_block(cx)), |cx| build(cx))
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn mixed_bounds(self, cx: &Context) -> [Vec<Index>; 3] {
        [
            Index::join(self.static_lower_bound(cx), self.dynamic_lower_bound(cx)),
            Index::join(self.static_upper_bound(cx), self.dynamic_upper_bound(cx)),
            Index::join(self.static_step(cx), self.dynamic_step(cx)),
        ]
    }
}

impl IfOp {
    /// Creates an op with two branches, each of which returns the results.
    pub fn create(
        cx: &mut Rewriter,
        condition: Value,
        types: &[Type],
        then: impl FnOnce(&mut Rewriter) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Rewriter) -> Vec<Value>,
    ) -> Self {
        let op = Self::builder(condition).results_types(types).build(cx);
        build_branch(cx, op.then_region(cx), then);
        build_branch(cx, op.else_region(cx), otherwise);
        op
    }
}

fn build_branch(cx: &mut Rewriter, region: Region, body: impl FnOnce(&mut Rewriter) -> Vec<Value>) {
    cx.build_block(region, &[], |cx, _| {
        let results = body(cx);
        YieldOp::builder().results(&results).build(cx);
    });
}

impl ForOp {
    /// Whether what it carries at `position` has the same shape in every iteration, because each
    /// only writes into it.
    pub fn keeps_shape(self, cx: &Context, position: usize) -> bool {
        let mut value = self.yielded(cx)[position];
        while let Some(op) = value.defining_op(cx).filter(|&op| self.contains(cx, op)) {
            let result = value.index(cx);
            let init = match op.cast::<Self>(cx) {
                Some(inner) if inner.keeps_shape(cx, result) => inner.init_args(cx).get(result),
                _ => op
                    .cast::<DestinationStyleOpInterface>(cx)
                    .and_then(|op| op.inits(cx).get(result)),
            };
            let Some(&init) = init else { return false };
            value = init;
        }
        value == self.iteration_arguments(cx)[position]
    }
}
