//! Each `fail/ods/NAME.td` must be refused with exactly `NAME.stderr`. Set `BLESS=1` to rewrite
//! those.

use std::path::Path;
use std::process::Command;

fn check(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fail/ods");
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen"));
    let output =
        command.args(["--gen-rust", &format!("{name}.td")]).current_dir(&folder).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    let (actual, expected) =
        (String::from_utf8(output.stderr).unwrap(), folder.join(format!("{name}.stderr")));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&expected, &actual).unwrap();
    }
    assert!(actual == std::fs::read_to_string(expected).unwrap(), "{name}.td now gives:\n{actual}");
}

macro_rules! fixtures {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

fixtures!(
    arguments,
    effects,
    format_ambiguity,
    format_meaning,
    format_syntax,
    name_clashes,
    passes,
    rules,
    rust_code,
    rust_methods,
    types_and_enums,
    unknown_field
);
