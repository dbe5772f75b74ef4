//! Spells contractions and outer products as simpler products.
//!
//! A strategy handles the contractions of one form, such as products of matrices. Any other loses
//! one loop at a time, by unrolling, until it has that form or is a dot product.
//!
//! ```text
//! contract %a, %b, %c             =>      %c1 = outerproduct %a[:, 0], %b[0], %c
//!   : 4x2, 2x8 into 4x8                   %c2 = outerproduct %a[:, 1], %b[1], %c1
//! ```

use super::contractions::{is_well_formed, operands_of};
use super::*;
use crate::dialects::arith::{ExtFOp, ExtSIOp};

/// What [`populate_contraction_lowering`] aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContractionStrategy {
    /// One `vector.outerproduct` for each step of the reduction.
    #[default]
    OuterProduct,
    /// One `vector.reduction` for each element of the result.
    Dot,
    /// Elementwise arithmetic, where each reduced dimension has size one.
    ParallelArith,
    /// No particular form: all loops but one are unrolled.
    Unrolled,
}

/// Adds the pattern that lowers `vector.contract`. One that widens its operands, or whose kind is
/// not `add`, is only lowered if it is a product of matrices or vectors, to outer products.
pub fn populate_contraction_lowering(patterns: &mut Patterns, strategy: ContractionStrategy) {
    patterns.add_named("ContractionOpLowering", move |cx, op| lower(cx, op, strategy).is_some());
}

/// Adds the pattern that spells a `vector.outerproduct` as one multiplication or `vector.fma` for
/// each row.
pub fn populate_outer_product_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, { "OuterProductOpLowering" => by_rows });
}

/// A contraction, taken apart. Each way to lower it checks first, and builds after.
struct Contraction {
    kind: CombiningKind,
    operands: [Value; 3],
    /// For each operand, the loop that runs along each of its dimensions.
    loops: [Vec<i64>; 3],
    sizes: Vec<Dim>,
    mask: Option<Value>,
}

fn lower(cx: &mut Rewriter, op: ContractionOp, strategy: ContractionStrategy) -> Option<()> {
    let (kind, operands, sizes) = (op.kind(cx), operands_of(cx, op), op.loop_dims(cx));
    when(sizes.len() <= MOST_DIMS)?;
    let longest = sizes.iter().map(|dim| dim.size).max()?;
    when(count(&sizes)? / longest <= 4 * MOST_COPIES && is_computable(cx, kind, op.acc(cx)))?;
    let (root, mask) = unmask(cx, *op)?;
    let own = Contraction { kind, operands, loops: op.loops_of_operands(cx), sizes, mask };
    let is_plain =
        kind == CombiningKind::Add && element_of(cx, operands[0]) == element_of(cx, operands[2]);
    let direct = match strategy {
        ContractionStrategy::OuterProduct => own.as_outer_products(cx),
        _ if !is_plain || mask.is_some() => None,
        ContractionStrategy::Dot => own.as_dots(cx),
        ContractionStrategy::ParallelArith => own.as_elementwise(cx),
        ContractionStrategy::Unrolled => None,
    };
    let result = direct.or_else(|| when(is_plain).and_then(|()| own.with_one_loop_less(cx)))?;
    replace(cx, root, result)
}

impl Contraction {
    /// If it is a product of a matrix and a matrix or a vector: the reduced loop, and the operands
    /// in the order of the dimensions that they give the result.
    fn as_matrix_product(&self) -> Option<(i64, [usize; 2])> {
        let [lhs, rhs, acc] = &self.loops;
        let has = |own: &[i64], wanted: &[i64]| {
            own.len() == wanted.len() && wanted.iter().all(|at| own.contains(at))
        };
        let (reduced, fits) = match (self.sizes.len(), &acc[..]) {
            (3, _) => (2, has(lhs, &[0, 2]) && has(rhs, &[1, 2]) && has(acc, &[0, 1])),
            (2, &[kept]) => {
                let is_product = |matrix, vector| has(matrix, &[0, 1]) && has(vector, &[1 - kept]);
                (1 - kept, is_product(lhs, rhs) || is_product(rhs, lhs))
            }
            _ => return None,
        };
        fits.then(|| (reduced, if lhs.contains(&acc[0]) { [0, 1] } else { [1, 0] }))
    }

    /// An operand, transposed if needed so that `wanted` is the loop of its dimension `at`.
    fn turned(&self, cx: &mut Rewriter, operand: usize, at: usize, wanted: i64) -> Value {
        let (value, loops) = (self.operands[operand], &self.loops[operand]);
        if loops.len() == 1 || loops[at] == wanted {
            value
        } else {
            build::transpose(cx, value, &[1, 0])
        }
    }

