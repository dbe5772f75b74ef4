//! A dialect of fractions. `frac.td` defines it, and `docs/dialect-example.md` walks through it.

mod lower;

use odsgen_ops::func::FuncOp;
use odsgen_runtime::driver::RunPass;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::Inliner;

odsgen_runtime::include_ops!("frac");

/// The dialects that ship with odsgen, and this one.
pub fn registry() -> Registry {
    let mut registry = odsgen_ops::registry();
    register(&mut registry);
    registry
}

impl Inliner for FracDialect {}

impl ExpandableImpl for DivOp {
    fn expand(self, cx: &mut Rewriter) -> Value {
        let inverse = InvOp::builder(self.rhs(cx)).build(cx).result(cx);
        MulOp::builder(self.lhs(cx), inverse).build(cx).result(cx)
    }
}

impl ExpandableImpl for PowOp {
    /// Squares once for each bit of the exponent after the first.
    fn expand(self, cx: &mut Rewriter) -> Value {
        let (base, exponent) = (self.x(cx), self.exponent(cx));
        let mut power = base;
        for bit in (0..exponent.ilog2()).rev() {
            power = MulOp::builder(power, power).build(cx).result(cx);
            if exponent >> bit & 1 == 1 {
                power = MulOp::builder(power, base).build(cx).result(cx);
            }
        }
        power
    }
}

impl RunPass for ExpandPass {
    type Target = FuncOp;

    fn run(&mut self, cx: &mut Rewriter, function: FuncOp) -> Verified {
        let is_kept = |op: &Op| self.keep.iter().any(|name| name == op.name(cx));
        let ops = function.walk(cx).filter(|op| !is_kept(op));
        let ops: Vec<Expandable> = ops.filter_map(|op| op.cast(cx)).collect();
        for op in ops {
            let value = cx.at(InsertPoint::Before(*op), |cx| op.expand(cx));
            cx.replace_op_with(op, &[value]);
            self.num_expanded += 1;
        }
        Ok(())
    }
}
