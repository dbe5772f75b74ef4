//! Dialect conversion: rewrites ops, and the types of their values, until a target calls them
//! legal.
//!
//! A [`ConversionTarget`] says what is legal, a [`TypeConverter`] what each type becomes, and
//! [`ConversionPatterns`] how each op is rewritten. [`Rewriter::convert`](super::Rewriter::convert)
//! runs them. `docs/conversion.md` has an example.

mod casts;
mod driver;
mod patterns;
mod snapshot;
mod structural;
mod target;
mod types;

pub(crate) use self::casts::UNREALIZED_CAST;
pub use self::driver::ConversionMode;
pub use self::patterns::{Adaptor, ConversionPattern, ConversionPatterns};
pub use self::target::ConversionTarget;
pub use self::types::TypeConverter;
use crate::ir::{Context, Op};

type OpTest = Box<dyn Fn(&Context, Op) -> bool>;
