//! The operands of maps and sets: how they are written, and which values may be dimensions and
//! symbols.
//!
//! A symbol does not change while its affine scope, such as a function, runs. A dimension is a
//! symbol, or an affine function of the counters of affine loops. What an unregistered op may well
//! allow is allowed.

use std::iter::successors;

use odsgen_runtime::prelude::*;
use smallvec::SmallVec;

use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp, AffineLinearizeIndexOp, AffineParallelOp,
};
use crate::dialects::shaped;

/// Reads `(%d, ...)` and an optional `[%s, ...]`. Returns them all, and how many are dimensions.
pub(super) fn parse(parser: &mut Parser) -> Parsed<(Vec<Value>, usize)> {
    let mut operands = parser.operands_in("(", ")")?;
    let dims = operands.len();
    if parser.peek("[") {
        operands.extend(parser.operands_in("[", "]")?);
    }
    Ok((parser.resolve_each(&operands, parser.index_type())?, dims))
}

/// Like [`parse`], for a map or a set (the `noun`) of so many dimensions and symbols.
pub(super) fn parse_for(
    parser: &mut Parser,
    noun: &str,
    dims: u32,
    symbols: u32,
) -> Parsed<Vec<Value>> {
    let (operands, found) = parse(parser)?;
    for (kind, found, wanted) in [("dim", found, dims), ("symbol", operands.len() - found, symbols)]
    {
        if found != wanted as usize {
            let message = format!("{kind} operand count and {noun} {kind} count must match");
            return Err(parser.error_at(parser.name_location(), message));
        }
    }
    Ok(operands)
}

/// Writes a map or a set, and then its operands.
pub(super) fn print(printer: &mut Printer, applied: Attr, dims: u32, operands: &[Value]) {
    let (dims, symbols) = operands.split_at(operands.len().min(dims as usize));
    printer.attr(applied).text("(").values(dims).text(")");
    if !symbols.is_empty() {
        printer.text("[").values(symbols).text("]");
    }
}

fn may_be_scope(cx: &Context, op: Op) -> bool {
    shaped::may_be_scope(cx, op, Trait::AffineScope)
}

fn is_top_level(cx: &Context, value: Value) -> bool {
    value
        .parent_block(cx)
        .and_then(|block| block.parent_op(cx))
        .is_some_and(|op| may_be_scope(cx, op))
}

fn is_loop_counter(cx: &Context, value: Value) -> bool {
    let owner = value
        .parent_block(cx)
        .filter(|_| value.defining_op(cx).is_none())
        .and_then(|body| body.parent_op(cx));
    owner.is_some_and(|op| {
        op.is::<AffineParallelOp>(cx) || (op.is::<AffineForOp>(cx) && value.index(cx) == 0)
    })
}

fn is_size_query(cx: &Context, op: Op) -> bool {
    op.has_interface::<crate::interfaces::ShapedDimOpInterface>(cx)
}

/// The size that a `dim` op asks for, if an allocation or a view gives it.
#[cfg(feature = "memref")]
fn queried_size(cx: &Context, buffer: Value, index: Value) -> Option<FoldResult> {
    let cast_source = |buffer: &Value| {
        Some(buffer.defining_op(cx)?.cast::<crate::dialects::memref::CastOp>(cx)?.source(cx))
    };
    // Casts in a graph region may form a cycle.
    let origin = successors(Some(buffer), cast_source).take(64).last()?;
    let sizes = crate::dialects::memref::dynamic_sizes(cx, origin)?;
    shaped::size_among(cx, origin, shaped::constant_dimension(cx, origin, index)?, sizes)
}

#[cfg(not(feature = "memref"))]
fn queried_size(_: &Context, _: Value, _: Value) -> Option<FoldResult> {
    None
}

/// How many values one question may rest on. Each op of a long chain asks about all before it.
const MAX_REACHED: usize = 128;

