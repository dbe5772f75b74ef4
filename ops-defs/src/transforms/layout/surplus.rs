//! The iterations that padding adds to a structured op, which must not be seen.
//!
//! For each loop that grows, the body is folded with the padding values in the place of its inputs.
//! Nothing more is needed if what is left cannot trap, and gives each reduction its neutral
//! element. Otherwise the body is guarded by the loop's true extent.
//!
//! ```text
//! max(%out, %in), padded with 0    ==>    linalg.index < %n ? max(%out, %in) : %out
//! ```

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::constant;
use crate::dialects::arith::{AndIOp, CmpIOp, CmpIPredicate, ConstantOp, SelectOp};
use crate::dialects::linalg::{IndexOp, LinalgOp};
use crate::dialects::{scf, tensor};
use crate::transforms::{Refused, generalize, neutral_element};

/// What must be done about the iterations that some loops gain.
#[derive(Default)]
pub(in crate::transforms) struct Surplus {
    /// The loops whose new iterations would be seen.
    pub guarded: Vec<usize>,
    /// Whether the body must not even run in them.
    may_trap: bool,
}

impl Surplus {
    /// `values` has what each operand of `op` is padded with. It refuses a map that would take the
    /// new iterations anywhere but past the end of its operand.
    pub fn of(
        cx: &mut Rewriter,
        op: LinalgOp,
        grown: &[usize],
        values: &[Option<Attr>],
    ) -> Result<Self, Refused> {
        let count = op.loop_count(cx) as u32;
        for result in op.indexing_maps(cx).iter().flat_map(|map| &map.results) {
            let rises = result
                .linear_form(count)
                .is_some_and(|(factors, _)| factors.iter().all(|&own| own >= 0));
            if !rises && grown.iter().any(|&position| result.uses_dim(position as u32)) {
                return Err(Refused::op(cx, op, "has a map that does not rise with a padded loop"));
            }
        }
        let mut surplus = Self::default();
        for &position in grown {
            let probe = |cx: &mut Rewriter| Err::<(), _>(fold_body(cx, op, position, values));
            let found = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(probe));
            let (may_trap, is_neutral) = found.expect_err("the probe is always taken back");
            surplus.may_trap |= may_trap;
            surplus.guarded.extend((may_trap || !is_neutral).then_some(position));
        }
        Ok(surplus)
    }

    /// Guards the body of the padded op, for which it may have to become a `linalg.generic`.
    /// `extents` has an entry for each guarded loop.
    pub fn guard(&self, cx: &mut Rewriter, op: LinalgOp, extents: &[Index]) -> LinalgOp {
        if self.guarded.is_empty() {
            return op;
        }
        let op: LinalgOp = generalize(cx, op).cast(cx).expect("it is a structured op");
        let body = op.body(cx);
        let end = body.last_op(cx).expect("the body yields");
        let work = body.ops_without_terminator(cx).filter(|op| !op.is::<IndexOp>(cx));
        let work: Vec<_> = work.collect();
        let held = body.arguments(cx)[op.inputs(cx).len()..].to_vec();
        let next = op.yielded(cx).to_vec();
        let results = cx.at(InsertPoint::Before(end), |cx| {
            let is_real = self.build_test(cx, extents);
            if !self.may_trap {
                let choose =
                    |(&next, &held)| SelectOp::builder(is_real, next, held).build(cx).result(cx);
                return next.iter().zip(&held).map(choose).collect();
            }
            let types = cx.types_of(&held);
            let branch = scf::IfOp::create(cx, is_real, &types, |_| next, |_| held);
            let last = branch.then_region(cx).ops(cx).last().expect("the branch yields");
            work.into_iter().for_each(|op| cx.move_op(op, InsertPoint::Before(last)));
            branch.results(cx).to_vec()
        });
        cx.set_operands(end, &results);
        op
    }

    fn build_test(&self, cx: &mut Rewriter, extents: &[Index]) -> Value {
        let mut all = None;
        for (&position, &extent) in self.guarded.iter().zip(extents) {
            let counter = IndexOp::builder(position as i64).build(cx).result(cx);
            let extent = ConstantOp::materialize(cx, extent);
            let own = CmpIOp::builder(CmpIPredicate::Slt, counter, extent).build(cx).result(cx);
            all = Some(all.map_or(own, |all| AndIOp::builder(all, own).build(cx).result(cx)));
        }
        all.expect("some loop is guarded")
    }
}

/// Whether an iteration past the end of one loop may trap, and whether it leaves the real elements
/// of the results as they are.
fn fold_body(
    cx: &mut Rewriter,
    op: LinalgOp,
    position: usize,
    values: &[Option<Attr>],
) -> (bool, bool) {
    let is_past_end = |map: &odsgen_runtime::AffineMap| {
        map.results.iter().any(|result| result.as_dim() == Some(position as u32))
    };
    let past_end: Vec<_> = op.indexing_maps(cx).iter().map(is_past_end).collect();
    let inputs = op.inputs(cx).len();
    // They are found first, since the copies below use the body's arguments too.
    let combiners: Vec<_> = (0..op.inits(cx).len()).map(|result| op.combiner(cx, result)).collect();
    let mut mapping = Mapping::new();
    for input in (0..inputs).filter(|&input| past_end[input]) {
        if let Some(value) = values[input].filter(|value| value.ty(cx).is_some()) {
            let padding = constant(cx, value);
            mapping.insert(op.body(cx).arguments(cx)[input], padding);
        }
    }

    let mut may_trap = false;
    for step in op.body(cx).ops_without_terminator(cx).collect::<Vec<_>>() {
        if step.is::<IndexOp>(cx) {
            continue;
        }
        let copy = cx.clone_op(step, &mut mapping);
        let is_harmless = copy.is_speculatable(cx) && copy.is_effect_free(cx);
        may_trap |= !is_harmless || copy.walk(cx).any(|op| op.is::<tensor::ExtractOp>(cx));
        let folded = cx.folded(copy);
        mapping.insert_all(step.results(cx), &folded);
    }

    let keeps = |result: usize| {
        let held = op.body(cx).arguments(cx)[inputs + result];
        let Some(combiner) = combiners[result] else { return false };
        let added = combiner.operands(cx).iter().find(|&&operand| operand != held);
        let added = added.and_then(|&added| mapping.get(added).constant(cx));
        added.is_some() && added == neutral_element(cx, combiner)
    };
    let is_neutral =
        (0..op.inits(cx).len()).all(|result| past_end[inputs + result] || keeps(result));
    (may_trap, is_neutral)
}
