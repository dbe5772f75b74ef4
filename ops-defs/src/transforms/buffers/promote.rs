//! Promotion: an op works on copies of its subviews, in small buffers of their own.
//!
//! A buffer is as large as the upper bounds of the subview's sizes, where those are constants.
//!
//! ```text
//! %v = subview %a[%i][min(4, %n)]          %b = view (alloc 16 bytes)[4];   %p = %b[0][dim %v]
//! exp ins(%v) outs(%v)               ==>   copy %v to %p;   exp ins(%p) outs(%p);   copy %p to %v
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::arith::{ConstantOp, MulIOp};
use crate::dialects::linalg::{CopyOp, FillOp, LinalgOp};
use crate::dialects::memref::{AllocOp, AllocaOp, DeallocOp, DimOp, SubViewOp, ViewOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::interfaces::{Bounds, Refused, Side, Tile};
use crate::transforms::layout::surplus::Surplus;
use crate::transforms::layout::{constant, zero_of};

/// What [`promote`] promotes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PromoteOptions {
    /// The positions of the operands; all, if there are none. Only subviews are promoted.
    pub operands: Vec<usize>,
    /// For each of the first operands, whether the op works on the whole buffer, filled up with
    /// zeros.
    pub full_tiles: Vec<bool>,
    /// The same for the other operands.
    pub full_tiles_by_default: bool,
    /// Whether a buffer has the sizes of its subview, and not their upper bounds.
    pub keeps_sizes: bool,
}

/// How buffers are made, filled and given back. Each method builds at the insertion point.
pub trait Promoter {
    /// A buffer of these sizes, with the elements of `subview`.
    fn allocate(
        &mut self,
        cx: &mut Rewriter,
        subview: Value,
        sizes: &[Value],
    ) -> Result<Value, Refused>;

    /// Gives back what `allocate` gave.
    fn free(&mut self, cx: &mut Rewriter, buffer: Value);

    /// Copies a subview to its buffer.
    fn copy_in(&mut self, cx: &mut Rewriter, from: Value, to: Value) -> Result<(), Refused> {
        CopyOp::builder().inputs(&[from]).outputs(&[to]).complete(cx).map(drop)
    }

    /// Copies a buffer that the op wrote back to its subview.
    fn copy_out(&mut self, cx: &mut Rewriter, from: Value, to: Value) -> Result<(), Refused> {
        CopyOp::builder().inputs(&[from]).outputs(&[to]).complete(cx).map(drop)
    }
}

/// Allocates bytes, and views them as the elements.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DefaultPromoter {
    /// Whether it uses `memref.alloca`.
    pub on_stack: bool,
    /// The memory space of the buffers.
    pub memory_space: Option<Attr>,
    /// Their alignment.
    pub alignment: Option<u64>,
}

impl Promoter for DefaultPromoter {
    fn allocate(
        &mut self,
        cx: &mut Rewriter,
        subview: Value,
        sizes: &[Value],
    ) -> Result<Value, Refused> {
        let is_valid = |alignment: &u64| alignment.is_power_of_two() && *alignment < 1 << 63;
        if let Some(alignment) = self.alignment.filter(|alignment| !is_valid(alignment)) {
            let message =
                format_args!("the alignment {} is no positive power of two", alignment as i64);
            return Err(Refused::new(subview.location(cx), message));
        }
        let element = element_of(cx, subview);
        let bits = if element.is_index(cx) { Some(64) } else { element.bit_width(cx) };
        let bits =
            bits.ok_or_else(|| Refused::new(subview.location(cx), "an element has no known size"))?;
        let multiply = |cx: &mut Rewriter, lhs, rhs| {
            let product = MulIOp::builder(lhs, rhs).build(cx);
            cx.folded(product)[0]
        };
        let count = sizes.iter().copied().reduce(|count, size| multiply(cx, count, size));
        let count = count.unwrap_or_else(|| ConstantOp::create_index(cx, 1));
        let width = ConstantOp::create_index(cx, bits.div_ceil(8).next_power_of_two().into());
        let length = Index::from(multiply(cx, width, count)).folded(cx);

        let (shape, dynamic) = Index::split(&[length]);
        let ty = cx.memref_type_with(&shape, cx.int_type(8), None, self.memory_space);
        let bytes = match self.on_stack {
            true => *AllocaOp::builder(ty).dynamic_sizes(&dynamic).build(cx),
            false => *AllocOp::builder(ty).dynamic_sizes(&dynamic).build(cx),
        };
        if let Some(alignment) = self.alignment {
            cx.set_attr(bytes, "alignment", cx.int_attr(cx.int_type(64), alignment));
        }
        let ty = cx.memref_type_with(&vec![DYNAMIC; sizes.len()], element, None, self.memory_space);
        let start = ConstantOp::create_index(cx, 0);
        Ok(ViewOp::builder(ty, bytes.results(cx)[0], start).sizes(sizes).build(cx).result(cx))
    }

    fn free(&mut self, cx: &mut Rewriter, buffer: Value) {
        let view = buffer.defining_op(cx).and_then(|op| op.cast::<ViewOp>(cx));
        if let Some(view) = view.filter(|_| !self.on_stack) {
            DeallocOp::builder(view.source(cx)).build(cx);
        }
    }
}

/// One operand's buffer.
struct Local {
    position: usize,
    subview: Value,
    whole: Value,
    /// The part of it that the subview is copied to.
    part: Value,
    is_full_tile: bool,
    /// The dimensions in which it may be larger than that part.
    larger: Vec<usize>,
}

