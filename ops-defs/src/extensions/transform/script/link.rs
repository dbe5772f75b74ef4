//! Merges the symbols of one module into another.

use std::collections::HashMap;

use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AttrKind, Ident, NamedAttr, Visibility};

use crate::extensions::transform::control::{CONSUMED, READONLY};

/// Moves the symbols of `library` to the end of `target`, and erases `library`.
///
/// A declaration gives way to a public definition of the same name. Otherwise, of two symbols with
/// one name, a private one is renamed, and two public ones are an error.
pub fn link(cx: &mut Rewriter, target: Op, library: Op) -> Verified {
    rename_clashes(cx, target, library)?;
    let (Some(end), known) = (target.regions(cx)[0].entry(cx), symbols(cx, target)) else {
        return Ok(());
    };
    for op in library.regions(cx)[0].ops(cx).collect::<Vec<_>>() {
        let Some(name) = name_of(cx, op) else { continue };
        cx.move_op(op, InsertPoint::End(end));
        let pair = known.get(&name).and_then(|other| {
            op.cast::<FunctionOpInterface>(cx).zip(other.cast::<FunctionOpInterface>(cx))
        });
        match pair {
            Some((new, old)) if gives_way(cx, *new, *old) => resolve(cx, new, old)?,
            Some((new, old)) => resolve(cx, old, new)?,
            None => {}
        }
    }
    cx.erase_op(library);
    target.verify(cx)
}

fn name_of(cx: &Context, op: Op) -> Option<Ident> {
    op.attr(cx, "sym_name")?.as_ident(cx)
}

fn symbols(cx: &Context, table: Op) -> HashMap<Ident, Op> {
    table.regions(cx)[0].ops(cx).filter_map(|op| Some((name_of(cx, op)?, op))).collect()
}

fn gives_way(cx: &Context, declaration: Op, other: Op) -> bool {
    let is_declared = |op: Op| op.cast::<FunctionOpInterface>(cx).map(|op| op.body(cx).is_none());
    is_declared(declaration) == Some(true)
        && is_declared(other)
            .is_some_and(|declared| declared || other.symbol_visibility(cx) == Visibility::Public)
}

fn rename_clashes(cx: &mut Rewriter, target: Op, library: Op) -> Verified {
    let (mut taken, theirs) = (symbols(cx, target), symbols(cx, library));
    taken.extend(&theirs);
    for op in target.regions(cx)[0].ops(cx).collect::<Vec<_>>() {
        let Some((name, &other)) =
            name_of(cx, op).and_then(|name| Some((name, theirs.get(&name)?)))
        else {
            continue;
        };
        if gives_way(cx, op, other) || gives_way(cx, other, op) {
            continue;
        }
        let private = [(op, target), (other, library)]
            .into_iter()
            .find(|(op, _)| op.symbol_visibility(cx) == Visibility::Private);
        let Some((renamed, table)) = private else {
            let error = Diagnostic::error(
                op.location(cx),
                format_args!("doubly defined symbol @{}", name.as_str(cx)),
            );
            return Err(error.note(other.location(cx), "previously defined here"));
        };
        let mut candidates = (0..).map(|number| cx.ident(&format!("{}_{number}", name.as_str(cx))));
        let new = candidates.find(|candidate| !taken.contains_key(candidate)).unwrap_or(name);
        taken.insert(new, renamed);
        cx.set_attr(renamed, "sym_name", cx.string_attr(new.as_str(cx)));
        rename_uses(cx, table, name, new);
    }
    Ok(())
}

fn rename_uses(cx: &mut Rewriter, table: Op, old: Ident, new: Ident) {
    let in_scope = |op: &Op| {
        op.parent_op(cx).and_then(|parent| parent.nearest_symbol_table(cx)) == Some(table)
    };
    for op in table.walk(cx).filter(in_scope).collect::<Vec<_>>() {
        for NamedAttr { name, value } in op.attrs(cx) {
            let (name, renamed) = (name.as_str(cx).to_owned(), renamed(cx, value, old, new));
            if renamed != value {
                cx.set_attr(op, &name, renamed);
            }
        }
    }
}

fn renamed(cx: &Context, attr: Attr, old: Ident, new: Ident) -> Attr {
    match attr.kind(cx) {
        AttrKind::SymbolRef { root, nested } if *root == old => {
            cx.attr(AttrKind::SymbolRef { root: new, nested: nested.clone() })
        }
        AttrKind::Array(elements) => {
            cx.array_attr(elements.iter().map(|&element| renamed(cx, element, old, new)))
        }
        AttrKind::Dictionary(entries) => cx.dictionary_attr(
            entries
                .iter()
                .map(|entry| NamedAttr { value: renamed(cx, entry.value, old, new), ..*entry }),
        ),
        _ => attr,
    }
}

/// Erases `declaration` in favour of `definition`, which gets the marks on its arguments if it has
/// none.
fn resolve(
    cx: &mut Rewriter,
    declaration: FunctionOpInterface,
    definition: FunctionOpInterface,
) -> Verified {
    let error = |cx: &Context, problem: std::fmt::Arguments| {
        Err(Diagnostic::error(
            declaration.location(cx),
            format_args!("external definition has {problem}"),
        ))
    };
    let [declared, defined] = [declaration, definition]
        .map(|op| cx.function_type(op.signature(cx).0, op.signature(cx).1));
    if declared != defined {
        return error(cx, format_args!("a mismatching signature ('{}')", defined.display(cx)));
    }
    for index in 0..definition.signature(cx).0.len() {
        let mark = |op: FunctionOpInterface| {
            [CONSUMED, READONLY]
                .into_iter()
                .find(|name| op.argument_attr(cx, index, name).is_some())
        };
        match (mark(declaration), mark(definition)) {
            (Some(name), None) => {
                definition.set_argument_attr(cx, index, name, Some(cx.unit_attr()))
            }
            (declared, defined) if declared != defined => {
                return error(
                    cx,
                    format_args!("mismatching consumption annotations for argument #{index}"),
                );
            }
            _ => {}
        }
    }
    cx.erase_op(declaration);
    Ok(())
}
