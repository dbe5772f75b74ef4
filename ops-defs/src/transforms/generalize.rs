//! From a named op to a `linalg.generic`.

use odsgen_runtime::prelude::*;

use crate::dialects::linalg::{CACHED_MAPS, GenericOp, LinalgOp};

/// Replaces a structured op by a `linalg.generic` with the same maps, loops and body, and with the
/// attributes that its user put on it. A `linalg.generic` is returned as it is.
///
/// ```text
/// linalg.add {hot} ins(%a, %b) outs(%c)  =>  linalg.generic {...} ins(%a, %b) outs(%c)
///                                                attrs = {hot} { arith.addf ... }
/// ```
pub fn generalize(cx: &mut Rewriter, target: LinalgOp) -> GenericOp {
    if let Some(generic) = target.cast(cx) {
        return generic;
    }
    let maps = target.indexing_maps(cx);
    let maps: Vec<_> = maps.iter().collect();
    let generic = cx.at(InsertPoint::Before(*target), |cx| {
        GenericOp::builder(&maps, &target.iterator_types(cx))
            .inputs(target.inputs(cx))
            .outputs(target.inits(cx))
            .result_tensors_types(&cx.types_of(target.results(cx)))
            .at(target.location(cx))
            .build(cx)
    });
    for entry in target.discardable_attrs(cx).to_vec() {
        let name = entry.name.as_str(cx).to_owned();
        // On the new op these names have a meaning, which the user did not give them.
        if name != CACHED_MAPS && !OWN_ATTRIBUTES.contains(&name.as_str()) {
            cx.set_attr(generic, &name, entry.value);
        }
    }
    cx.move_blocks(target.regions(cx)[0], generic.region(cx));
    cx.replace_op(target, generic);
    generic
}

const OWN_ATTRIBUTES: [&str; 5] =
    ["doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes"];
