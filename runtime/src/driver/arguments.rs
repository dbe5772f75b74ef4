//! The command line, read as LLVM's tools read theirs.

use std::ffi::OsString;
use std::path::PathBuf;

use super::FlagValue::{None as Switch, Optional, Required};
use super::evaluation::Evaluation;
use super::instruments::Instruments;
use super::pass::parse_bool;
use super::{Flag, Pass, Pipeline};
use crate::Registry;
use crate::text::{PrintOptions, closest};
use crate::transform::Delegate;

const SPLIT_MARKER: &str = "// -----";

/// The flags whose values add up when they are given again.
const LISTS: [&str; 2] = ["mlir-print-ir-before", "mlir-print-ir-after"];

pub(super) const FLAGS: &[Flag] = &[
    Flag::new("o", Required("FILE"), "Write the IR to FILE, whole or not at all"),
    Flag::new(
        "pass-pipeline",
        Required("PIPELINE"),
        "Run passes, as in 'builtin.module(func.func(cse))'; also -p",
    ),
    Flag::new(
        "allow-unregistered-dialect",
        Switch,
        "Accept ops, types and attributes of unknown dialects",
    ),
    Flag::new(
        "split-input-file",
        Optional("MARKER"),
        "Process the parts between '// -----' lines one by one",
    ),
    Flag::new("output-split-marker", Required("MARKER"), "Write this line between the parts"),
    Flag::new(
        "verify-diagnostics",
        Optional("only-expected"),
        "Check diagnostics against expected-* comments",
    ),
    Flag::new("verify-each", Switch, "Verify after each pass that changed the IR; on by default"),
    Flag::new("mlir-very-unsafe-disable-verifier-on-parsing", Switch, "Do not verify the input"),
    Flag::new("verify-roundtrip", Switch, "Check that the input can be printed and read back"),
    Flag::new("no-implicit-module", Switch, "Take the input's one op as the top-level op"),
    Flag::new("mlir-print-ir-before", Required("PASSES"), "Show the IR before these passes"),
    Flag::new("mlir-print-ir-after", Required("PASSES"), "Show the IR after these passes"),
    Flag::new("mlir-print-ir-before-all", Switch, "Show the IR before each pass"),
    Flag::new("mlir-print-ir-after-all", Switch, "Show the IR after each pass"),
    Flag::new("mlir-print-ir-after-change", Switch, "Leave out the passes that changed nothing"),
    Flag::new("mlir-print-ir-after-failure", Switch, "Show the IR only after a pass that failed"),
    Flag::new("mlir-timing", Switch, "Show how long each pass took"),
    Flag::new("mlir-pass-statistics", Switch, "Show what the passes counted"),
    Flag::new("mlir-print-op-generic", Switch, "Print every op in generic form"),
    Flag::new("mlir-print-debuginfo", Switch, "Print locations"),
    Flag::new("mlir-print-local-scope", Switch, "Print without aliases"),
    Flag::new("mlir-print-skip-regions", Switch, "Print {...} for each region"),
    Flag::new(
        "mlir-print-assume-verified",
        Switch,
        "Print custom forms even of IR that was not verified",
    ),
    Flag::new(
        "mlir-elide-elementsattrs-if-larger",
        Required("N"),
        "Leave out constants of more than N elements",
    ),
    Flag::new(
        "mlir-print-elementsattrs-with-hex-if-larger",
        Required("N"),
        "Print those in hex; 100, or -1 for never",
    ),
    Flag::new("mlir-disable-threading", Switch, "Verify and print large inputs on one thread"),
    Flag::new(
        "mlir-print-op-on-diagnostic",
        Switch,
        "Accepted for mlir-opt's sake: no message repeats its op",
    ),
    Flag::new(
        "trace",
        Optional("all"),
        "Show each step of a transform script; without 'all', count the repeats",
    ),
    Flag::new(
        "trace-ir",
        Optional("all"),
        "As --trace, and show how each step changes the payload",
    ),
    Flag::new("run", Required("FUNCTION"), "Evaluate FUNCTION after the passes, and print no IR"),
    Flag::new(
        "check-behaviour",
        Switch,
        "Stop at the first step that changes what the IR computes",
    ),
    Flag::new("check-seed", Required("N"), "Draw other inputs for --check-behaviour"),
    Flag::new("max-steps", Required("N"), "Let an evaluation take N steps"),
    Flag::new("max-memory", Required("BYTES"), "Let an evaluation use this much memory"),
    Flag::new("max-call-depth", Required("N"), "Let an evaluation nest N calls"),
    Flag::new(
        "color",
        Switch,
        "Colour diagnostics; the default on a terminal, unless NO_COLOR is set",
    ),
    Flag::new("show-dialects", Switch, "List the dialects"),
    Flag::new("list-passes", Switch, "List the passes"),
    Flag::new("list-transform-ops", Switch, "List the transform ops, and where each runs"),
    Flag::new("version", Switch, "Show the version"),
    Flag::new("help", Switch, "Show this text; also -h"),
];

