mod building;
mod checking;
mod custom_builders;
mod importing;
mod methods;
mod script;
mod text;
mod values;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{parse, print};

fn registry() -> Registry {
    use crate::{foreign, names, script, shapes, syntax, values};
    let mut registry = Registry::new();
    for register in [
        values::register,
        shapes::register,
        syntax::register,
        names::register,
        script::register,
        foreign::register,
    ] {
        register(&mut registry);
    }
    assert_eq!(registry.clashes(), [""; 0]);
    registry
}

fn context() -> Context {
    let mut cx = Context::new(registry());
    cx.allow_unregistered_dialects(true);
    cx
}

/// Defines `%a`, `%b` and `%c` of type `i32`, and `%f`, a flask.
const VALUES: &str = "%a, %b, %c, %f = lab.source : i32, i32, i32, !lab.flask<2 of i8>";

/// The last op of `text`, which may use [`VALUES`].
fn parse_op(cx: &mut Context, text: &str) -> Parsed<Op> {
    let module = parse(cx, "test.mlir", &format!("{VALUES}\n{text}"))?;
    Ok(module.regions(cx)[0].ops(cx).last().unwrap())
}

/// The text of `op`, with the names of [`VALUES`].
fn show(cx: &Context, op: impl Into<Op>) -> String {
    let names = [("%0#0", "%a"), ("%0#1", "%b"), ("%0#2", "%c"), ("%0#3", "%f")];
    names
        .iter()
        .fold(print(cx, op, Default::default()), |text, (number, name)| text.replace(number, name))
}

/// Runs `test` with a rewriter that inserts after [`VALUES`], which it is given.
fn with_rewriter(test: impl FnOnce(&mut Rewriter, [Value; 4])) {
    let mut cx = context();
    let source = parse_op(&mut cx, "").unwrap();
    let values = source.results(&cx).try_into().unwrap();
    let mut rewriter = Rewriter::new(&mut cx);
    rewriter.set_insertion_point(InsertPoint::After(source));
    test(&mut rewriter, values);
}
