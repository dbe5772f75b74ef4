mod algebra;
mod custom;
mod files;
mod limits;
mod round_trip;

use odsgen_runtime::driver::{self, Output};
use odsgen_runtime::text::ForeignInputAdvice;
use odsgen_runtime::{Context, Registry};

fn opt(flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    driver::run(Registry::new(), ["--allow-unregistered-dialect"].iter().chain(flags), input)
}

fn context() -> Context {
    let mut cx = Context::new(Registry::new());
    cx.allow_unregistered_dialects(true);
    cx
}

#[test]
fn builtin_types_and_attributes_print_as_mlir_prints_them() {
    let output = opt(&["--split-input-file"], include_str!("builtin.mlir"));
    assert_eq!((output.stderr.as_str(), output.stdout.as_str()), ("", include_str!("builtin.out")));
}

#[test]
fn only_the_locations_of_ops_are_defined_after_them() {
    assert_eq!(
        opt(&["--mlir-print-debuginfo"], include_str!("locations.mlir")).stdout,
        include_str!("locations.out")
    );
}

#[test]
fn errors_have_their_phrases_and_lines() {
    let output = opt(&["--split-input-file", "--verify-diagnostics"], include_str!("errors.mlir"));
    assert_eq!((output.success, output.stderr.as_str()), (true, ""));
}

#[test]
fn large_constants_are_printed_in_hex_or_left_out() {
    let input = r#""my.op"() {a = dense<[1, 2, 3]> : tensor<3xi8>, b = dense<[true, false, true]> : tensor<3xi1>} : () -> ()"#;
    let hex = opt(&["--mlir-print-elementsattrs-with-hex-if-larger=2"], input).stdout;
    assert!(hex.contains(r#"a = dense<"0x010203"> : tensor<3xi8>, b = dense<"0x05">"#), "{hex}");
    let elided = opt(&["--mlir-elide-elementsattrs-if-larger", "2"], input).stdout;
    assert!(elided.contains("a = dense_resource<__elided__> : tensor<3xi8>"), "{elided}");
}

#[test]
fn aliases_inside_unknown_types_are_written_out() {
    let input = r##"!t = i1 #a = [!t] "my.op"() : () -> !my.type<#a, "#a", #a<1>, #b, !t>"##;
    assert!(opt(&[], input).stdout.contains(r##"!my.type<[i1], "#a", #a<1>, #b, i1>"##));
}

#[test]
fn unknown_syntax_gets_advice() {
    let mut registry = Registry::new();
    registry.add_item(ForeignInputAdvice("ask a friend"));
    let stderr = driver::run(registry, ["--allow-unregistered-dialect"], "other.op").stderr;
    let parts = ["help: ", "generic form", "--import", "; or ask a friend"];
    assert!(parts.iter().all(|part| stderr.contains(part)), "{stderr}");
}
