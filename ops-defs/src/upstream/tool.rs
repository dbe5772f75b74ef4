//! Finds `mlir-opt`, checks its version, and runs it on files in a private folder.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::{fs, io, thread};

use odsgen_runtime::Registry;

const MAJOR_VERSION: &str = "22";
const DEFAULT_NAMES: [&str; 2] = ["mlir-opt-22", "mlir-opt"];

/// How many lines of what a failed tool said are repeated.
const SHOWN_LINES: usize = 5;

pub const ANY_DIALECT: &str = "--allow-unregistered-dialect";
pub const UNVERIFIED: &str = "--mlir-very-unsafe-disable-verifier-on-parsing";

/// The flags for output that is to be read back.
pub const GENERIC: [&str; 2] = ["--mlir-print-op-generic", "--mlir-print-debuginfo"];

/// What is known about the installed tool. The copies of a registry share it.
#[derive(Default)]
pub struct Tool {
    version: OnceLock<Result<(), ToolError>>,
    help: OnceLock<Result<String, ToolError>>,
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
    pub stdout: String,
    pub stderr: String,
    /// The names that the two files had, which locations may mention.
    pub input_name: String,
    pub script_name: String,
}

fn tool(registry: &Registry) -> Result<(&Tool, PathBuf), ToolError> {
    let tool = registry.items::<Tool>().last();
    let tool = tool.ok_or_else(|| {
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
             (Debian's package \
             is mlir-22-tools), or pass --upstream=MLIR_OPT"
                .into(),
        )
    })?;
    Ok((tool, path))
}

fn start(path: &Path, command: &mut Command) -> Result<Output, ToolError> {
    command.stdin(Stdio::null()).output().map_err(|error| {
        let what = if error.kind() == io::ErrorKind::NotFound {
            "is missing"
        } else {
            "cannot be started"
        };
        ToolError::new(format!("mlir-opt {what}: '{}': {error}", path.display()))
    })
}

fn ask(path: &Path, flag: &str) -> Result<String, ToolError> {
    let output = start(path, Command::new(path).arg(flag))?;
    if !output.status.success() {
        return Err(crashed(path, &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn check_version(path: &Path) -> Result<(), ToolError> {
    let text = ask(path, "--version")?;
    let version =
        text.split_once("LLVM version ").and_then(|(_, rest)| rest.split_whitespace().next());
    let found = match version {
        Some(version) if version.split('.').next() == Some(MAJOR_VERSION) => return Ok(()),
        Some(version) => format!("is version {version}"),
        None => "names no LLVM version".into(),
    };
    Err(ToolError::new(format!(
        "mlir-opt version {MAJOR_VERSION} is needed, but '{}' {found}",
        path.display()
    )))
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

/// Runs the tool once. Its version is checked beside the first call.
pub fn call(registry: &Registry, request: &Request) -> Result<Reply, ToolError> {
    let (tool, path) = tool(registry)?;
    let version = || tool.version.get_or_init(|| check_version(&path)).clone();
    let reply = thread::scope(|scope| {
        if tool.version.get().is_none() {
            // If no thread can be had, the check happens below.
            _ = thread::Builder::new().spawn_scoped(scope, version);
        }
        run(&path, request)
    });
    version().and(reply)
}

fn run(path: &Path, request: &Request) -> Result<Reply, ToolError> {
    let no_files = |error: io::Error| {
        ToolError::new(format!("cannot write temporary files for mlir-opt: {error}"))
    };
    let folder = private_folder().map_err(no_files)?;
    let [input, script, result] =
        ["input.mlir", "script.mlir", "output.mlir"].map(|name| folder.path().join(name));
    fs::write(&input, request.input).map_err(no_files)?;
    let mut command = Command::new(path);
    command.arg(&input).arg("-o").arg(&result);
    command.args(["--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"]);
    if let Some(text) = request.script {
        fs::write(&script, text).map_err(no_files)?;
        command.arg(format!(
            "--transform-preload-library=transform-library-paths=\"{}\"",
            script.display()
        ));
        command.arg(format!("--transform-interpreter=entry-point={}", super::glue::ENTRY_POINT));
    }
    let output = start(path, command.args(&request.flags))?;
    let ir = match output.status.code() {
        Some(0) => Some(fs::read(&result).map_err(|_| ToolError::unreadable("it wrote no IR"))?),
        Some(1) if !output.stderr.trim_ascii().is_empty() => None,
        _ => return Err(crashed(path, &output)),
    };
    Ok(Reply {
        ir: ir.map(|ir| String::from_utf8(ir).map_err(ToolError::unreadable)).transpose()?,
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
        input_name: input.display().to_string(),
        script_name: script.display().to_string(),
    })
}

fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("odsgen-").tempdir()
}
