//! The functions that C++ expressions in definitions are translated to.
//!
//! They run on IR that is not verified yet, so none of them panics. `None` stands for what would be
//! a failed cast or an assertion in C++, and makes the predicate false.

mod attributes;
mod classes;
mod defined;
mod ranges;
mod types;

pub use attributes::*;
pub use classes::*;
pub use defined::*;
pub use ranges::*;
pub use types::*;

/// Whether a test gets through, and is true.
pub fn holds(test: impl FnOnce() -> Option<bool>) -> bool {
    test() == Some(true)
}
