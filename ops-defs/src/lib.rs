//! The Transform dialect and the payload dialects that ship with odsgen.
//!
//! Each op is defined in a `.td` file beside the Rust that implements its hooks. Each dialect and
//! each extension of the Transform dialect is a Cargo feature.

// Generated code names the Transform dialect's types by this crate's name, here as in any other
// crate.
extern crate self as odsgen_ops;

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
pub mod passes;
#[cfg(feature = "pdl")]
pub mod pdl;
mod regions;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(any(feature = "affine", feature = "linalg", feature = "memref", feature = "tensor"))]
mod shaped;
#[cfg(feature = "tensor")]
pub mod tensor;
pub mod transform;
#[cfg(feature = "upstream")]
pub mod upstream;

use odsgen_runtime::Registry;

/// A registry with everything that the enabled features provide. An extension adds its own ops to
/// it.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    builtin::dialect::register(&mut registry);
    builtin::register(&mut registry);
    passes::register(&mut registry);
    transform::register(&mut registry);
    #[cfg(feature = "affine")]
    affine::register(&mut registry);
    #[cfg(feature = "arith")]
    arith::register(&mut registry);
    #[cfg(feature = "cf")]
    cf::register(&mut registry);
    #[cfg(feature = "func")]
    func::register(&mut registry);
    #[cfg(feature = "index")]
    index::register(&mut registry);
    #[cfg(feature = "linalg")]
    linalg::register(&mut registry);
    #[cfg(feature = "math")]
    math::register(&mut registry);
    #[cfg(feature = "memref")]
    memref::register(&mut registry);
    #[cfg(feature = "pdl")]
    pdl::register(&mut registry);
    #[cfg(feature = "scf")]
    scf::register(&mut registry);
    #[cfg(feature = "tensor")]
    tensor::register(&mut registry);
    #[cfg(feature = "upstream")]
    upstream::register(&mut registry);
    registry
}