    fn as_outer_products(&self, cx: &mut Rewriter) -> Option<Value> {
        let (reduced, order) = self.as_matrix_product()?;
        let (steps, acc) = (unrolled(&[self.sizes[reduced as usize]])?, self.operands[2]);
        when(!matches!(dims(cx, acc)[..], [rows, columns] if rows.scalable && !columns.scalable))?;
        let (from, to) = (element_of(cx, self.operands[0]), element_of(cx, acc));
        let widens = from.bit_width(cx).zip(to.bit_width(cx)).is_some_and(|(from, to)| from < to);
        when(from == to || (widens && from.is_float(cx) == to.is_float(cx)))?;
        let factors = order.map(|operand| self.turned(cx, operand, 0, reduced));
        let mask_order = [&[reduced], &self.loops[2][..]].concat();
        let mask = self.mask.map(|mask| build::transpose(cx, mask, &mask_order));
        Some((0..steps).fold(acc, |acc, step| {
            let rows = factors.map(|factor| build::extract(cx, factor, [step]));
            let [lhs, rhs] = rows.map(|row| widened(cx, row, to));
            let mask = row_of(cx, mask, step);
            let product = build::outer_product(cx, self.kind, lhs, rhs, Some(acc));
            under(cx, *product, mask)
        }))
    }

    fn as_dots(&self, cx: &mut Rewriter) -> Option<Value> {
        let (reduced, order) = self.as_matrix_product()?;
        let acc = self.operands[2];
        when(reduced > 0 && unrolled(&dims(cx, acc)).is_some())?;
        let [lhs, rhs] = order.map(|operand| self.turned(cx, operand, 1, reduced));
        let shape = shape_of(cx, acc).to_vec();
        let (mut sums, mut columns) = (build::splat(cx, acc.ty(cx), 0), Vec::new());
        for at in 0..shape[0] {
            let row = build::extract(cx, lhs, [at]);
            for place in places(&shape[1..]) {
                let number = place.first().map_or(0, |&number| number as usize);
                if at == 0 {
                    columns.push(if place.is_empty() {
                        rhs
                    } else {
                        build::extract(cx, rhs, &place[..])
                    });
                }
                let product = build::multiply(cx, row, columns[number]);
                let sum = build::reduction(cx, CombiningKind::Add, product, None).dest(cx);
                sums = build::insert(cx, sum, sums, [vec![at], place].concat());
            }
        }
        Some(build::combine(cx, CombiningKind::Add, sums, acc))
    }

    fn as_elementwise(&self, cx: &mut Rewriter) -> Option<Value> {
        let kept = &self.loops[2];
        let mut reduced = (0..self.sizes.len()).filter(|&at| !kept.contains(&(at as i64)));
        when(reduced.all(|at| self.sizes[at] == Dim::UNIT))?;
        // Each factor gets the loops of the result that it lacks, and then their order.
        let wide = [0, 1].map(|operand| {
            let (value, own) = (self.operands[operand], &self.loops[operand]);
            let missing = kept.iter().filter(|at| !own.contains(at));
            let all = Vec::from_iter(missing.chain(own).copied());
            match all.len() > own.len() {
                true => (build::broadcast(cx, value, &permuted(&self.sizes, &all)), all),
                false => (value, all),
            }
        });
        let turned = wide.map(|(value, all)| {
            let wanted = all.iter().filter(|at| !kept.contains(at)).chain(kept);
            let order = wanted.filter_map(|&at| Some(position_of(&all, at)? as i64));
            (build::transpose(cx, value, &Vec::from_iter(order)), all.len() - kept.len())
        });
        let [lhs, rhs] = turned.map(|(value, lead)| build::extract(cx, value, vec![0; lead]));
        Some(multiply_into(cx, self.kind, [lhs, rhs], Some(self.operands[2]), None))
    }

