//! What an op prints, it parses.

use super::*;

#[track_caller]
fn prints(input: &str, expected: &str) {
    let mut cx = context();
    let op = parse_op(&mut cx, input).unwrap();
    assert_eq!(show(&cx, op), expected);
    let again = parse_op(&mut cx, expected).unwrap();
    assert_eq!(again.attrs(&cx), op.attrs(&cx));
}

#[track_caller]
fn round_trips(text: &str) {
    prints(text, text);
}

#[test]
fn groups_that_start_alike_look_ahead() {
    round_trips("lab.heat 1");
    round_trips("lab.heat 1, stir = 2");
    round_trips("lab.heat 1, rest = 3");
    round_trips("lab.heat 1, stir = 2, rest = 3");
    round_trips("lab.move %a, %b");
    round_trips("lab.move %a, %b, %c");
}

#[test]
fn groups_nest_deeply() {
    let levels = |count| (0..count).map(|level| format!(" below {level}")).collect::<String>();
    [0, 3, 500]
        .map(|count| format!("lab.drill{}", levels(count)))
        .iter()
        .for_each(|text| round_trips(text));
}

#[test]
fn an_optional_attribute_needs_no_group() {
    round_trips("lab.wait for \"bell\"");
    prints("lab.wait for", "lab.wait for ");
}

#[test]
fn clauses_come_in_any_order() {
    round_trips("lab.store %f : <2 of i8>");
    prints(
        "lab.store %f mind #lab.hazard<toxic> as \"thin air\" cold : !lab.flask<2 of i8>",
        "lab.store %f cold as \"thin air\" mind<toxic> : <2 of i8>",
    );
}

#[test]
fn properties_have_their_own_syntax() {
    round_trips("lab.tune hazard<hot> [\"x\", \"y\"] to 4");
    round_trips("lab.tune hazard<none> [] to none");
}

#[test]
fn a_directive_gets_typed_arguments() {
    round_trips("lab.span 3 + 4 [%a, %b]");
    prints("\"lab.span\"() <{low = 1, high = 10}> : () -> ()", "lab.span 1 + 9 []");
}

#[test]
fn an_imported_op_without_its_directive_stays_generic() {
    round_trips("\"far.fancy\"() <{size = 1 : i64}> : () -> ()");
}

#[test]
fn an_imported_type_without_its_syntax_is_kept_as_text() {
    let mut cx = Context::new(registry());
    let op = parse_op(&mut cx, "%x = far.make_blob : !far.blob<4 * (rows)>").unwrap();
    assert_eq!(show(&cx, op), "%1 = far.make_blob : !far.blob<4 * (rows)>");
    assert_eq!(
        parse_op(&mut cx, "%x = far.plain : !far.blub").unwrap_err().message(),
        "unknown type `blub` in dialect `far`"
    );
}

#[test]
fn one_type_can_give_a_list() {
    let mut cx = context();
    let text = "%g = lab.source : (i32, i32) -> (i1, f32)\n\
                %r:2 = lab.call %g(%a, %b) : (i32, i32) -> (i1, f32)";
    let op = parse_op(&mut cx, text).unwrap();
    assert_eq!(show(&cx, op), "%2:2 = lab.call %1(%a, %b) : (i32, i32) -> (i1, f32)");
}
