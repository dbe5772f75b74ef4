//! Files as people save them.

use super::opt;

const CLEAN: &str = "// café\n\"my.op\"() {a = \"é\", b = #my.a<1,\n2>} : () -> ()\n";

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect()
    };
    let variants: [Vec<u8>; 7] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace(" : ", "\t:\t").trim_end().into(),
        [b"// caf\xe9\n", CLEAN.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let clean = opt(&[], CLEAN);
    assert!(clean.success);
    variants.iter().for_each(|variant| assert_eq!(opt(&[], variant), clean));
}

#[test]
fn a_stray_byte_in_a_string_keeps_its_value() {
    assert!(
        opt(&[], b"\"my.op\"() {a = \"caf\xe9\"} : () -> ()").stdout.contains(r#"a = "caf\E9""#)
    );
}

#[test]
fn causes_are_named() {
    for (input, cause) in [
        (
            "\"my.op\"()\u{a0}: () -> ()".as_bytes(),
            "<stdin>:1:10: error: unexpected character U+00A0, a non-breaking",
        ),
        ("\u{201c}my.op\u{201d}() : () -> ()".as_bytes(), "a curly quote"),
        (
            "caf\u{e9}.op".as_bytes(),
            "<stdin>:1:4: error: unexpected character U+00E9; only strings and comments",
        ),
        (b"\"my.op\"() \xe9", "the byte 0xE9 is not UTF-8"),
        (b"\"my.op\"() {a,} : () -> ()", "remove the trailing comma"),
        (br#"{-# external_resources: {tool: {text: "a\n" : i32}} #-}"#, "expected ',' or '}'"),
        (b"ML\xefR\x0d", "is MLIR bytecode"),
        (b"/\0/\0", "UTF-16 with no byte-order mark"),
    ] {
        let output = opt(&[], input);
        assert!(!output.success && output.stderr.contains(cause), "{}", output.stderr);
    }
    assert!(opt(&[env!("CARGO_MANIFEST_DIR")], "").stderr.contains("it is a directory"));
}

#[test]
fn the_caret_is_under_the_fault() {
    let expected =
        "<stdin>:2:14: error: use of undeclared SSA value name\n        \"my.é\"(%a, %b)";
    let stderr =
        opt(&[], "%a = \"my.op\"() : () -> i1\n\t\"my.é\"(%a, %b) : (i1, i1) -> ()").stderr;
    assert_eq!(stderr, format!("{expected} : (i1, i1) -> ()\n{:19}^\n", ""));
}
