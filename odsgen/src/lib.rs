//! Generates Rust ops for MLIR's Transform dialect from TableGen definitions.

mod cpp;
mod diagnostic;
mod prelude;
mod source;
mod tablegen;

pub use diagnostic::{Error, Result};
