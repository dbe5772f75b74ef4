//! MLIR's text forms.

mod directive;

pub use directive::*;

use crate::{Context, Diagnostic};

/// The answer of a parser.
pub type Parsed<T> = Result<T, Diagnostic>;

/// Reads IR.
pub struct Parser<'a>(pub &'a mut Context);

/// Writes IR.
pub struct Printer<'a>(pub &'a Context);

/// The name of a value, read but not yet resolved because its type is not known.
#[derive(Clone, Copy, Debug)]
pub struct Operand;
