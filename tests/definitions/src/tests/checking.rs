//! Constraints, and the hooks that stand in for C++.

use super::*;

fn refusal(text: &str) -> Option<String> {
    parse_op(&mut context(), text).err().map(|error| error.message().to_owned())
}

fn picky(size: i64, types: &str) -> Option<String> {
    refusal(&format!("%x:2 = \"lab.picky\"() <{{size = {size}}}> : () -> ({types})"))
}

#[test]
fn rust_and_cpp_predicates_combine() {
    assert_eq!(picky(6, "i8, i3"), None);
    let message = "'lab.picky' op attribute 'size' failed to satisfy constraint: \
                   64-bit signless integer attribute that is even whose minimum value is 4";
    assert_eq!(picky(7, "i8, i3").unwrap(), message);
    assert_eq!(picky(2, "i8, i3").unwrap(), message);
}

#[test]
fn hooks_stand_in_for_cpp() {
    assert_eq!(
        picky(6, "i16, i3").unwrap(),
        "'lab.picky' op result #0 must be narrow integer, but got 'i16'"
    );
    assert_eq!(
        picky(6, "i8, i4").unwrap(),
        "'lab.picky' op result #1 must be odd integer, but got 'i4'"
    );
}

#[test]
fn traits_are_checked_in_upstreams_words() {
    assert_eq!(
        refusal("%x:3 = \"lab.compare\"(%a, %b) : (i32, i32) -> (i1, i32, i32)").unwrap(),
        "'lab.compare' op failed to verify that the pair holds the larger"
    );
    assert_eq!(
        refusal("%x:3 = \"lab.compare\"(%a, %b) : (i32, i32) -> (i1, i8, tuple<i8>)").unwrap(),
        "'lab.compare' op failed to verify that all of {left, right, larger} have same type"
    );
}

#[test]
fn an_import_uses_the_hooks_that_exist() {
    assert_eq!(refusal("%x = far.plain : f32"), None);
    assert_eq!(refusal("\"far.checked\"() : () -> ()").unwrap(), "'far.checked' op is never right");
}

#[test]
fn a_type_is_of_its_cpp_base_class() {
    assert_eq!(refusal("\"lab.wash\"(%f) : (!lab.flask<2 of i8>) -> ()"), None);
    assert_eq!(
        refusal("\"lab.wash\"(%a) : (i32) -> ()").unwrap(),
        "'lab.wash' op operand #0 must be glassware, but got 'i32'"
    );
}
