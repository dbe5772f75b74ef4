//! What the body of an op calls between its transforms: builders, index arithmetic and analyses.

use odsgen_ops::affine::{self, AffineApplyOp, AffineForOp, AppliedMap};
use odsgen_ops::func::FuncOp;
use odsgen_ops::interfaces::{Bounds, Side, Tile};
use odsgen_ops::{linalg, scf, shapes, tensor};
use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::analysis::{self, PostDominance};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Index, text};

const PAYLOAD: &str = r#"
func.func @f(%n: index, %m: index, %t: tensor<?x4xf32>, %x: f32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = arith.addi %n, %m {a} : index
  %same = arith.addi %n, %m {same} : index
  %b = arith.muli %a, %c4 {b} : index
  scf.for %i = %c0 to %b step %c4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%b] {size}
    %end = arith.addi %i, %size {end} : index
  } {around}
  cf.cond_br %c, ^side, ^last
^side:
  func.call @f(%n, %m, %t, %x, %c) {side} : (index, index, tensor<?x4xf32>, f32, i1) -> ()
  cf.br ^last
^last:
  return {last}
}"#;

struct Sample {
    module: Op,
    function: FuncOp,
    arguments: Vec<Value>,
}

impl Sample {
    fn op(&self, cx: &Context, tag: &str) -> Op {
        self.module.walk(cx).find(|op| op.attr(cx, tag).is_some()).unwrap()
    }

    fn value(&self, cx: &Context, tag: &str) -> Value {
        self.op(cx, tag).results(cx)[0]
    }
}

/// Runs `test` before the op tagged `last`, and gives the text of the result, which must verify.
fn with_sample(test: impl FnOnce(&mut Rewriter, &Sample)) -> String {
    let mut cx = Context::new(odsgen_ops::registry());
    let module = text::parse(&mut cx, "payload.mlir", PAYLOAD).unwrap();
    let function: FuncOp = module.walk(&cx).find_map(|op| op.cast(&cx)).unwrap();
    let arguments = function.body(&cx).blocks(&cx)[0].arguments(&cx).to_vec();
    let (sample, cx) = (Sample { module, function, arguments }, &mut Rewriter::new(&mut cx));
    cx.at(InsertPoint::Before(sample.op(cx, "last")), |cx| test(cx, &sample));
    module.verify(cx).unwrap();
    text::print(cx, module, Default::default())
}

#[test]
fn builders_give_ops_that_verify() {
    let printed = with_sample(|cx, sample| {
        let &[n, _, t, x, _] = &sample.arguments[..] else { unreachable!() };
        let padded = tensor::PadOp::create(cx, t, [0, 1], [n, n], x).result(cx);
        let sizes = shapes::sizes(cx, padded);
        let bounds = [&[Index::Static(0)][..], &sizes[..1], &[Index::Static(1)]];
        scf::ForallOp::create(cx, bounds, &[t], |cx, forall, counters, shared| {
            let row =
                Tile { offsets: vec![counters[0].into(), 0.into()], sizes: vec![1.into(); 2] };
            let part = tensor::ExtractSliceOp::create(cx, shared[0], &row).result(cx);
            let negated = linalg::NegFOp::builder().inputs(&[part]).outputs(&[part]).complete(cx);
            let negated = negated.unwrap().results(cx)[0];
            forall.in_parallel(cx, |cx| {
                tensor::ParallelInsertSliceOp::create(cx, negated, shared[0], &row)
            });
        });
        let [lower, upper] = [0.into(), Index::from(n)].map(AppliedMap::of_index);
        AffineForOp::create(cx, [&lower, &upper], 2, &[x], |_, _, carried| carried.to_vec());
    });
    for expected in ["to tensor<?x?xf32>", "linalg.negf", "= 0 to %arg0 step 2 iter_args"] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn index_arithmetic_composes_and_folds() {
    with_sample(|cx, sample| {
        let n = sample.arguments[0];
        let more = affine::add(cx, n, 3);
        assert_eq!(affine::sub(cx, more, n), Index::Static(3));
        assert_eq!(affine::sub(cx, more, 3), Index::from(n));
        assert_eq!(affine::ceil_div(cx, 7, 2), Index::Static(4));
    });
}

#[test]
fn a_product_of_dimensions_becomes_one_of_symbols() {
    let printed = with_sample(|cx, sample| {
        let map = AffineMap { dims: 2, symbols: 0, results: vec![Dim(0) * Dim(1)] };
        let operands = [0, 1].map(|position| FoldResult::Value(sample.arguments[position]));
        AffineApplyOp::create_folded(cx, &map, &operands);
    });
    let product = printed.lines().find(|line| line.contains(" * ")).unwrap();
    assert!(!product.contains("d0 * d1") && product.contains("s0"), "{product}");
}

#[test]
fn bounds_follow_loops_and_arithmetic() {
    with_sample(|cx, sample| {
        let [a, same, b, size, end] =
            ["a", "same", "b", "size", "end"].map(|tag| sample.value(cx, tag));
        assert_eq!(Bounds::constant_of(cx, Side::Upper, size), Some(4));
        assert_eq!(Bounds::constant_of(cx, Side::Upper, end), None);
        assert!(Bounds::are_ordered(cx, end, b) && !Bounds::are_ordered(cx, b, end));
        assert!(Bounds::are_equal(cx, a, same) && !Bounds::are_equal(cx, a, b));
    });
}

#[test]
fn slices_follow_uses_into_regions() {
    with_sample(|cx, sample| {
        let [a, b, around, size] = ["a", "b", "around", "size"].map(|tag| sample.op(cx, tag));
        let is_computed = |op: Op| !op.operands(cx).is_empty();
        assert_eq!(around.backward_slice(cx, is_computed), [a, b]);
        assert!(a.forward_slice(cx, |_| true).contains(&size));
        assert_eq!(a.forward_slice(cx, |op| op != b), []);
        assert_eq!(around.regions(cx)[0].captured_values(cx), b.results(cx));
        assert_eq!(analysis::inputs_of(cx, &[a, b])[..2], sample.arguments[..2]);
        assert!(a.is_equivalent(cx, a) && !a.is_equivalent(cx, b));
    });
}

#[test]
fn only_what_always_follows_post_dominates() {
    with_sample(|cx, sample| {
        let [a, side, last] = ["a", "side", "last"].map(|tag| sample.op(cx, tag));
        let mut order = PostDominance::new();
        assert!(order.op_post_dominates(cx, last, a));
        assert!(!order.op_post_dominates(cx, side, a));
        assert!(!order.op_post_dominates(cx, a, last));
    });
}

#[test]
fn symbols_get_fresh_names_and_keep_their_uses() {
    let printed = with_sample(|cx, sample| {
        let before = InsertPoint::Before(*sample.function);
        let second = cx.at(before, |cx| FuncOp::create(cx, "f", &[], |_, _| Vec::new()));
        assert_eq!(second.sym_name(cx), "f_0");
        assert_eq!(sample.function.symbol_users(cx), [sample.op(cx, "side")]);
        assert!(!cx.rename_symbol(sample.function, "f_0"));
        assert!(cx.rename_symbol(sample.function, "g"));
    });
    assert!(printed.contains("call @g("), "{printed}");
}
