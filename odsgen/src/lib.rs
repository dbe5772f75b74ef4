//! Generates Rust ops for MLIR's Transform dialect from TableGen definitions.
//!
//! Call [`compile`], or [`Config::compile`] for more settings, from a build script. The generated
//! code is included with `odsgen_runtime::include_ops!`.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod cpp;
mod diagnostic;
mod emit;
mod exports;
mod manifest;
mod ods;
mod output;
mod prelude;
mod source;
mod tablegen;

pub use config::{Artifact, Config, Rendered, compile};
pub use diagnostic::{Error, Result};
pub use ods::model::Edition;
