//! `Config`: which file a record goes to, what is read and written, and the other artifacts.

use std::fs;
use std::path::{Path, PathBuf};

use odsgen::{Artifact, Config};

const DIALECT: &str = r#"
#ifndef BASE
#define BASE
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def Lab : Dialect { let name = "lab"; }
def Tone : I32EnumAttr<"Tone", "", [I32EnumAttrCase<"dark", 0>]>;
#endif
"#;

/// A new folder with `base.td` and these files.
fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generation").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    files
        .iter()
        .chain(&[("base.td", DIALECT)])
        .for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    folder
}

fn op(name: &str) -> String {
    let body = "let arguments = (ins Tone:$tone); \
                let assemblyFormat = \"custom<Shade>($tone) attr-dict\";";
    format!("include \"base.td\"\ndef {name}Op : Op<Lab, \"{name}\"> {{ {body} }}")
}

#[test]
fn a_crate_generates_each_record_and_hook_once() {
    let folder = folder("once", &[("one.td", &op("One")), ("two.td", &op("Two"))]);
    let roots = ["one.td", "two.td"].map(|name| folder.join(name));
    Config::new().out_dir(&folder).module("one.td", "crate::first").compile_all(roots).unwrap();
    let [one, two] =
        ["one.rs", "two.rs"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    for definition in ["define_enum!", "define_dialect!", "pub trait ShadeDirective"] {
        assert!(one.contains(definition) && !two.contains(definition), "{definition}");
    }
    assert!(two.contains("-> crate::first::Tone") && two.contains("crate::first::Helpers::"));
}

#[test]
fn another_crates_records_are_referred_to() {
    let root = folder("other", &[("ops.td", &op("Own"))]).join("ops.td");
    for config in
        [Config::new().module("base.td", "::paint"), Config::new().record("Tone", "::paint")]
    {
        let text = config.render(Artifact::Rust, &root).unwrap().text;
        assert!(text.contains("-> ::paint::Tone") && !text.contains("define_enum!"));
    }
    let error =
        Config::new().module("base.td", "not a path").render(Artifact::Rust, &root).unwrap_err();
    assert_eq!(error.to_string(), "error: `not a path` is not the path of a Rust module");
}

#[test]
fn the_preludes_records_are_generated_only_from_a_root() {
    let types = "mlir/Dialect/Transform/IR/TransformTypes.td";
    let user = folder("prelude", &[("ops.td", &format!("include \"{types}\""))]).join("ops.td");
    let defines_type = |root: &Path| {
        Config::new().render(Artifact::Rust, root).unwrap().text.contains("AnyOpType")
    };
    assert!(defines_type(Path::new(types)) && !defines_type(&user));
}

#[test]
fn exactly_the_files_on_disk_that_were_read_are_watched() {
    let files =
        [("top.td", "include \"next.td\""), ("next.td", "include \"base.td\""), ("unused.td", "")];
    let folder = folder("watched", &files);
    let read = Config::new().render(Artifact::Rust, folder.join("top.td")).unwrap().files_read;
    assert_eq!(read, ["top.td", "next.td", "base.td"].map(|name| folder.join(name)));
}

#[test]
fn an_unchanged_output_is_left_alone() {
    let folder = folder("unchanged", &[]);
    let compile = || Config::new().out_dir(&folder).compile(folder.join("base.td")).unwrap();
    let (output, long_ago) =
        (folder.join("base.rs"), std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 20));
    compile();
    fs::File::options().write(true).open(&output).unwrap().set_modified(long_ago).unwrap();
    compile();
    assert_eq!(fs::metadata(&output).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn two_roots_cannot_share_an_output() {
    let error = Config::new().out_dir("unused").compile_all(["a/ops.td", "b/ops.td"]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "error: `a/ops.td` and `b/ops.td` would both be written to `ops.rs`"
    );
}

const DYE: &str = r#"include "base.td"
def DyeOp : Op<Lab, "dye"> {
  let summary = "Dyes a <sample>";
  let arguments = (ins Arg<Type<CPred<"isPorous($_self)">, "porous type">, "what is dyed">:$sample,
                       OptionalAttr<Tone>:$tone);
  let assemblyFormat = "$sample attr-dict `:` type($sample)";
  let hasVerifier = 1;
  let extraClassDeclaration = "int depth();";
}"#;

#[test]
fn the_report_lists_what_is_not_translated() {
    let root = folder("report", &[("dye.td", DYE)]).join("dye.td");
    let expected = "\
ops: 1, of which 0 have only constraints that translate
  lab.dye (dye.td:2): untranslated
    constraint needs hook `IsPorous`: a call of C++ code
    skipped: `extraClassDeclaration`
    must implement `Verify`
      fn verify(self, cx: &Context) -> Verified

dialects: 1, of which 1 have only constraints that translate
  lab (base.td:6): translated

hooks to implement on `Helpers`: 1
  IsPorous (dye.td:2): the C++ function `isPorous`
    fn is_porous(cx: &Context, argument_0: Type) -> bool
";
    assert_eq!(Config::new().render(Artifact::Report, root).unwrap().text, expected);
}

#[test]
fn the_reference_shows_syntax_and_parts() {
    let root = folder("reference", &[("dye.td", DYE)]).join("dye.td");
    let text = Config::new().render(Artifact::Reference, root).unwrap().text;
    for line in [
        "`lab.dye`: Dyes a \\<sample\\>.",
        "lab.dye $sample attr-dict `:` type($sample)",
        "| `sample` | porous type | what is dyed |",
        "| `dark` | 0 | `Dark` |",
    ] {
        assert!(text.lines().any(|found| found == line), "no `{line}` in:\n{text}");
    }
}

#[test]
fn the_reference_keeps_markdown_and_covers_interfaces() {
    let text = r#"include "base.td"
def Other : Dialect { let name = "other"; }
def Wet : OpInterface<"Wet"> { let methods = [InterfaceMethod<"How wet.", "int", "getWater">]; }
def OtherOp : Op<Other, "op">;
def RinseOp : Op<Lab, "rinse", [Wet, Commutative]> {
  let description = [{
    ````
    ```
    ````
    > A [link](x) <b>here</b>.
  }];
}"#;
    let root = folder("markdown", &[("ops.td", text)]).join("ops.td");
    let reference = Config::new().dialect("lab").render(Artifact::Reference, &root).unwrap().text;
    for part in [
        "````\n```\n````\n> A [link](x) <b>here</b>.\n",
        "- Defined at `ops.td:5`.\n- Traits: `Commutative`.\n- Interfaces: `Wet`.\n",
        "fn water(self, cx: &Context) -> i64\n```\n\nHow wet.",
    ] {
        assert!(reference.contains(part), "no `{part}` in:\n{reference}");
    }
    assert!(!reference.contains("other.op"));
    let error = Config::new().dialect("lap").render(Artifact::Reference, &root).unwrap_err();
    assert_eq!(error.to_string(), "error: the file defines nothing of a dialect `lap`");
}

#[test]
fn an_imports_report_ranks_the_missing_hooks() {
    let custom = "def ByHandOp : Op<Lab, \"by_hand\"> { let hasCustomAssemblyFormat = 1; }";
    let checked = "def CheckedOp : Op<Lab, \"checked\"> { let hasVerifier = 1; }";
    let text = [checked, custom, &op("One"), &op("Two")].join("\n");
    let text = format!("include \"base.td\"\n{text}");
    let root = folder("ranking", &[("ops.td", &text)]).join("ops.td");
    let report = Config::new().import(true).render(Artifact::Report, root).unwrap().text;
    let outline = report.lines().skip_while(|line| !line.starts_with("hooks, "));
    let outline: Vec<_> = outline.filter(|line| line.starts_with(['h', '/', 'i'])).collect();
    let expected = [
        "hooks, the most needed first: 3 of 4 ops have only the generic form without them",
        "// 2 ops wait for this, 2 for nothing else (ops.td:5).",
        "impl ShadeDirective for Helpers {",
        "// 1 op waits for this, 1 for nothing else (ops.td:3).",
        "impl CustomSyntax for ByHandOp {",
        "// No op's syntax waits for this (ops.td:2).",
        "impl Verify for CheckedOp {",
    ];
    assert_eq!(outline, expected);
}

#[test]
fn what_is_skipped_is_summed_up_by_kind() {
    let skips = |name: &str| {
        format!("def {name} : Op<Lab, \"{name}\"> {{ let extraClassDeclaration = \"int x;\"; }}\n")
    };
    let marked = "def C : Op<Lab, \"c\", [NativeOpTrait<\"Odd\">]>;";
    let text = format!("include \"base.td\"\n{}{}{marked}", skips("A"), skips("B"));
    let root = folder("skipped", &[("ops.td", &text)]).join("ops.td");
    let warnings = |config: Config| config.render(Artifact::Rust, &root).unwrap().skipped;
    let class_code = "C++ members of a class give no code: ops.td:2 and 1 more; \
                      see `odsgen --report` [class-code]";
    assert_eq!(warnings(Config::new()).len(), 2);
    assert_eq!(warnings(Config::new().allow("native-traits")), [class_code]);
    let error = Config::new().allow("all").render(Artifact::Rust, &root).unwrap_err();
    assert!(error.to_string().starts_with("error: `all` is no kind of warning"));
}

#[test]
fn a_mistake_in_a_rule_or_a_pass_fails_only_the_second_edition() {
    let text = r#"include "base.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
def NegOp : Op<Lab, "neg"> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }
def Unbound : Pat<(NegOp $x), (NegOp $y)>;
def Dashed : Pass<"--dashed">;"#;
    let root = folder("tolerated", &[("ops.td", text)]).join("ops.td");
    let first = Config::new().render(Artifact::Rust, &root).unwrap();
    assert!(first.text.contains("lab.neg") && !first.text.contains("dashed"));
    let warning = "rules or passes have a mistake, and give no code: ops.td:6 and 1 more";
    assert!(first.skipped.iter().any(|line| line.starts_with(warning)), "{:?}", first.skipped);
    let second = Config::new().edition(odsgen::Edition::V2).render(Artifact::Rust, &root);
    assert_eq!(second.unwrap_err().to_string().matches("error: ").count(), 2);
}

#[test]
fn deep_predicates_translate() {
    let predicate = format!("{}F32.predicate{}", "Neg<".repeat(500), ">".repeat(500));
    let text = format!(
        "include \"base.td\"\ndef D : Op<Lab, \"d\"> {{ let arguments = (ins \
         Type<{predicate}>:$a); }}"
    );
    let root = folder("deep", &[("ops.td", &text)]).join("ops.td");
    let report = Config::new().render(Artifact::Report, &root).unwrap().text;
    assert!(report.contains("lab.d") && !report.contains("untranslated"), "{report}");
    assert!(Config::new().render(Artifact::Rust, root).is_ok());
}

#[test]
fn a_format_cannot_nest_without_end() {
    let text = format!(
        "include \"base.td\"\ndef D : Op<Lab, \"d\"> {{ let assemblyFormat = {:?}; }}",
        "(".repeat(200_000)
    );
    let root = folder("deep-format", &[("ops.td", &text)]).join("ops.td");
    let error = Config::new().render(Artifact::Rust, root).unwrap_err().to_string();
    assert!(
        error.contains("nested more than 512 levels deep") && error.contains("ops.td:2:"),
        "{error:.2000}"
    );
}

/// Any damage to a format is either accepted or refused with an error, and never panics.
#[test]
fn damaged_formats_never_panic() {
    let words = "( ) ^ ? : , | ` `` `x` `,` $a $b $c $r $none \" \"t\" é attr-dict operands \
                 params type( ref( struct( qualified( functional-type( oilist( custom<F>( )? ):(";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut next = |limit: usize| random.usize(..limit);
    let mut text = String::from("include \"base.td\"\n");
    for index in 0..1500 {
        let good = [
            "( `x` $a ^ )? oilist( `y` $b ) custom<F>( $c , ref( $a ) ) type( $r ) attr-dict",
            "`x` ( struct( $a , $b ) ^ )? $c",
        ];
        let mut format: Vec<_> = good[index % 2].split(' ').collect();
        for _ in 0..=next(2) {
            let at = next(format.len());
            format.splice(
                at..at + next(2),
                (0..next(2)).map(|_| words[next(words.len())]).collect::<Vec<_>>(),
            );
        }
        let head = match index % 2 {
            0 => format!(
                "Op<Lab, \"o{index}\"> {{ let arguments = (ins Optional<I32>:$a, UnitAttr:$b, \
                 I32Attr:$c); let results = (outs AnyType:$r);"
            ),
            _ => format!(
                "TypeDef<Lab, \"T{index}\"> {{ let mnemonic = \"t{index}\"; let parameters = (ins \
                 OptionalParameter<\"int\">:$a, OptionalParameter<\"Type\">:$b, \"int\":$c);"
            ),
        };
        text += &format!(
            "def D{index} : {head} let assemblyFormat = [{{ {} }}]; }}\n",
            format.join(" ")
        );
    }
    let root = folder("damaged", &[("ops.td", &text)]).join("ops.td");
    assert!(
        Config::new()
            .render(Artifact::Rust, root)
            .unwrap_err()
            .to_string()
            .contains("in the format of")
    );
}

/// Everything but the bodies of translated functions, which follow the spelling of the C++, must be
/// the same. `tests/definitions` runs those functions against LLVM's headers when
/// `LLVM_INCLUDE_DIR` is set.
#[test]
#[ignore = "needs MLIR 22's headers in LLVM_INCLUDE_DIR"]
fn llvms_headers_give_the_same_code_as_the_prelude() {
    let headers = std::env::var_os("LLVM_INCLUDE_DIR").expect("LLVM_INCLUDE_DIR is set");
    for name in ["values", "shapes", "syntax", "names", "script", "foreign"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../tests/definitions/td/{name}.td"));
        let [ours, theirs] = [Config::new(), Config::new().include_dir(&headers)].map(|config| {
            let text = config.render(Artifact::Rust, &root).unwrap().text;
            text.split("\n\n")
                .filter(|item| !item.trim_start().starts_with("fn function_"))
                .collect::<Vec<_>>()
                .join("\n")
        });
        let difference = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
        assert_eq!((difference, ours.len()), (None, theirs.len()), "{name}.td");
    }
}
