//! The static tables that generated code fills in, and the registry that holds them.
//!
//! This module is the contract between the generator and the runtime. Write definitions in
//! TableGen, not against these tables: they gain fields between releases. Each has an `EMPTY`
//! constant for what a definition leaves out.

mod draft;
mod enums;
mod format;
mod hook;
mod infer;
mod newtypes;
mod op;
mod parametric;
mod registry;
mod traits;
mod values;

pub use draft::Draft;
pub use enums::{DefinedEnum, UnknownCase, enum_value};
pub use format::*;
pub use hook::{Hook, HookFor, Missing, Optional, Subject, Wraps};
pub(crate) use infer::Types;
pub use newtypes::{DefinedAttr, DefinedOp, Parameter};
pub use op::*;
pub use parametric::*;
pub use registry::Registry;
pub use traits::{Trait, Traits};
pub use values::*;
