//! From a `linalg.generic` to a named op.
//!
//! Each named op is built on the same operands, until one has the same loops and the same body. So
//! what is chosen casts, rounds and compares as the generic op did.
//!
//! ```text
//! generic ins(%a, %b) { subf %in1, %in0 }     ==>     linalg.sub ins(%b, %a)
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::signed;
use crate::dialects::linalg::{
    self, BroadcastOp, CopyOp, FillOp, GenericOp, IteratorType, LinalgOp, TransposeOp,
};
use crate::dialects::shaped::element_of;
use crate::interfaces::Refused;

/// Replaces `op` by the named op that does the same. Its user's attributes are kept.
pub fn specialize(cx: &mut Rewriter, op: GenericOp) -> Result<LinalgOp, Refused> {
    let nest = op.cast::<LinalgOp>(cx).expect("it is a structured op");
    let named = cx.at(InsertPoint::Before(*op), |cx| find(cx, nest));
    let named = named.ok_or_else(|| Refused::op(cx, op, "does what no named op does"))?;
    cx.copy_discardable_attrs(op, named);
    cx.replace_op(op, named);
    Ok(named.cast(cx).expect("it is a structured op"))
}

fn find(cx: &mut Rewriter, op: LinalgOp) -> Option<Op> {
    let (&[init], inputs) = (op.inits(cx), op.inputs(cx).len()) else { return None };
    let mut orders = vec![(0..inputs).collect::<Vec<_>>()];
    orders.extend((inputs == 2).then(|| vec![1, 0]));
    let attrs = window_attributes(cx, op);
    for order in &orders {
        let operands = super::permuted(op.inputs(cx), order);
        // Both would copy a scalar, which is what a fill is for.
        let is_scalar = operands.iter().all(|operand| !operand.ty(cx).is_shaped(cx));
        let names =
            linalg::named_op_names(inputs + 1).filter(|&name| !is_scalar || name == FillOp::NAME);
        // As in LLVM, an op that converts does not become a copy.
        let converts = operands.iter().any(|&own| element_of(cx, own) != element_of(cx, init));
        for name in names.filter(|&name| !converts || name != CopyOp::NAME) {
            let is_window = name.contains("conv") || name.contains("pooling");
            let has_steps = is_window && name.matches('_').count() > 1;
            let attrs = if has_steps { &attrs[..] } else { &[] };
            let build =
                |cx: &mut Rewriter| linalg::create_named(cx, name, &operands, &[init], attrs).ok();
            if let Some(named) = keep_if_same(cx, op, order, build) {
                return Some(named);
            }
        }
    }
    rearranging(cx, op).or_else(|| filling(cx, op))
}

fn keep_if_same(
    cx: &mut Rewriter,
    op: LinalgOp,
    order: &[usize],
    build: impl FnOnce(&mut Rewriter) -> Option<Op>,
) -> Option<Op> {
    let build = |cx: &mut Rewriter| {
        let named = build(cx).filter(|named| named.verify_own(cx).is_ok());
        named
            .filter(|named| named.cast(cx).is_some_and(|named| is_same(cx, op, named, order)))
            .ok_or(())
    };
    cx.tentatively(build).ok()
}

/// The `strides` and `dilations` of a convolution.
fn window_attributes(cx: &Context, op: LinalgOp) -> Vec<odsgen_runtime::NamedAttr> {
    let Some(window) = op.convolution_dimensions(cx) else { return Vec::new() };
    let entry = |(name, steps): (&str, &Vec<i64>)| {
        let ty = cx.tensor_type(&[steps.len() as i64], cx.int_type(64));
        Some(cx.named_attr(name, cx.dense_i64_attr(ty, steps)?))
    };
    [("strides", &window.strides), ("dilations", &window.dilations)]
        .into_iter()
        .filter_map(entry)
        .collect()
}

