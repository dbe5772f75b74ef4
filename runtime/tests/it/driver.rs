//! The command line, passes and pipelines.

use std::fs;
use std::path::Path;

use odsgen_runtime::driver::{self, Bridge, Flag, FlagValue, OptionKind, Output, Pass};
use odsgen_runtime::text::PrintOptions;
use odsgen_runtime::{Context, Op, Registry, Verified};

const OP: &str = r#""my.op"() : () -> ()"#;

struct Shout;

impl Bridge for Shout {
    fn print(&self, cx: &mut Context, _: Op, _: PrintOptions) -> Option<Verified<String>> {
        cx.registry().flag("shout").map(|text| Ok(text.to_uppercase()))
    }
}

fn opt(flags: &[&str], input: &str) -> Output {
    let echo = Pass::new("echo", "Writes its options", |cx, op, options| {
        let values = (
            options.text("text"),
            options.bool("flag"),
            options.integer("count"),
            options.list("list"),
        );
        cx.write_output(&format!("{} {values:?}\n", op.symbol_name(cx).unwrap_or("top")));
        Ok(())
    });
    let kinds = [
        ("text", OptionKind::Text),
        ("flag", OptionKind::Bool),
        ("count", OptionKind::Integer),
        ("list", OptionKind::List),
    ];
    let mut registry = Registry::new();
    registry
        .add_item(kinds.into_iter().fold(echo, |pass, (name, kind)| pass.option(name, kind, "")));
    registry.add_item(Pass::new("erase-first", "Erases an op, used or not", |cx, op, _| {
        let first = op.walk(cx).nth(1).unwrap();
        cx.erase_op(first);
        Ok(())
    }));
    registry.add_item(Flag::new(
        "shout",
        FlagValue::Required("TEXT"),
        "Prints TEXT and not the IR",
    ));
    registry.add_item::<&'static dyn Bridge>(&Shout);
    driver::run(registry, ["-allow-unregistered-dialect"].iter().chain(flags), input)
}

#[test]
fn passes_get_their_options() {
    let output = opt(
        &["--echo=text={a b} flag count=-3 list=x,'y,z' list=w", "-echo", "--shout", "done"],
        OP,
    );
    let expected = "top (Some(\"a b\"), Some(true), Some(-3), [\"x\", \"y,z\", \"w\"])\ntop (None, None, None, [])\nDONE\n";
    assert_eq!(output.stdout, expected);
}

#[test]
fn pipelines_nest() {
    let module =
        |name| format!("\"builtin.module\"() ({{ {OP} }}) {{sym_name = \"{name}\"}} : () -> ()\n");
    let input = format!("{}{OP}\n{}", module("a"), module("b"));
    let output = opt(&["-p", "builtin.module( any(echo{ count=1 }) , echo)", "--shout="], &input);
    assert_eq!(
        output.stdout,
        "a (None, None, Some(1), [])\nb (None, None, Some(1), [])\ntop (None, None, None, [])\n\n"
    );
}

#[test]
fn mistakes_are_explained() {
    for (flags, message) in [
        (&["--ecko"][..], "unknown flag '--ecko'; did you mean '--echo'?"),
        (&["--echo=cuont=1"], "no such option cuont"),
        (&["--echo=count=x"], "must be an integer, not 'x'"),
        (&["-o"], "-o needs a value"),
        (&["a", "b"], "only one input file"),
        (&["--pass-pipeline=echo"], "wrapped with the anchor operation type"),
        (&["--pass-pipeline=any(echo"], "unbalanced parentheses"),
        (&["--pass-pipeline=any(echo{)"], "missing closing '}'"),
        (&["--pass-pipeline=any(other)"], "'other' does not refer to a registered pass"),
        (&["--pass-pipeline=any(echo)", "--echo"], "can't be used with individual pass options"),
        (&["--pass-pipeline=my.op(echo)"], "can't run 'my.op' pass manager on 'builtin.module' op"),
        (
            &["--pass-pipeline=any(my.op(echo))"],
            "trying to schedule a pass on an unregistered operation",
        ),
        (&["--allow-unregistered-dialect=false"], "with an unregistered dialect"),
    ] {
        let output = opt(flags, OP);
        assert!(!output.success && output.stderr.contains(message), "{flags:?}: {}", output.stderr);
    }
}

#[test]
fn a_pass_that_breaks_the_ir_fails() {
    let input = "%x = \"my.op\"() : () -> i1\n\"my.op\"(%x) : (i1) -> ()";
    assert!(opt(&["--erase-first"], input).stderr.starts_with("<stdin>:2:1: error: "));
    assert!(
        opt(&["--erase-first", "--verify-each=false"], input)
            .stdout
            .contains("<<UNKNOWN SSA VALUE>>")
    );
}

#[test]
fn help_lists_what_was_added() {
    let help = opt(&["-h"], "").stdout;
    assert!(
        ["--shout=TEXT", "--echo", "count=N", "--split-input-file"]
            .iter()
            .all(|part| help.contains(part)),
        "{help}"
    );
}

#[test]
fn parts_fail_alone_and_keep_their_lines() {
    let output =
        opt(&["--split-input-file", "--shout=ok"], &format!("{OP}\n// -----\n\n?\n// -----\n{OP}"));
    assert_eq!((output.success, output.stdout.as_str()), (false, "OK\n// -----\n// -----\nOK\n"));
    assert!(output.stderr.starts_with("<stdin>:4:1: error: "), "{}", output.stderr);
}

#[test]
fn expectations_are_checked_both_ways() {
    let bad = r#""my.op"(%x) : (i1) -> ()"#;
    let complaint = |flag: &str, input: String| {
        let output = opt(&[flag], &input);
        assert_eq!(output.success, output.stderr.is_empty());
        output.stderr.lines().next().unwrap_or_default().to_owned()
    };
    for (input, wanted) in [
        (format!("{bad} // expected-error {{{{undeclared}}}}"), ""),
        (
            format!(
                "// expected-error@below{{{{use}}}}\n// expected-error @+1 {{{{name}}}}\n{bad}\n"
            ),
            "\"name\" was not produced",
        ),
        (format!("{bad}\n// expected-error-re @above {{{{use {{{{o. [a-z]+}}}} SSA}}}}"), ""),
        (
            format!("{bad}\n// expected-error-re @-1 {{{{{{{{(}}}}}}}}"),
            "<stdin>:2:4: error: invalid regex",
        ),
        (
            format!("{bad} // expected-remark {{{{use}}}}"),
            "'error' diagnostic emitted when expecting a 'remark'",
        ),
        (
            format!("{OP} // expected-note @unknown {{{{x}}}}"),
            "expected note \"x\" was not produced",
        ),
        (bad.into(), "<stdin>:1:9: error: unexpected error: use of undeclared"),
    ] {
        let got = complaint("--verify-diagnostics", input.clone());
        assert!(got.contains(wanted) && got.is_empty() == wanted.is_empty(), "{input}: {got}");
    }
    assert_eq!(complaint("--verify-diagnostics=only-expected", bad.into()), "");
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("output-{}", std::process::id()));
    let path = folder.join("in-place.mlir");
    let file = path.to_str().unwrap();
    assert!(opt(&["-o", file], OP).stderr.contains("cannot write output file"));
    fs::create_dir_all(&folder).unwrap();
    for (before, after) in [("broken", "broken"), (OP, "OK\n")] {
        fs::write(&path, before).unwrap();
        assert_eq!(opt(&[file, "-o", file, "--shout=ok"], "").success, before == OP);
        assert_eq!(fs::read_to_string(&path).unwrap(), after);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
    fs::remove_dir_all(&folder).unwrap();
}
