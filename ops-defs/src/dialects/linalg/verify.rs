//! What every structured op must satisfy, and the ops of its body.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, DYNAMIC};

use super::structured::{indexed_shape, loop_ranges, payload_type};
use super::{ContractionOpInterface, IndexOp, LinalgOp, YieldOp, contraction};
use crate::dialects::shaped::quoted;

pub(super) fn structured(cx: &Context, op: LinalgOp) -> Verified {
    let operands = op.operands(cx);
    let maps = op.indexing_maps(cx);
    let loops = op.loop_count(cx);
    let is_pure =
        operands.is_empty() || op.has_pure_tensor_semantics(cx) || op.has_pure_buffer_semantics(cx);
    ensure!(cx, op, is_pure, "expected to have pure tensor or buffer semantics");
    maps_fit_operands(cx, *op, &maps)?;
    for (index, map) in maps.iter().enumerate() {
        let fits = map.dims as usize == loops;
        ensure!(
            cx,
            op,
            fits,
            "expected indexing_map #{index} to have {loops} dim(s) to match the number of loops"
        );
    }
    ensure!(
        cx,
        op,
        op.regions(cx)[0].blocks(cx).len() == 1,
        "expects to have 1 region with 1 block"
    );
    let arguments = op.body(cx).arguments(cx);
    ensure!(
        cx,
        op,
        arguments.len() == operands.len(),
        "expected as many non-induction variable region arguments as the number of input/output \
         operands"
    );
    for (index, (argument, operand)) in arguments.iter().zip(operands).enumerate() {
        let (found, wanted) = (argument.ty(cx), payload_type(cx, operand.ty(cx)));
        ensure!(
            cx,
            op,
            found == wanted,
            "expected type of bb argument #{index} ({}) to match element or self type of the \
             corresponding operand ({})",
            quoted(cx, found),
            quoted(cx, wanted)
        );
    }
    if op.is::<ContractionOpInterface>(cx) { contraction::verify(cx, op, &maps) } else { Ok(()) }
}

pub(super) fn map_count(cx: &Context, op: Op, maps: &[AffineMap]) -> Verified {
    let (found, wanted) = (maps.len(), op.operands(cx).len());
    ensure!(
        cx,
        op,
        found == wanted,
        "expected the number of indexing_map ({found}) to be equal to the number of input/output \
         operands ({wanted})"
    );
    Ok(())
}

fn maps_fit_operands(cx: &Context, op: Op, maps: &[AffineMap]) -> Verified {
    map_count(cx, op, maps)?;
    for (index, (map, &operand)) in maps.iter().zip(op.operands(cx)).enumerate() {
        let (rank, results) = (indexed_shape(cx, operand).len(), map.results.len());
        ensure!(cx, op, map.symbols == 0, "unexpected symbols in indexing_map #{index}");
        ensure!(
            cx,
            op,
            rank == results,
            "expected operand #{index} rank ({rank}) to match the result rank of indexing_map \
             ({results})"
        );
    }
    let ranges = loop_ranges(cx, maps, op.operands(cx));
    let joined =
        || AffineMap::new(ranges.len() as u32, 0, maps.iter().flat_map(|map| map.results.clone()));
    ensure!(
        cx,
        op,
        ranges.iter().all(Option::is_some),
        "invalid indexing maps are non-invertible: ({})",
        joined()
    );
    let last_point =
        ranges.iter().map(|range| range.filter(|&range| range != DYNAMIC).map(|range| range - 1));
    last_point
        .collect::<Option<Vec<_>>>()
        .map_or(Ok(()), |last| accesses_fit_shapes(cx, op, maps, &last))
}

/// Checks the elements that the first and the last point of a static loop nest reach.
fn accesses_fit_shapes(cx: &Context, op: Op, maps: &[AffineMap], last: &[i64]) -> Verified {
    let first = vec![0; last.len()];
    for (index, (map, &operand)) in maps.iter().zip(op.operands(cx)).enumerate() {
        for (dimension, (result, &size)) in
            map.results.iter().zip(indexed_shape(cx, operand)).enumerate()
        {
            let ends = result.evaluate(&first, &[]).zip(result.evaluate(last, &[]));
            let Some((start, end)) = ends.filter(|_| size > 0) else { continue };
            ensure!(
                cx,
                op,
                start.min(end) >= 0,
                "unexpected result less than 0 at expression #{dimension} in {map}"
            );
            let (reached, is_exact) = (start.max(end).saturating_add(1), result.as_dim().is_some());
            ensure!(
                cx,
                op,
                if is_exact { reached == size } else { reached <= size },
                "inferred input/output operand #{index} has shape's dimension #{dimension} to be \
                 {}{reached}, but found {size}",
                if is_exact { "" } else { "greater than or equal to " }
            );
        }
    }
    Ok(())
}

/// The structured op whose body holds `op`, or `None` in an op that nothing is known of.
fn parent(cx: &Context, op: Op) -> Verified<Option<LinalgOp>> {
    let Some(parent) = op.parent_op(cx).filter(|parent| parent.def(cx).is_some()) else {
        return Ok(None);
    };
    parent
        .cast(cx)
        .map(Some)
        .ok_or_else(|| op.error(cx, "expected parent op with LinalgOp interface"))
}

impl Verify for YieldOp {
    fn verify(self, cx: &Context) -> Verified {
        let has_one_region =
            self.parent_op(cx).is_none_or(|op| op.def(cx).is_none() || op.regions(cx).len() == 1);
        ensure!(cx, self, has_one_region, "expected single non-empty parent region");
        let Some(parent) = parent(cx, *self)? else { return Ok(()) };
        let (values, inits) = (self.values(cx), parent.inits(cx));
        let (found, wanted) = (values.len(), inits.len());
        ensure!(
            cx,
            self,
            found == wanted,
            "expected number of yield values ({found}) to match the number of inits / outs \
             operands of the enclosing LinalgOp ({wanted})"
        );
        for (number, (value, init)) in (1..).zip(values.iter().zip(inits)) {
            let (found, wanted) = (value.ty(cx), payload_type(cx, init.ty(cx)));
            ensure!(
                cx,
                self,
                found == wanted,
                "type of yield operand {number} ({}) doesn't match the element type of the \
                 enclosing linalg.generic op ({})",
                quoted(cx, found),
                quoted(cx, wanted)
            );
        }
        Ok(())
    }
}

impl Verify for IndexOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(parent) = parent(cx, *self)? else { return Ok(()) };
        let (dim, loops) = (self.dim(cx), parent.loop_count(cx) as i64);
        ensure!(
            cx,
            self,
            dim < loops,
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing \
             LinalgOp"
        );
        Ok(())
    }
}

impl Fold for IndexOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let ranges = self.parent_op(cx)?.cast::<LinalgOp>(cx)?.static_loop_ranges(cx);
        (ranges.get(self.dim(cx) as usize) == Some(&1)).then(|| Folded::Attr(cx.index_attr(0)))
    }
}
