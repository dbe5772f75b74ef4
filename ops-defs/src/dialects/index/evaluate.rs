//! What the ops compute, for an index of 64 bits.

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, Planner, Step};

use super::*;
use crate::dialects::arith::evaluate::integers::Sign::{Signed, Unsigned};
use crate::dialects::arith::evaluate::integers::{IntOp, comparison};
use crate::dialects::arith::evaluate::{integer, resize};
use crate::dialects::evaluation::{evaluations, fixed};

evaluations! {
    ConstantOp => |op, plan| fixed(plan, Datum::index(op.value(plan.context())));
    BoolConstantOp => |op, plan| fixed(plan, op.value(plan.context()).into());
    SizeOfOp => |_, plan| fixed(plan, Datum::index(64));
    AddOp => |_, plan| integer(plan, IntOp::Add);
    SubOp => |_, plan| integer(plan, IntOp::Sub);
    MulOp => |_, plan| integer(plan, IntOp::Mul);
    DivSOp => |_, plan| integer(plan, IntOp::Div(Signed));
    DivUOp => |_, plan| integer(plan, IntOp::Div(Unsigned));
    CeilDivSOp => |_, plan| integer(plan, IntOp::CeilDiv(Signed));
    CeilDivUOp => |_, plan| integer(plan, IntOp::CeilDiv(Unsigned));
    FloorDivSOp => |_, plan| integer(plan, IntOp::FloorDiv);
    RemSOp => |_, plan| integer(plan, IntOp::Rem(Signed));
    RemUOp => |_, plan| integer(plan, IntOp::Rem(Unsigned));
    MaxSOp => |_, plan| integer(plan, IntOp::Max(Signed));
    MaxUOp => |_, plan| integer(plan, IntOp::Max(Unsigned));
    MinSOp => |_, plan| integer(plan, IntOp::Min(Signed));
    MinUOp => |_, plan| integer(plan, IntOp::Min(Unsigned));
    ShlOp => |_, plan| integer(plan, IntOp::Shl);
    ShrSOp => |_, plan| integer(plan, IntOp::Shr(Signed));
    ShrUOp => |_, plan| integer(plan, IntOp::Shr(Unsigned));
    AndOp => |_, plan| integer(plan, IntOp::And);
    OrOp => |_, plan| integer(plan, IntOp::Or);
    XOrOp => |_, plan| integer(plan, IntOp::Xor);
    CastSOp => |_, plan| resize(plan, Signed);
    CastUOp => |_, plan| resize(plan, Unsigned);
    CmpOp => compare;
}

fn compare(op: CmpOp, plan: &mut Planner) -> Evaluated<Step> {
    let predicate = op.pred(plan.context()).to_string().parse();
    comparison(plan, predicate.map_err(Fault::unsupported)?)
}
