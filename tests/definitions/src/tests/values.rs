//! Enums, types, attributes and interfaces.

use odsgen_runtime::DefinedEnum;
use odsgen_runtime::text::{parse_attr, parse_type};

use super::*;
use crate::Ratio;
use crate::shapes::SourceOp;
use crate::values::{FlaskType, Hazard, LabelledInterface, Phase, RecipeAttr, WeighedInterface};

#[test]
fn enums_convert_to_and_from_text_and_numbers() {
    assert_eq!((Phase::Gas.to_string(), Phase::Gas.value()), ("thin air".to_owned(), 5));
    assert_eq!((Phase::from_value(1), Phase::from_value(2)), (Some(Phase::Liquid), None));
    assert_eq!(("frozen".parse(), Phase::Frozen), (Ok(Phase::Solid), Phase::Solid));
    assert!("plasma".parse::<Phase>().is_err());

    let both = Hazard::HOT | Hazard::TOXIC;
    assert_eq!((both.to_string(), "toxic | hot".parse()), ("hot|toxic".to_owned(), Ok(both)));
    assert_eq!((both.without(Hazard::HOT), Hazard::from_value(2)), (Hazard::TOXIC, None));
}

#[test]
fn a_type_is_the_same_built_or_parsed() {
    let mut cx = context();
    for (age, phase, text) in [
        (None, Phase::Liquid, "!lab.flask<3 of i8>"),
        (Some(-2), Phase::Liquid, "!lab.flask<3 of i8, age = -2>"),
        (None, Phase::Solid, "!lab.flask<3 of i8, phase = solid>"),
    ] {
        let flask = FlaskType::get(&cx, 3, cx.int_type(8), age, phase);
        assert_eq!(flask.display(&cx).to_string(), text);
        assert_eq!(parse_type(&mut cx, text).unwrap().cast(&cx), Some(flask));
        assert_eq!((flask.size(&cx), flask.age(&cx), flask.phase(&cx)), (3, age, phase));
    }
    let error = parse_type(&mut cx, "!lab.flask<3 of i9>").unwrap_err();
    assert_eq!(
        error.message(),
        "failed to verify 'content': 32-bit float or 8-bit signless integer"
    );
}

#[test]
fn a_parameter_can_be_a_rust_type() {
    let mut cx = context();
    let text = "#lab.recipe<\"tea\"[4, 5] 1 : 3>";
    let recipe: RecipeAttr = parse_attr(&mut cx, text).unwrap().cast(&cx).unwrap();
    assert_eq!(
        (recipe.title(&cx), recipe.steps(&cx), recipe.ratio(&cx)),
        ("tea", vec![4, 5], Ratio(1, 3))
    );
    assert_eq!(recipe.display(&cx).to_string(), text);
}

#[test]
fn a_mnemonic_can_be_an_alias() {
    let mut cx = context();
    let module = parse(&mut cx, "test.mlir", "lab.heat 1 {mark = #lab.stamp}").unwrap();
    assert!(print(&cx, module, Default::default()).starts_with("#stamp = #lab.stamp\n"));
}

#[test]
fn interfaces_are_cast_to_and_attached() {
    let mut cx = context();
    let flask: WeighedInterface =
        FlaskType::get(&cx, 3, cx.int_type(8), None, Phase::Gas).cast(&cx).unwrap();
    assert_eq!((flask.weight(&cx, 5), flask.is_fragile(&cx)), (15, false));
    assert!(!cx.index_type().is::<WeighedInterface>(&cx));

    let label = |cx: &mut Context, text| {
        parse_op(cx, text).unwrap().cast::<LabelledInterface>(cx).map(|op| op.label(cx).to_owned())
    };
    assert_eq!(label(&mut cx, "%n = lab.count 4").unwrap(), "counter");
    assert_eq!(label(&mut cx, ""), None);
    let mut registry = registry();
    registry.attach::<LabelledInterface, SourceOp, _>();
    assert_eq!(label(&mut Context::new(registry), "").unwrap(), "lab.source");
}

#[test]
fn parameters_give_the_type_and_are_checked_together() {
    let mut cx = context();
    assert_eq!(parse_attr(&mut cx, "#lab.dose<3 : i8>").unwrap().ty(&cx), Some(cx.int_type(8)));
    let mut refusal = |text| parse_attr(&mut cx, text).unwrap_err().message().to_owned();
    assert_eq!(refusal("#lab.dose<30>"), "failed to verify that the amount is small");
    assert_eq!(refusal("#lab.dose<unit>"), "failed to verify 'amount': IntegerAttr");
}
