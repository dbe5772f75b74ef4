//! `--transform-interpreter` and `--transform-preload-library`.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use odsgen_runtime::driver::RunPass;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::Interpreter;

use super::generated::{InterpreterPass, PreloadLibraryPass};
use crate::dialects::builtin::ModuleOp;
use crate::extensions::fallback::fallbacks;
use crate::extensions::transform::{TARGET_TAG, script};

/// The module of all that has been preloaded.
#[derive(Default)]
struct Library(Cell<Option<Op>>);

impl RunPass for InterpreterPass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        interpret(cx, root, self)
    }
}

impl RunPass for PreloadLibraryPass {
    type Target = Op;

    const CHANGES_TARGET: bool = false;

    fn run(&mut self, cx: &mut Rewriter, _: Op) -> Verified {
        preload(cx, &self.paths)
    }
}

fn interpret(cx: &mut Rewriter, root: Op, options: &InterpreterPass) -> Verified {
    let tag = &options.payload_root_tag;
    let payload = if tag.is_empty() { root } else { find_tagged(cx, root, tag)? };
    let library = cx.shared::<Library>().0.get();
    let name = &options.entry_point;
    let mut entry =
        script::find_entry_point(cx, &[root].into_iter().chain(library).collect::<Vec<_>>(), name)?;

    let mut interpreter = Interpreter::new();
    for description in &options.trailing_arguments {
        interpreter.argument(described_payload(cx, payload, description)?);
    }
    if let Some(library) = library.filter(|library| !library.contains(cx, *entry))
        && let Some(table) = entry.nearest_symbol_table(cx)
    {
        let copy = cx.detached(|cx| cx.clone_op(library, &mut Mapping::new()));
        let location = payload.location(cx);
        script::link(cx, table, copy).map_err(|cause| {
            after(cx, cause, location, "failed to merge library symbols into transform root")
        })?;
        if !entry.is_live(cx) {
            entry = script::find_entry_point(cx, &[table], name)?;
        }
    }
    let Err(failure) = script::run(cx, &mut interpreter, *entry, payload) else { return Ok(()) };
    let mut diagnostics = failure.diagnostics().to_vec();
    let last = diagnostics
        .pop()
        .unwrap_or_else(|| Diagnostic::error(Location::UNKNOWN, "the script failed"));
    for diagnostic in diagnostics {
        cx.emit(diagnostic);
    }
    Err(last)
}

/// Reports `cause`, and returns an error about what it led to.
fn after(cx: &Context, cause: Diagnostic, location: Location, message: &str) -> Diagnostic {
    cx.emit(cause);
    Diagnostic::error(location, message)
}

fn find_tagged(cx: &Context, root: Op, tag: &str) -> Verified<Op> {
    let mut tagged = root
        .walk_post_order(cx)
        .filter(|op| op.attr(cx, TARGET_TAG).and_then(|tag| tag.as_str(cx)) == Some(tag));
    match (tagged.next(), tagged.next()) {
        (Some(only), None) => Ok(only),
        (Some(first), Some(second)) => Err(Diagnostic::error(
            second.location(cx),
            format_args!("repeated operation with the target tag '{tag}'"),
        )
        .note(first.location(cx), "previously seen operation")),
        _ => Err(Diagnostic::error(
            root.location(cx),
            format_args!("could not find the operation with {TARGET_TAG}=\"{tag}\" attribute"),
        )),
    }
}

fn described_payload(cx: &Context, root: Op, description: &str) -> Verified<Payload> {
    let named =
        |name: &str| root.walk_post_order(cx).filter(|op| op.name(cx) == name).collect::<Vec<_>>();
    if let Some(name) = description.strip_prefix('^') {
        return Ok(Payload::Values(
            named(name).iter().flat_map(|op| op.results(cx)).copied().collect(),
        ));
    }
    let Some(numbers) = description.strip_prefix('#') else { return Ok(named(description).into()) };
    let unreadable = |_| {
        Diagnostic::error(
            Location::UNKNOWN,
            format_args!("couldn't parse integer pass argument {description}"),
        )
    };
    numbers
        .split(';')
        .map(|number| Ok(cx.i64_attr(number.parse().map_err(unreadable)?)))
        .collect::<Verified<_>>()
        .map(Payload::Params)
}

fn preload(cx: &mut Rewriter, paths: &[String]) -> Verified {
    for path in paths {
        for file in library_files(Path::new(path))? {
            let location = Location::point(cx.ident(&file.to_string_lossy()), 0, 0);
            let parsed = fallbacks(cx.registry()).find_map(|other| other.parse_library(cx, &file));
            let module = parsed
                .unwrap_or_else(|| cx.parse_file(&file))
                .map_err(|cause| after(cx, cause, location, "failed to parse transform module"))?;
            let library = match cx.shared::<Library>().0.get() {
                Some(library) => library,
                None => cx.detached(|cx| *ModuleOp::create_library(cx, |_| {})),
            };
            cx.shared::<Library>().0.set(Some(library));
            script::link(cx, library, module).map_err(|cause| {
                after(cx, cause, location, "failed to merge symbols into shared library module")
            })?;
        }
    }
    Ok(())
}

/// The file itself, or the `.mlir` files of a folder in the order of their names.
fn library_files(path: &Path) -> Verified<Vec<PathBuf>> {
    let error = |problem: &dyn std::fmt::Display| {
        Diagnostic::error(Location::UNKNOWN, format_args!("'{}' {problem}", path.display()))
    };
    if !path.is_dir() {
        return if path.exists() {
            Ok(vec![path.to_owned()])
        } else {
            Err(error(&"is neither a file nor a directory"))
        };
    }
    let entries = path
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut files = entries.map_err(|cause| error(&format_args!("cannot be listed: {cause}")))?;
    files.retain(|file| {
        file.is_file() && file.extension().is_some_and(|extension| extension == "mlir")
    });
    files.sort();
    Ok(files)
}
