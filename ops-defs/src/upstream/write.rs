//! Has `mlir-opt` verify and print IR.

use odsgen_runtime::Severity;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::HandleKind;

use super::glue::{ENTRY_POINT, Glue, Import, OPS};
use super::merge::SentIr;
use super::portable::{self, Contact, STAND_IN};
use super::tool::{self, ANY_DIALECT, Reply, Request, ToolError, UNVERIFIED};
use super::{diagnostics, own_syntax, prefers_rust, routing};
use crate::dialects::builtin::ModuleOp;
use crate::extensions::transform::PrintOp;

/// Sends `top` with no passes, and gives the reply and the sequences that stayed behind.
fn show(cx: &mut Rewriter, top: Op, mut flags: Vec<String>) -> (Result<Reply, ToolError>, Vec<Op>) {
    let sent = SentIr::of(cx, top);
    sent.unmark(cx);
    let copy = sent.copy(top);
    let is_bare = copy != sent.top;
    if is_bare {
        cx.detach_op(copy);
        flags.push("--no-implicit-module".into());
    }
    let (text, kept) = (portable::generic_text(cx, copy), sent.kept.clone());
    if is_bare {
        cx.erase_op(copy);
    }
    sent.discard(cx);
    (tool::call(cx, &Request::new(&text).flags([ANY_DIALECT]).flags(flags)), kept)
}

/// Our verifier knows too little about other dialects to accept the input, or to have the last word
/// on a fault.
pub fn verify(cx: &mut Rewriter, op: Op) -> Verified {
    let (earlier, top) = (cx.take_diagnostics(), portable::top_level(cx, op));
    let (ours, is_partial) = cx.noting_unwritten(|| op.verify(cx));
    let mut said = cx.take_diagnostics();
    for diagnostic in earlier {
        cx.emit(diagnostic);
    }
    let is_unchecked = cx.shared::<Contact>().is_unchecked.take();
    let needs_opinion = match ours {
        Ok(()) => is_unchecked && (is_partial || top.walk(cx).any(|op| is_beyond_us(cx, op))),
        Err(_) => is_partial || portable::is_upstreams_business(cx, top),
    };
    // Trouble with the tool is left for whatever cannot do without it.
    let verdict = match needs_opinion.then(|| show(cx, top, Vec::new())) {
        Some((Ok(reply), _)) if reply.ir.is_none() && reply.stderr.contains(": error: ") => {
            let location = op.location(cx);
            return Err(diagnostics::last_error(
                cx,
                diagnostics::of_reply(cx, &reply, location),
                location,
            ));
        }
        Some((Ok(reply), kept)) if reply.ir.is_some() && ours.is_err() => {
            said.retain(|diagnostic| diagnostic.severity() != Severity::Error);
            let mut unseen =
                top.walk(cx).filter(|op| portable::is_added(cx.registry(), op.name(cx)));
            let tables: std::collections::BTreeSet<_> =
                kept.iter().filter_map(|op| op.parent_op(cx)).collect();
            let is_all_script =
                |table: &Op| table.regions(cx)[0].ops(cx).all(|op| kept.contains(&op));
            let mut scripts = tables.into_iter().filter(is_all_script).chain(kept.iter().copied());
            scripts
                .try_for_each(|op| op.verify(cx))
                .and_then(|()| unseen.try_for_each(|op| op.verify_own(cx)))
        }
        _ => ours,
    };
    // Effects that are not written yet can only be guessed at, and so can warnings about them.
    said.retain(|diagnostic| !is_partial || diagnostic.severity() != Severity::Warning);
    for diagnostic in said {
        cx.emit(diagnostic);
    }
    verdict
}

/// With `--prefer-rust`, an unknown op that the user has allowed is no reason for a call.
fn is_beyond_us(cx: &Context, op: Op) -> bool {
    routing::is_upstreams(cx, op) && (op.def(cx).is_some() || !prefers_rust(cx.registry()))
}

pub fn bytecode(cx: &mut Rewriter, top: Op) -> Verified<Vec<u8>> {
    let location = top.location(cx);
    let (reply, kept) = show(cx, top, vec!["--emit-bytecode".into()]);
    if let Some(sequence) = kept.first() {
        let message = "mlir-opt cannot write this sequence as bytecode: it uses what only Rust has";
        return Err(Diagnostic::error(sequence.location(cx), message)
            .help(Location::UNKNOWN, "put the script in a file of its own, and preload it"));
    }
    let mut reply = reply.map_err(|cause| cannot_print(location, &cause))?;
    match std::mem::take(&mut reply.bytecode) {
        bytecode if bytecode.is_empty() => diagnostics::accept(cx, reply, location)
            .and_then(|_| Err(cannot_print(location, &ToolError::unreadable("it is no bytecode")))),
        bytecode => Ok(bytecode),
    }
}

