//! The TableGen language.
//!
//! Each `pass/tablegen/NAME.td` must print exactly `NAME.records`, and each `fail/tablegen/NAME.td`
//! must be refused with exactly `NAME.stderr`. Set `BLESS=1` to rewrite those.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The exit status, standard output and standard error of `odsgen`.
pub fn odsgen(folder: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_odsgen")).args(args).current_dir(folder).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// A new folder that holds `files`.
pub fn folder_with(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("language").join(name);
    let _ = fs::remove_dir_all(&folder);
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
    folder
}

fn check_fixtures(folder: &str, extension: &str, status: i32) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|found| found == "td")).collect();
    assert!(!sources.is_empty());
    for source in sources {
        let (code, stdout, stderr) =
            odsgen(&folder, &[source.file_name().unwrap().to_str().unwrap()]);
        let (actual, expected) = (stdout + &stderr, source.with_extension(extension));
        if std::env::var_os("BLESS").is_some() {
            fs::write(&expected, &actual).unwrap();
        }
        let is_expected = code == Some(status) && actual == fs::read_to_string(expected).unwrap();
        assert!(is_expected, "{} now gives {code:?}:\n{actual}", source.display());
    }
}

#[test]
fn records() {
    check_fixtures("tests/pass/tablegen", "records", 0);
}

#[test]
fn errors() {
    check_fixtures("tests/fail/tablegen", "stderr", 1);
}

fn evaluate(name: &str, text: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    odsgen(&folder_with(name, &[("main.td", text.as_ref())]), &["main.td"])
}

#[track_caller]
fn assert_refused(name: &str, text: &str, message: &str) {
    let (code, _, stderr) = evaluate(name, text);
    assert!(
        code == Some(1) && stderr.contains(message) && stderr.contains("main.td:"),
        "{code:?}: {stderr:.2000}"
    );
}

