//! What is fuzzed, and how each kind of input is damaged.

use std::fs;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use odsgen::{Artifact, Config};

use crate::corpus::{self, Sample};
use crate::handles::with_other_matches;
use crate::mlir;
use crate::mutate::Mutator;
use crate::numbers::{at_the_edges, renumber};

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// Whole `.td` files, through to Rust.
    TableGen,
    /// The `assemblyFormat`s of files that are otherwise sound, through to Rust.
    Format,
    /// MLIR text, which is parsed, verified, printed in both forms and parsed again, and then
    /// cleaned up.
    Mlir,
    /// The rewrite rules and pass options of files that are otherwise sound, through to Rust.
    Rules,
    /// Pipelines and the options of passes, as a command line gives them.
    Options,
    /// Programs, each function of which is evaluated.
    Evaluator,
    /// Programs with their scripts or passes, which must keep them valid and their results the same.
    Transforms,
    /// The same, with each number and each match in turn at an extreme. These inputs come to an end.
    Edges,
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

    /// The latest panic, whoever caught it.
    pub fn panic() -> Self {
        Self::fault("panic", &crate::PANICKED_AT.lock().unwrap())
    }
}

impl Target {
    pub fn named(name: &str) -> Option<Self> {
        use Target::*;
        [TableGen, Format, Mlir, Rules, Options, Evaluator, Transforms, Edges]
            .into_iter()
            .find(|target| format!("{target:?}").to_lowercase() == name)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::TableGen | Self::Format | Self::Rules => "td",
            Self::Mlir | Self::Evaluator | Self::Transforms | Self::Edges => "mlir",
            Self::Options => "flags",
        }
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
            Self::Rules => {
                "$_ $x $x__0 $x__9 $0 $_self $_builder ? \"\" [] (either (variadic (replaceWithValue (location \
                 (returnType (addBenefit NativeCodeCall<\"$0\"> NativeCodeCallVoid<\"f($1...)\"> RustCall<\"$9\"> \
                 ConstantLikeMatcher AnyType I64Attr \"int\" \"bool\" \"-1\""
            }
            Self::Options => {
                "{ } ( ) , = \" ' [ ] {} () -1 0 true false any builtin.module func.func cse inline canonicalize \
                 max-iterations default-pipeline op-pipelines 1e999 nan"
            }
            Self::Mlir | Self::Evaluator | Self::Transforms | Self::Edges => {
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
            Self::Format | Self::Rules => {
                files.into_iter().filter(|file| !self.spots(&file.text).is_empty()).collect()
            }
            Self::Mlir => files.iter().flat_map(mlir::in_both_forms).collect(),
            Self::Evaluator => files.iter().flat_map(|file| mlir::programs(file, false)).collect(),
            Self::Transforms | Self::Edges => {
                files.iter().flat_map(|file| mlir::programs(file, true)).collect()
            }
            Self::Options => {
                let lines = files.iter().flat_map(|file| file.text.lines());
                lines.map(|line| Sample { text: line.into(), folder: folder.into() }).collect()
            }
        }
    }

    /// Damaged samples, each with the folder of its includes.
    pub fn inputs<'a>(
        self,
        samples: &'a [Sample],
        mut random: Rng,
    ) -> Box<dyn Iterator<Item = (Vec<u8>, &'a Path)> + 'a> {
        if let Self::Edges = self {
            let mut samples = Vec::from_iter(samples);
            random.shuffle(&mut samples);
            return Box::new(samples.into_iter().flat_map(|Sample { text, folder }| {
                let texts = at_the_edges(text).into_iter().chain(with_other_matches(text));
                texts.map(|text| (text.into_bytes(), folder.as_path()))
            }));
        }
        let mutator = Mutator::new(samples, self.words());
        Box::new(std::iter::repeat_with(move || self.input(samples, &mutator, &mut random)))
    }

    fn input<'a>(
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
        let input = match self {
            Self::TableGen | Self::Mlir => mutator.mutate(text, random),
            Self::Format | Self::Rules => self.damage_spots(text, mutator, random),
            // The name of the flag stays, so that no run writes a file or starts another tool.
            Self::Options => {
                let (name, value) = text.split_at(text.find('=').unwrap() + 1);
                [name.as_bytes(), &mutator.mutate(value, random)].concat()
            }
            // Other numbers leave most programs valid, and so get further.
            Self::Evaluator | Self::Transforms | Self::Edges => {
                let (run, program) = text.split_at(text.find('\n').unwrap() + 1);
                let damaged = match random.bool() {
                    true => renumber(program, random).into_bytes(),
                    false => mutator.mutate(program, random),
                };
                [run.as_bytes(), &damaged].concat()
            }
        };
        (input, folder)
    }

    /// The parts of a file that this target damages.
    fn spots(self, text: &str) -> Vec<Range<usize>> {
        if let Self::Format = self { formats(text) } else { rules_and_options(text) }
    }

    /// One damaged spot often gets through to the emitter, and many make better use of a run. But
    /// many damaged rules would only end in an error of syntax.
    fn damage_spots(self, text: &str, mutator: &Mutator, random: &mut Rng) -> Vec<u8> {
        let (mut input, spots) = (text.as_bytes().to_vec(), self.spots(text));
        let is_format = matches!(self, Self::Format);
        let only = (!is_format || random.bool()).then(|| random.choice(&spots).unwrap());
        for spot in spots.iter().rev().filter(|&spot| only.is_none_or(|only| only == spot)) {
            let mut damaged = mutator.mutate(&text[spot.clone()], random);
            damaged.retain(|byte| !is_format || !b"\"\n".contains(byte));
            input.splice(spot.clone(), damaged);
        }
        input
    }

    pub fn run(self, file: &Path, includes: &Path) -> Verdict {
        let bytes = fs::read(file).unwrap();
        match self {
            Self::TableGen | Self::Format | Self::Rules => generate(file, includes),
            Self::Mlir => mlir::exercise(bytes),
            Self::Options => mlir::run_with(&String::from_utf8_lossy(&bytes)),
            Self::Evaluator => mlir::evaluate(&String::from_utf8_lossy(&bytes)),
            Self::Transforms | Self::Edges => mlir::transform(&String::from_utf8_lossy(&bytes)),
        }
    }
}

fn generate(file: &Path, includes: &Path) -> Verdict {
    let config =
        Config::new().include_dir(includes).include_dir(crate::repository().join("ops-defs/src"));
    match config.import(true).render(Artifact::Rust, file).map_err(|error| error.to_string()) {
        Ok(_) => Verdict::Accepted,
        Err(message) if message.contains("error") => Verdict::Refused,
        Err(message) => Verdict::fault("not an error message", &message),
    }
}

/// Where the arguments of each rule and of each option of a pass are.
fn rules_and_options(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (open, close) in
        [(" Pat<", ">;"), (" Pattern<", ">;"), (" Canonical<", ">;"), ("Option<", ">,\n")]
    {
        let starts = text.match_indices(open).map(|(at, _)| at + open.len());
        found.extend(starts.filter_map(|start| Some(start..start + text[start..].find(close)?)));
    }
    found
}

/// Where the text of each format is.
fn formats(text: &str) -> Vec<Range<usize>> {
    let range = |(at, key): (usize, &str)| {
        let value = text[at + key.len()..].trim_start();
        let (open, close) =
            [("\"", "\""), ("[{", "}]")].into_iter().find(|(open, _)| value.starts_with(open))?;
        let start = text.len() - value.len() + open.len();
        Some(start..start + text[start..].find(close)?)
    };
    text.match_indices("assemblyFormat =").filter_map(range).collect()
}
