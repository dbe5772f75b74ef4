//! The ops that pack, and that lower packs.

use odsgen_runtime::prelude::*;

use super::{
    DecomposePackUnpackPatternsOp, LowerPackOp, LowerPackResults, LowerUnPackOp,
    LowerUnPackResults, PackOp, PackResults, PackTransposeOp, PackTransposeResults, positions,
};
use crate::dialects::linalg::{self, LinalgOp};
use crate::extensions::transform::mixed_sizes;
use crate::transforms::{is_permutation, layout};

impl Apply for PackOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<PackResults> {
        let targets = cx.ops(self.target(cx));
        if targets.is_empty() {
            return Ok(PackResults { packed_op: Vec::new() });
        }
        let count = targets.len();
        let target = targets[0].cast::<LinalgOp>(cx).filter(|_| count == 1).ok_or_else(|| {
            cx.silenceable(format_args!(
                "requires target to map to exactly 1 LinalgOp (got {count})"
            ))
        })?;
        let (found, loops) = (self.static_packed_sizes(cx).len(), target.loop_count(cx));
        if found != loops {
            return Err(cx.silenceable(format_args!(
                "requires number of packed sizes match the number of loops ({found} vs {loops})"
            )));
        }
        let sizes = mixed_sizes(cx, self.static_packed_sizes(cx), self.packed_sizes(cx))?;
        let packed = layout::pack(cx, target, &sizes);
        let packed =
            packed.map_err(|why| why.at_step(cx.here(), "data tiling failed").into_definite())?;
        Ok(PackResults { packed_op: vec![*packed.op] })
    }
}

impl Apply for PackTransposeOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<PackTransposeResults> {
        let (packings, users) =
            (cx.ops(self.target_pack_or_un_pack_op(cx)), cx.ops(self.target_linalg_op(cx)));
        let mut results =
            PackTransposeResults { packed_op: vec![], pack_op: vec![], un_pack_op: vec![] };
        if packings.is_empty() {
            return Ok(results);
        }
        let (&[packing], &[user]) = (&packings[..], &users[..]) else {
            return Err(cx.silenceable(format_args!(
                "requires target to map to exactly 1 packing op and 1 packed op (got {} and {})",
                packings.len(),
                users.len()
            )));
        };
        let pack = find_pack(cx, packing, user).map_err(|why| cx.silenceable(why))?;
        let (outer, inner) = (positions(self.outer_perm(cx)), positions(self.inner_perm(cx)));
        let rank = pack.source(cx).ty(cx).rank(cx).unwrap_or_default();
        for (name, order, count) in
            [("outer_perm", &outer, rank), ("inner_perm", &inner, pack.inner_dims_pos(cx).len())]
        {
            if !order.is_empty() && (order.len() != count || !is_permutation(order)) {
                return Err(cx.silenceable(format_args!("\"{name}\" is not a valid permutation")));
            }
        }
        let done = layout::transpose_pack(cx, pack, &outer, &inner)?;
        results.packed_op.push(*done.op);
        results.pack_op.push(*done.pack);
        results.un_pack_op.extend(done.unpack.filter(|_| *pack != packing).map(Op::from));
        Ok(results)
    }
}

/// `packing` itself, or the pack of the init that it unpacks.
fn find_pack(cx: &Context, packing: Op, user: Op) -> Result<linalg::PackOp, &'static str> {
    let (pack, unpack) = (packing.cast::<linalg::PackOp>(cx), packing.cast::<linalg::UnPackOp>(cx));
    if pack.is_none() && unpack.is_none() {
        return Err("requires target to map to a linalg.pack or linalg.unpack");
    }
    let nest = user.cast::<LinalgOp>(cx).ok_or("requires a LinalgOp target")?;
    if let Some(pack) = pack {
        let is_only_user = pack.users(cx).eq([user]);
        return is_only_user.then_some(pack).ok_or("not a single use by the LinalgOp target");
    }
    let position = user.results(cx).iter().position(|&result| result == packing.operands(cx)[0]);
    let init = nest.inits(cx)[position.ok_or("not produced by the LinalgOp target")?];
    let pack = init.defining_op(cx).and_then(|producer| producer.cast(cx));
    pack.filter(|_| init.has_one_use(cx)).ok_or("could not find matching pack op")
}

impl Apply for LowerPackOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<LowerPackResults> {
        let mut results =
            LowerPackResults { pad_op: vec![], expand_shape_op: vec![], transpose_op: vec![] };
        for target in cx.ops(self.target(cx)) {
            let target = target.cast(cx).ok_or_else(|| cx.silenceable("expected a linalg.pack"))?;
            let done = layout::lower_pack(cx, target, self.lower_pad_like_with_insert_slice(cx));
            let done = done.map_err(|why| {
                why.at_step(cx.here(), "cannot lower to pad + expand + transpose")
            })?;
            results.pad_op.push(*done.pad);
            results.expand_shape_op.extend(done.expand.map(Op::from));
            results.transpose_op.extend(done.transpose.map(Op::from));
        }
        Ok(results)
    }
}

impl Apply for LowerUnPackOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<LowerUnPackResults> {
        let mut results = LowerUnPackResults {
            empty_op: vec![],
            transpose_op: vec![],
            collapse_shape_op: vec![],
            extract_slice_op: vec![],
        };
        for target in cx.ops(self.target(cx)) {
            let target =
                target.cast(cx).ok_or_else(|| cx.silenceable("expected a linalg.unpack"))?;
            let done =
                layout::lower_unpack(cx, target, self.lower_unpad_like_with_extract_slice(cx));
            results.empty_op.extend(done.empty.map(Op::from));
            results.transpose_op.extend(done.transpose.map(Op::from));
            results.collapse_shape_op.extend(done.collapse.map(Op::from));
            results.extract_slice_op.push(*done.slice);
        }
        Ok(results)
    }
}

impl PatternDescriptorImpl for DecomposePackUnpackPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        layout::populate_decompose_pack_unpack(patterns);
    }
}
