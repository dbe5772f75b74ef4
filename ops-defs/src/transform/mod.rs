//! The Transform dialect. Its core is here; each extension is a module behind a feature.

mod control;
mod debug;
mod dialect;
mod handles;
mod matching;
mod rewriting;
pub mod script;
mod types;

#[cfg(feature = "transform-pdl")]
pub mod pdl;
#[cfg(feature = "transform-scf")]
pub mod scf;
#[cfg(feature = "transform-tune")]
pub mod tune;

mod attrs {
    odsgen_runtime::include_ops!("TransformAttrs");
}

use odsgen_runtime::Registry;

// Each module has its own `register` and `Helpers`, which are not meant to be reached from here.
#[allow(ambiguous_glob_reexports)]
pub use self::{attrs::*, control::*, debug::*, dialect::*, handles::*, matching::*, rewriting::*, types::*};

/// Adds the dialect, with the extensions whose features are enabled.
pub fn register(registry: &mut Registry) {
    dialect::register(registry);
    attrs::register(registry);
    types::register(registry);
    control::register(registry);
    debug::register(registry);
    handles::register(registry);
    matching::register(registry);
    rewriting::register(registry);
    #[cfg(feature = "transform-pdl")]
    pdl::register(registry);
    #[cfg(feature = "transform-scf")]
    scf::register(registry);
    #[cfg(feature = "transform-tune")]
    tune::register(registry);
}
