//! What `rows.scan` computes, and how it is tiled.

use std::ops::Range;

use odsgen_ops::interfaces::{LoopKind, Refused, Tile, Tiled, TilingImpl};
use odsgen_ops::shapes;
use odsgen_runtime::Index;
use odsgen_runtime::evaluate::{Evaluate, Evaluated, Planner, Step};
use odsgen_runtime::interfaces::DestinationStyleOpImpl;
use odsgen_runtime::prelude::*;

use crate::ScanOp;

impl DestinationStyleOpImpl for ScanOp {
    fn init_range(self, _: &Context) -> Range<usize> {
        1..2
    }
}

/// It has one loop, over the rows. A row cannot be cut.
impl TilingImpl for ScanOp {
    fn loop_kinds(self, _: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        vec![shapes::size(cx, self.input(cx), 0)]
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let rows = self.result_part(cx, 0, tile)?;
        shapes::clone_on_slices(cx, self, &[&rows, &rows])
    }

    fn result_part(self, cx: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        let mut rows = tile.clone();
        rows.push(0, shapes::size(cx, self.input(cx), 1));
        Ok(rows)
    }

    fn tile_of_result(self, cx: &mut Rewriter, _: usize, part: &Tile) -> Result<Tile, Refused> {
        if !part.spans(cx, self.input(cx), 1) {
            return Err(Refused::op(cx, self, "needs whole rows"));
        }
        Ok(part.select([0]))
    }

    fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused> {
        match parts {
            [(0, part)] => self.tile_of_result(cx, 0, part),
            _ => Err(Refused::op(cx, self, "can be fused through its input only")),
        }
    }
}

impl Evaluate for ScanOp {
    fn evaluate(self, plan: &mut Planner) -> Evaluated<Step> {
        let input = plan.operand(self.input(plan.context()));
        Ok(plan.value(move |run| {
            let mut sums = run.take_array(input)?;
            let width = sums.shape()[1].max(1) as usize;
            for row in sums.elements_mut().chunks_mut(width) {
                for column in 1..width {
                    // What is undefined makes the rest of its row so.
                    row[column] = match (row[column - 1].as_f32(), row[column].as_f32()) {
                        (Some(sum), Some(next)) => (sum + next).into(),
                        (Some(_), None) => continue,
                        (None, _) => row[column - 1].clone(),
                    };
                }
            }
            Ok(sums.into())
        }))
    }
}
