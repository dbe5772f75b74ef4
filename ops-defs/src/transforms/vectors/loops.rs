//! Spells a transfer of a buffer as loops of transfers of lower rank.
//!
//! A loop cannot index the rows of a vector, so they go through a buffer on the stack. A row that
//! may be out of bounds, or masked off, is moved under an `scf.if`.
//!
//! ```text
//! transfer_read %m[%i, %j] : 4x8    =>    scf.for %r = 0 to 4 {
//!                                           store (transfer_read %m[%i + %r, %j] : 8), %rows[%r]
//!                                         }
//! ```

use odsgen_runtime::{AffineExpr, Index};

use super::permutations::with_dims;
use super::*;
use crate::dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp};
use crate::dialects::scf::{ForOp, IfOp};
use crate::dialects::vector::canonical::has_dense_rows;
use crate::dialects::{affine, memref, shapes};

/// The options of [`populate_transfer_to_scf`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoopOptions {
    /// Transfers of at most this rank stay. By default, 1.
    pub max_rank: usize,
    /// Whether to write out each iteration, which needs no buffer on the stack.
    pub unroll: bool,
}

impl Default for LoopOptions {
    fn default() -> Self {
        Self { max_rank: 1, unroll: false }
    }
}

/// Adds the patterns that lower transfers of buffers to the rank that `options` allow, and
/// `vector.print` to loops that print scalars. With a rank of 1, a transfer whose elements are not
/// neighbours becomes a loop of scalar accesses.
pub fn populate_transfer_to_scf(patterns: &mut Patterns, options: LoopOptions) {
    patterns.add_named("TransferOpConversion", move |cx, op| by_rows(cx, op, options).is_some());
    if options.max_rank == 1 {
        add_patterns!(patterns, { "TransferOp1dConversion" => by_elements });
    }
    add_patterns!(patterns, { "DecomposePrintOpConversion" => print::by_elements });
}

type Branch<'a> = &'a mut dyn FnMut(&mut Rewriter) -> Vec<Value>;

/// The indices of the row `at` of a transfer.
fn row_indices(cx: &mut Rewriter, access: &Transfer, at: Value) -> Vec<Value> {
    let mut indices = access.indices.clone();
    if let Some(along) = access.along(0) {
        let sum = AffineExpr::Dim(0) + AffineExpr::Dim(1);
        let moved = affine::apply_unfolded(cx, sum, [indices[along], at], ());
        indices[along] = moved.defining_op(cx).map_or(moved, |op| cx.folded(op)[0]);
    }
    indices
}

/// Whether no constant index is so large that adding a lane to it could overflow.
fn has_room_for_lanes(cx: &Context, access: &Transfer, shape: &[Dim]) -> bool {
    shape.iter().enumerate().all(|(at, dim)| {
        let start = access.along(at).and_then(|along| access.indices[along].constant_int(cx));
        let most = if dim.scalable { dim.size.saturating_mul(1 << 32) } else { dim.size };
        start.is_none_or(|start| start.checked_add(most - 1).is_some())
    })
}

/// The mask of a transfer has the order of the base. To be taken apart with the vector, it is turned
/// to the order of that, and what is left of it is turned back.
fn turned_mask(cx: &mut Rewriter, access: &Transfer, to_vector: bool) -> Option<Value> {
    let (mask, rank) = (access.mask?, access.in_bounds.len());
    let along = Vec::from_iter((0..rank).filter_map(|at| access.along(at)));
    if along.is_sorted() {
        return Some(mask);
    }
    let mut order = Vec::from_iter(0..along.len() as i64);
    order.sort_by_key(|&at| along[at as usize]);
    Some(build::transpose(cx, mask, &if to_vector { inverse(&order) } else { order }))
}

/// Whether the first dimension of the mask is that of the vector, and has others after it.
fn mask_has_rows(cx: &Context, access: &Transfer) -> bool {
    access.along(0).is_some() && access.mask.is_some_and(|mask| shape_of(cx, mask).len() > 1)
}

/// Builds `inside` for when the row `at` is in bounds and selected, and `outside` for when not.
fn guarded(
    cx: &mut Rewriter,
    (access, at): (&Transfer, Value),
    types: &[Type],
    inside: Branch,
    outside: Branch,
) -> Vec<Value> {
    let mut conditions = Vec::new();
    if let Some(along) = access.along(0).filter(|_| !access.in_bounds[0]) {
        let size = shapes::size(cx, access.base, along);
        let (size, index) = (ConstantOp::materialize(cx, size), row_indices(cx, access, at)[along]);
        conditions.push(CmpIOp::builder(CmpIPredicate::Sgt, size, index).build(cx).result(cx));
    }
    if let Some(mask) =
        access.mask.filter(|_| access.along(0).is_some() && !mask_has_rows(cx, access))
    {
        conditions.push(build::extract(cx, mask, [at]));
    }
    match conditions.into_iter().reduce(|a, b| build::combine(cx, CombiningKind::And, a, b)) {
        Some(condition) => IfOp::create(cx, condition, types, inside, outside).results(cx).to_vec(),
        None => inside(cx),
    }
}