/// Makes `op` work on copies of its subviews, and gives it back. With full tiles it may have become
/// a `linalg.generic`, whose body skips the zeros that would change a result.
pub fn promote(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &PromoteOptions,
    promoter: &mut dyn Promoter,
) -> Result<LinalgOp, Refused> {
    let is_chosen = |&position: &usize| {
        let producer = op.operands(cx)[position].defining_op(cx);
        (options.operands.is_empty() || options.operands.contains(&position))
            && producer.is_some_and(|producer| producer.is::<SubViewOp>(cx))
    };
    let chosen: Vec<_> = (0..op.operands(cx).len()).filter(is_chosen).collect();
    if chosen.is_empty() || !op.has_pure_buffer_semantics(cx) {
        return Err(Refused::op(cx, op, "has no subview to promote"));
    }
    let build = |cx: &mut Rewriter| {
        let allocate = |position| allocate(cx, op, position, options, promoter);
        let locals = chosen.into_iter().map(allocate).collect::<Result<Vec<_>, _>>()?;
        let mut zeros = vec![None; op.operands(cx).len()];
        for local in locals.iter().filter(|local| local.is_full_tile) {
            let zero = zero_of(cx, element_of(cx, local.whole));
            zeros[local.position] = zero;
            let zero =
                constant(cx, zero.ok_or_else(|| Refused::op(cx, op, "has elements with no zero"))?);
            FillOp::builder().inputs(&[zero]).outputs(&[local.whole]).complete(cx)?;
        }
        for local in &locals {
            let is_overwritten = local.position >= op.inputs(cx).len()
                && !op.payload_uses_operand(cx, local.position)
                && op.indexing_maps(cx)[local.position].is_permutation();
            if !is_overwritten {
                promoter.copy_in(cx, local.subview, local.part)?;
            }
        }
        let grown = grown_loops(cx, op, &locals)?;
        let surplus = Surplus::of(cx, op, &grown, &zeros)?;
        let extent = |&position: &usize| {
            let (operand, dimension) = op.loop_source(cx, position).expect("the op was verified");
            shapes::size(cx, operand, dimension)
        };
        let extents: Vec<_> = surplus.guarded.iter().map(extent).collect();
        cx.at(InsertPoint::After(*op), |cx| {
            let first_init = op.inputs(cx).len();
            for local in locals.iter().filter(|local| local.position >= first_init) {
                promoter.copy_out(cx, local.part, local.subview)?;
            }
            locals.iter().for_each(|local| promoter.free(cx, local.whole));
            Ok::<_, Refused>(())
        })?;
        Ok::<_, Refused>((locals, surplus, extents))
    };
    let (locals, surplus, extents) = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    for local in locals {
        cx.set_operand(
            op,
            local.position,
            if local.is_full_tile { local.whole } else { local.part },
        );
    }
    Ok(surplus.guard(cx, op, &extents))
}

fn allocate(
    cx: &mut Rewriter,
    op: LinalgOp,
    position: usize,
    options: &PromoteOptions,
    promoter: &mut dyn Promoter,
) -> Result<Local, Refused> {
    let subview = op.operands(cx)[position];
    let (mut real, mut full, mut larger) = (Vec::new(), Vec::new(), Vec::new());
    for dimension in 0..shape_of(cx, subview).len() {
        let at = ConstantOp::create_index(cx, dimension as i64);
        let query = DimOp::builder(subview, at).build(cx);
        let size = cx.folded(query)[0];
        let bound = Bounds::constant_of(cx, Side::Upper, size).filter(|_| !options.keeps_sizes);
        larger
            .extend(bound.filter(|&bound| size.constant_int(cx) != Some(bound)).map(|_| dimension));
        full.push(bound.map_or(size, |bound| ConstantOp::create_index(cx, bound.max(0))));
        real.push(Index::from(size));
    }
    let whole = promoter.allocate(cx, subview, &full)?;
    let part = shapes::slice(cx, whole, &Tile::whole(real))?.results(cx)[0];
    let is_full_tile = options.full_tiles.get(position).copied();
    let is_full_tile = is_full_tile.unwrap_or(options.full_tiles_by_default);
    Ok(Local { position, subview, whole, part, is_full_tile, larger })
}

/// The loops that full tiles make longer. Each operand that such a loop indexes must be one.
fn grown_loops(cx: &Context, op: LinalgOp, locals: &[Local]) -> Result<Vec<usize>, Refused> {
    let maps = op.indexing_maps(cx);
    let is_larger = |position: usize, dimension: usize| {
        let local = locals.iter().find(|local| local.position == position);
        local.is_some_and(|local| local.is_full_tile && local.larger.contains(&dimension))
    };
    let mut grown = Vec::new();
    for counter in 0..op.loop_count(cx) {
        let (mut grows, mut all_follow) = (false, true);
        for (position, map) in maps.iter().enumerate() {
            for (dimension, result) in map.results.iter().enumerate() {
                let is_larger = is_larger(position, dimension);
                grows |= is_larger && result.as_dim() == Some(counter as u32);
                all_follow &= is_larger || !result.uses_dim(counter as u32);
            }
        }
        if grows && !all_follow {
            let why =
                format_args!("would have full tiles for only some operands of loop {counter}");
            return Err(Refused::op(cx, op, why));
        }
        grown.extend(grows.then_some(counter));
    }
    Ok(grown)
}
