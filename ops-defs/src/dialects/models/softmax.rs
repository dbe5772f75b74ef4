//! Tiles of `linalg.softmax`.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::linalg::SoftmaxOp;
use crate::dialects::shaped::shape_of;
use crate::dialects::shapes;
use crate::interfaces::{Bounds, LoopKind, Refused, Tile, Tiled, TilingImpl};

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
        let mut bounds = Bounds::new();
        let size = bounds.index(cx, tile.sizes[summed]);
        let wholes = [self.input(cx), self.output(cx)].map(|own| bounds.dimension(cx, own, summed));
        if !wholes.into_iter().any(|whole| bounds.proves_at_most(cx, whole, size.clone())) {
            let why = format_args!("needs all of dimension {summed} in each tile, to sum over it");
            return Err(Refused::op(cx, self, why));
        }
        let input = shapes::slice(cx, self.input(cx), tile)?;
        let output = shapes::slice(cx, self.output(cx), tile)?;
        let operands = [input, output].map(|slice| slice.results(cx)[0]);
        let types = vec![operands[1].ty(cx); self.results(cx).len()];
        let tiled = cx.clone_with(self, &operands, &types);
        Ok(Tiled::new(cx, tiled, vec![input, output]))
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
