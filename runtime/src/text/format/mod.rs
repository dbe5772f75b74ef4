//! The engine that runs assembly formats.

use super::{Parsed, Parser, Printer};
use crate::ir::{Attr, Op, OpState};
use crate::schema::{Format, ParametricDef};

impl Format {
    pub(crate) fn is_complete(&self) -> bool {
        false
    }
}

pub(crate) fn parse_op(parser: &mut Parser, _: &'static Format, _: &mut OpState) -> Parsed<()> {
    Err(parser.error("assembly formats are not implemented"))
}

pub(crate) fn print_op(_: &mut Printer, _: &'static Format, _: Op) {}

pub(crate) fn parse_parameters(parser: &mut Parser, _: &'static ParametricDef) -> Parsed<Vec<Option<Attr>>> {
    Err(parser.error("assembly formats are not implemented"))
}

pub(crate) fn print_parameters(_: &mut Printer, _: &'static ParametricDef, _: &[Option<Attr>]) {}

impl Op {
    /// Stands in for the verifier.
    pub fn verify(self, _: &crate::Context) -> crate::Verified {
        Ok(())
    }
}
