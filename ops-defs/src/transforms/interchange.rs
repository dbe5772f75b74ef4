//! Reordering the loops of a `linalg.generic`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::{Refused, is_permutation};
use crate::dialects::affine::AffineApplyOp;
use crate::dialects::linalg::{GenericOp, IndexOp, LinalgOp};

/// Makes the loop at `order[i]` the loop at `i`, in place.
pub fn interchange(cx: &mut Rewriter, op: GenericOp, order: &[usize]) -> Result<(), Refused> {
    let nest = op.cast::<LinalgOp>(cx).expect("the definition lists the interface");
    let count = nest.loop_count(cx);
    if order.len() != count || !is_permutation(order) {
        let why = format_args!("has {count} loops, which {order:?} is no order of");
        return Err(Refused::op(cx, op, why));
    }
    let mut new_names = vec![AffineExpr::Dim(0); count];
    for (new, &old) in (0..).zip(order) {
        new_names[old] = AffineExpr::Dim(new);
    }
    let rename = |map: &AffineMap| map.replace(&new_names, &[], map.dims, map.symbols);
    let maps: Vec<_> = nest.indexing_maps(cx).iter().map(rename).collect();
    let kinds = nest.iterator_types(cx);
    op.set_indexing_maps(cx, &maps.iter().collect::<Vec<_>>());
    op.set_iterator_types(cx, &order.iter().map(|&old| kinds[old]).collect::<Vec<_>>());

    let queries: Vec<IndexOp> = nest.body(cx).ops(cx).filter_map(|op| op.cast(cx)).collect();
    for query in queries {
        let map = AffineMap::new(count as u32, 0, [new_names[query.dim(cx) as usize].clone()]);
        let renamed = cx.at(InsertPoint::Before(*query), |cx| {
            let counter = |at| IndexOp::builder(at).build(cx).result(cx);
            let counters: Vec<_> = (0..count as i64).map(counter).collect();
            AffineApplyOp::builder(&map).map_operands(&counters).build(cx)
        });
        cx.replace_op(query, renamed);
    }
    Ok(())
}