fn flags(options: PrintOptions) -> Vec<String> {
    let switches = [
        (options.generic, "--mlir-print-op-generic"),
        (options.debug_info, "--mlir-print-debuginfo"),
        (options.local_scope, "--mlir-print-local-scope"),
        (options.skip_regions, "--mlir-print-skip-regions"),
    ];
    let mut flags: Vec<_> =
        switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into()).collect();
    flags.extend(
        options
            .elide_larger_than
            .map(|limit| format!("--mlir-elide-elementsattrs-if-larger={limit}")),
    );
    if options.hex_larger_than != PrintOptions::default().hex_larger_than {
        let limit = options.hex_larger_than.map_or("-1".into(), |limit| limit.to_string());
        flags.push(format!("--mlir-print-elementsattrs-with-hex-if-larger={limit}"));
    }
    flags
}

fn cannot_print(location: Location, cause: &ToolError) -> Diagnostic {
    Diagnostic::error(location, format_args!("cannot print through mlir-opt: {cause}"))
}

pub fn print(cx: &mut Rewriter, module: Op, options: PrintOptions) -> Verified<String> {
    let (location, mut flags) = (module.location(cx), flags(options));
    if !options.assume_verified {
        flags.extend([UNVERIFIED, "--verify-each=false"].map(String::from));
    }
    let (reply, kept) = show(cx, module, flags);
    let reply = reply.map_err(|cause| cannot_print(location, &cause))?;
    // Warnings are dropped: the verifier has given them already.
    let Some(mut text) = reply.ir else {
        return Err(diagnostics::last_error(
            cx,
            diagnostics::of_reply(cx, &reply, location),
            location,
        ));
    };
    if module.is::<ModuleOp>(cx) && !text.contains("module") {
        return Err(cannot_print(location, &ToolError::unreadable("it holds no module")));
    }
    text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
    let text = own_syntax::restore(cx, module, text, options);
    Ok(with_sequences(cx, text, &kept, options))
}

/// Puts our own text of each sequence on the line of its stand-in.
fn with_sequences(
    cx: &Context,
    text: String,
    sequences: &[Op],
    mut options: PrintOptions,
) -> String {
    if sequences.is_empty() {
        return text;
    }
    options.local_scope = true;
    let stand_in = format!("\"{STAND_IN}\"()");
    let mut sequences = sequences.iter();
    let mut whole = String::new();
    for line in text.split_inclusive('\n') {
        let indent = &line[..line.len() - line.trim_start().len()];
        match line[indent.len()..].starts_with(&stand_in).then(|| sequences.next()).flatten() {
            Some(&op) => whole
                .extend(text::print(cx, op, options).lines().flat_map(|line| [indent, line, "\n"])),
            None => whole += line,
        }
    }
    whole
}

/// In a crossing, `transform.print` would show the generic form and our marks.
pub fn run_print(cx: &mut Rewriter, print: PrintOp) -> Outcome {
    let (heading, ops, options) = print.request(cx);
    cx.write_output(&heading);
    for op in ops {
        let text = print_part(cx, op, options)?;
        cx.write_output(&(text + "\n"));
    }
    Ok(())
}

/// Prints an op with the names that its values have in the whole.
pub fn print_part(cx: &mut Rewriter, op: Op, options: PrintOptions) -> Verified<String> {
    let (location, top) = (cx.here(), portable::top_level(cx, op));
    let sent = SentIr::of(cx, top);
    sent.unmark(cx);
    let kept: Vec<_> =
        sent.kept.iter().copied().filter(|&sequence| op.contains(cx, sequence)).collect();
    let script = sent.copy_of(cx, op.into()).map(|copy| {
        let mut glue = Glue::new(cx, sent.top);
        glue.named_sequence(ENTRY_POINT, |glue, root| {
            let import =
                Import { kind: HandleKind::Ops, ty: OPS.into(), location, payload: copy.into() };
            let handle = glue.import(root, &[import])[0];
            glue.line(format_args!("transform.print {handle} : {OPS}"));
        });
        glue.finish()
    });
    let text = portable::generic_text(cx, sent.top);
    sent.discard(cx);
    let Some(script) = script else { return Ok(text::print(cx, op, options)) };
    let mut request = Request::new(&text)
        .flags([ANY_DIALECT, UNVERIFIED, "--verify-each=false"])
        .flags(flags(options));
    request.script = Some(&script);
    let mut reply = tool::call(cx, &request).map_err(|cause| cannot_print(location, &cause))?;
    let shown = std::mem::take(&mut reply.stdout);
    diagnostics::accept(cx, reply, location)?;
    let shown = shown.split_once('\n').and_then(|(_heading, rest)| rest.strip_suffix('\n'));
    let shown =
        shown.ok_or_else(|| cannot_print(location, &ToolError::unreadable("it holds no op")))?;
    let shown = own_syntax::restore(cx, op, shown.into(), options);
    Ok(with_sequences(cx, shown, &kept, options))
}
