//! The command line. As in LLVM's tools, a long flag starts with one dash or two.

use std::ffi::OsString;
use std::path::PathBuf;

use super::new::Origin;
use crate::diagnostic::{Error, Result, nearest};
use crate::{Artifact, Edition};

pub(super) const HELP: &str = "\
Generates Rust ops for MLIR's Transform dialect from TableGen definitions.

Usage: odsgen [ACTION] [OPTION]... [FILE.td]
       odsgen new DIR [--from FILE.td]... [--python] [--path FOLDER | --git URL] [OPTION]...
       odsgen prelude DIR

Commands:
  new                  Make a crate with an op, a test and the tool DIR-opt
  prelude              Write the built-in .td files to DIR, for a language server

Actions:
  --gen-rust           Print the Rust that a build script would generate
  --gen-python         Print a Python module with a class for each op and enum
  --gen-op-doc         Print a reference of the ops, types, attributes and interfaces in Markdown
  --gen-dialect-doc    The same
  --gen-pass-doc       Print a reference of the passes in Markdown
  --report             List the C++ that is not translated, and the hooks to write
  --print-records      Print every class and def (the default)
  --dump-json          Print every def as JSON, as llvm-tblgen does
  --null-backend       Only check the file

Options:
  --import             Make every hook optional, for a dialect written for C++
  --edition N          Generate by the rules of edition 1 (the default) or 2
  --dialect NAME       Limit a reference to one dialect
  -I DIR               Look for includes in DIR
  -D NAME              Define a preprocessor macro
  -o FILE              Write to FILE instead of standard output
  -d FILE              Write a Makefile rule that lists the files read; needs -o
  --write-if-changed   Leave the output file alone if it would stay the same
  --from FILE          For `new`: use these definitions, and write an impl for each hook
  --python             For `new`: also build a wheel, with the ops as Python classes
  --path FOLDER        For `new`: where odsgen's crates are; by default, where it was built
  --git URL            For `new`: the repository of odsgen's crates
  -h, --help           Print this help
  --version            Print the version

With `-` or no file, reads standard input.
";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Generate(Artifact),
    PrintRecords,
    DumpJson,
    Check,
    New,
    WritePrelude,
    Help,
    Version,
}

const ACTIONS: &[(&str, Action)] = &[
    ("gen-rust", Action::Generate(Artifact::Rust)),
    ("gen-python", Action::Generate(Artifact::Python)),
    ("gen-op-doc", Action::Generate(Artifact::Reference)),
    ("gen-pass-doc", Action::Generate(Artifact::PassReference)),
    ("gen-dialect-doc", Action::Generate(Artifact::Reference)),
    ("report", Action::Generate(Artifact::Report)),
    ("print-records", Action::PrintRecords),
    ("dump-json", Action::DumpJson),
    ("null-backend", Action::Check),
];

const COMMANDS: &[(&str, Action)] = &[("new", Action::New), ("prelude", Action::WritePrelude)];

pub(super) struct Options {
    pub action: Action,
    /// The file, or the folder of a command.
    pub input: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    /// `None` for standard output.
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub write_if_changed: bool,
    pub import: bool,
    pub edition: Edition,
    pub dialect: Option<String>,
    /// The files given with `--from`.
    pub definitions: Vec<PathBuf>,
    pub origin: Origin,
    /// Whether a new crate also builds a wheel.
    pub python: bool,
}

