//! Generates Rust ops for MLIR's Transform dialect from TableGen definitions.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod cpp;
mod diagnostic;
mod emit;
mod ods;
mod prelude;
mod source;
mod tablegen;

pub use config::{Artifact, Config, Rendered, compile};
pub use diagnostic::{Error, Result};
