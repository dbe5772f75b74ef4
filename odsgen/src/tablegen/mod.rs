//! The TableGen language: text to tokens, to a syntax tree, to records. Knows nothing of MLIR.

#[cfg(feature = "cli")]
mod dump;
mod eval;
mod files;
mod limits;
mod literals;
mod loader;
mod operator;
mod records;
mod show;
mod store;
mod symbols;
mod syntax;
mod table;
mod types;

pub(crate) use files::Package;
pub(crate) use loader::{Loader, with_big_stack};
pub(crate) use records::{Dag, Record, Records, Value};
