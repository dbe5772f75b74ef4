//! A convolution or pooling in two dimensions, of which one is trivial.
//!
//! ```text
//! conv_2d 1x9, 1x3 -> 1x7     ==>     insert_slice (conv_1d 9, 3 -> 7)
//! ```

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::ensure_on_tensors;
use crate::dialects::linalg::{self, LinalgOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::shapes;
use crate::dialects::tensor::{ExtractSliceOp, InsertSliceOp};
use crate::interfaces::{Refused, Tile};

/// Each op, that for one dimension, and where the height stands in the image and in the window.
const FLATTER: &[(&str, &str, [usize; 2])] = &[
    ("conv_2d", "conv_1d", [0, 0]),
    ("conv_2d_nhwc_hwcf", "conv_1d_nwc_wcf", [1, 0]),
    ("conv_2d_nchw_fchw", "conv_1d_ncw_fcw", [2, 2]),
    ("depthwise_conv_2d_nhwc_hwc", "depthwise_conv_1d_nwc_wc", [1, 0]),
    ("pooling_nhwc_sum", "pooling_nwc_sum", [1, 0]),
    ("pooling_nchw_sum", "pooling_ncw_sum", [2, 0]),
    ("pooling_nhwc_max", "pooling_nwc_max", [1, 0]),
    ("pooling_nhwc_max_unsigned", "pooling_nwc_max_unsigned", [1, 0]),
    ("pooling_nhwc_min", "pooling_nwc_min", [1, 0]),
    ("pooling_nhwc_min_unsigned", "pooling_nwc_min_unsigned", [1, 0]),
    ("pooling_nchw_max", "pooling_ncw_max", [2, 0]),
];

/// Replaces a named op whose window and result both have a height of 1, or both such a width, by
/// the op for one dimension.
pub fn drop_unit_window(cx: &mut Rewriter, op: LinalgOp) -> Result<LinalgOp, Refused> {
    ensure_on_tensors(cx, op)?;
    super::ensure_has_elements(cx, op)?;
    let own = op.name(cx).strip_prefix("linalg.");
    let known = FLATTER.iter().find(|(name, ..)| Some(*name) == own);
    let (Some(&(_, flatter, [image, window])), &[_, filter, init]) = (known, op.operands(cx))
    else {
        return Err(Refused::op(cx, op, "has no counterpart in one dimension"));
    };
    let is_unit = |&axis: &usize| {
        shape_of(cx, filter)[window + axis] == 1 && shape_of(cx, init)[image + axis] == 1
    };
    let axis = (0..2).find(is_unit);
    let axis = axis.ok_or_else(|| Refused::op(cx, op, "has no window and result of size 1"))?;
    let other_step = |name: &str| {
        let step = op.attr(cx, name).and_then(|steps| steps.i64_elements(cx)?.nth(1 - axis));
        let ty = cx.vector_type(&[1], cx.int_type(64));
        Some(cx.named_attr(name, cx.dense_i64_attr(ty, &[step.unwrap_or(1)])?))
    };
    let has_steps = flatter != "conv_1d";
    let attrs: Vec<_> =
        ["strides", "dilations"].into_iter().filter(|_| has_steps).filter_map(other_step).collect();

    let build = |cx: &mut Rewriter| {
        let (mut slices, mut part) = (Vec::new(), Tile::default());
        for (operand, dropped) in op.operands(cx).to_vec().into_iter().zip([image, window, image]) {
            part = Tile::whole(shapes::sizes(cx, operand));
            // Only the first line of the image is read.
            part.sizes[dropped + axis] = Index::Static(1);
            let mut shape = Index::split(&part.sizes).0;
            shape.remove(dropped + axis);
            slices.push(ExtractSliceOp::create_as(cx, &shape, operand, &part).result(cx));
        }
        let name = format!("linalg.{flatter}");
        let new = linalg::create_named(cx, &name, &slices[..2], &slices[2..], &attrs)?;
        Ok::<_, Refused>((
            new,
            InsertSliceOp::create(cx, new.results(cx)[0], init, &part).result(cx),
        ))
    };
    let (new, result) = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &[result]);
    Ok(new.cast(cx).expect("it is a structured op"))
}
