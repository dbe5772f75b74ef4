//! Casts, slices and other views of a buffer.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::interfaces::CastOpImpl;
use odsgen_runtime::prelude::*;

use super::{
    AssumeAlignmentOp, CastOp, MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp, SubViewOp,
    TransposeOp, ViewOp,
};
use crate::dialects::shaped::slice::{self, Mismatch};
use crate::dialects::shaped::{self, may_be_equal, multiply, quoted, require, reshape, shape_of};

/// A memref of the elements of `source`, in its memory space.
pub(super) fn strided_view(
    cx: &Context,
    source: Type,
    shape: &[i64],
    strides: &[i64],
    offset: i64,
) -> Type {
    let layout = cx.strided_attr(strides, offset);
    cx.memref_type_with(
        shape,
        source.element_type_or_self(cx),
        Some(layout),
        source.memory_space(cx),
    )
}

/// Checks that the result has the memory space and the element type of the first operand, which is
/// called `noun`.
pub(super) fn verify_same_storage(cx: &Context, op: Op, noun: &str) -> Verified {
    let (source, result) = (op.operands(cx)[0].ty(cx), op.results(cx)[0].ty(cx));
    for (what, is_same) in [
        ("memory spaces", source.memory_space(cx) == result.memory_space(cx)),
        ("element types", source.element_type(cx) == result.element_type(cx)),
    ] {
        let (from, to) = (quoted(cx, source), quoted(cx, result));
        require!(
            cx,
            op,
            is_same,
            "different {what} specified for {noun} {from} and result memref type {to}"
        );
    }
    Ok(())
}

fn verify_same_space(cx: &Context, op: Op, noun: &str) -> Verified {
    let (base, view) = (op.operands(cx)[0].ty(cx), op.results(cx)[0].ty(cx));
    require!(
        cx,
        op,
        base.memory_space(cx) == view.memory_space(cx),
        "different memory spaces specified for base memref type {} and {noun} memref type {}",
        quoted(cx, base),
        quoted(cx, view)
    );
    Ok(())
}

impl Verify for AssumeAlignmentOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(cx, self, self.alignment(cx).count_ones() == 1, "alignment must be power of 2");
        Ok(())
    }
}

/// Whether two memrefs of one rank can lay out their elements alike.
fn layouts_may_agree(cx: &Context, from: Type, to: Type) -> bool {
    if from.layout(cx) == to.layout(cx) {
        return true;
    }
    let Some((own, other)) = from.strides_and_offset(cx).zip(to.strides_and_offset(cx)) else {
        return false;
    };
    may_be_equal(own.1, other.1) && shaped::shapes_may_be_equal(&own.0, &other.0)
}

impl CastOpImpl for CastOp {
    fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        can_cast(cx, from, to)
    }
}

/// Whether a `memref.cast` between the two types is valid.
pub(crate) fn can_cast(cx: &Context, from: Type, to: Type) -> bool {
    let agree = match (from.shape(cx), to.shape(cx)) {
        (Some(own), Some(other)) => {
            shaped::shapes_may_be_equal(own, other) && layouts_may_agree(cx, from, to)
        }
        (own, other) => own.or(other).is_some(),
    };
    agree
        && from.element_type(cx) == to.element_type(cx)
        && from.memory_space(cx) == to.memory_space(cx)
}

impl Fold for CastOp {
    /// Skips a cast of the operand, unless that one starts from an unranked buffer.
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(cx), self.dest(cx).ty(cx));
        if source.ty(cx) == ty {
            return Some(Folded::Value(source));
        }
        let origin = source.defining_op(cx)?.cast::<Self>(cx)?.source(cx);
        origin.ty(cx).rank(cx).filter(|_| self.can_cast(cx, &[origin.ty(cx)], &[ty]))?;
        self.set_source(cx, origin);
        Some(Folded::InPlace)
    }
}

impl CastOpImpl for MemorySpaceCastOp {
    fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let view = |ty: &Type| (ty.element_type(cx), ty.shape(cx), ty.layout(cx));
        inputs.iter().map(view).eq(outputs.iter().map(view))
    }
}