/// The transfer of the row `at`, whose dimensions are `shape`. It has a mask if that is not used
/// up.
fn row_transfer(cx: &mut Rewriter, access: &Transfer, at: Value, shape: &[Dim]) -> Transfer {
    let mut row = with_dims(access, &Vec::from_iter(1..access.in_bounds.len() as i64));
    row.indices = row_indices(cx, access, at);
    row.mask = access.mask.filter(|_| access.along(0).is_none() || mask_has_rows(cx, access));
    for (dim, &size) in shape.iter().enumerate() {
        row.in_bounds[dim] |= row.along(dim).is_some() && row.fits(cx, dim, size);
    }
    row
}

/// What stays the same through all levels of one transfer.
struct Lowering {
    max_rank: usize,
    vector: Value,
    /// That of a read.
    padding: Option<Value>,
}

fn by_rows(cx: &mut Rewriter, op: VectorTransferOpInterface, options: LoopOptions) -> Option<()> {
    let (mut access, vector) = plain_transfer(cx, *op)?;
    let shape = dims(cx, vector);
    let outer = &shape[..shape.len().checked_sub(options.max_rank).filter(|&count| count > 0)?];
    when(access.base.ty(cx).is_memref(cx) && outer.iter().all(|dim| !dim.scalable))?;
    when(outer.len() <= MOST_DIMS && has_room_for_lanes(cx, &access, outer))?;
    let padding = op.cast::<TransferReadOp>(cx).map(|read| read.padding(cx));
    let lowering = Lowering { max_rank: options.max_rank, vector, padding };
    let read = if options.unroll {
        unrolled(outer)?;
        access.mask = turned_mask(cx, &access, true);
        let start = padding.map(|padding| build::broadcast(cx, padding, &shape));
        lowering.unroll(cx, &access, &[], start)
    } else {
        let mut around = std::iter::successors(op.parent_op(cx), |op| op.parent_op(cx));
        let scope = around.find(|op| op.has_trait(cx, Trait::AutomaticAllocationScope))?;
        let region = scope
            .regions(cx)
            .iter()
            .find(|own| op.parent_region(cx).is_some_and(|at| own.contains(cx, at)));
        let start = InsertPoint::Before(region?.entry(cx)?.first_op(cx)?);
        access.mask = turned_mask(cx, &access, true);
        let mut cell = |like: Value| {
            let ty = cx.memref_type(&[], like.ty(cx));
            cx.at(start, |cx| memref::AllocaOp::builder(ty).build(cx).results(cx)[0])
        };
        let (data, flags) = (cell(vector), access.mask.map(&mut cell));
        if let Some((mask, flags)) = access.mask.zip(flags) {
            store(cx, mask, flags, &[]);
            access.mask = Some(load(cx, flags, &[]));
        }
        if padding.is_none() {
            store(cx, vector, data, &[]);
        }
        lowering.loop_over(cx, &access, (data, &[]), flags.map(|flags| (flags, Vec::new())));
        padding.map(|_| load(cx, data, &[]))
    };
    cx.replace_op_with(op, read.as_slice());
    Some(())
}

fn load(cx: &mut Rewriter, buffer: Value, indices: &[Value]) -> Value {
    memref::LoadOp::builder(buffer).indices(indices).build(cx).result(cx)
}

fn store(cx: &mut Rewriter, value: Value, buffer: Value, indices: &[Value]) -> Vec<Value> {
    memref::StoreOp::builder(value, buffer).indices(indices).build(cx);
    Vec::new()
}

/// Views a buffer of vectors as one of their rows.
fn as_rows(cx: &mut Rewriter, buffer: Value) -> Value {
    let element = element_of(cx, buffer);
    let shape = dims_of(cx, element);
    let row = vector_type(cx, &shape[1..], element.element_type_or_self(cx));
    let ty = cx.memref_type(&[shape_of(cx, buffer), &[shape[0].size]].concat(), row);
    TypeCastOp::builder(ty, buffer).build(cx).result(cx)
}

/// Gets the counter and the carried values, and gives the next of those.
type Body<'a> = &'a mut dyn FnMut(&mut Rewriter, Value, &[Value]) -> Vec<Value>;

/// A loop over the elements of `dim`.
fn each(cx: &mut Rewriter, dim: Dim, inits: &[Value], body: Body) -> Vec<Value> {
    let bounds =
        [ConstantOp::create_index(cx, 0), build::length(cx, dim), ConstantOp::create_index(cx, 1)];
    ForOp::create(cx, bounds, inits, body).results(cx).to_vec()
}

