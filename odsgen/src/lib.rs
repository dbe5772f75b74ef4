//! Generates Rust ops for MLIR's Transform dialect from TableGen definitions.