impl Fold for MemorySpaceCastOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(cx);
        if source.ty(cx) == self.dest(cx).ty(cx) {
            return Some(Folded::Value(source));
        }
        let origin = source.defining_op(cx)?.cast::<Self>(cx)?.source(cx);
        self.set_source(cx, origin);
        Some(Folded::InPlace)
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, cx: &Context) -> Verified {
        let (slice, shape) = (self.slice(cx), shape_of(cx, self.result(cx)));
        verify_same_storage(cx, *self, "source type")?;
        let Some((strides, offset)) = self.result(cx).ty(cx).strides_and_offset(cx) else {
            return Ok(());
        };
        for (noun, in_type, list) in [
            ("size", shape, slice.sizes),
            ("offset", &[offset], slice.offsets),
            ("stride", &strides, slice.strides),
        ] {
            for (index, (&found, &wanted)) in in_type.iter().zip(list.integers).enumerate() {
                require!(
                    cx,
                    self,
                    found == DYNAMIC || found == wanted,
                    "expected result type with {noun} = {} instead of {found}{}",
                    if wanted == DYNAMIC { "dynamic".to_owned() } else { wanted.to_string() },
                    if noun == "offset" { String::new() } else { format!(" in dim = {index}") }
                );
            }
        }
        Ok(())
    }
}

/// Whether leaving out dimensions of size one turns the strides of `full` into `reduced`.
fn strides_reduce(sizes: &[i64], full: &[i64], reduced: &[i64]) -> bool {
    let count = |strides: &[i64], stride| strides.iter().filter(|&&other| other == stride).count();
    let drops_all = sizes.iter().filter(|&&size| size == 1).count() + reduced.len() == full.len();
    // Where there is a choice, a stride is dropped while more dimensions have it than in the
    // result.
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for (&size, &stride) in sizes.iter().zip(full) {
        let is_spare = || count(full, stride) - count(&dropped, stride) > count(reduced, stride);
        if size == 1 && (drops_all || is_spare()) { &mut dropped } else { &mut kept }.push(stride);
    }
    kept == reduced
}

impl SubViewOp {
    /// The type of the view before any dimension is left out, if the source is strided.
    pub fn full_type(self, cx: &Context) -> Option<Type> {
        let source = self.source(cx).ty(cx);
        let (mut strides, base) = source.strides_and_offset(cx)?;
        let starts = self
            .static_offsets(cx)
            .iter()
            .zip(&strides)
            .map(|(&offset, &stride)| multiply(offset, stride));
        let offset = starts.fold(base, shaped::add);
        for (stride, &step) in strides.iter_mut().zip(self.static_strides(cx)) {
            *stride = multiply(*stride, step);
        }
        Some(strided_view(cx, source, self.static_sizes(cx), &strides, offset))
    }

    /// Which dimensions of the source the view leaves out, if the source is strided. Of several of
    /// size one, the strides tell.
    pub fn dropped_dimensions(self, cx: &Context) -> Option<Vec<bool>> {
        let dimensions = |ty: Type| -> Option<Vec<_>> {
            Some(ty.shape(cx)?.iter().copied().zip(ty.strides_and_offset(cx)?.0).collect())
        };
        let (full, reduced) = (self.full_type(cx)?, self.result(cx).ty(cx));
        let mut kept = dimensions(reduced)?;
        let mut is_dropped = |dimension| kept.pop_if(|last| *last == dimension).is_none();
        let mut dropped: Vec<_> =
            dimensions(full)?.into_iter().rev().map(&mut is_dropped).collect();
        dropped.reverse();
        kept.is_empty().then_some(dropped)
    }
}

impl Verify for SubViewOp {
    fn verify(self, cx: &Context) -> Verified {
        let slice = self.slice(cx);
        let source = self.source(cx);
        let view = self.result(cx).ty(cx);
        let sizes = slice.sizes.integers;
        verify_same_space(cx, *self, "subview")?;
        let is_foreign = |ty: Type| ty.layout(cx).is_some_and(|layout| layout.is_opaque(cx));
        if is_foreign(source.ty(cx)) || is_foreign(view) {
            return slice.verify_bounds(cx, *self, source);
        }
        let Some(full) = self.full_type(cx) else {
            let base = quoted(cx, source.ty(cx));
            return Err(Diagnostic::error(
                self.location(cx),
                format!("base type {base} is not strided"),
            ));
        };
        let has_layout = || {
            let layouts = full.strides_and_offset(cx).zip(view.strides_and_offset(cx));
            layouts.is_some_and(|(full, view)| {
                full.1 == view.1 && strides_reduce(sizes, &full.0, &view.0)
            })
        };
        let differs_in = |what| {
            format!(
                "result type to be {} or a rank-reduced version. (mismatch of result {what})",
                quoted(cx, full)
            )
        };
        let element = full.element_type_or_self(cx);
        let wanted = match slice::mismatch(cx, sizes, element, view) {
            Some(Mismatch::Rank) => {
                "result rank to be smaller or equal to the source rank".to_owned()
            }
            Some(Mismatch::Sizes) => differs_in("sizes"),
            Some(Mismatch::Element) => format!("result element type to be {}", quoted(cx, element)),
            None if !has_layout() => differs_in("layout"),
            None => return slice.verify_bounds(cx, *self, source),
        };
        Err(Diagnostic::error(
            self.location(cx),
            format!("expected {wanted}, but got {}", quoted(cx, view)),
        ))
    }
}