impl Lowering {
    /// Moves the part of the vector at `place`. A read gets, and gives, the vector so far.
    fn unroll(
        &self,
        cx: &mut Rewriter,
        access: &Transfer,
        place: &[i64],
        mut read: Option<Value>,
    ) -> Option<Value> {
        let shape = dims(cx, self.vector).split_off(place.len());
        for number in 0..shape[0].size {
            let (at, so_far) = (ConstantOp::create_index(cx, number), Vec::from_iter(read));
            let mut inside = |cx: &mut Rewriter| {
                let mut row = row_transfer(cx, access, at, &shape[1..]);
                let place = [place, &[number]].concat();
                let written = read.is_none().then(|| build::extract(cx, self.vector, &place[..]));
                if mask_has_rows(cx, access) {
                    row.mask = row_of(cx, row.mask, number);
                }
                if shape.len() - 1 > self.max_rank {
                    return Vec::from_iter(self.unroll(cx, &row, &place, read));
                }
                row.mask = turned_mask(cx, &row, false);
                match (written, self.padding.zip(read)) {
                    (Some(part), _) if shape.len() == 1 => {
                        let part = build::broadcast(cx, part, &[]);
                        row.write(cx, part);
                    }
                    (Some(part), _) => _ = row.write(cx, part),
                    (_, Some((padding, whole))) => {
                        let ty = like(cx, whole, &shape[1..]);
                        let mut part = row.read(cx, ty, padding).vector(cx);
                        if shape.len() == 1 {
                            part = build::extract(cx, part, ());
                        }
                        return vec![build::insert(cx, part, whole, place)];
                    }
                    _ => {}
                }
                Vec::new()
            };
            let types = cx.types_of(&so_far);
            read = guarded(cx, (access, at), &types, &mut inside, &mut |_| so_far.clone()).pop();
        }
        read
    }

    /// Moves the vector at `place` in the buffer `data`. Its mask is at the same depth in `flags`.
    fn loop_over(
        &self,
        cx: &mut Rewriter,
        access: &Transfer,
        (data, place): (Value, &[Value]),
        flags: Option<(Value, Vec<Value>)>,
    ) {
        let shape = dims(cx, self.vector).split_off(place.len());
        let (data, splits_mask) = (as_rows(cx, data), mask_has_rows(cx, access));
        let flags =
            flags.map(|(flags, at)| (if splits_mask { as_rows(cx, flags) } else { flags }, at));
        each(cx, shape[0], &[], &mut |cx, at, _| {
            let place = [place, &[at]].concat();
            let mut inside = |cx: &mut Rewriter| {
                let mut row = row_transfer(cx, access, at, &shape[1..]);
                let is_last = shape.len() - 1 <= self.max_rank;
                let written = (is_last && self.padding.is_none()).then(|| load(cx, data, &place));
                let mut flags = flags.clone().filter(|_| row.mask.is_some());
                if let Some((flags, indices)) = &mut flags {
                    indices.extend(splits_mask.then_some(at));
                    row.mask = Some(load(cx, *flags, indices));
                }
                if is_last {
                    row.mask = turned_mask(cx, &row, false);
                }
                match (written, self.padding) {
                    (Some(written), _) => _ = row.write(cx, written),
                    (_, Some(padding)) if is_last => {
                        let part = row.read(cx, element_of(cx, data), padding).vector(cx);
                        store(cx, part, data, &place);
                    }
                    _ => self.loop_over(cx, &row, (data, &place), flags),
                }
                Vec::new()
            };
            let mut outside = |cx: &mut Rewriter| {
                let fill = self.padding.map(|padding| build::broadcast(cx, padding, &shape[1..]));
                fill.map_or_else(Vec::new, |fill| store(cx, fill, data, &place))
            };
            guarded(cx, (access, at), &[], &mut inside, &mut outside)
        });
    }
}

fn by_elements(cx: &mut Rewriter, op: VectorTransferOpInterface) -> Option<()> {
    let (access, vector) = plain_transfer(cx, *op)?;
    let [dim] = dims(cx, vector)[..] else { return None };
    when(access.base.ty(cx).is_memref(cx) && has_room_for_lanes(cx, &access, &[dim]))?;
    when(!access.map.is_minor_identity() || !has_dense_rows(cx, access.base))?;
    when(access.mask.is_none() || access.along(0).is_some())?;
    let padding = op.cast::<TransferReadOp>(cx).map(|read| read.padding(cx));
    let start = padding.map(|padding| build::broadcast(cx, padding, &[dim]));
    let read = each(cx, dim, start.as_slice(), &mut |cx, at, so_far| {
        let indices = row_indices(cx, &access, at);
        let mut inside = |cx: &mut Rewriter| match so_far {
            &[whole] => {
                let element = load(cx, access.base, &indices);
                vec![build::insert(cx, element, whole, [Index::from(at)])]
            }
            _ => {
                let element = build::extract(cx, vector, [at]);
                store(cx, element, access.base, &indices)
            }
        };
        let types = cx.types_of(so_far);
        guarded(cx, (&access, at), &types, &mut inside, &mut |_| so_far.to_vec())
    });
    cx.replace_op_with(op, &read);
    Some(())
}
