//! A software pipeline of one stage: each iteration computes a value for the next.
//!
//! ```text
//!                               func @f(%i) { return %i * %i }
//! for %i = %a to %b {           for %i = %a to %b iter_args(%x = @f(%a)) {
//!   %x = %i * %i          ==>     use %x
//!   use %x                        yield @f(%i + 1)
//! }                             }
//! ```

use odsgen_ops::func::{CallOp, FuncOp};
use odsgen_ops::transforms::loops;
use odsgen_ops::{arith, scf};
use odsgen_runtime::analysis;
use odsgen_runtime::prelude::*;

use crate::{ComputeAheadOp, ComputeAheadResults};

impl ApplyToOne for ComputeAheadOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome<ComputeAheadResults> {
        let around = target.parent_op(cx).and_then(|parent| parent.cast::<scf::ForOp>(cx));
        let (Some(around), Some(host)) = (around, target.enclosing::<FuncOp>(cx)) else {
            return Err(cx.silenceable("expected an op in an scf.for, in a function"));
        };
        let mut slice = target.backward_slice(cx, |op| around.contains(cx, op));
        slice.push(target);
        let inputs = analysis::inputs_of(cx, &slice);
        let counter = around.induction_variable(cx);
        // The slice will also run for the iteration after the last.
        let is_harmless = slice.iter().all(|op| op.is_effect_free(cx) && op.is_speculatable(cx));
        let is_known = |input: &Value| *input == counter || !input.is_defined_inside(cx, *around);
        if !is_harmless || !inputs.iter().all(is_known) {
            return Err(cx.silenceable("it cannot be computed from the counter alone"));
        }

        let name = self.func_name(cx).to_owned();
        let function = cx.at(InsertPoint::Before(*host), |cx| {
            FuncOp::create(cx, &name, &cx.types_of(&inputs), |cx, arguments| {
                let mut mapping = Mapping::new();
                mapping.insert_all(&inputs, arguments);
                for &op in &slice {
                    cx.clone_op(op, &mut mapping);
                }
                target.results(cx).iter().map(|&result| mapping.get(result)).collect()
            })
        });
        let call_at = |cx: &mut Rewriter, at: Value| {
            let argument = |&input| if input == counter { at } else { input };
            let arguments: Vec<_> = inputs.iter().map(argument).collect();
            CallOp::create(cx, function, &arguments).results(cx).to_vec()
        };

        let (start, step) = (around.lower_bound(cx), around.step(cx));
        let first = cx.at(InsertPoint::Before(*around), |cx| call_at(cx, start));
        loops::add_carried_values(cx, around, &first, |cx, carried| {
            let next = arith::AddIOp::builder(counter, step).build(cx).result(cx);
            cx.replace_op_with(target, carried);
            call_at(cx, next)
        })?;
        for &op in slice.iter().rev().skip(1) {
            if op.is_trivially_dead(cx) {
                cx.erase_op(op);
            }
        }
        Ok(ComputeAheadResults { function: *function })
    }
}
