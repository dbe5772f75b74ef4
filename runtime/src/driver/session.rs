//! One run of a tool: read, run the passes, print.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use super::arguments::{Arguments, Request};
use super::defined::Statistics;
use super::pipeline::Manner;
use super::{expectations, help, input, output};
use crate::evaluate::Watch;
use crate::ir::diagnostic::panic_message;
use crate::text::{self, ForeignInputAdvice, Log, Source};
use crate::transform::traced;
use crate::{Context, Diagnostic, Location, Op, Registry, Rewriter, Verified};

pub(super) struct Session<'a> {
    pub tool: &'a str,
    pub stdin: &'a mut dyn Read,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
    pub colour: bool,
    /// Whether the process ends after this run, so that freeing the IR would be wasted time.
    pub is_process: bool,
}

impl Session<'_> {
    /// Says whether the run succeeded.
    pub fn run(mut self, registry: Registry, words: Vec<OsString>) -> bool {
        self.try_run(registry, words).unwrap_or_else(|message| {
            message
                .lines()
                .for_each(|line| _ = writeln!(self.stderr, "{}: error: {line}", self.tool));
            false
        })
    }

    fn try_run(&mut self, mut registry: Registry, words: Vec<OsString>) -> Result<bool, String> {
        if !registry.clashes().is_empty() {
            return Err(registry.clashes().join("\n"));
        }
        registry.set_flag("color", self.colour.then_some(""));
        let arguments = Arguments::parse(&mut registry, words)?;
        self.colour = registry.flag("color").is_some();
        if let Some(answer) = help::answer(self.tool, &registry) {
            return self.write(answer.as_bytes()).map(|()| true);
        }
        let request = arguments.into_request(&registry)?;
        let start = Instant::now();
        let source = self.read(&registry, request.input.as_deref())?;
        let parts = request
            .split_marker
            .as_ref()
            .map_or_else(|| vec![source.clone()], |marker| source.split(marker));
        let (mut success, mut texts) = (true, Vec::new());
        for (index, (part, registry)) in
            parts.iter().zip(std::iter::repeat_n(registry, parts.len())).enumerate()
        {
            let (mut cx, is_last) = (Context::new(registry), index + 1 == parts.len());
            success &= self.process(&mut cx, &request, part, &mut texts)?;
            if !is_last && !request.output_marker.is_empty() {
                texts.push(format!("{}\n", request.output_marker).into_bytes());
            }
            if request.output.is_none() {
                texts.drain(..).try_for_each(|text| self.write(&text))?;
            }
            if is_last && self.is_process {
                std::mem::forget(cx);
            }
        }
        if let Some(report) = request.instruments.timing_report(start.elapsed()) {
            _ = self.stderr.write_all(report.as_bytes());
        }
        if let Some(path) = request.output.filter(|_| success) {
            let failed = |error| format!("cannot write output file '{}': {error}", path.display());
            output::replace_file(&path, &texts).map_err(failed)?;
        }
        Ok(success)
    }

    fn read(&mut self, registry: &Registry, path: Option<&Path>) -> Result<Source, String> {
        let mut bytes = Vec::new();
        match path {
            Some(path) => bytes = Source::read_bytes(path).map_err(|error| error.to_string())?,
            None => {
                _ = self
                    .stdin
                    .read_to_end(&mut bytes)
                    .map_err(|error| format!("cannot read standard input: {error}"))?
            }
        }
        if let Some(text) = registry.bridges().find_map(|bridge| bridge.decode(registry, &bytes)) {
            bytes = text?.into_bytes();
        }
        let name = path.map_or("<stdin>".into(), Path::to_string_lossy);
        Source::decode(&name, bytes).map_err(|error| match error.is_bytecode() {
            true => ForeignInputAdvice::added_to(&error.to_string(), registry),
            false => error.to_string(),
        })
    }

    /// Adds the IR that one part comes to, reports its diagnostics, and says whether it succeeded.
    fn process(
        &mut self,
        cx: &mut Context,
        request: &Request,
        part: &Source,
        texts: &mut Vec<Vec<u8>>,
    ) -> Result<bool, String> {
        if !self.is_process {
            cx.shared::<Log>().keep();
        }
        let printed = catch_unwind(AssertUnwindSafe(|| transform(cx, request, part)))
            .unwrap_or_else(|panic| {
                Err(Diagnostic::error(
                    Location::UNKNOWN,
                    format_args!("a hook panicked: {}", panic_message(&*panic)),
                ))
            });
        _ = self.stderr.write_all(cx.shared::<Log>().take().as_bytes());
        let printed = printed.map(|text| texts.extend(text));
        let summary = Watch::finish(cx).filter(|_| printed.is_ok());
        let mut success = printed.map_err(|error| cx.emit(error)).is_ok();
        let mut diagnostics = cx.take_diagnostics();
        if let Some(strictness) = request.expectations {
            diagnostics = expectations::check(cx, part, &diagnostics, strictness);
            success = diagnostics.is_empty();
        }
        let mut stderr = io::BufWriter::new(&mut *self.stderr);
        _ = diagnostics
            .iter()
            .try_for_each(|shown| stderr.write_all(shown.render(cx, self.colour).as_bytes()));
        _ = stderr.write_all(summary.unwrap_or_default().as_bytes());
        drop(stderr);
        self.write(cx.take_output().as_bytes()).map(|()| success)
    }

    /// A reader that has seen enough, as `head` does, is no error.
    fn write(&mut self, bytes: &[u8]) -> Result<(), String> {
        match self.stdout.write_all(bytes).and_then(|()| self.stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write standard output: {error}"))
            }
            _ => Ok(()),
        }
    }
}

