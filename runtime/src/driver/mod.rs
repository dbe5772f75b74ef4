//! The command line of the `-opt` tools, and the passes that it runs.
//!
//! A tool is a registry and one call:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let registry = odsgen_runtime::Registry::new(); // and each dialect's `register(&mut registry)`
//!     odsgen_runtime::driver::main(registry)
//! }
//! ```
//!
//! A [`Pass`], a [`Flag`] or a [`Bridge`] joins the tool through [`Registry::add_item`].

mod arguments;
#[doc(hidden)]
pub mod defined;
mod embedded;
mod evaluation;
mod expectations;
mod extend;
mod foreign_flags;
mod help;
mod input;
mod instruments;
mod output;
mod pass;
mod pipeline;
mod session;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

pub use self::defined::{DefinedPass, RunPass};
pub use self::embedded::check_as_flagged;
pub use self::extend::{Bridge, Flag, FlagValue, not_written_yet, verify};
pub use self::pass::{BatchRunner, OptionKind, Pass, PassOptions};
pub use self::pipeline::{Pipeline, PipelineError};
use self::session::Session;
use crate::Registry;

/// Runs the tool on the arguments and standard streams of the process. Its memory is left for the
/// exit to free.
pub fn main(registry: Registry) -> ExitCode {
    let mut arguments = std::env::args_os();
    let path = arguments.next().unwrap_or_default();
    let has_no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let session = Session {
        tool: &Path::new(&path).file_stem().unwrap_or("opt".as_ref()).to_string_lossy(),
        stdin: &mut io::stdin(),
        stdout: &mut io::stdout(),
        stderr: &mut io::stderr(),
        colour: io::stderr().is_terminal() && !has_no_color,
        is_process: true,
    };
    if session.run(registry, arguments.collect()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// What a [`run`] wrote, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// Whether the exit status would be 0.
    pub success: bool,
    /// The standard output.
    pub stdout: String,
    /// The diagnostics.
    pub stderr: String,
}

/// Runs the tool in this process, as tests want it. `arguments` does not start with the tool's
/// name.
///
/// ```
/// use odsgen_runtime::{Registry, driver};
///
/// let output = driver::run(Registry::new(), ["--allow-unregistered-dialect"], r#""my.op"(%x) : (i32) -> ()"#);
/// assert!(output.stderr.starts_with("<stdin>:1:9: error: use of undeclared SSA value name"));
/// ```
pub fn run(
    registry: Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    stdin: impl AsRef<[u8]>,
) -> Output {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let session = Session {
        tool: "opt",
        stdin: &mut stdin.as_ref(),
        stdout: &mut stdout,
        stderr: &mut stderr,
        colour: false,
        is_process: false,
    };
    let success = session.run(registry, arguments.into_iter().map(Into::into).collect());
    Output {
        success,
        stdout: String::from_utf8_lossy(&stdout).into(),
        stderr: String::from_utf8_lossy(&stderr).into(),
    }
}

/// Prints `error` and ends the process with status 1.
///
/// It is for a hook that is not written yet, and that can neither fail nor give a cautious answer.
///
/// # Panics
/// Instead, if the context is [embedded](crate::Context::embed).
pub fn stop(cx: &crate::Context, error: crate::Diagnostic) -> ! {
    use std::io::Write;
    cx.require_owner();
    assert!(cx.heartbeat.is_none(), "{}", error.render(cx, false).trim_end());
    let _ = std::io::stderr().write_all(error.render(cx, false).as_bytes());
    std::process::exit(1)
}
