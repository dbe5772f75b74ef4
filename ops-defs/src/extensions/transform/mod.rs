//! The Transform dialect. Its core is here; each extension is a module behind a feature.

mod control;
mod conversion;
mod debug;
mod dialect;
mod handles;
#[cfg(any(feature = "transform-memref", feature = "transform-tensor"))]
mod independent;
mod matching;
mod rewriting;
pub mod script;
mod sizes;
mod types;

#[cfg(feature = "transform-affine")]
pub mod affine;
#[cfg(feature = "transform-arm")]
pub mod arm;
#[cfg(feature = "transform-bufferization")]
pub mod bufferization;
#[cfg(feature = "transform-dlti")]
pub mod dlti;
#[cfg(feature = "transform-func")]
pub mod func;
#[cfg(feature = "transform-gpu")]
pub mod gpu;
#[cfg(feature = "transform-irdl")]
pub mod irdl;
#[cfg(feature = "transform-linalg")]
pub mod linalg;
#[cfg(feature = "transform-loops")]
pub mod loops;
#[cfg(feature = "transform-memref")]
pub mod memref;
#[cfg(feature = "transform-nvgpu")]
pub mod nvgpu;
#[cfg(feature = "transform-pdl")]
pub mod pdl;
#[cfg(feature = "transform-scf")]
pub mod scf;
#[cfg(feature = "transform-smt")]
pub mod smt;
#[cfg(feature = "transform-sparse-tensor")]
pub mod sparse_tensor;
#[cfg(feature = "transform-tensor")]
pub mod tensor;
#[cfg(feature = "transform-tune")]
pub mod tune;
#[cfg(feature = "transform-vector")]
pub mod vector;
#[cfg(feature = "transform-x86vector")]
pub mod x86vector;
#[cfg(feature = "transform-xegpu")]
pub mod xegpu;

mod attrs {
    odsgen_runtime::include_ops!("TransformAttrs");
}

use odsgen_runtime::Registry;
use odsgen_runtime::verify::ExtensibleDialect;

pub use self::sizes::{mixed_sizes, packed_sizes};
// Each module has its own `register` and `Helpers`, which are not meant to be reached from here.
#[allow(ambiguous_glob_reexports)]
pub use self::{
    attrs::*, control::*, conversion::*, debug::*, dialect::*, handles::*, matching::*,
    rewriting::*, types::*,
};

/// Adds the dialect, with the extensions whose features are enabled.
pub fn register(registry: &mut Registry) {
    registry.add_item(ExtensibleDialect("transform"));
    dialect::register(registry);
    attrs::register(registry);
    types::register(registry);
    control::register(registry);
    conversion::register(registry);
    debug::register(registry);
    handles::register(registry);
    matching::register(registry);
    rewriting::register(registry);
    #[cfg(feature = "transform-affine")]
    affine::register(registry);
    #[cfg(feature = "transform-arm")]
    arm::register(registry);
    #[cfg(feature = "transform-bufferization")]
    bufferization::register(registry);
    #[cfg(feature = "transform-dlti")]
    dlti::register(registry);
    #[cfg(feature = "transform-func")]
    func::register(registry);
    #[cfg(feature = "transform-gpu")]
    gpu::register(registry);
    #[cfg(feature = "transform-irdl")]
    irdl::register(registry);
    #[cfg(feature = "transform-linalg")]
    linalg::register(registry);
    #[cfg(feature = "transform-loops")]
    loops::register(registry);
    #[cfg(feature = "transform-memref")]
    memref::register(registry);
    #[cfg(feature = "transform-nvgpu")]
    nvgpu::register(registry);
    #[cfg(feature = "transform-pdl")]
    pdl::register(registry);
    #[cfg(feature = "transform-scf")]
    scf::register(registry);
    #[cfg(feature = "transform-smt")]
    smt::register(registry);
    #[cfg(feature = "transform-sparse-tensor")]
    sparse_tensor::register(registry);
    #[cfg(feature = "transform-tensor")]
    tensor::register(registry);
    #[cfg(feature = "transform-tune")]
    tune::register(registry);
    #[cfg(feature = "transform-vector")]
    vector::register(registry);
    #[cfg(feature = "transform-x86vector")]
    x86vector::register(registry);
    #[cfg(feature = "transform-xegpu")]
    xegpu::register(registry);
}
