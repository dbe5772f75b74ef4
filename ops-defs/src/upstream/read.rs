//! Reads through `mlir-opt` what our parser cannot: bytecode, and the custom syntax of other
//! dialects.

use std::path::Path;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, Source};

use super::portable::{Contact, STAND_IN};
use super::tool::{self, ANY_DIALECT, GENERIC, Request, ToolError, UNVERIFIED};
use super::{cut, diagnostics, locations, merge};

pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ML\xefR")
}

/// The user's flags that bear on reading.
fn request<'a>(registry: &Registry, input: &'a [u8]) -> Request<'a> {
    let given =
        [ANY_DIALECT, UNVERIFIED].into_iter().filter(|flag| registry.flag(&flag[2..]).is_some());
    Request::new(input).flags(GENERIC).flags(given)
}

pub fn decode(registry: &Registry, bytes: &[u8]) -> Result<String, String> {
    let reply = tool::call_quietly(registry, &request(registry, bytes));
    let reply = reply.map_err(|cause| format!("cannot read the bytecode: {cause}"))?;
    let said = reply.stderr.replace(&reply.input_name, "input");
    reply.ir.ok_or_else(|| format!("mlir-opt cannot read the bytecode:\n{said}"))
}

/// Our parser goes first, so a text that it can read costs no call.
pub fn parse(cx: &mut Context, source: &Source) -> Parsed<Op> {
    let earlier = cx.take_diagnostics();
    let ours = text::parse_unverified(cx, source);
    let said = cx.take_diagnostics();
    for diagnostic in earlier.into_iter().chain(said.into_iter().filter(|_| ours.is_ok())) {
        cx.emit(diagnostic);
    }
    cx.shared::<Contact>().is_unchecked.set(ours.is_ok());
    ours.or_else(|error| parse_upstream(&mut Rewriter::new(cx), source, error))
}

/// Reads and verifies a library, which may be bytecode or hold ops of other dialects.
pub fn parse_library(cx: &mut Rewriter, path: &Path) -> Parsed<Op> {
    let error = match cx.parse_file(path) {
        Ok(module) => return Ok(module),
        Err(error) => error,
    };
    let Ok(mut bytes) = std::fs::read(path) else { return Err(error) };
    if is_bytecode(&bytes) {
        bytes = decode(cx.registry(), &bytes)
            .map_err(|cause| Diagnostic::error(Location::UNKNOWN, cause))?
            .into();
    }
    let Ok(source) = Source::decode(&path.display().to_string(), bytes) else { return Err(error) };
    let module = parse_upstream(cx, &source, error)?;
    super::write::verify(cx, module).map(|()| module)
}

/// `ours` is why our parser gave up.
fn parse_upstream(cx: &mut Rewriter, source: &Source, ours: Diagnostic) -> Parsed<Op> {
    let text = "\n".repeat(source.first_line() as usize - 1) + source.text();
    let Some(parts) = cut::cut(cx, &text) else { return read(cx, source, &text, &ours) };
    let script = cx.parse_foreign(&Source::new(source.name(), parts.script));
    cx.sources().add(source);
    let script = match script {
        Ok(script) => script,
        // This build of mlir-opt may know the ops after all. If not, the script's own error is the
        // one that helps.
        Err(error) => return read_quietly(cx, source, &text, &ours).ok_or(error),
    };
    let module = read(cx, source, &parts.payload, &ours)?;
    let stand_ins: Vec<_> =
        module.walk(cx).filter(|op| op.discardable_attr(cx, STAND_IN).is_some()).collect();
    let sequences: Vec<_> = script.regions(cx).iter().flat_map(|region| region.ops(cx)).collect();
    if stand_ins.len() != sequences.len() {
        return Err(
            ours.help(Location::UNKNOWN, "put the script in a file of its own, and preload it")
        );
    }
    for (stand_in, sequence) in stand_ins.into_iter().zip(sequences) {
        cx.move_op(sequence, InsertPoint::Before(stand_in));
        cx.erase_op(stand_in);
    }
    cx.erase_op(script);
    Ok(module)
}

fn read_quietly(cx: &mut Rewriter, source: &Source, text: &str, ours: &Diagnostic) -> Option<Op> {
    let earlier = cx.take_diagnostics();
    let module = read(cx, source, text, ours).ok();
    cx.take_diagnostics();
    for diagnostic in earlier {
        cx.emit(diagnostic);
    }
    module
}

fn read(cx: &mut Rewriter, source: &Source, text: &str, ours: &Diagnostic) -> Parsed<Op> {
    let tool_failure = |cause: ToolError| {
        Diagnostic::error(
            ours.location(),
            format_args!("cannot read this through mlir-opt: {cause}"),
        )
        .note_here(format_args!("without mlir-opt: {}", ours.message()))
    };
    let text = if text.contains("expected-") { cut::without_comments(text) } else { text.into() };
    let request = request(cx.registry(), text.as_bytes());
    let reply = tool::call(cx, &request).map_err(tool_failure)?;
    let Some(ir) = &reply.ir else {
        let rename = |at: Location| match at.file_line_column(cx) {
            Some((file, line, column)) if file == reply.input_name => {
                Location::point(cx.ident(source.name()), line, column)
            }
            _ => at,
        };
        let all = diagnostics::parse(cx, &reply.stderr)
            .iter()
            .map(|said| diagnostics::relocated(said, &rename))
            .collect();
        return Err(diagnostics::last_error(cx, all, ours.location()));
    };
    let module = merge::parse_reply(cx, ir).map_err(tool_failure)?;
    locations::restore(cx, module, Some((&reply.input_name, source.name())));
    Ok(module)
}
