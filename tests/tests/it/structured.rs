//! What transforms may ask of structured ops, and the building of affine expressions.

use odsgen_ops::affine::AffineApplyOp;
use odsgen_ops::interfaces::{Tile, TilingInterface};
use odsgen_ops::linalg::{IteratorType, LinalgOp};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, text};

/// Parses a function, and gives its last op before the `return`.
fn last_op(arguments: &str, body: &str) -> (Context, Op) {
    let mut cx = Context::new(odsgen_ops::registry());
    let module =
        text::parse(&mut cx, "test", &format!("func.func @f({arguments}) {{ {body}\n return }}"))
            .unwrap();
    let end = module.walk(&cx).find(|op| op.name(&cx) == "func.return").unwrap();
    let op = end.previous(&cx).unwrap();
    (cx, op)
}

/// A named op on buffers of these shapes, of which the last is the init.
fn named(head: &str, shapes: [&str; 3]) -> (Context, LinalgOp) {
    let [a, b, c] = shapes.map(|shape| format!("memref<{shape}xf32>"));
    let body = format!("linalg.{head} ins(%a, %b : {a}, {b}) outs(%c : {c})");
    let (cx, op) = last_op(&format!("%a: {a}, %b: {b}, %c: {c}"), &body);
    let op = op.cast(&cx).unwrap();
    (cx, op)
}

#[test]
fn a_contraction_has_its_loops_sorted() {
    let (cx, op) = named("batch_matmul", ["2x?x5", "2x5x7", "2x3x7"]);
    assert_eq!(op.static_loop_ranges(&cx), [2, DYNAMIC, 7, 5]);
    assert_eq!(op.loops_of_kind(&cx, IteratorType::Reduction), [3]);
    assert_eq!((op.inputs(&cx).len(), op.inits(&cx).len()), (2, 1));
    let found = op.contraction_dimensions(&cx).unwrap();
    assert_eq!([found.batch, found.m, found.n, found.k], [[0], [1], [2], [3]]);
    assert_eq!(op.convolution_dimensions(&cx), None);
    let is_pair =
        |product: Op, sum: Op| product.name(&cx) == "arith.mulf" && sum.name(&cx) == "arith.addf";
    assert_eq!(op.check_contraction_body(&cx, is_pair), Ok(()));
    assert_eq!(
        op.check_contraction_body(&cx, |_, _| false),
        Err("expected reduction/elementwise op kind not satisfied")
    );
}

#[test]
fn a_convolution_has_its_strides_in_its_maps() {
    let head = "conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 4]> : tensor<2xi64>}";
    let (cx, op) = named(head, ["?x?x?x?x?"; 3]);
    assert_eq!(
        op.indexing_maps(&cx)[0].to_string(),
        "(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d5, d3 * 2 + d6, d4 * 3 + d7 * 4)"
    );
    let found = op.convolution_dimensions(&cx).unwrap();
    assert_eq!(
        [found.batch, found.depth, found.output_channel, found.input_channel],
        [[0], [1], [2], [5]]
    );
    assert_eq!([found.output_image, found.filter_loop], [[3, 4], [6, 7]]);
    assert_eq!([found.strides, found.dilations], [[2, 3], [1, 4]]);
}

#[test]
fn pooling_uses_only_the_shape_of_its_window() {
    let (cx, op) = named("pooling_nwc_max", ["1x9x2", "3", "1x7x2"]);
    assert_eq!(
        [0, 1, 2].map(|position| op.payload_uses_operand(&cx, position)),
        [true, false, true]
    );
    assert_eq!(
        op.check_contraction_body(&cx, |_, _| true),
        Err("expected elementwise op to be binary")
    );
}

#[test]
fn half_a_winograd_square_is_no_tile() {
    let (image, squares) = ("tensor<1x4x4x1xf32>", "tensor<4x4x1x1x1x1xf32>");
    let body = format!(
        "%r = linalg.winograd_input_transform fmr(F_2_3)
             ins(%a : {image}) outs(%b : {squares}) -> {squares}"
    );
    let (mut cx, op) = last_op(&format!("%a: {image}, %b: {squares}"), &body);
    let tiling: TilingInterface = op.cast(&cx).unwrap();
    let half = Tile::whole([2, 4, 1, 1, 1, 1].map(Into::into).to_vec());
    let mut cx = Rewriter::new(&mut cx);
    let refused = cx.at(InsertPoint::Before(op), |cx| tiling.build_tile(cx, &half)).unwrap_err();
    assert!(refused.message().contains("cannot be tiled so"), "{}", refused.message());
}

#[test]
fn an_applied_map_absorbs_what_is_known() {
    let (mut cx, op) =
        last_op("%i: index, %n: index", "%next = affine.apply affine_map<(d) -> (d + 1)>(%i)");
    let (i, next, three) =
        (op.operands(&cx)[0], op.results(&cx)[0], FoldResult::Attr(cx.index_attr(3)));
    let mut apply = |result: &str, operands: [FoldResult; 2]| {
        let map = text::parse_attr(&mut cx, &format!("affine_map<(a)[b] -> ({result})>")).unwrap();
        let map = map.as_affine_map(&cx).unwrap().clone();
        let mut cx = Rewriter::new(&mut cx);
        match cx.at(InsertPoint::After(op), |cx| AffineApplyOp::create_folded(cx, &map, &operands))
        {
            FoldResult::Attr(constant) => constant.display(&cx).to_string(),
            FoldResult::Value(value) if value == i => "%i".to_owned(),
            FoldResult::Value(value) => {
                let built = value.defining_op(&cx).unwrap().cast::<AffineApplyOp>(&cx).unwrap();
                assert_eq!(built.map_operands(&cx), [i]);
                built.map(&cx).to_string()
            }
        }
    };
    assert_eq!(apply("a * b", [three, three]), "9 : index");
    assert_eq!(apply("a - 1", [FoldResult::Value(next), three]), "%i");
    assert_eq!(apply("a + b", [FoldResult::Value(next), three]), "(d0) -> (d0 + 4)");
    assert_eq!(
        apply("b * 2", [FoldResult::Value(next), FoldResult::Value(i)]),
        "()[s0] -> (s0 * 2)"
    );
}
