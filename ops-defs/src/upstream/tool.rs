//! Finds `mlir-opt`, notes its version, and runs it on files in a private folder.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, thread};

use odsgen_runtime::{Context, Registry};

use super::probe::Answers;
use super::process::{self, Folder};

const MAJOR_VERSION: &str = "22";
const DEFAULT_NAMES: [&str; 2] = ["mlir-opt-22", "mlir-opt"];

/// How many lines of what a failed tool said are repeated.
const SHOWN_LINES: usize = 5;

pub const ANY_DIALECT: &str = "--allow-unregistered-dialect";
pub const UNVERIFIED: &str = "--mlir-very-unsafe-disable-verifier-on-parsing";

/// Flags that a call can do without, if the tool is too old or too new for them.
const DISPENSABLE: [&str; 2] = [UNVERIFIED, "--mlir-print-op-on-diagnostic=false"];

/// The flags for output that is to be read back.
pub const GENERIC: [&str; 2] = ["--mlir-print-op-generic", "--mlir-print-debuginfo"];

/// What is known about the installed tool. The copies of a registry share it.
#[derive(Default)]
pub struct Tool {
    /// What is wrong with its version, if anything.
    version: OnceLock<Option<String>>,
    has_warned: AtomicBool,
    help: OnceLock<Result<String, ToolError>>,
    /// Which of the [`DISPENSABLE`] flags it has refused.
    lacks: [AtomicBool; DISPENSABLE.len()],
    pub answers: Answers,
    /// Whether the process, and so its signals, belong to someone else's program.
    is_guest: bool,
}

impl Tool {
    pub fn for_library() -> Self {
        Self { is_guest: true, ..Self::default() }
    }

    pub fn of(registry: &Registry) -> Option<&Self> {
        registry.items::<Self>().last()
    }

    fn lacks(&self, flag: &str) -> bool {
        let mut flags = DISPENSABLE.iter().zip(&self.lacks);
        flags.any(|(name, lacks)| *name == flag && lacks.load(Ordering::Relaxed))
    }

    /// Notes the dispensable flags that `stderr` refuses, and says whether any is new.
    fn learns_from(&self, stderr: &str) -> bool {
        let is_refused =
            |flag: &str| stderr.contains(&format!("Unknown command line argument '{flag}'"));
        let refused = DISPENSABLE.iter().zip(&self.lacks).filter(|(flag, _)| is_refused(flag));
        refused.filter(|(_, lacks)| !lacks.swap(true, Ordering::Relaxed)).count() > 0
    }
}

/// Why `mlir-opt` gave no answer. An answer that is an error is a [`Reply`].
#[derive(Clone, Debug)]
pub struct ToolError {
    message: String,
    /// What it wrote to standard error before it crashed.
    pub stderr: String,
}

impl ToolError {
    fn new(message: String) -> Self {
        Self { message, stderr: String::new() }
    }

    pub fn unreadable(detail: impl Display) -> Self {
        Self::new(format!("mlir-opt printed something unreadable: {detail}"))
    }
}

impl Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

#[derive(Default)]
pub struct Request<'a> {
    pub input: &'a [u8],
    /// A library with the entry point [`ENTRY_POINT`](super::glue::ENTRY_POINT), to be run on the
    /// input.
    pub script: Option<&'a str>,
    pub flags: Vec<String>,
}

impl<'a> Request<'a> {
    pub fn new(input: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { input: input.as_ref(), ..Self::default() }
    }

    pub fn flags(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.flags.extend(flags.into_iter().map(Into::into));
        self
    }
}

pub struct Reply {
    /// `None` if it reported a failure.
    pub ir: Option<String>,
    /// The output, if it is bytecode. `ir` is then empty.
    pub bytecode: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
    /// The names that the two files had, which locations may mention.
    pub input_name: String,
    pub script_name: String,
}

fn tool(registry: &Registry) -> Result<(&Tool, PathBuf), ToolError> {
    let tool = Tool::of(registry).ok_or_else(|| {
        ToolError::new("the registry lacks `odsgen_ops::upstream::register`".into())
    })?;
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let on_path = |name: &str| {
        let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        std::env::split_paths(&folders).map(|folder| folder.join(&file)).find(|path| path.is_file())
    };
    let given = registry.flag(super::FLAG).filter(|path| !path.is_empty()).map(PathBuf::from);
    let path = given.or_else(|| DEFAULT_NAMES.into_iter().find_map(on_path)).ok_or_else(|| {
        ToolError::new(
            "mlir-opt is missing: neither mlir-opt-22 nor mlir-opt was found on PATH; install it \
             (Debian's package is mlir-22-tools), or pass --upstream=MLIR_OPT"
                .into(),
        )
    })?;
    if !tool.is_guest {
        process::clear_up_on_signals();
    }
    Ok((tool, path))
}

fn start(path: &Path, command: &mut Command) -> Result<Output, ToolError> {
    process::output(command).map_err(|error| {
        let what = if error.kind() == io::ErrorKind::NotFound {
            "is missing"
        } else {
            "cannot be started"
        };
        ToolError::new(format!("mlir-opt {what}: '{}': {error}", path.display()))
    })
}

