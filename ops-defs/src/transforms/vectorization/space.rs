//! The loops of a structured op as the dimensions of vectors, and the masks for their spare lanes.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC};

use super::{VectorizeOptions, checks};
use crate::dialects::arith::ConstantOp;
use crate::dialects::linalg::LinalgOp;
use crate::dialects::vector::{self, Dim, build};
use crate::dialects::{memref, tensor};
use crate::interfaces::Refused;

pub(super) struct Space {
    /// The lanes of each loop.
    pub lanes: Vec<Dim>,
    /// How often each runs, if that is static.
    pub ranges: Vec<i64>,
    extents: Vec<Value>,
    sizes_match: bool,
    /// The masks so far, each with the loops that it spans.
    masks: Vec<(Vec<usize>, Value)>,
}

/// The loops that index an operand, in the order of its dimensions.
pub(super) fn loops_of(map: &AffineMap) -> Vec<usize> {
    map.results.iter().filter_map(AffineExpr::as_dim).map(|at| at as usize).collect()
}

impl Space {
    pub fn of(
        cx: &mut Rewriter,
        op: LinalgOp,
        options: &VectorizeOptions,
    ) -> Result<Self, Refused> {
        let ranges = op.static_loop_ranges(cx);
        let lanes = checks::lanes(cx, *op, &ranges, &options.sizes)?;
        let (maps, mut extents) = (op.indexing_maps(cx), Vec::new());
        for (position, &range) in ranges.iter().enumerate() {
            // An operand that is repeated along some loop is asked last, as in LLVM.
            let mut plain = maps
                .iter()
                .zip(op.operands(cx))
                .filter(|(map, _)| map.is_projected_permutation(false));
            let source = plain.find_map(|(map, &operand)| {
                Some((operand, loops_of(map).iter().position(|&own| own == position)?))
            });
            let source = source.or_else(|| op.loop_source(cx, position));
            extents.push(match source.filter(|_| range == DYNAMIC) {
                Some((operand, dimension)) => {
                    let dimension = ConstantOp::create_index(cx, dimension as i64);
                    match operand.ty(cx).is_memref(cx) {
                        true => memref::DimOp::builder(operand, dimension).build(cx).result(cx),
                        false => tensor::DimOp::builder(operand, dimension).build(cx).result(cx),
                    }
                }
                None => ConstantOp::create_index(cx, range),
            });
        }
        Ok(Self { lanes, ranges, extents, sizes_match: options.sizes_match, masks: Vec::new() })
    }

    pub fn all_loops(&self) -> Vec<usize> {
        (0..self.lanes.len()).collect()
    }

    pub fn lanes_of(&self, loops: &[usize]) -> Vec<Dim> {
        loops.iter().map(|&at| self.lanes[at]).collect()
    }

    fn has_spare_lanes(&self, position: usize) -> bool {
        match self.ranges[position] {
            DYNAMIC => !self.sizes_match,
            range => self.lanes[position] != Dim::fixed(range),
        }
    }

    /// The mask with a dimension for each of `loops`, unless they have no spare lane.
    pub fn mask(&mut self, cx: &mut Rewriter, loops: &[usize]) -> Option<Value> {
        if !loops.iter().any(|&at| self.has_spare_lanes(at)) {
            return None;
        }
        if let Some((_, mask)) = self.masks.iter().find(|(own, _)| own == loops) {
            return Some(*mask);
        }
        let bounds: Vec<_> = loops.iter().map(|&at| self.extents[at]).collect();
        let mask = build::create_mask(cx, &self.lanes_of(loops), &bounds);
        self.masks.push((loops.to_vec(), mask));
        Some(mask)
    }

    /// Creates an op that has a lane for each iteration, masked if need be, and gives its result.
    pub fn masked(&mut self, cx: &mut Rewriter, create: impl FnOnce(&mut Rewriter) -> Op) -> Value {
        let mask = self.mask(cx, &self.all_loops());
        let op = create(cx);
        build::masked(cx, op, mask).results(cx)[0]
    }

    /// Marks what a transfer may promise, and gives its mask. `loops` index its base.
    pub fn guard(
        &mut self,
        cx: &mut Rewriter,
        transfer: &mut vector::Transfer,
        loops: &[usize],
    ) -> Option<Value> {
        let mask = self.mask(cx, loops);
        let shape = crate::dialects::shaped::shape_of(cx, transfer.base);
        for at in 0..transfer.in_bounds.len() {
            let is_dynamic = transfer.along(at).is_some_and(|along| shape[along] == DYNAMIC);
            transfer.in_bounds[at] = mask.is_some() || (self.sizes_match && is_dynamic);
        }
        mask
    }
}

/// Repeats a scalar or a vector until it has these dimensions.
pub(super) fn spread(cx: &mut Rewriter, value: Value, lanes: &[Dim]) -> Value {
    let ty = vector::like(cx, value, lanes);
    if value.ty(cx) == ty {
        return value;
    }
    let repeated = vector::BroadcastOp::builder(ty, value).build(cx);
    cx.folded(repeated)[0]
}
