//! A dialect written for C++, with only some of its hooks.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text;

use crate::remote::{self, SendOp};

/// Parses and verifies one op.
fn read<T>(op: &str, work: impl FnOnce(&Context, Op) -> T) -> Result<T, String> {
    let mut registry = Registry::new();
    remote::register(&mut registry);
    let cx = &mut Context::new(registry);
    let module = text::parse(cx, "test", op).and_then(|module| module.verify(cx).map(|()| module));
    let module = module.map_err(|error| error.message().to_owned())?;
    Ok(work(cx, module.regions(cx)[0].ops(cx).next().unwrap()))
}

fn round_trip(op: &str) {
    assert_eq!(read(op, |cx, op| op.display(cx).to_string()).as_deref(), Ok(op));
}

fn load(ty: &str) -> String {
    format!(r#"%0 = "remote.load"() : () -> {ty}"#)
}

#[test]
fn an_unknown_class_leaves_the_rest_of_its_constraint_in_force() {
    round_trip(&load("tensor<i8>"));
    let refusal = read(&load("f32"), |_, _| ()).unwrap_err();
    assert!(refusal.contains("must be tensor of 32-bit float or quantized values"), "{refusal}");
}

#[test]
fn one_trait_serves_each_use_of_a_directive() {
    round_trip("remote.lock with 3 : i64");
    round_trip("remote.unlock with 3 : i64");
    round_trip("%0 = remote.one : i8");
    round_trip("%a, %b = remote.two : i8");
    assert!(read("remote.lock", |_, _| ()).unwrap_err().contains("requires attribute 'key'"));
}

#[test]
fn an_attribute_that_is_kept_as_text_has_no_value() {
    let op = r#""remote.send"() <{route = #remote.route<a -> b>}> : () -> ()"#;
    assert_eq!(read(op, |cx, op| op.cast::<SendOp>(cx).unwrap().route(cx)), Ok(None));
    round_trip(op);
}

#[test]
fn a_hand_written_type_is_supplied() {
    round_trip(r#"%0 = "remote.open"() : () -> !remote.port<80>"#);
    let refusal = read(r#"%0 = "remote.open"() : () -> i8"#, |_, _| ()).unwrap_err();
    assert!(refusal.contains("must be port"), "{refusal}");
}

#[test]
fn a_trait_may_name_an_accessor_of_cpp() {
    round_trip(r#"%0 = "remote.copy"() : () -> i8"#);
}
