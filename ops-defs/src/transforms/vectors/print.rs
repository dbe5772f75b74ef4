//! Spells the printing of a vector as loops that print its elements and the punctuation.

use odsgen_runtime::{Signedness, TypeKind};

use super::*;
use crate::dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp, ExtSIOp, ExtUIOp, SubIOp};
use crate::dialects::scf::{ForOp, IfOp};

fn punctuate(cx: &mut Rewriter, punctuation: PrintPunctuation) -> Vec<Value> {
    PrintOp::builder().punctuation(punctuation).build(cx);
    Vec::new()
}

pub(super) fn by_elements(cx: &mut Rewriter, op: PrintOp) -> Option<()> {
    let vector = op.source(cx).filter(|source| source.ty(cx).is_vector(cx))?;
    let mut shape = dims(cx, vector);
    let length = count(&shape).filter(|_| shape.len() <= 1 || !is_scalable(cx, vector))?;
    when(shape.len() <= MOST_DIMS)?;
    let mut flat = with_usual_width(cx, vector);
    if shape.len() != 1 {
        flat = build::shape_cast(cx, flat, &[Dim::fixed(length)]);
    }
    if shape.is_empty() {
        shape.push(Dim::UNIT);
    }
    nest(cx, flat, &shape, &[]);
    punctuate(cx, op.punctuation(cx));
    cx.erase_op(op);
    Some(())
}

/// Widens integers to a power of two of bytes, which any target can extract.
fn with_usual_width(cx: &mut Rewriter, vector: Value) -> Value {
    let TypeKind::Integer { width, signedness } = *element_of(cx, vector).kind(cx) else {
        return vector;
    };
    let usual = width.max(8).next_power_of_two();
    if usual == width {
        return vector;
    }
    let [narrow, wide, result] =
        [(width, Signedness::Signless), (usual, Signedness::Signless), (usual, signedness)].map(
            |(width, signedness)| {
                vector.ty(cx).with_element_type(cx, cx.ty(TypeKind::Integer { width, signedness }))
            },
        );
    let signless = BitCastOp::builder(narrow, vector).build(cx).result(cx);
    let widened = match width == 1 || signedness == Signedness::Unsigned {
        true => ExtUIOp::builder(wide, signless).build(cx).out(cx),
        false => ExtSIOp::builder(wide, signless).build(cx).out(cx),
    };
    BitCastOp::builder(result, widened).build(cx).result(cx)
}

/// Prints the part of the vector that the `counters` of the loops so far point to.
fn nest(cx: &mut Rewriter, flat: Value, shape: &[Dim], counters: &[Value]) {
    let Some(&dim) = shape.get(counters.len()) else {
        let mut position = counters[counters.len() - 1];
        for at in (1..shape.len()).rev() {
            let stride = ConstantOp::create_index(cx, count(&shape[at..]).unwrap_or(0));
            let distance = build::multiply(cx, stride, counters[at - 1]);
            position = build::combine(cx, CombiningKind::Add, position, distance);
        }
        let element = build::extract(cx, flat, [position]);
        PrintOp::builder().source(element).punctuation(PrintPunctuation::NoPunctuation).build(cx);
        return;
    };
    let [zero, one] = [0, 1].map(|number| ConstantOp::create_index(cx, number));
    let length = build::length(cx, dim);
    let last = SubIOp::builder(length, one).build(cx).result(cx);
    punctuate(cx, PrintPunctuation::Open);
    ForOp::create(cx, [zero, length, one], &[], |cx, at, _| {
        nest(cx, flat, shape, &[counters, &[at]].concat());
        let goes_on = CmpIOp::builder(CmpIPredicate::Ult, at, last).build(cx).result(cx);
        let comma = |cx: &mut Rewriter| punctuate(cx, PrintPunctuation::Comma);
        let choice = IfOp::create(cx, goes_on, &[], comma, |_| Vec::new());
        choice.regions(cx)[1].entry(cx).into_iter().for_each(|block| cx.erase_block(block));
        Vec::new()
    });
    punctuate(cx, PrintPunctuation::Close);
}
