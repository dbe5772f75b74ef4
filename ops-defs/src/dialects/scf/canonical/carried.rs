//! The values that regions pass to each other, and out of their op.
//!
//! Each edge of control flow passes operands to inputs, which are arguments of a region or results
//! of the op. Two patterns take the uses away from an input that says nothing new, and the third
//! removes inputs that have no uses.
//!
//! ```text
//! %r:2 = for iter_args(%a = %x, %b = %y) {         %r = for iter_args(%a = %x) {
//!   %next = addi %a, %b                      ==>     %next = addi %a, %y
//!   yield %next, %b                                  yield %next
//! }                                                }
//! ```

use odsgen_runtime::Use;
use odsgen_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{keep_results, kept};
use crate::dialects::scf::WhileOp;
use crate::dialects::simplify::when;
use crate::interfaces::{RegionBranchOpInterface, RegionBranchTerminatorOpInterface};

/// Where each input of an op gets its value from.
#[derive(Default)]
struct Flow {
    /// In the order of their positions, for each region and for the results.
    inputs: Vec<Value>,
    sources: FxHashMap<Value, SmallVec<[Use; 2]>>,
}

impl Flow {
    /// `None` if the op passes nothing on, or has a terminator that is not understood.
    fn of(cx: &Context, op: Op) -> Option<Self> {
        when(!op.results(cx).is_empty() || op.is::<WhileOp>(cx))?;
        let branching = op.cast::<RegionBranchOpInterface>(cx)?;
        let mut flow = Self::default();
        for to in branching.region_successors(cx, None) {
            flow.add_edge(cx, op, branching.entry_operands(cx, to.region), to.inputs);
        }
        for &region in op.regions(cx) {
            let ends = region.blocks(cx).iter().filter_map(|block| block.last_op(cx));
            for end in ends.filter(|end| end.successors(cx).is_empty()) {
                let end = end.cast::<RegionBranchTerminatorOpInterface>(cx)?;
                for to in branching.region_successors(cx, Some(region)) {
                    flow.add_edge(cx, *end, end.passed_operands(cx, to.region), to.inputs);
                }
            }
        }
        (!flow.inputs.is_empty()).then_some(flow)
    }

    /// Each op of this dialect has the operands that it passes on at the end of its list.
    fn add_edge(&mut self, cx: &Context, from: Op, passed: &[Value], inputs: &[Value]) {
        let first = from.operands(cx).len() - passed.len();
        for (offset, &input) in inputs.iter().enumerate().take(passed.len()) {
            let sources = self.sources.entry(input).or_default();
            if sources.is_empty() {
                self.inputs.push(input);
            }
            sources.push(from.operand_use(cx, first + offset));
        }
    }

    /// The value that `input` always has, if only one can reach it.
    fn only_origin(&self, cx: &Context, input: Value) -> Option<Value> {
        let (mut pending, mut seen, mut origin) = (vec![input], Vec::new(), None);
        while let Some(value) = pending.pop() {
            match self.sources.get(&value) {
                Some(_) if seen.contains(&value) => {}
                Some(sources) => {
                    seen.push(value);
                    pending.extend(sources.iter().rev().map(|source| source.value(cx)));
                }
                None => when(*origin.get_or_insert(value) == value)?,
            }
        }
        origin
    }

    /// The inputs that have uses, and those that share an operand with one that stays.
    fn needed(&self, cx: &Context) -> FxHashSet<Value> {
        let mut receivers = FxHashMap::<Use, Vec<Value>>::default();
        for &input in &self.inputs {
            for &source in &self.sources[&input] {
                receivers.entry(source).or_default().push(input);
            }
        }
        let mut pending = self.inputs.clone();
        pending.retain(|input| input.is_used(cx));
        let mut needed = FxHashSet::default();
        while let Some(input) = pending.pop() {
            if needed.insert(input) {
                pending.extend(self.sources[&input].iter().flat_map(|source| &receivers[source]));
            }
        }
        needed
    }
}

/// `for iter_args(%a = %x) { use(%a); yield %a }` → `... { use(%x); yield %x }`
pub(super) fn bypass_unchanged<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let flow = Flow::of(cx, op)?;
    let mut changed = false;
    for &input in &flow.inputs {
        if input.is_used(cx)
            && let Some(origin) = flow.only_origin(cx, input)
            && !origin.is_defined_inside(cx, op)
        {
            cx.replace_uses(input, origin);
            changed = true;
        }
    }
    when(changed)
}

/// `%r:2 = if { yield %a, %a } else { yield %b, %b }; use(%r#1)` → `use(%r#0)`
pub(super) fn bypass_repeated<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let flow = Flow::of(cx, op.into())?;
    let mut firsts = FxHashMap::default();
    let mut changed = false;
    for &input in &flow.inputs {
        let passed: Vec<_> = flow.sources[&input].iter().map(|source| source.value(cx)).collect();
        let first = *firsts.entry((input.parent_block(cx), passed)).or_insert(input);
        if first != input && input.is_used(cx) {
            cx.replace_uses(input, first);
            changed = true;
        }
    }
    when(changed)
}

/// `%r:2 = if { yield %a, %b } else { yield %c, %d }; use(%r#0)` → `%r = if { yield %a } ...`
pub(super) fn drop_unused<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let flow = Flow::of(cx, op)?;
    when(flow.inputs.iter().any(|input| !input.is_used(cx)))?;
    let needed = flow.needed(cx);
    let dead: Vec<_> = flow.inputs.iter().filter(|input| !needed.contains(input)).collect();
    when(!dead.is_empty())?;

    let mut sources: Vec<_> = dead.iter().flat_map(|input| &flow.sources[input]).collect();
    sources.sort_by_key(|source| source.op());
    for of_one_op in sources.chunk_by(|first, second| first.op() == second.op()) {
        let from = of_one_op[0].op();
        let mut keep = vec![true; from.operands(cx).len()];
        of_one_op.iter().for_each(|source| keep[source.index()] = false);
        cx.set_operands(from, &kept(from.operands(cx), &keep));
    }

    let dead: FxHashSet<Value> = dead.into_iter().copied().collect();
    let alive = |values: &[Value]| Vec::from_iter(values.iter().map(|it| !dead.contains(it)));
    let entries: Vec<_> = op.regions(cx).iter().filter_map(|region| region.entry(cx)).collect();
    for entry in entries {
        cx.retain_arguments(entry, &alive(entry.arguments(cx)));
    }
    keep_results(cx, op, &alive(op.results(cx)));
    Some(())
}
