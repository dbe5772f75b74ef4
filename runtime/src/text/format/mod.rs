//! Runs the format programs of ops, types and attributes.

mod assemble;
mod read;
mod value;
mod write;

pub(crate) use assemble::{parse_op, parse_parameters};
pub(crate) use write::{print_op, print_parameters};

use crate::schema::Format;

impl Format {
    /// Whether every hook that it needs is implemented.
    pub(crate) fn is_complete(&self) -> bool {
        self.directives.iter().all(|hook| hook.table.is_some())
    }

    fn directive(&self, index: u16) -> Option<&'static super::Directive> {
        self.directives[usize::from(index)].table()
    }
}