impl Verify for ReshapeOp {
    fn verify(self, cx: &Context) -> Verified {
        reshape::verify_reshape(cx, *self, "memref")
    }
}

impl CustomSyntax for TransposeOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (source, permutation) = (parser.operand()?, parser.affine_map()?);
        state.attr(parser, "permutation", parser.affine_map_attr(permutation));
        parser.attr_dict_into(state)?;
        let from = parser.colon_type()?;
        parser.expect("to")?;
        state.operands(&[parser.resolve(source, from)?]).results(&[parser.ty()?]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        write!(printer.text(" ").value(self.r#in(cx)), " {}", self.permutation(cx));
        printer.op_attr_dict(self, &["permutation"]).text(" : ").ty(self.r#in(cx).ty(cx));
        printer.text(" to ").ty(self.result(cx).ty(cx));
    }
}

impl Verify for TransposeOp {
    fn verify(self, cx: &Context) -> Verified {
        let map = self.permutation(cx);
        let source = self.r#in(cx).ty(cx);
        let result = self.result(cx).ty(cx);
        let (order, shape) = (map.result_dims().unwrap_or_default(), shape_of(cx, self.r#in(cx)));
        ensure!(cx, self, map.is_permutation(), "expected a permutation map");
        ensure!(
            cx,
            self,
            order.len() == shape.len(),
            "expected a permutation map of same rank as the input"
        );
        let Some((strides, offset)) = source.strides_and_offset(cx) else { return Ok(()) };
        let permuted =
            |values: &[i64]| order.iter().map(|&from| values[from as usize]).collect::<Vec<_>>();
        let wanted = strided_view(cx, source, &permuted(shape), &permuted(&strides), offset);
        let meaning = |ty: Type| {
            (ty.shape(cx), ty.element_type(cx), ty.memory_space(cx), ty.strides_and_offset(cx))
        };
        ensure!(
            cx,
            self,
            meaning(wanted) == meaning(result),
            "result type {} is not equivalent to the canonical transposed input type {}",
            quoted(cx, result),
            quoted(cx, canonical(cx, wanted))
        );
        Ok(())
    }
}

/// A strided memref with its layout left out if that is the identity, and otherwise written as a
/// map.
fn canonical(cx: &Context, ty: Type) -> Type {
    use odsgen_runtime::{AffineExpr, AffineMap};
    let (shape, element) = (ty.shape(cx).unwrap_or_default(), ty.element_type_or_self(cx));
    let plain = cx.memref_type_with(shape, element, None, ty.memory_space(cx));
    let layout = ty
        .strides_and_offset(cx)
        .filter(|layout| Some(layout) != plain.strides_and_offset(cx).as_ref());
    let Some((strides, offset)) = layout else { return plain };
    let mut symbols = 0;
    let mut term = |value| {
        symbols += u32::from(value == DYNAMIC);
        if value == DYNAMIC { AffineExpr::Symbol(symbols - 1) } else { AffineExpr::Constant(value) }
    };
    let start = term(offset);
    let position = (0..)
        .zip(&strides)
        .fold(start, |sum, (index, &stride)| sum + AffineExpr::Dim(index) * term(stride));
    let map = cx.affine_map_attr(AffineMap::new(strides.len() as u32, symbols, [position]));
    cx.memref_type_with(shape, element, Some(map), ty.memory_space(cx))
}

impl Verify for ViewOp {
    fn verify(self, cx: &Context) -> Verified {
        for (noun, buffer) in [("base", self.source(cx)), ("result", self.result(cx))] {
            let ty = buffer.ty(cx);
            require!(
                cx,
                self,
                shaped::has_identity_layout(cx, ty),
                "unsupported map for {noun} memref type {}",
                quoted(cx, ty)
            );
        }
        verify_same_space(cx, *self, "view")?;
        shaped::verify_dynamic_sizes(cx, *self, self.result(cx), self.sizes(cx))
    }
}