/// A transpose or a broadcast.
fn rearranging(cx: &mut Rewriter, op: LinalgOp) -> Option<Op> {
    let (&[input], &[init], maps) = (op.inputs(cx), op.inits(cx), op.indexing_maps(cx)) else {
        return None;
    };
    let (read, written) = (maps[0].result_dims()?, maps[1].result_dims()?);
    input.ty(cx).rank(cx).filter(|_| maps[1].is_identity())?;
    let places: Vec<_> =
        written.iter().map(|own| read.iter().position(|other| other == own)).collect();
    keep_if_same(cx, op, &[0], |cx| match places.iter().copied().collect::<Option<Vec<_>>>() {
        Some(order) => Some(*TransposeOp::create(cx, input, init, &signed(&order))),
        None => {
            let added: Vec<_> = (0..places.len()).filter(|&at| places[at].is_none()).collect();
            Some(*BroadcastOp::create(cx, input, init, &signed(&added)))
        }
    })
}

/// A body that only yields a value from outside, into every element.
fn filling(cx: &mut Rewriter, op: LinalgOp) -> Option<Op> {
    let (&[init], &[element]) = (op.inits(cx), op.yielded(cx)) else { return None };
    let is_fill = op.inputs(cx).is_empty()
        && op.indexing_maps(cx)[0].is_permutation()
        && op.body(cx).ops(cx).count() == 1
        && !element.is_defined_inside(cx, *op)
        && element.ty(cx) == element_of(cx, init);
    is_fill
        .then(|| FillOp::builder().inputs(&[element]).outputs(&[init]).complete(cx).ok())?
        .map(Op::from)
}

/// Whether `named`, whose inputs are those of `op` in this order, computes the same.
fn is_same(cx: &Context, op: LinalgOp, named: LinalgOp, order: &[usize]) -> bool {
    let order: Vec<_> = order.iter().copied().chain([order.len()]).collect();
    let maps = super::permuted(&op.indexing_maps(cx), &order);
    let own = in_order_of_use(&maps, &op.iterator_types(cx));
    if own != in_order_of_use(&named.indexing_maps(cx), &named.iterator_types(cx)) {
        return false;
    }
    let mut mapping = Mapping::new();
    mapping.insert_all(
        &super::permuted(op.body(cx).arguments(cx), &order),
        named.body(cx).arguments(cx),
    );
    let size = |op: LinalgOp| op.body(cx).ops(cx).count();
    size(op) == size(named) && is_same_value(cx, op.yielded(cx)[0], named.yielded(cx)[0], &mapping)
}

/// The maps and the kinds, with the loops numbered as the last operand and then the others first
/// use them alone.
fn in_order_of_use(
    maps: &[AffineMap],
    kinds: &[IteratorType],
) -> (Vec<Vec<AffineExpr>>, Vec<IteratorType>) {
    let mut order = Vec::new();
    let used = maps.iter().rev().flat_map(|map| &map.results).filter_map(AffineExpr::as_dim);
    for position in used.map(|at| at as usize).chain(0..kinds.len()) {
        order.extend((!order.contains(&position)).then_some(position));
    }
    let names: Vec<_> = super::inverse(&order).into_iter().map(|at| Dim(at as u32)).collect();
    let renamed = |map: &AffineMap| {
        map.results.iter().map(|result| result.replace(&names, &[]).simplified()).collect()
    };
    (maps.iter().map(renamed).collect(), super::permuted(kinds, &order))
}

/// The recursion follows the body of a named op, which is a few ops deep.
fn is_same_value(cx: &Context, own: Value, named: Value, mapping: &Mapping) -> bool {
    let (Some(first), Some(second)) = (own.defining_op(cx), named.defining_op(cx)) else {
        return mapping.get(own) == named;
    };
    let agree = |(&own, &named): (&Value, &Value)| is_same_value(cx, own, named, mapping);
    let (left, right) = (first.operands(cx), second.operands(cx));
    first.name(cx) == second.name(cx)
        && own.ty(cx) == named.ty(cx)
        && first.attrs(cx) == second.attrs(cx)
        && left.len() == right.len()
        && (left.iter().zip(right).all(agree)
            || first.has_trait(cx, Trait::IsCommutative) && left.iter().rev().zip(right).all(agree))
}