fn ask(path: &Path, flag: &str) -> Result<String, ToolError> {
    let output = start(path, Command::new(path).arg(flag).stdin(Stdio::null()))?;
    if !output.status.success() {
        return Err(crashed(path, &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn check_version(path: &Path) -> Option<String> {
    let text = ask(path, "--version").ok()?;
    let version = text.split_once("LLVM version ")?.1.split_whitespace().next()?;
    (version.split('.').next() != Some(MAJOR_VERSION)).then(|| {
        format!(
            "warning: '{}' is built on LLVM {version}; this tool follows LLVM {MAJOR_VERSION}, so \
             the two may disagree on some ops\n",
            path.display()
        )
    })
}

/// Says once that the tool follows another release. That is no diagnostic of the input, so that
/// `--verify-diagnostics` need not expect it.
pub fn warn_of_version(cx: &Context) {
    if let Some(tool) = Tool::of(cx.registry())
        && let Some(Some(warning)) = tool.version.get()
        && !tool.has_warned.swap(true, Ordering::Relaxed)
    {
        cx.write_log(warning);
    }
}

fn crashed(path: &Path, output: &Output) -> ToolError {
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let before_trace = stderr
        .lines()
        .take_while(|line| !line.starts_with("PLEASE submit") && *line != "Stack dump:");
    let said = before_trace
        .filter(|line| !line.trim().is_empty() && !line.starts_with(super::glue::MARKER_FILE));
    let said: String = said.take(SHOWN_LINES).flat_map(|line| ["\n  ", line]).collect();
    ToolError {
        message: format!(
            "mlir-opt crashed: '{}' ended with {}{said}",
            path.display(),
            output.status
        ),
        stderr,
    }
}

/// What `--help` prints.
pub fn help(registry: &Registry) -> Result<&str, ToolError> {
    let (tool, path) = tool(registry)?;
    tool.help.get_or_init(|| ask(&path, "--help")).as_deref().map_err(ToolError::clone)
}

/// Runs the tool once.
pub fn call(cx: &Context, request: &Request) -> Result<Reply, ToolError> {
    let reply = call_quietly(cx.registry(), request);
    warn_of_version(cx);
    reply
}

/// As [`call`], with the warning left for later. The version is asked for beside the first call.
pub fn call_quietly(registry: &Registry, request: &Request) -> Result<Reply, ToolError> {
    let (tool, path) = tool(registry)?;
    thread::scope(|scope| {
        if tool.version.get().is_none() {
            scope.spawn(|| tool.version.get_or_init(|| check_version(&path)));
        }
        loop {
            let reply = run(tool, &path, request)?;
            if reply.ir.is_some() || !tool.learns_from(&reply.stderr) {
                return Ok(reply);
            }
        }
    })
}

fn run(tool: &Tool, path: &Path, request: &Request) -> Result<Reply, ToolError> {
    let no_files = |error: io::Error| {
        ToolError::new(format!("cannot write temporary files for mlir-opt: {error}"))
    };
    let folder = Folder::new().map_err(no_files)?;
    let [input, mut script, result] =
        ["input.mlir", "script.mlir", "output.mlir"].map(|name| folder.path().join(name));
    folder.write(&input, request.input).map_err(no_files)?;
    let mut command = Command::new(path);
    command.arg(&input).arg("-o").arg(&result).arg("--mlir-disable-threading");
    command.stdin(Stdio::null());
    if let Some(text) = request.script {
        folder.write(&script, text.as_bytes()).map_err(no_files)?;
        if cfg!(unix) && !fits_in_option(&script) {
            command.stdin(fs::File::open(&script).map_err(no_files)?);
            script = "/dev/stdin".into();
        }
        command.arg(format!(
            "--transform-preload-library=transform-library-paths=\"{}\"",
            script.display()
        ));
        command.arg(format!("--transform-interpreter=entry-point={}", super::glue::ENTRY_POINT));
    }
    let flags = request.flags.iter().map(String::as_str).chain([DISPENSABLE[1]]);
    let output = start(path, command.args(flags.filter(|flag| !tool.lacks(flag))))?;
    let mut ir = match output.status.code() {
        Some(0) => Some(fs::read(&result).map_err(|_| ToolError::unreadable("it wrote no IR"))?),
        Some(1) if !output.stderr.trim_ascii().is_empty() => None,
        _ => return Err(crashed(path, &output)),
    };
    let bytecode = ir.as_mut().filter(|ir| super::read::is_bytecode(ir)).map(std::mem::take);
    Ok(Reply {
        ir: ir.map(|ir| String::from_utf8(ir).map_err(ToolError::unreadable)).transpose()?,
        bytecode: bytecode.unwrap_or_default(),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
        input_name: input.display().to_string(),
        script_name: script.display().to_string(),
    })
}

/// The options of a pass have no way to escape their own punctuation.
fn fits_in_option(path: &Path) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
    path.to_str().is_some_and(|path| path.chars().all(is_plain))
}