fn transform(cx: &mut Context, request: &Request, source: &Source) -> Verified<Vec<Vec<u8>>> {
    let instruments = &request.instruments;
    let module = instruments.timed(|| "Parser".into(), || load(cx, request, source))?;
    let manner = Manner { verify_each: request.verify_each, instruments };
    let run =
        |cx: &mut Rewriter| request.evaluation.run_passes(cx, module, &request.pipeline, manner);
    traced(&mut Rewriter::new(cx), run)?;
    if cx.registry().flag("mlir-pass-statistics").is_some() {
        cx.write_log(&cx.shared::<Statistics>().report());
    }
    if let Some(function) = &request.evaluation.function {
        return Ok(vec![request.evaluation.run(cx, module, function)?.into_bytes()]);
    }
    instruments.timed(|| "Output".into(), || print(cx, request, module))
}

/// Parses and checks the input, and gives its top-level op.
fn load(cx: &mut Context, request: &Request, source: &Source) -> Verified<Op> {
    cx.allow_unregistered_dialects(cx.registry().flag("allow-unregistered-dialect").is_some());
    cx.sources().add(source);
    let bridges: Vec<_> = cx.registry().bridges().collect();
    let bridged = bridges.iter().find_map(|bridge| bridge.parse(cx, source));
    let mut top = bridged.unwrap_or_else(|| text::parse_unverified(cx, source))?;
    if cx.registry().flag("no-implicit-module").is_some() {
        top = input::only_op(&mut Rewriter::new(cx), source, top)?;
    }
    if request.verify_input {
        super::extend::verify(&mut Rewriter::new(cx), top)?;
    }
    if cx.registry().flag("verify-roundtrip").is_some() {
        input::verify_roundtrip(cx, top)?;
    }
    Ok(top)
}

fn print(cx: &mut Context, request: &Request, module: Op) -> Verified<Vec<Vec<u8>>> {
    let bridges: Vec<_> = cx.registry().bridges().collect();
    if let Some(encoded) = bridges.iter().find_map(|bridge| bridge.encode(cx, module)) {
        return Ok(vec![encoded?]);
    }
    let bridged = bridges.iter().find_map(|bridge| bridge.print(cx, module, request.print));
    let pieces = match bridged {
        Some(printed) => vec![printed?],
        None => cx.read_with_threads(module, |cx| text::print_in_pieces(cx, module, request.print)),
    };
    Ok(pieces.into_iter().map(String::into_bytes).chain([b"\n".into()]).collect())
}
