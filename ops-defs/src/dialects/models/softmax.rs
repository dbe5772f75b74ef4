//! Tiles of `linalg.softmax`.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::linalg::SoftmaxOp;
use crate::dialects::shaped::shape_of;
use crate::dialects::shapes;
use crate::interfaces::{LoopKind, Refused, Tile, Tiled, TilingImpl};

impl TilingImpl for SoftmaxOp {
    fn loop_kinds(self, cx: &Context) -> Vec<LoopKind> {
        let mut kinds = vec![LoopKind::Parallel; shape_of(cx, self.input(cx)).len()];
        kinds[self.dimension(cx) as usize] = LoopKind::Reduction;
        kinds
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        cx.at(InsertPoint::Before(*self), |cx| shapes::sizes(cx, self.input(cx)))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let summed = self.dimension(cx) as usize;
        if !tile.spans(cx, self.input(cx), summed) && !tile.spans(cx, self.output(cx), summed) {
            let why = format_args!("needs all of dimension {summed} in each tile, to sum over it");
            return Err(Refused::op(cx, self, why));
        }
        shapes::clone_on_slices(cx, self, &[tile, tile])
    }

    fn result_part(self, _: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        Ok(tile.clone())
    }

    fn tile_of_result(self, _: &mut Rewriter, _: usize, part: &Tile) -> Result<Tile, Refused> {
        Ok(part.clone())
    }

    fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused> {
        match parts {
            [(_, part)] => Ok(part.clone()),
            _ => Err(Refused::op(cx, self, "can be fused through one operand only")),
        }
    }

    fn reads_init(self, _: &Context, _: usize) -> bool {
        false
    }
}
