//! The native part of odsgen's Python package. `docs/python.md` describes the package.
//!
//! Rust has no stable ABI, so ops cannot be loaded into a library that is already built. Instead
//! each wheel holds a whole *engine*: the runtime, the shipped ops and its own. The classes that
//! users see are written in Python, once, and each `Context` drives one engine through the small
//! classes of this crate. `odsgen/_native.pyi` lists those.
#![cfg(feature = "engine")]

// `engine!` names this crate, here as in any other.
extern crate self as odsgen_python;

mod affine;
mod attributes;
mod blocks;
mod bodies;
mod context;
mod evaluate;
mod handles;
mod locations;
mod ops;
mod report;
mod session;
mod types;

use odsgen_runtime::Registry;
#[doc(hidden)]
pub use pyo3;
use pyo3::prelude::*;

/// Defines the native module `_native` of a wheel, whose contexts know the ops of a registry.
///
/// ```ignore
/// odsgen_python::engine!(registry());
/// ```
#[macro_export]
macro_rules! engine {
    ($registry:expr) => {
        fn odsgen_engine_registry() -> ::odsgen_runtime::Registry {
            $registry
        }

        #[allow(unsafe_op_in_unsafe_fn, reason = "it is in the code that pyo3 writes")]
        mod odsgen_engine {
            use ::odsgen_python::pyo3::prelude::*;

            #[pymodule(crate = "::odsgen_python::pyo3")]
            fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
                ::odsgen_python::fill(module, super::odsgen_engine_registry)
            }
        }
    };
}

#[doc(hidden)]
pub fn fill(module: &Bound<'_, PyModule>, registry: fn() -> Registry) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("ENGINE", context::Engine::new(registry))
}

#[cfg(feature = "module")]
engine!(odsgen_ops::registry());
