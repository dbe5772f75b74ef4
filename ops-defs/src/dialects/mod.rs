//! The payload dialects, one folder each: definitions, syntax, verifiers, folders and patterns.

pub mod builtin;
pub(crate) mod evaluation;
mod inlining;
#[cfg(feature = "tiling")]
pub(crate) mod models;
pub(crate) mod regions;
#[cfg(any(feature = "affine", feature = "linalg", feature = "memref", feature = "tensor"))]
pub(crate) mod shaped;
#[cfg(feature = "tiling")]
pub mod shapes;
pub(crate) mod simplify;

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "pdl")]
pub mod pdl;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "smt")]
pub mod smt;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

use odsgen_runtime::Registry;
#[cfg(feature = "tensor")]
use odsgen_runtime::rewrite::CanonicalizationPatterns;

/// Adds the builtin dialect, and those whose features are enabled.
pub(crate) fn register(registry: &mut Registry) {
    builtin::dialect::register(registry);
    builtin::register(registry);
    #[cfg(feature = "affine")]
    {
        affine::register(registry);
        affine::evaluate::register(registry);
    }
    #[cfg(feature = "arith")]
    {
        arith::register(registry);
        arith::evaluate::register(registry);
    }
    #[cfg(feature = "bufferization")]
    add_yielding(registry, "bufferization", |registry| {
        bufferization::register(registry);
        bufferization::evaluate::register(registry);
    });
    #[cfg(feature = "cf")]
    {
        cf::register(registry);
        cf::evaluate::register(registry);
    }
    #[cfg(feature = "func")]
    {
        func::register(registry);
        func::evaluate::register(registry);
    }
    #[cfg(feature = "gpu")]
    add_yielding(registry, "gpu", |registry| {
        gpu::register(registry);
        gpu::evaluate::register(registry);
    });
    #[cfg(feature = "index")]
    {
        index::register(registry);
        index::evaluate::register(registry);
    }
    #[cfg(feature = "linalg")]
    linalg::register(registry);
    #[cfg(feature = "math")]
    {
        math::register(registry);
        math::evaluate::register(registry);
    }
    #[cfg(feature = "memref")]
    {
        memref::register(registry);
        memref::evaluate::register(registry);
    }
    #[cfg(feature = "pdl")]
    pdl::register(registry);
    #[cfg(feature = "smt")]
    add_yielding(registry, "smt", smt::register);
    #[cfg(feature = "ub")]
    add_yielding(registry, "ub", |registry| {
        ub::register(registry);
        ub::evaluate::register(registry);
    });
    #[cfg(feature = "vector")]
    add_yielding(registry, "vector", |registry| {
        vector::register(registry);
        vector::evaluate::register(registry);
    });
    #[cfg(feature = "scf")]
    {
        scf::register(registry);
        scf::evaluate::register(registry);
    }
    #[cfg(feature = "tensor")]
    {
        tensor::register(registry);
        tensor::evaluate::register(registry);
        registry.add_item(CanonicalizationPatterns(tensor::populate_dialect_canonicalization));
    }
    #[cfg(feature = "tiling")]
    {
        models::register(registry);
        registry.add_item(CanonicalizationPatterns(linalg::populate_dialect_canonicalization));
    }
}

/// Adds a dialect that users could already import for themselves, or keep as an unknown one. Their
/// definitions win over ours, and a name that neither defines stays unknown.
#[cfg(any(
    feature = "bufferization",
    feature = "gpu",
    feature = "smt",
    feature = "ub",
    feature = "vector"
))]
fn add_yielding(registry: &mut Registry, name: &'static str, register: fn(&mut Registry)) {
    registry.add_replaceable(register);
    registry.add_item(odsgen_runtime::verify::ExtensibleDialect(name));
}