impl Options {
    pub fn parse(args: impl Iterator<Item = OsString>) -> Result<Options> {
        let mut args = args.peekable();
        let command =
            COMMANDS.iter().find(|(name, _)| args.next_if(|first| first == name).is_some());
        let mut options = Options {
            action: command.map_or(Action::PrintRecords, |&(_, action)| action),
            input: "-".into(),
            include_dirs: Vec::new(),
            macros: Vec::new(),
            output: None,
            depfile: None,
            write_if_changed: false,
            import: false,
            edition: Edition::default(),
            dialect: None,
            definitions: Vec::new(),
            origin: Origin::default(),
            python: false,
        };
        let (mut inputs, mut action_flag) = (Vec::new(), None);
        while let Some(arg) = args.next() {
            let text = arg.to_string_lossy();
            let Some(flag) =
                text.strip_prefix("--").or(text.strip_prefix('-')).filter(|_| text != "-")
            else {
                inputs.push(arg);
                continue;
            };
            if options.take_new_flag(flag, &mut args)? {
                continue;
            }
            if let Some((name, _)) =
                command.filter(|_| !flag.starts_with(['I', 'D', 'h']) && flag != "import")
            {
                return Err(Error::message(format_args!(
                    "`odsgen {name}` does not take `{text}`\n  = help: see `odsgen --help`"
                )));
            }
            if let Some(&(name, action)) = ACTIONS.iter().find(|(name, _)| *name == flag) {
                if let Some(other) = action_flag.replace(name).filter(|&other| other != name) {
                    return Err(Error::message(format_args!(
                        "`--{other}` and `--{name}` cannot be used together"
                    )));
                }
                options.action = action;
                continue;
            }
            // The value of a one-letter flag is the rest of the word, or else the next word.
            let mut value = || match &flag[1..] {
                "" => args
                    .next()
                    .ok_or_else(|| Error::message(format_args!("`{text}` needs a value"))),
                rest => Ok(rest.strip_prefix('=').unwrap_or(rest).into()),
            };
            match flag.split_once('=').map_or(flag, |(name, _)| name) {
                "" if flag.is_empty() => inputs.extend(args.by_ref()),
                "h" | "help" => return Ok(Options { action: Action::Help, ..options }),
                "version" => return Ok(Options { action: Action::Version, ..options }),
                "write-if-changed" if !flag.contains('=') => options.write_if_changed = true,
                "import" if !flag.contains('=') => options.import = true,
                "edition" => options.edition = edition(&long_value(flag, &mut args)?)?,
                "dialect" => {
                    let name = long_value(flag, &mut args)?;
                    options.dialect = Some(name.to_string_lossy().into_owned());
                }
                // Builds pass these to LLVM's tools. We give no such warning, and our Markdown
                // needs nothing of Hugo.
                "no-warn-on-unused-template-args" | "allow-hugo-specific-features" => {}
                "o" => {
                    options.output =
                        Some(value()?.into()).filter(|path: &PathBuf| path.as_os_str() != "-")
                }
                "d" => options.depfile = Some(value()?.into()),
                _ if flag.starts_with('I') => options.include_dirs.push(value()?.into()),
                _ if flag.starts_with('D') => {
                    options.macros.push(value()?.to_string_lossy().into_owned())
                }
                _ => return Err(unknown_flag(&text, flag)),
            }
        }
        if let [first, second, ..] = &inputs[..] {
            let (first, second) = (first.display(), second.display());
            return Err(Error::message(format_args!(
                "expected one input file, got `{first}` and `{second}`"
            )));
        }
        if let Some((name, _)) = command.filter(|_| inputs.is_empty()) {
            return Err(Error::message(format_args!(
                "`odsgen {name}` needs the folder to write to"
            )));
        }
        options.input = inputs.pop().map_or(options.input, PathBuf::from);
        if options.dialect.is_some() && options.action != Action::Generate(Artifact::Reference) {
            return Err(Error::message("`--dialect` is an option of `--gen-op-doc`"));
        }
        if options.depfile.is_some() && options.output.is_none() {
            return Err(Error::message("`-d` must be used together with `-o`"));
        }
        Ok(options)
    }

    /// Says whether `flag` is one that only `odsgen new` has.
    fn take_new_flag(
        &mut self,
        flag: &str,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<bool> {
        let name = flag.split_once('=').map_or(flag, |(name, _)| name);
        if !["from", "path", "git"].contains(&name) && flag != "python" {
            return Ok(false);
        }
        if self.action != Action::New {
            return Err(Error::message(format_args!("`--{name}` is an option of `odsgen new`")));
        }
        if flag == "python" {
            self.python = true;
            return Ok(true);
        }
        let value = long_value(flag, rest)?;
        match name {
            "from" => self.definitions.push(value.into()),
            "path" => self.origin = Origin::Folder(value.into()),
            _ => self.origin = Origin::Git(value.to_string_lossy().into_owned()),
        }
        Ok(true)
    }
}

/// The value of `--flag=VALUE` or of `--flag VALUE`.
fn long_value(flag: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<OsString> {
    match flag.split_once('=') {
        Some((_, value)) => Ok(value.into()),
        None => rest.next().ok_or_else(|| Error::message(format_args!("`--{flag}` needs a value"))),
    }
}

fn edition(number: &OsString) -> Result<Edition> {
    match number.to_str() {
        Some("1") => Ok(Edition::V1),
        Some("2") => Ok(Edition::V2),
        _ => Err(Error::message(format_args!("the edition is 1 or 2, not `{}`", number.display()))),
    }
}

fn unknown_flag(written: &str, flag: &str) -> Error {
    let known = HELP.split_whitespace().filter_map(|word| word.strip_prefix("--"));
    let help = nearest(flag, known)
        .map_or("see `odsgen --help`".into(), |near| format!("did you mean `--{near}`?"));
    Error::message(format_args!("unknown flag `{written}`\n  = help: {help}"))
}