/// Which diagnostics `--verify-diagnostics` wants to be announced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    All,
    OnlyExpected,
}

/// What the command line asks for.
pub(super) struct Request {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub split_marker: Option<String>,
    pub output_marker: String,
    pub expectations: Option<Strictness>,
    pub verify_input: bool,
    pub verify_each: bool,
    pub print: PrintOptions,
    pub pipeline: Pipeline,
    pub evaluation: Evaluation,
    pub instruments: Instruments,
}

/// The arguments that are not simply set as flags of the registry.
#[derive(Default)]
pub(super) struct Arguments {
    input: Option<OsString>,
    output: Option<OsString>,
    /// Each flag that is not declared, and its value.
    passes: Vec<(String, String)>,
}

fn declared(registry: &Registry) -> impl Iterator<Item = &Flag> {
    FLAGS.iter().chain(registry.items())
}

impl Arguments {
    pub fn parse(registry: &mut Registry, words: Vec<OsString>) -> Result<Self, String> {
        let (mut arguments, mut words, mut only_files) =
            (Self::default(), words.into_iter(), false);
        registry.set_flag("verify-each", Some(""));
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            match text
                .strip_prefix("--")
                .or(text.strip_prefix('-'))
                .filter(|_| !only_files && text != "-")
            {
                Some("") => only_files = true,
                Some(_) if word.to_str().is_none() => {
                    return Err(format!("the argument '{text}' is not UTF-8"));
                }
                Some(flag) => arguments.flag(registry, flag, &mut words)?,
                None => {
                    if let Some(first) = arguments.input.replace(word.clone()) {
                        return Err(format!(
                            "only one input file is taken, but got '{}' and '{text}'",
                            first.display()
                        ));
                    }
                }
            }
        }
        Ok(arguments)
    }

    fn flag(
        &mut self,
        registry: &mut Registry,
        text: &str,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let (name, value) =
            text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let name = match name {
            "p" => "pass-pipeline",
            "h" => "help",
            name => name,
        };
        let Some(&flag) = declared(registry).find(|flag| flag.name == name) else {
            if let Some(refusal) = super::foreign_flags::refusal(name)
                && Pass::registered(registry, name).is_none()
            {
                return Err(refusal);
            }
            self.passes.push((name.into(), value.unwrap_or_default().into()));
            return Ok(());
        };
        match (flag.value, value.unwrap_or_default()) {
            (Switch, value) => {
                let is_on = parse_bool(value)
                    .ok_or_else(|| format!("--{name} takes true or false, not '{value}'"))?;
                registry.set_flag(flag.name, is_on.then_some(""));
            }
            (Optional(_), value) => registry.set_flag(flag.name, Some(value)),
            (Required(what), _) => {
                let value = value.map(OsString::from).or_else(|| rest.next());
                let dashes = if name.len() == 1 { "-" } else { "--" };
                let value = value.ok_or_else(|| {
                    format!("{dashes}{name} needs a value: {dashes}{name}={what}")
                })?;
                let earlier = registry.flag(name).filter(|_| LISTS.contains(&name));
                let earlier = earlier.map(|list| format!("{list},")).unwrap_or_default();
                registry.set_flag(flag.name, Some(&(earlier + &value.to_string_lossy())));
                if name == "o" {
                    self.output = Some(value);
                }
            }
        }
        Ok(())
    }

    pub fn into_request(self, registry: &Registry) -> Result<Request, String> {
        let is_set = |name| registry.flag(name).is_some();
        let path = |path: Option<OsString>| path.filter(|path| path != "-").map(PathBuf::from);
        let marker = |text: &str| if text.is_empty() { SPLIT_MARKER.into() } else { text.into() };
        let (verify_input, verify_each) =
            (!is_set("mlir-very-unsafe-disable-verifier-on-parsing"), is_set("verify-each"));
        let print = PrintOptions {
            generic: is_set("mlir-print-op-generic"),
            debug_info: is_set("mlir-print-debuginfo"),
            local_scope: is_set("mlir-print-local-scope"),
            skip_regions: is_set("mlir-print-skip-regions"),
            assume_verified: is_set("mlir-print-assume-verified") || (verify_input && verify_each),
            elide_larger_than: limit(registry, "mlir-elide-elementsattrs-if-larger", None)?,
            hex_larger_than: limit(
                registry,
                "mlir-print-elementsattrs-with-hex-if-larger",
                PrintOptions::default().hex_larger_than,
            )?,
        };
        let expectations = match registry.flag("verify-diagnostics") {
            None => None,
            Some("" | "all") => Some(Strictness::All),
            Some("only-expected") => Some(Strictness::OnlyExpected),
            Some(other) => {
                return Err(format!(
                    "--verify-diagnostics takes 'all' or 'only-expected', not '{other}'"
                ));
            }
        };
        if let Some(other) = ["trace", "trace-ir"]
            .into_iter()
            .filter_map(|name| registry.flag(name))
            .find(|value| !["", "all"].contains(value))
        {
            return Err(format!("a trace takes 'all' or nothing, not '{other}'"));
        }
        Ok(Request {
            pipeline: self.pipeline(registry)?,
            evaluation: Evaluation::from_flags(registry)?,
            instruments: Instruments::from_flags(registry, print)?,
            input: path(self.input),
            output: path(self.output),
            split_marker: registry.flag("split-input-file").map(marker),
            output_marker: registry.flag("output-split-marker").unwrap_or(SPLIT_MARKER).into(),
            expectations,
            verify_input,
            verify_each,
            print,
        })
    }

    fn pipeline(&self, registry: &Registry) -> Result<Pipeline, String> {
        let mut pipeline = Pipeline::default();
        for (name, options) in &self.passes {
            let pass = Pass::find(registry, name).ok_or_else(|| {
                let names = declared(registry)
                    .map(|flag| flag.name)
                    .chain(registry.items().map(Pass::name));
                match closest(name, names) {
                    Some(similar) => {
                        format!("unknown flag '--{name}'; did you mean '--{similar}'?")
                    }
                    None => format!(
                        "unknown flag '--{name}'; --help lists the flags and passes{}",
                        delegate_advice(registry).unwrap_or_default()
                    ),
                }
            })?;
            pipeline.push(pass, options).map_err(|error| error.to_string())?;
        }
        match registry.flag("pass-pipeline") {
            None => Ok(pipeline),
            Some(text) if self.passes.is_empty() => {
                Pipeline::parse_anchored(registry, text).map_err(|error| error.to_string())
            }
            Some(_) => {
                Err("'-pass-pipeline' option can't be used with individual pass options".into())
            }
        }
    }
}

/// How to get at the passes of a delegate that is switched off.
fn delegate_advice(registry: &Registry) -> Option<String> {
    let delegates = registry.items::<&'static dyn Delegate>();
    let idle = delegates.filter(|delegate| !delegate.is_available(registry)).last()?;
    Some(format!("; if it is a pass of {}, {}", idle.name(), idle.how_to_enable()?))
}

/// A count, where a negative one means no limit.
fn limit(registry: &Registry, name: &str, default: Option<usize>) -> Result<Option<usize>, String> {
    let Some(text) = registry.flag(name) else { return Ok(default) };
    text.parse::<i64>()
        .map(|count| count.try_into().ok())
        .map_err(|_| format!("--{name} takes a number, not '{text}'"))
}