/// Whether `value` leads only to values that `step` accepts; `None` if there are too many to tell.
/// `step` gives the values that its answer rests on.
fn all_reached(value: Value, mut step: impl FnMut(Value, &mut Pending) -> bool) -> Option<bool> {
    let (mut reached, mut pending) = (Pending::from_slice(&[value]), Pending::new());
    for position in 0..MAX_REACHED {
        let Some(&value) = reached.get(position) else { return Some(true) };
        if !step(value, &mut pending) {
            return Some(false);
        }
        for next in pending.drain(..) {
            if reached.len() <= MAX_REACHED && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    None
}

type Pending = SmallVec<[Value; 8]>;

/// The region of the nearest affine scope around some op.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    cx: &'a Context,
    region: Option<Region>,
}

impl<'a> Scope<'a> {
    pub fn around(cx: &'a Context, op: Op) -> Self {
        let mut regions =
            successors(op.parent_region(cx), |region| region.parent_op(cx)?.parent_region(cx));
        Self {
            cx,
            region: regions
                .find(|region| region.parent_op(cx).is_some_and(|op| may_be_scope(cx, op))),
        }
    }

    /// Whether `value` is defined in the scope's own region, or before the scope starts.
    fn is_fixed(self, value: Value) -> bool {
        let cx = self.cx;
        let outer = |region: &Region| {
            region
                .parent_op(cx)
                .filter(|op| !op.has_trait(cx, Trait::IsIsolatedFromAbove))?
                .parent_region(cx)
        };
        let home = value.parent_block(cx).and_then(|block| block.parent_region(cx));
        successors(self.region, outer).any(|region| Some(region) == home)
    }

    /// What cannot be told is allowed.
    pub fn is_symbol(self, value: Value) -> bool {
        self.symbol_or_not(value).unwrap_or(true)
    }

    fn symbol_or_not(self, value: Value) -> Option<bool> {
        let cx = self.cx;
        all_reached(value, |value, pending| {
            if !value.ty(cx).is_index(cx) || self.is_fixed(value) {
                return value.ty(cx).is_index(cx);
            }
            let Some(op) = value.defining_op(cx) else { return false };
            if op.is::<AffineApplyOp>(cx) || op.has_trait(cx, Trait::ConstantLike) {
                pending.extend_from_slice(op.operands(cx));
                return true;
            }
            if let (true, &[shaped, index]) = (is_size_query(cx, op), op.operands(cx)) {
                let size = (!is_top_level(cx, shaped)).then(|| queried_size(cx, shaped, index));
                if let Some(Some(FoldResult::Value(size))) = size {
                    pending.push(size);
                }
                return !matches!(size, Some(None));
            }
            pending.extend_from_slice(op.operands(cx));
            op.def(cx).is_none() || (op.is_speculatable(cx) && op.is_effect_free(cx))
        })
    }

    pub fn is_dimension(self, value: Value) -> bool {
        let cx = self.cx;
        all_reached(value, |value, pending| {
            let is_affine = |op: &Op| {
                op.is::<AffineApplyOp>(cx)
                    || op.is::<AffineDelinearizeIndexOp>(cx)
                    || op.is::<AffineLinearizeIndexOp>(cx)
            };
            match value.defining_op(cx).filter(|op| is_affine(op) && !self.is_fixed(value)) {
                Some(op) => pending.extend_from_slice(op.operands(cx)),
                None => return is_loop_counter(cx, value) || self.is_symbol(value),
            }
            true
        })
        .unwrap_or(true)
    }
}

/// Checks that the first `dims` of `operands` are dimensions, and the others symbols.
pub(super) fn verify(cx: &Context, op: Op, operands: &[Value], dims: u32) -> Verified {
    let scope = Scope::around(cx, op);
    for (position, &operand) in (0..).zip(operands) {
        if position < dims {
            ensure!(
                cx,
                op,
                scope.is_dimension(operand),
                "operand cannot be used as a dimension id"
            );
        } else {
            ensure!(cx, op, scope.is_symbol(operand), "operand cannot be used as a symbol");
        }
    }
    Ok(())
}

/// Checks that each of `indices` is a dimension or a symbol. `noun` says which indices they are.
pub(super) fn verify_any(cx: &Context, op: Op, indices: &[Value], noun: &str) -> Verified {
    let scope = Scope::around(cx, op);
    for &index in indices {
        let name = op.name(cx).trim_start_matches("affine.");
        ensure!(cx, op, index.ty(cx).is_index(cx), "{noun} to {name} must have 'index' type");
        ensure!(
            cx,
            op,
            scope.is_dimension(index),
            "{noun} must be a valid dimension or symbol identifier"
        );
    }
    Ok(())
}

/// Whether `value` is known to be a symbol where it is defined.
pub(super) fn is_symbol(cx: &Context, value: Value) -> bool {
    match value.defining_op(cx) {
        Some(op) => {
            is_top_level(cx, value) || Scope::around(cx, op).symbol_or_not(value) == Some(true)
        }
        None => is_top_level(cx, value),
    }
}

/// Whether `value` may be a dimension where it is defined.
pub(super) fn is_dimension(cx: &Context, value: Value) -> bool {
    match value.defining_op(cx) {
        Some(op) => Scope::around(cx, op).is_dimension(value),
        None => is_top_level(cx, value) || is_loop_counter(cx, value),
    }
}
