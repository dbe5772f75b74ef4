//! Softmax and the stages of a Winograd convolution.

use std::ops::Range;

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::interfaces::{DestinationStyleOpImpl, EffectKind, Resource};
use odsgen_runtime::prelude::*;

use super::{
    PackOp, SoftmaxOp, UnPackOp, WinogradConv2DFmr, WinogradFilterTransformOp,
    WinogradInputTransformOp, WinogradOutputTransformOp,
};
use crate::dialects::shaped::{self, shape_of};

macro_rules! second_operand_is_init {
    ($($op:ty),*) => {$(
        impl DestinationStyleOpImpl for $op {
            fn init_range(self, _: &Context) -> Range<usize> {
                1..2
            }
        }
    )*};
}

second_operand_is_init!(PackOp, SoftmaxOp, UnPackOp);
second_operand_is_init!(
    WinogradFilterTransformOp,
    WinogradInputTransformOp,
    WinogradOutputTransformOp
);

impl Effects for SoftmaxOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        let (input, output) = (self.input(cx), self.output(cx));
        for (kind, value) in
            [(EffectKind::Read, input), (EffectKind::Read, output), (EffectKind::Write, output)]
        {
            if value.ty(cx).is_memref(cx) {
                effects.add(kind, Resource::Default, Some(value));
            }
        }
    }
}

impl Verify for SoftmaxOp {
    fn verify(self, cx: &Context) -> Verified {
        let (input, output) = (shape_of(cx, self.input(cx)), shape_of(cx, self.output(cx)));
        ensure!(cx, self, shaped::shapes_may_be_equal(input, output), "incompatible output shape");
        ensure!(
            cx,
            self,
            (0..input.len() as i64).contains(&self.dimension(cx)),
            "incorrect dimension specified"
        );
        Ok(())
    }
}

/// The sides of an output tile, of the filter, and of an input tile.
fn sides(fmr: WinogradConv2DFmr) -> (i64, i64, i64) {
    let (tile, filter) = match fmr {
        WinogradConv2DFmr::F23 => (2, 3),
        WinogradConv2DFmr::F43 => (4, 3),
        WinogradConv2DFmr::F25 => (2, 5),
    };
    (tile, filter, tile + filter - 1)
}

fn verify_output(cx: &Context, op: Op, wanted: &[i64]) -> Verified {
    let fits = shaped::shapes_may_be_equal(wanted, shape_of(cx, op.operands(cx)[1]));
    ensure!(cx, op, fits, "the output shape is not expected");
    Ok(())
}

// In each stage, the height or the width may be left untransformed, and then has the side one.

impl Verify for WinogradFilterTransformOp {
    fn verify(self, cx: &Context) -> Verified {
        let &[filters, height, width, channels] = shape_of(cx, self.filter(cx)) else {
            return Ok(());
        };
        let (_, side, spread) = sides(self.fmr(cx));
        ensure!(
            cx,
            self,
            [1, side].contains(&height),
            "expect filter height either equals to r or 1"
        );
        ensure!(
            cx,
            self,
            [1, side].contains(&width),
            "expect filter width either equals to r or 1"
        );
        ensure!(
            cx,
            self,
            [height, width].contains(&side),
            "expect either filter height or width equals to r"
        );
        let [height, width] = [height, width].map(|size| if size == side { spread } else { 1 });
        verify_output(cx, *self, &[height, width, channels, filters])
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, cx: &Context) -> Verified {
        let &[batch, height, width, channels] = shape_of(cx, self.input(cx)) else { return Ok(()) };
        let ((tile, side, spread), output) = (sides(self.fmr(cx)), shape_of(cx, self.output(cx)));
        let [rows, columns] = [(height, output[0]), (width, output[1])].map(|sizes| match sizes {
            (DYNAMIC, _) => (spread, DYNAMIC),
            (size, 1) => (1, size),
            (size, _) => (spread, (size - (side - 1)) / tile),
        });
        verify_output(cx, *self, &[rows.0, columns.0, rows.1, columns.1, batch, channels])
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, cx: &Context) -> Verified {
        let &[height, width, rows, columns, batch, filters] = shape_of(cx, self.value(cx)) else {
            return Ok(());
        };
        let (tile, _, spread) = sides(self.fmr(cx));
        let size = |noun, side, count| match (side, count) {
            (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
            (1, _) => Ok(count),
            _ if side == spread => Ok(shaped::multiply(tile, count)),
            _ => Err(self.error(cx, format!("expect input {noun} equals to input tile size"))),
        };
        verify_output(
            cx,
            *self,
            &[batch, size("height", height, rows)?, size("width", width, columns)?, filters],
        )
    }
}
