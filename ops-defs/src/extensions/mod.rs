//! What scripts and command lines name: the transform ops and the passes.

pub(crate) mod fallback;
mod features;
pub mod passes;
pub mod transform;

use odsgen_runtime::Registry;

/// Adds the passes and the Transform dialect.
pub(crate) fn register(registry: &mut Registry) {
    features::register(registry);
    passes::register(registry);
    transform::register(registry);
}
