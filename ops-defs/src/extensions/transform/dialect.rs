//! The dialect itself: the attributes that it lets other ops carry.

use std::collections::{HashMap, HashSet};

use odsgen_runtime::NamedAttr;
use odsgen_runtime::hooks::VerifyOpAttribute;
use odsgen_runtime::prelude::*;

use super::control::{CONSUMED, IncludeOp, NamedSequenceOp, READONLY};

odsgen_runtime::include_ops!("TransformDialect");

/// The attribute that lets a symbol table hold named sequences.
pub const WITH_NAMED_SEQUENCE: &str = "transform.with_named_sequence";

/// The attribute by which the interpreter's options name a payload root.
pub const TARGET_TAG: &str = "transform.target_tag";

impl VerifyOpAttribute for TransformDialect {
    fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified {
        let name = attribute.name.as_str(cx);
        let problem = match name {
            WITH_NAMED_SEQUENCE if op.has_trait(cx, Trait::SymbolTable) => {
                return refuse_recursion(cx, op);
            }
            WITH_NAMED_SEQUENCE => "can only be attached to operations with symbol tables",
            TARGET_TAG if attribute.value.as_str(cx).is_some() => return Ok(()),
            TARGET_TAG => "must be a string",
            CONSUMED | READONLY | "transform.silence_tracking_failures"
                if attribute.value.is_unit(cx) =>
            {
                return Ok(());
            }
            CONSUMED | READONLY | "transform.silence_tracking_failures" => {
                "must be a unit attribute"
            }
            _ => {
                return Err(Diagnostic::error(
                    op.location(cx),
                    format_args!("unknown attribute: \"{name}\""),
                ));
            }
        };
        Err(Diagnostic::error(op.location(cx), format_args!("\"{name}\" attribute {problem}")))
    }
}

/// Looks for a cycle of `include`s. This runs before the ops of `table` are verified, so it checks
/// those that it reads.
fn refuse_recursion(cx: &Context, table: Op) -> Verified {
    let calls = table
        .walk_post_order(cx)
        .filter(|op| op.is::<NamedSequenceOp>(cx) || op.is::<IncludeOp>(cx));
    calls.into_iter().try_for_each(|op| op.verify_own(cx))?;
    let sequences = table
        .regions(cx)
        .iter()
        .flat_map(|region| region.ops(cx))
        .filter(|op| op.is::<NamedSequenceOp>(cx));
    let mut symbols = SymbolTables::new();
    let mut callees = |sequence: Op| {
        let includes = sequence.walk(cx).filter(|op| op.is::<IncludeOp>(cx));
        includes
            .filter_map(|op| symbols.lookup(cx, op, op.attr(cx, "target")?))
            .collect::<Vec<_>>()
            .into_iter()
    };
    let (mut seen, mut depth_of) = (HashSet::new(), HashMap::new());
    for start in sequences {
        let mut path = Vec::new();
        let mut next = Some(start);
        loop {
            match next {
                Some(op) if depth_of.contains_key(&op) => {
                    let cycle =
                        path[depth_of[&op]..].iter().rev().map(|(op, _): &(Op, _)| op.location(cx));
                    return Err(recursion_error(cycle));
                }
                Some(op) if seen.insert(op) => {
                    depth_of.insert(op, path.len());
                    path.push((op, callees(op)));
                }
                Some(_) => {}
                None => _ = path.pop().map(|(op, _)| depth_of.remove(&op)),
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next();
        }
    }
    Ok(())
}

fn recursion_error(mut cycle: impl Iterator<Item = Location>) -> Diagnostic {
    let error = Diagnostic::error(
        cycle.next().unwrap_or_default(),
        "recursion not allowed in named sequences",
    );
    cycle.fold(error, |error, location| error.note(location, "operation on recursion stack"))
}
