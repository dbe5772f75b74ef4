//! Parts of the graph of uses and definitions.

use rustc_hash::FxHashSet;

use crate::ir::{Context, Op, Region, Value};

/// The ops that can be reached from `start` through those that `accept` takes, each after all that
/// it leads to. `start` itself is left out.
fn reachable(
    start: Op,
    mut accept: impl FnMut(Op) -> bool,
    neighbours: impl Fn(Op) -> Vec<Op>,
) -> Vec<Op> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::from_iter([start]));
    let mut path = vec![(start, neighbours(start).into_iter())];
    while let Some((op, rest)) = path.last_mut() {
        match rest.find(|&next| seen.insert(next) && accept(next)) {
            Some(next) => path.push((next, neighbours(next).into_iter())),
            None => {
                order.push(*op);
                path.pop();
            }
        }
    }
    order.pop();
    order
}

fn distinct(values: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut seen = FxHashSet::default();
    values.filter(|&value| seen.insert(value)).collect()
}

/// The values that some ops [capture](Op::captured_values), without the results of those ops: the
/// arguments of a function that would hold them.
pub fn inputs_of(cx: &Context, ops: &[Op]) -> Vec<Value> {
    let made: FxHashSet<_> = ops.iter().flat_map(|op| op.results(cx)).collect();
    let captured = ops.iter().flat_map(|op| op.captured_values(cx));
    distinct(captured.filter(|value| !made.contains(value)))
}

impl Op {
    /// The values that it or an op in it uses, and that are defined outside it, in the order of
    /// their first use.
    pub fn captured_values(self, cx: &Context) -> Vec<Value> {
        let used = self.walk(cx).flat_map(|op| op.operands(cx)).copied();
        distinct(used.filter(|value| !value.is_defined_inside(cx, self)))
    }

    /// The ops that compute what it [captures](Self::captured_values), and so on, each after those
    /// that it uses. The search stops at block arguments, and at the ops that `accept` refuses.
    pub fn backward_slice(self, cx: &Context, accept: impl FnMut(Op) -> bool) -> Vec<Op> {
        reachable(self, accept, |op| {
            op.captured_values(cx).iter().filter_map(|value| value.defining_op(cx)).collect()
        })
    }

    /// The ops that use its results, and so on, each before those that use it. The search stops at
    /// the ops that `accept` refuses.
    pub fn forward_slice(self, cx: &Context, accept: impl FnMut(Op) -> bool) -> Vec<Op> {
        let mut order = reachable(self, accept, |op| op.users(cx).collect());
        order.reverse();
        order
    }
}

impl Region {
    /// The values that its ops use, at any depth, and that are defined above it, in the order of
    /// their first use.
    pub fn captured_values(self, cx: &Context) -> Vec<Value> {
        let is_inside = |value: &Value| {
            let home = value.parent_block(cx).and_then(|block| block.parent_region(cx));
            home.is_some_and(|home| self.contains(cx, home))
        };
        let used = self.walk(cx).flat_map(|op| op.operands(cx)).copied();
        distinct(used.filter(|value| !is_inside(value)))
    }
}
