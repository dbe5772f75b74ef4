//! Lists of sizes in a script, whose entries are numbers, params or handles.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

/// The list that a `custom<DynamicIndexList>` holds: `fixed`, with the next of `handles` for each
/// dynamic entry.
///
/// Each of those stands for one thing: an integer param, a value of type `index`, or an op with one
/// such result.
pub fn mixed_sizes(cx: &Reader, fixed: &[i64], handles: &[Value]) -> Outcome<Vec<Index>> {
    let one = |handle: Value| match (cx.payload(handle), &packed_sizes(cx, handle)?[..]) {
        (_, &[size]) => Ok(size),
        (Payload::Params(_), _) => Err(cx.definite("requires exactly one parameter associated")),
        (_, sizes) => Err(cx
            .silenceable("handle must be mapped to exactly one payload op")
            .note(handle.location(cx), format_args!("mapped to {} payload ops", sizes.len()))),
    };
    let entry = |entry: Index| entry.value().map_or(Ok(entry), one);
    Index::join(fixed, handles).into_iter().map(entry).collect()
}

/// The size for each thing that `handle` stands for: see [`mixed_sizes`].
pub fn packed_sizes(cx: &Reader, handle: Value) -> Outcome<Vec<Index>> {
    let not_an_index = |location, count: usize| {
        let failure = cx.silenceable("payload op must have exactly 1 index result");
        failure.note(location, format_args!("has {count} results"))
    };
    let size = |entity| match entity {
        Entity::Param(param) => param.as_i64(cx).map(Index::Static).ok_or_else(|| {
            cx.definite("expected the parameter to be associated with an integer attribute")
        }),
        Entity::Value(value) if value.ty(cx).is_index(cx) => Ok(value.into()),
        Entity::Value(value) => Err(not_an_index(value.location(cx), 1)),
        Entity::Op(op) => match op.results(cx) {
            [only] if only.ty(cx).is_index(cx) => Ok(only.into()),
            results => Err(not_an_index(op.location(cx), results.len())),
        },
    };
    cx.payload(handle).iter().map(size).collect()
}
