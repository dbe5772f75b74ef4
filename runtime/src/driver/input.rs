//! What flags ask of the input once it is parsed.

use crate::text::{self, PrintOptions, Source};
use crate::{Context, Diagnostic, Location, Op, Rewriter, Verified};

/// `--no-implicit-module`: the one op of `source`, without the module that the parser put around
/// it.
pub(super) fn only_op(cx: &mut Rewriter, source: &Source, module: Op) -> Verified<Op> {
    let whole_file = Location::point(cx.ident(source.name()), 0, 0);
    if module.location(cx) != whole_file {
        return Ok(module);
    }
    let ops: Vec<_> = module.regions(cx).iter().flat_map(|region| region.ops(cx)).collect();
    let [only] = ops[..] else {
        let message =
            format!("source must contain a single top-level operation, found: {}", ops.len());
        return Err(Diagnostic::error(whole_file, message));
    };
    cx.detach_op(only);
    cx.erase_op(module);
    Ok(only)
}

/// `--verify-roundtrip`: the generic form of `top` must give the same IR in a new context.
pub(super) fn verify_roundtrip(cx: &Context, top: Op) -> Verified {
    let options = PrintOptions { generic: true, debug_info: true, ..PrintOptions::default() };
    let source = Source::new("<roundtrip>", text::print(cx, top, options));
    let mut fresh = Context::new(cx.registry().clone());
    fresh.allow_unregistered_dialects(true);
    let failed = |what: &str| Diagnostic::error(top.location(cx), what);
    let mut again = text::parse_unverified(&mut fresh, &source).map_err(|error| {
        failed("failed to parse textual content back, cannot verify round-trip.")
            .note_here(error.message())
    })?;
    if top.name(cx) != text::MODULE {
        again = only_op(&mut Rewriter::new(&mut fresh), &source, again)?;
    }
    let reprinted = text::print(&fresh, again, options);
    if reprinted == source.text() {
        return Ok(());
    }
    Err(failed("textual roundTrip testing roundtripped module differs from reference")
        .note_here(text::unified_diff(source.text(), &reprinted)))
}
