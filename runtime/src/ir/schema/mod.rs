//! The static tables that generated code fills in, and the registry that holds them.
//!
//! This module is the contract between the generator and the runtime. Write definitions in
//! TableGen, not against these tables: they gain fields between releases. Each has an `EMPTY`
//! constant for what a definition leaves out.

mod enums;
mod format;
mod hook;
mod interface;
mod newtypes;
mod op;
mod parametric;
mod registry;
mod resolved;
mod traits;
mod values;

pub use enums::{DefinedEnum, UnknownCase, enum_value};
pub use format::*;
pub use hook::{Hook, HookFor, Missing, Optional, Subject, Wraps};
pub use interface::*;
pub use newtypes::{DefinedAttr, DefinedOp};
pub use op::*;
pub use parametric::*;
pub use registry::Registry;
pub(crate) use resolved::HookCache;
pub use traits::{Trait, Traits};
pub use values::*;
