//! The `odsgen` command.

mod depfile;
mod new;
mod options;
mod output;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::options::{Action, Options};
use crate::diagnostic::{self, Result};
use crate::tablegen::{Loader, Records, with_big_stack};
use crate::{Artifact, Config, Rendered, prelude};

/// Runs the command on its arguments, which do not include the program's name.
pub fn main(args: impl Iterator<Item = OsString>) -> ExitCode {
    match Options::parse(args).and_then(|options| with_big_stack(|| run(&options))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

/// Unlike `eprintln!`, does not panic if standard error is closed.
fn complain(message: &dyn std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

fn run(options: &Options) -> Result<()> {
    let Rendered { text, files_read, messages, skipped } = match options.action {
        Action::Help => return output::print(options::HELP),
        Action::Version => {
            return output::print(concat!("odsgen ", env!("CARGO_PKG_VERSION"), "\n"));
        }
        Action::New => return output::print(&new::create(options)?),
        Action::WritePrelude => return write_prelude(&options.input),
        Action::Generate(artifact) => config(options).render(artifact, &options.input)?,
        Action::PrintRecords => evaluate(options, Records::to_text)?,
        Action::DumpJson => evaluate(options, Records::to_json)?,
        Action::Check => evaluate(options, |_| String::new())?,
    };
    if !messages.is_empty() {
        complain(&messages);
    }
    for line in skipped.iter().filter(|_| options.action == Action::Generate(Artifact::Rust)) {
        complain(&format_args!("warning: {line}"));
    }
    let Some(path) = &options.output else { return output::print(&text) };
    if let Some(depfile) = &options.depfile {
        let rule = depfile::rule(path, files_read.iter().map(PathBuf::as_path))?;
        output::write(depfile, &rule, false)?;
    }
    output::write(path, &text, options.write_if_changed)
}

fn write_prelude(folder: &Path) -> Result<()> {
    prelude::paths().try_for_each(|path| {
        output::create(&folder.join(path), prelude::get(path).unwrap_or_default())
    })
}

fn config(options: &Options) -> Config {
    let config = options.include_dirs.iter().fold(Config::new(), Config::include_dir);
    let config = options.macros.iter().fold(config, Config::define);
    let config = options.dialect.iter().fold(config, Config::dialect);
    config.import(options.import).edition(options.edition).refusing_all_mistakes()
}

fn evaluate(options: &Options, show: fn(&Records) -> String) -> Result<Rendered> {
    let mut loader = Loader::new(&options.include_dirs, &options.macros);
    // A command line written for `llvm-tblgen` names its folders, and must find the same files.
    if !options.include_dirs.is_empty() {
        loader.skip_own_folders();
    }
    let records = loader.load(&options.input)?;
    let files_read = records
        .files_read()
        .skip(usize::from(options.input == Path::new("-")))
        .map(Path::to_owned)
        .collect();
    let rendered = Rendered {
        text: show(&records),
        files_read,
        skipped: Vec::new(),
        messages: diagnostic::render(records.sources(), records.messages()),
    };
    // The process is about to end, which frees all of this at once.
    std::mem::forget((loader, records));
    Ok(rendered)
}
