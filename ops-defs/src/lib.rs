//! The Transform dialect and the payload dialects that ship with odsgen.
//!
//! Each op is defined in a `.td` file beside the Rust that implements its hooks. Each dialect and
//! each extension of the Transform dialect is a Cargo feature.

// Generated code names the Transform dialect's types by this crate's name, here as in any other
// crate.
extern crate self as odsgen_ops;

// The layers, lowest first. Each uses only those before it.
pub mod interfaces;

mod dialects;

pub mod transforms;

mod extensions;

#[cfg(feature = "upstream")]
pub mod upstream;

use odsgen_runtime::Registry;

#[cfg(feature = "affine")]
pub use dialects::affine;
#[cfg(feature = "arith")]
pub use dialects::arith;
#[cfg(feature = "bufferization")]
pub use dialects::bufferization;
pub use dialects::builtin;
#[cfg(feature = "cf")]
pub use dialects::cf;
#[cfg(feature = "func")]
pub use dialects::func;
#[cfg(feature = "gpu")]
pub use dialects::gpu;
#[cfg(feature = "index")]
pub use dialects::index;
#[cfg(feature = "linalg")]
pub use dialects::linalg;
#[cfg(feature = "math")]
pub use dialects::math;
#[cfg(feature = "memref")]
pub use dialects::memref;
#[cfg(feature = "pdl")]
pub use dialects::pdl;
#[cfg(feature = "scf")]
pub use dialects::scf;
#[cfg(feature = "tiling")]
pub use dialects::shapes;
#[cfg(feature = "smt")]
pub use dialects::smt;
#[cfg(feature = "tensor")]
pub use dialects::tensor;
#[cfg(feature = "ub")]
pub use dialects::ub;
#[cfg(feature = "vector")]
pub use dialects::vector;
pub use extensions::fallback::Fallback;
pub use extensions::{passes, transform};

/// A registry with everything that the enabled features provide. An extension adds its own ops to
/// it.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    dialects::register(&mut registry);
    extensions::register(&mut registry);
    #[cfg(feature = "upstream")]
    upstream::register(&mut registry);
    registry
}
