//! Ops, blocks, regions and values, and the builtin types and attributes.
//!
//! Everything here is a small `Copy` id whose data lives in a [`Context`]. Reading takes
//! `&Context`; changing the IR takes a [`Rewriter`](crate::Rewriter).

mod affine;
mod affine_algebra;
pub(crate) mod affine_linear;
mod arena;
mod attributes;
mod block;
mod cast;
mod clone;
mod constants;
mod context;
mod dense;
pub(crate) mod diagnostic;
mod dialect;
mod edit;
mod exchange;
mod flags;
mod float;
mod float_text;
mod huge_pages;
mod intern;
mod into_index;
mod layout;
mod location;
mod op;
mod op_attributes;
mod op_state;
mod resources;
pub(crate) mod schema;
mod segments;
mod symbol_index;
mod symbols;
mod threads;
mod types;
mod uses;
mod value;
mod view;
mod walk;

pub use affine::*;
pub use attributes::*;
pub use block::{Block, Region};
pub use cast::Cast;
pub use clone::Mapping;
pub use constants::{FoldResult, Index};
pub use context::Context;
pub(crate) use dense::Storage;
pub use diagnostic::{Diagnostic, Severity, Verified};
pub use dialect::Dialect;
pub use edit::InsertPoint;
pub use exchange::Exchange;
pub use float::Float;
pub use intern::Ident;
pub use into_index::{IntoIndex, IntoIndices};
pub use location::{Location, LocationKind};
pub use op::Op;
pub use op_state::OpState;
pub(crate) use op_state::empty_slots;
pub use resources::Blob;
pub(crate) use resources::ResourceGroup;
pub use symbols::{SymbolTables, Visibility};
pub use types::*;
pub use uses::Use;
pub use value::{Value, ValueOwner};
