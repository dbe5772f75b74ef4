//! A quick test that most ops fail, made before a rule is run.
//!
//! Nearly every rule wants a certain op, or a constant, behind an operand of its root. That is read
//! off its steps once, and tested without a frame.
//!
//! ```text
//! Pat<(AddOp (SubOp $a, $b), (ConstantLikeMatcher $c)), ...>
//!     ==>  one operand comes from a sub, and one from a constant
//! ```

use super::table::{Rule, Step, Variable};
use crate::ir::{Context, Op};

/// What has to define some operand of the root.
#[derive(Clone, Copy)]
enum Definer {
    Named(&'static str),
    Constant,
}

pub(super) struct Guard(Vec<Definer>);

impl Guard {
    pub fn of(rule: &Rule) -> Self {
        // The variables that hold operands of the root, and those that hold their definers.
        let (mut operands, mut definers) = (Vec::<Variable>::new(), Vec::new());
        let mut wanted = Vec::new();
        for step in rule.matches {
            match *step {
                Step::Operand { op: 0, to, .. } => operands.push(to),
                Step::Definer { value, name, to } if operands.contains(&value) => {
                    wanted.extend(name.map(Definer::Named));
                    definers.push(to);
                }
                Step::ConstantOf { op, .. } if definers.contains(&op) => {
                    wanted.push(Definer::Constant);
                }
                _ => {}
            }
        }
        Self(wanted)
    }

    /// `false` says that the rule would not match `root`.
    pub fn admits(&self, cx: &Context, root: Op) -> bool {
        self.0.iter().all(|&wanted| {
            let mut definers = root.operands(cx).iter().filter_map(|it| it.defining_op(cx));
            match wanted {
                Definer::Named(name) => definers.any(|op| op.name(cx) == name),
                Definer::Constant => definers.any(|op| op.constant(cx).is_some()),
            }
        })
    }
}