#[test]
fn files_as_editors_save_them() {
    let clean = "// note\n#ifndef A\ndef Cafe { code text = [{é\nü}]; }\n#endif\n";
    let expected = evaluate("saved", clean);
    assert!(expected.1.contains("[{é\nü}]"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 7] = [
        clean.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace(' ', "\t").into(),
        clean.trim_end().into(),
        [b"// \xE9\xFF\n/* \x80 */\n", clean.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(evaluate("saved", variant), expected);
    }
    assert_eq!(evaluate("saved", "").0, Some(0));
}

#[test]
fn pasted_characters_are_named() {
    assert_refused("pasted", "def\u{A0}A;", "non-breaking space");
    assert_refused("pasted", "def A { string s = \u{201C}a\u{201D}; }", "curly quote");
    assert_refused("pasted", "def A { string s = \"a\u{201D}; }", "curly quote");
    assert_refused("pasted", "include \u{201C}a.td\u{201D}", "curly quote");
    assert_refused("pasted", "d\0e\0f\0", "UTF-16");
}

#[test]
fn includes_are_looked_up_in_order() {
    let main = br#"include "a.td" include "b.td" include "mlir/IR/OpBase.td""#;
    let folder = folder_with(
        "lookup",
        &[
            ("src/main.td", main),
            ("a.td", b"def FromWorkingDirectory;"),
            ("lib/a.td", b"wrong"),
            ("lib/b.td", b"def FromIncludeFolder;"),
            ("src/b.td", b"wrong"),
            ("src/beside.td", br#"include "nested\c.td""#),
            ("src/nested/c.td", b"def FromBeside;"),
            ("folder.td", br#"include "lib""#),
        ],
    );
    let (code, stdout, stderr) = odsgen(&folder, &["-I", "lib", "src/main.td"]);
    assert_eq!(code, Some(0), "{stderr}");
    for name in ["FromWorkingDirectory", "FromIncludeFolder", "AnyType"] {
        assert!(stdout.contains(&format!("def {name} {{")), "{name}");
    }
    assert!(odsgen(&folder, &["src/beside.td"]).1.contains("def FromBeside {"));
    assert_eq!(odsgen(&folder, &["--gen-rust", "-I", "lib", "src/beside.td"]).0, Some(0));
    assert!(
        odsgen(&folder, &["-I", "lib", "src/beside.td"])
            .2
            .contains("where `llvm-tblgen` does not look")
    );
    for input in ["lib", "folder.td"] {
        assert!(odsgen(&folder, &[input]).2.contains("it is a folder, not a file"));
    }
}

/// Statements and values that are nested `depth` deep, in each way that the language has.
fn nestings(depth: usize) -> [String; 7] {
    let around = |open: &str, inner: &str, close: &str| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    [
        format!("defvar x = {};", around("[", "1", "]")),
        format!("class C<int n> {{ int x = {}; }} def A : C<1>;", around("!add(1, ", "n", ")")),
        format!("def op; def A {{ dag d = {}; }}", around("(op ", "1", ")")),
        format!("def A {{ {} x; }}", around("list<", "int", ">")),
        around("foreach i = [1] in { ", "def A;", " }"),
        around("if 0 then {} else ", "def A;", ""),
        format!("class C {{ int x; }} {}", around("let x = 1 in ", "def A : C;", "")),
    ]
}

#[test]
fn deep_nesting_works_up_to_a_limit() {
    for text in nestings(990) {
        assert_eq!(evaluate("deep", &text).0, Some(0), "{text:.60}");
    }
    for text in nestings(20_000) {
        assert_refused("deep", &text, "nesting is deeper than 1000 levels");
    }
}

#[test]
fn endless_recursion_is_refused() {
    assert_refused(
        "endless",
        "class C<int n> { C next = C<!add(n, 1)>; } def A : C<0>;",
        "instantiated recursively",
    );
    assert_refused(
        "endless",
        "class C<int n> { C same = C<n>; } def A : C<0>;",
        "instantiated recursively",
    );
    assert_refused("endless", "class A; class B : A; class A : B;", "would derive from itself");
    assert_refused("endless", "def A { int x; int y = x; let x = y; }", "depends on itself");
    assert_refused(
        "endless",
        "def o; defvar d = !foldl((o), !range(9999), d, i, (o d));",
        "levels deep",
    );
}

#[test]
fn huge_values_are_refused() {
    assert_refused("huge", "defvar x = !range(1000000000);", "a list of 1000000000 elements");
    assert_refused("huge", "foreach i = 0...9223372036854775807 in def;", "a list of");
    assert_refused("huge", "def A { bits<4000000000> x; }", "the width of `bits`");
    assert_refused(
        "huge",
        r#"defvar s = !foldl("x", !range(64), s, i, s # s);"#,
        "this string is longer",
    );
    assert_refused("huge", "def o; defvar d = !foldl((o), !range(64), d, i, (o d, d));", "parts");
}

#[test]
fn json_has_llvms_shape() {
    let text = b"class C { bits<2> b = 1; dag d = (? \"q\\\"\":$n); field int u; }\n\
                 #ifdef X\ndef A : C;\n#endif\n";
    let (_, json, _) =
        odsgen(&folder_with("json", &[("a.td", text)]), &["-dump-json", "-DX", "a.td"]);
    let expected = concat!(
        r#"{"!instanceof":{"C":["A"]},"!tablegen_json_version":1,"#,
        r#""A":{"!anonymous":false,"!fields":["u"],"#,
        r#""!locs":["a.td:3"],"!name":"A","!superclasses":["C"],"b":[1,0],"#,
        r#""d":{"args":[["q\"","n"]],"kind":"dag","#,
        r#""operator":null,"printable":"(? \"q\"\":$n)"},"u":null}}"#,
    );
    assert_eq!(json.trim_end(), expected);
}

#[test]
fn output_is_written_whole_or_not_at_all() {
    let files: &[(&str, &[u8])] =
        &[("a b.td", b"include \"c.td\""), ("c.td", b"def C;"), ("bad.td", b"def")];
    let folder = folder_with("output", files);
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(odsgen(&folder, &["bad.td", "-o", "bad.td"]).0, Some(1));
    assert_eq!(read("bad.td"), "def");

    let args = ["a b.td", "-o", "out", "-d=out.d", "--write-if-changed"];
    assert_eq!(odsgen(&folder, &args).0, Some(0));
    assert!(read("out").contains("def C {"));
    assert_eq!(read("out.d"), "out: a\\ b.td c.td\n");
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    fs::File::options()
        .write(true)
        .open(folder.join("out"))
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    assert_eq!(odsgen(&folder, &args).0, Some(0));
    assert_eq!(folder.join("out").metadata().unwrap().modified().unwrap(), long_ago);

    assert!(odsgen(&folder, &["c.td", "-o", "none/out"]).2.contains("cannot write `none/out`"));
    if cfg!(target_os = "linux") {
        assert!(
            odsgen(&folder, &["c.td", "-o", "/dev/full"])
                .2
                .contains("cannot write `/dev/full`: No space left")
        );
    }
    assert!(odsgen(&folder, &["--dump-jsno"]).2.contains("did you mean `--dump-json`?"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len() + 2);
}
