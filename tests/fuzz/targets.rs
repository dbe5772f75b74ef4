//! What is fuzzed, and what counts as a fault besides a panic.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use odsgen::{Artifact, Config};
use odsgen_runtime::driver::Pipeline;
use odsgen_runtime::text::{self, PrintOptions, Source};
use odsgen_runtime::{Context, Diagnostic, Op, Rewriter};

use crate::corpus::{self, Sample};
use crate::mutate::Mutator;

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// Whole `.td` files, through to Rust.
    TableGen,
    /// The `assemblyFormat`s of files that are otherwise sound, through to Rust.
    Format,
    /// MLIR text, which is parsed, verified, printed in both forms and parsed again, and then
    /// cleaned up.
    Mlir,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Refused,
    Fault(String),
}

impl Verdict {
    pub fn fault(kind: &str, detail: &str) -> Self {
        Self::Fault(format!("{kind}: {detail}"))
    }
}

impl Target {
    pub fn named(name: &str) -> Option<Self> {
        [Self::TableGen, Self::Format, Self::Mlir]
            .into_iter()
            .find(|target| format!("{target:?}").to_lowercase() == name)
    }

    pub fn extension(self) -> &'static str {
        if let Self::Mlir = self { "mlir" } else { "td" }
    }

    /// Tokens worth trying anywhere.
    pub fn words(self) -> &'static str {
        match self {
            Self::TableGen => {
                "? [] \"\" {} # ... NAME int bit bits<2> string dag code list<int> class def defm defvar let in if \
                 foreach multiclass field assert !add !sub !mul !div !shl !sra !srl !if !cond !eq !lt !size !head !tail \
                 !range !substr !find !subst !foreach !foldl !filter !cast<string> !isa<int> !con !dag !getdagarg \
                 !setdagarg !listsplat !listconcat !interleave !logtwo !repr !strconcat"
            }
            Self::Format => {
                "( ) ^ ? : , | ` `` `x` `,` `\\n` attr-dict attr-dict-with-keyword prop-dict operands results regions \
                 successors params type( ref( struct( qualified( functional-type( oilist( custom<F>( )? ):("
            }
            Self::Mlir => {
                "i0 i1 i32 si8 ui64 i128 index f16 f32 f64 none ? * [] {} () unit true \"\" tensor memref vector \
                 tensor<*xf32> tensor<f32> tensor<0xi1> memref<*xf32> memref<f32> vector<[2]xi1> complex<f32> tuple<> \
                 !transform.any_value !transform.param<i64> array<i32> array<i64> affine_map<()->()> floordiv mod"
            }
        }
    }

    pub fn samples(self, folder: &Path) -> Vec<Sample> {
        let files = corpus::read(folder, self.extension());
        match self {
            Self::TableGen => files,
            Self::Format => {
                files.into_iter().filter(|file| !formats(&file.text).is_empty()).collect()
            }
            Self::Mlir => files.iter().flat_map(in_both_forms).collect(),
        }
    }

    /// A damaged sample, and the folder of its includes.
    pub fn input<'a>(
        self,
        samples: &'a [Sample],
        mutator: &Mutator,
        random: &mut Rng,
    ) -> (Vec<u8>, &'a Path) {
        let mut sample = random.choice(samples).unwrap();
        // A file with includes takes a hundred times as long, so it gets fewer turns.
        for _ in 0..3 {
            if matches!(self, Self::TableGen) && sample.text.contains("include \"") {
                sample = random.choice(samples).unwrap();
            }
        }
        let Sample { text, folder } = sample;
        let Self::Format = self else { return (mutator.mutate(text, random), folder) };
        // One damaged format often gets through to the emitter, and many make better use of a run.
        let (mut input, formats) = (text.clone().into_bytes(), formats(text));
        let only = (random.usize(..2) == 0).then(|| random.choice(&formats).unwrap());
        for format in formats.iter().rev().filter(|&format| only.is_none_or(|only| only == format))
        {
            let mut damaged = mutator.mutate(&text[format.clone()], random);
            damaged.retain(|byte| !b"\"\n".contains(byte));
            input.splice(format.clone(), damaged);
        }
        (input, folder)
    }

    pub fn run(self, file: &Path, includes: &Path) -> Verdict {
        if let Self::Mlir = self {
            return exercise(fs::read(file).unwrap());
        }
        let config = Config::new()
            .include_dir(includes)
            .include_dir(crate::repository().join("ops-defs/src"));
        match config.import(true).render(Artifact::Rust, file).map_err(|error| error.to_string()) {
            Ok(_) => Verdict::Accepted,
            Err(message) if message.contains("error") => Verdict::Refused,
            Err(message) => Verdict::fault("not an error message", &message),
        }
    }
}

/// Where the text of each format is.
fn formats(text: &str) -> Vec<std::ops::Range<usize>> {
    let range = |(at, key): (usize, &str)| {
        let value = text[at + key.len()..].trim_start();
        let (open, close) =
            [("\"", "\""), ("[{", "}]")].into_iter().find(|(open, _)| value.starts_with(open))?;
        let start = text.len() - value.len() + open.len();
        Some(start..start + text[start..].find(close)?)
    };
    text.match_indices("assemblyFormat =").filter_map(range).collect()
}

fn context() -> Context {
    static REGISTRY: std::sync::LazyLock<odsgen_runtime::Registry> =
        std::sync::LazyLock::new(odsgen_tests::registry);
    let mut cx = Context::new(REGISTRY.clone());
    cx.allow_unregistered_dialects(true);
    cx
}

fn print(cx: &Context, module: Op, generic: bool) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.assume_verified) = (generic, true);
    text::print(cx, module, options)
}

/// Each part of a file, and its generic form too: damage to that reaches the verifiers with no
/// parser in the way.
fn in_both_forms(file: &Sample) -> Vec<Sample> {
    let mut texts = Vec::new();
    for part in file.text.split("// -----") {
        let mut cx = context();
        let code = part.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
        texts.push(code.collect());
        texts.extend(text::parse(&mut cx, "sample", part).map(|module| print(&cx, module, true)));
    }
    texts.into_iter().map(|text| Sample { text, folder: file.folder.clone() }).collect()
}

pub fn exercise(bytes: Vec<u8>) -> Verdict {
    let Ok(source) = Source::decode("input", bytes) else { return Verdict::Refused };
    let mut cx = context();
    let module = match text::parse_source(&mut cx, &source) {
        Ok(module) => module,
        Err(error) if error.render(&cx, false).contains("error: ") => return Verdict::Refused,
        Err(error) => return Verdict::fault("not an error message", &error.render(&cx, false)),
    };
    for generic in [true, false] {
        let (printed, mut other) = (print(&cx, module, generic), context());
        if let Err(error) = text::parse(&mut other, "printed", &printed) {
            return Verdict::fault("what was printed is refused", &message(&other, &error));
        }
    }
    let clean_up = Pipeline::parse(cx.registry(), "canonicalize,cse").unwrap();
    match clean_up.run(&mut Rewriter::new(&mut cx), module) {
        Ok(()) => Verdict::Accepted,
        Err(error) => Verdict::fault("a clean-up breaks the IR", &message(&cx, &error)),
    }
}

/// The first line of an error, without its location.
fn message(cx: &Context, error: &Diagnostic) -> String {
    let text = error.render(cx, false);
    text.lines().next().and_then(|line| line.split_once("error: ")).unwrap_or_default().1.to_owned()
}
