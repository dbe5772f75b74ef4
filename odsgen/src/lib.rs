//! Generates Rust ops for MLIR's Transform dialect from TableGen definitions.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cpp;
mod diagnostic;
mod prelude;
mod source;
mod tablegen;

pub use diagnostic::{Error, Result};
