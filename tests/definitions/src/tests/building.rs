//! Builders, accessors and setters.

use super::*;
use crate::names::{KeywordsOp, ReservedOpBuilder};
use crate::shapes::{BlendOp, CompareOp, CountOp, SettingsOp};
use crate::values::{Hazard, Phase, RecipeAttr};

#[test]
fn segment_sizes_follow_the_operands() {
    with_rewriter(|cx, [a, b, c, _]| {
        let op = BlendOp::builder().layers(&[&[c], &[], &[a, b]]).base(&[a, b]).build(cx);
        op.verify(cx).unwrap();
        assert_eq!(op.attr(cx, "operandSegmentSizes"), Some(cx.i32_array_attr(&[2, 0, 3])));
        assert_eq!((op.base(cx), op.dye(cx)), (&[a, b][..], None));
        assert_eq!(op.layers(cx), [&[c][..], &[], &[a, b]]);

        op.set_dye(cx, Some(c));
        op.set_layers(cx, &[&[b]]);
        op.verify(cx).unwrap();
        assert_eq!(op.operands(cx), [a, b, c, b]);
        assert_eq!((op.dye(cx), op.layer_sizes(cx)), (Some(c), &[1][..]));

        BlendOp::builder().build(cx).verify(cx).unwrap();
    });
}

#[test]
fn what_is_left_out_has_its_default() {
    with_rewriter(|cx, _| {
        let op = SettingsOp::builder(200, -1, 0.5, "me", Phase::Gas).build(cx);
        op.verify(cx).unwrap();
        assert_eq!(
            (op.level(cx), op.slot(cx), op.gain(cx), op.owner(cx), op.phase(cx)),
            (200, -1, 0.5, "me", Phase::Gas)
        );
        assert_eq!(
            (op.note(cx), op.sealed(cx), op.offset(cx), op.limit(cx)),
            (None, false, -3, None)
        );
        assert_eq!((op.steps(cx), op.steps_attr(cx)), (vec![], None));
        assert_eq!(op.hazard(cx), Hazard::HOT | Hazard::TOXIC);
        assert_eq!(
            show(cx, op),
            "\"lab.settings\"() <{gain = 5.000000e-01 : f32, hazard = #lab.hazard<hot|toxic>, \
             level = 200 : ui8, limit = [], offset = -3 : i64, owner = @me, phase = 5 : i32, \
             slot = -1 : index}> : () -> ()"
        );
    });
}

#[test]
fn setters_store_what_accessors_read() {
    with_rewriter(|cx, _| {
        let (recipe, index) =
            (RecipeAttr::get(cx, "tea", &[1], crate::Ratio(1, 2)), cx.index_type());
        let builder = SettingsOp::builder(0, 0, 0.0, "me", Phase::Solid)
            .note("first")
            .sealed(true)
            .steps(&[4, -5]);
        let op = builder.weights(&[0.25]).kinds(&[index]).recipe(recipe).limit(Some(7)).build(cx);
        op.verify(cx).unwrap();
        assert_eq!((op.note(cx), op.sealed(cx), op.steps(cx)), (Some("first"), true, vec![4, -5]));
        assert_eq!((op.weights(cx), op.kinds(cx)), (Some(vec![0.25]), Some(vec![index])));
        assert_eq!((op.recipe(cx), op.limit(cx)), (Some(recipe), Some(7)));

        op.set_note(cx, None);
        op.set_sealed(cx, false);
        op.set_steps(cx, &[]);
        op.set_weights(cx, Some(&[]));
        op.set_hazard(cx, Hazard::NONE);
        op.set_limit(cx, None);
        op.verify(cx).unwrap();
        assert_eq!((op.note_attr(cx), op.sealed_attr(cx), op.steps(cx)), (None, None, vec![]));
        assert_eq!(
            (op.weights(cx), op.hazard(cx), op.limit(cx)),
            (Some(vec![]), Hazard::NONE, None)
        );
    });
}

#[test]
fn result_types_are_inferred() {
    with_rewriter(|cx, [a, b, ..]| {
        let op = CompareOp::builder(a, b).build(cx);
        assert_eq!(
            show(cx, op),
            "%equal, %larger, %pair = \"lab.compare\"(%a, %b) : (i32, i32) -> (i1, i32, tuple<i32>)"
        );
        let op = CountOp::builder(9).build(cx);
        assert_eq!(op.result(cx).ty(cx), cx.int_type(9));
    });
}

#[test]
fn keywords_are_names_like_any_other() {
    with_rewriter(|cx, [a, b, c, _]| {
        let op = KeywordsOp::builder(a, b, c, a, b, 4, c).r#async(true).build(cx);
        op.verify(cx).unwrap();
        assert_eq!(
            [op.r#fn(cx), op.self_(cx), op.crate_(cx), op.super_(cx), op.r#gen(cx), op.class(cx)],
            [a, b, c, a, b, c]
        );
        assert_eq!((op.r#while(cx), op.r#async(cx), op.r#match(cx)), (4, true, op.regions(cx)[0]));
        assert_eq!(op.attr(cx, "while"), Some(cx.i32_attr(4)));
    });
}

#[test]
fn no_argument_name_is_reserved() {
    with_rewriter(|cx, [a, b, c, _]| {
        let op = ReservedOpBuilder::new("one", "two", a, b, c).build_(true).build(cx);
        assert_eq!(
            (op.name(cx), op.name_attr(cx), op.build(cx), op.new(cx)),
            ("one", "two", true, false)
        );
        assert_eq!([op.builder(cx), op.cx(cx), op.verify(cx)], [a, b, c]);
        assert_eq!(Op::from(op).name(cx), "lab.reserved");
    });
}