    /// Unrolls a loop that both factors and the result have; or else one that only one factor has;
    /// or else the first.
    fn with_one_loop_less(&self, cx: &mut Rewriter) -> Option<Value> {
        let ([lhs, rhs, acc], [a, b, start]) = (&self.loops, self.operands);
        if self.sizes.len() == 1 {
            let product = build::multiply(cx, a, b);
            let sum = build::reduction(cx, self.kind, product, Some(start));
            return Some(under(cx, *sum, self.mask));
        }
        let is_shared = |at: &i64| lhs.contains(at) && rhs.contains(at);
        let batch = (0..self.sizes.len() as i64).find(|at| is_shared(at) && acc.contains(at));
        let free = lhs.iter().chain(rhs).copied().find(|at| !is_shared(at));
        let chosen = batch.or(free).unwrap_or(0);
        let loops = without_loop(&self.loops, chosen);
        let steps = unrolled(&[self.sizes[chosen as usize]])?;
        when(count(&self.sizes)? <= 64 * MOST_COPIES && is_well_formed(&loops))?;
        let [in_lhs, in_rhs, in_acc] = self.loops.each_ref().map(|own| position_of(own, chosen));
        // Each dimension before that of the loop is unrolled too.
        let mask_at = self.mask.map(|mask| (mask, Some(chosen as usize)));
        for (vector, at) in [(a, in_lhs), (b, in_rhs), (start, in_acc)].into_iter().chain(mask_at) {
            unrolled(&dims(cx, vector)[..at.unwrap_or(0)])?;
        }
        let mut result = if in_acc.is_some() { build::splat(cx, start.ty(cx), 0) } else { start };
        for step in 0..steps {
            let from = if in_acc.is_some() { start } else { result };
            let operands = [(a, in_lhs), (b, in_rhs), (from, in_acc)]
                .map(|(vector, at)| at.map_or(vector, |at| section(cx, vector, at, step)));
            let mask = self.mask.map(|mask| section(cx, mask, chosen as usize, step));
            let inner = contract(cx, self.kind, operands, (self.sizes.len() - 1, &loops));
            let part = under(cx, inner, mask);
            result = in_acc.map_or(part, |at| with_section(cx, part, result, at, step));
        }
        Some(result)
    }
}

fn widened(cx: &mut Rewriter, value: Value, element: Type) -> Value {
    let ty = value.ty(cx).with_element_type(cx, element);
    match element.is_float(cx) {
        _ if ty == value.ty(cx) => value,
        true => ExtFOp::builder(ty, value).build(cx).out(cx),
        false => ExtSIOp::builder(ty, value).build(cx).out(cx),
    }
}

/// The elements of `vector` that have the index `index` in the dimension `at`.
fn section(cx: &mut Rewriter, vector: Value, at: usize, index: i64) -> Value {
    if at == 0 {
        return build::extract(cx, vector, [index]);
    }
    let mut shape = dims(cx, vector);
    shape.remove(at);
    let zeros = build::splat(cx, like(cx, vector, &shape), 0);
    fill_rows(cx, zeros, shape[0].size, &mut |cx, row| {
        let row = build::extract(cx, vector, [row]);
        section(cx, row, at - 1, index)
    })
}

/// `whole`, with `part` as that [`section`].
fn with_section(cx: &mut Rewriter, part: Value, whole: Value, at: usize, index: i64) -> Value {
    if at == 0 {
        return build::insert(cx, part, whole, [index]);
    }
    (0..shape_of(cx, whole)[0]).fold(whole, |whole, row| {
        let [old, new] = [whole, part].map(|vector| build::extract(cx, vector, [row]));
        let changed = with_section(cx, new, old, at - 1, index);
        build::insert(cx, changed, whole, [row])
    })
}

/// The product of the factors, combined with `acc` where `mask` is on.
fn multiply_into(
    cx: &mut Rewriter,
    kind: CombiningKind,
    [lhs, rhs]: [Value; 2],
    acc: Option<Value>,
    mask: Option<Value>,
) -> Value {
    let Some(acc) = acc else { return build::multiply(cx, lhs, rhs) };
    let has_floats = acc.ty(cx).is_vector(cx) && element_of(cx, acc).is_float(cx);
    let total = if has_floats && kind == CombiningKind::Add {
        build::fma(cx, lhs, rhs, acc)
    } else {
        let product = build::multiply(cx, lhs, rhs);
        build::combine(cx, kind, product, acc)
    };
    build::select(cx, mask, total, acc)
}

fn by_rows(cx: &mut Rewriter, op: OuterProductOp) -> Option<()> {
    let (lhs, rhs, acc, kind) = (op.lhs(cx), op.rhs(cx), op.acc(cx), op.kind(cx));
    when(is_computable(cx, kind, lhs))?;
    let (root, mask) = unmask(cx, *op)?;
    if !rhs.ty(cx).is_vector(cx) {
        let factor = build::broadcast(cx, rhs, &dims(cx, lhs));
        let result = multiply_into(cx, kind, [lhs, factor], acc, mask);
        return replace(cx, root, result);
    }
    let rows = unrolled(&dims(cx, lhs))?;
    let zeros = build::splat(cx, op.result(cx).ty(cx), 0);
    let result = fill_rows(cx, zeros, rows, &mut |cx, row| {
        let element = build::extract(cx, lhs, [row]);
        let factor = build::broadcast(cx, element, &dims(cx, rhs));
        let (acc, mask) = (row_of(cx, acc, row), row_of(cx, mask, row));
        multiply_into(cx, kind, [factor, rhs], acc, mask)
    });
    replace(cx, root, result)
}
