//! The `odsgen` command.

mod options;
mod output;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use self::options::{Action, Options};
use crate::diagnostic::{self, Result};
use crate::tablegen::{Loader, with_big_stack};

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
    match options.action {
        Action::Help => return output::print(options::HELP),
        Action::Version => return output::print(concat!("odsgen ", env!("CARGO_PKG_VERSION"), "\n")),
        _ => {}
    }
    let mut loader = Loader::new(&options.include_dirs, &options.macros);
    let records = loader.load(&options.input)?;
    if !records.messages().is_empty() {
        complain(&diagnostic::render(records.sources(), records.messages()));
    }
    let text = match options.action {
        Action::PrintRecords => records.to_text(),
        Action::DumpJson => records.to_json(),
        Action::Check | Action::Help | Action::Version => String::new(),
    };
    match &options.output {
        None => output::print(&text)?,
        Some(path) => {
            if let Some(depfile) = &options.depfile {
                let inputs = records.files_read().skip(usize::from(options.input == Path::new("-")));
                output::write(depfile, &output::make_rule(path, inputs), false)?;
            }
            output::write(path, &text, options.write_if_changed)?;
        }
    }
    // The process is about to end, which frees all of this at once.
    std::mem::forget((loader, records));
    Ok(())
}
