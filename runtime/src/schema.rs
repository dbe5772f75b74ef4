//! What generated code names: the tables of the IR layer, and their helpers from the layers above.

pub use crate::ir::schema::*;
pub use crate::rewrite::draft::{Draft, create_with_regions};
pub use crate::text::hooks::{NAMED_RESULTS, Parameter, ValueHook};
pub use crate::verify::verify_as;
