//! Tiles of `tensor.pad`.
//!
//! A tile of a padded tensor is a slice of the source, padded by whatever of the tile lies outside
//! it. A tile that misses the source altogether is generated instead.
//!
//! ```text
//! padded   . . a b c d . .
//! tile       [. a b]          ==>   pad(source[0..2]) low 1, high 0
//! ```

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::affine::{greater, lesser, sub};
use crate::dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp, OrIOp};
use crate::dialects::scf::IfOp;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::dialects::tensor::{CastOp, ExtractSliceOp, GenerateOp, PadOp};
use crate::interfaces::{
    LoopKind, Refused, ReifyRankedShapedTypeOpInterface, Tile, Tiled, TilingImpl,
};

impl TilingImpl for PadOp {
    fn loop_kinds(self, cx: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; shape_of(cx, self.result(cx)).len()]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        let shaped = self.cast::<ReifyRankedShapedTypeOpInterface>(cx).expect("it is attached");
        cx.at(InsertPoint::Before(*self), |cx| shaped.result_shape(cx, 0))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let Some(padding) = self.constant_padding(cx) else {
            return Err(Refused::op(cx, self, "pads with values that depend on their position"));
        };
        let ty = cx.tensor_type(&Index::split(&tile.sizes).0, element_of(cx, self.result(cx)));
        let overlap = Overlap::of(cx, self, tile);
        let generate = |cx: &mut Rewriter| {
            let mut padding = padding;
            if let Some(inner) = padding.defining_op(cx).filter(|&op| self.contains(cx, op)) {
                padding = cx.clone_op(inner, &mut Mapping::new()).results(cx)[0];
            }
            GenerateOp::create_uniform(cx, &tile.sizes, padding)
        };
        if overlap.is_empty {
            let generated = generate(cx);
            return Ok(Tiled::new(cx, generated, Vec::new()));
        }
        let Some(condition) = overlap.is_empty_when else { return Ok(overlap.pad(cx, self, ty)) };

        let mut tiled = Tiled::default();
        let padded = |cx: &mut Rewriter| {
            tiled = overlap.pad(cx, self, ty);
            tiled.values.clone()
        };
        let generated = |cx: &mut Rewriter| {
            let uniform = generate(cx).result(cx);
            vec![crate::dialects::tensor::CastOp::create_if_needed(cx, uniform, ty)]
        };
        let choice = IfOp::create(cx, condition, &[ty], generated, padded);
        tiled.values = choice.results(cx).to_vec();
        Ok(tiled)
    }

    fn result_part(self, _: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        Ok(tile.clone())
    }

    fn tile_of_result(self, _: &mut Rewriter, _: usize, part: &Tile) -> Result<Tile, Refused> {
        Ok(part.clone())
    }

    fn reads_init(self, _: &Context, _: usize) -> bool {
        false
    }
}

/// What a tile and the source have in common.
#[derive(Default)]
struct Overlap {
    /// In the source.
    part: Tile,
    /// How much of the tile comes before it, and after it.
    low: Vec<Index>,
    high: Vec<Index>,
    /// Whether it is known to be empty, or else the condition under which it is.
    is_empty: bool,
    is_empty_when: Option<Value>,
}

impl Overlap {
    fn of(cx: &mut Rewriter, op: PadOp, tile: &Tile) -> Self {
        let mut overlap = Self::default();
        let padding = op.mixed_low(cx).into_iter().zip(op.mixed_high(cx));
        for (dimension, (low, high)) in padding.enumerate() {
            let (offset, length) = (tile.offsets[dimension], tile.sizes[dimension]);
            let (has_low, has_high) = (!low.is(cx, 0), !high.is(cx, 0));
            if !has_low && !has_high {
                overlap.push(offset, length, low, high);
                continue;
            }
            let source_size = shapes::size(cx, op.source(cx), dimension);
            let (mut before, mut start) = (Index::Static(0), offset);
            if has_low {
                let ahead = sub(cx, low, offset);
                before = greater(cx, 0, ahead);
                let behind = sub(cx, offset, low);
                start = greater(cx, behind, 0);
            }
            start = lesser(cx, start, source_size);
            let (available, wanted) = (sub(cx, source_size, start), sub(cx, length, before));
            let mut size = lesser(cx, available, wanted);
            if has_low {
                size = greater(cx, size, 0);
            }
            overlap.note_if_zero(cx, size);

            let mut after = Index::Static(0);
            if has_high {
                let outside = sub(cx, length, size);
                after = sub(cx, outside, before);
            }
            overlap.push(start, size, before, after);
        }
        overlap
    }

    fn push(&mut self, offset: Index, size: Index, low: Index, high: Index) {
        self.part.push(offset, size);
        self.low.push(low);
        self.high.push(high);
    }

    fn note_if_zero(&mut self, cx: &mut Rewriter, size: Index) {
        self.is_empty |= size.is(cx, 0);
        if self.is_empty {
            return;
        }
        let (size, zero) = (ConstantOp::materialize(cx, size), ConstantOp::create_index(cx, 0));
        let is_zero = CmpIOp::builder(CmpIPredicate::Eq, size, zero).build(cx).result(cx);
        self.is_empty_when = Some(match self.is_empty_when {
            Some(earlier) => OrIOp::builder(is_zero, earlier).build(cx).result(cx),
            None => is_zero,
        });
    }

    /// Pads the overlap to a tile of type `ty`.
    fn pad(&self, cx: &mut Rewriter, op: PadOp, ty: Type) -> Tiled {
        let slice = ExtractSliceOp::create(cx, op.source(cx), &self.part);
        let padded = PadOp::create_without_body(cx, slice.result(cx), &self.low, &self.high);
        padded.set_nofold(cx, op.nofold(cx));
        cx.copy_discardable_attrs(op, padded);
        cx.clone_region(op.region(cx), padded.region(cx), &mut Mapping::new());
        let mut tiled = Tiled::new(cx, padded, vec![*slice]);
        tiled.values[0] = CastOp::create_if_needed(cx, tiled.values[0], ty);
        tiled
    }
}
