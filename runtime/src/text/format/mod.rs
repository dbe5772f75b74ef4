//! Runs the format programs of ops, types and attributes.
//!
//! The generator compiles an `assemblyFormat` to a list of elements, and this one engine runs any
//! such list in both directions. `write` goes through it and prints what each element names. `read`
//! goes through it and collects what it parses by position in the definition. Then `assemble` works
//! out the types that the text left out, from the format's rules, and makes the op.
//!
//! ```text
//! format     $lhs `,` $rhs attr-dict `:` type($result)       with all three types equal
//! elements   Var(Operand 0)  Literal ","  Var(Operand 1)  AttrDict  Literal ":"
//!            Var(ResultTypes 0)
//! text       %a, %b : i32
//! read       operand 0 = %a, operand 1 = %b, type of result 0 = i32
//! assemble   both operands get i32, by their rule `SameAs(Result 0)`
//! ```

mod assemble;
mod read;
mod value;
mod write;

pub(crate) use assemble::{parse_op, parse_parameters};
pub(crate) use write::{print_op, print_parameters};

use crate::ir::schema::Format;

impl Format {
    /// Whether every hook that it needs is implemented.
    pub(crate) fn is_complete(&self) -> bool {
        self.directives.iter().all(|hook| hook.table.is_some())
    }

    fn directive(&self, index: u16) -> Option<&'static super::Directive> {
        self.directives[usize::from(index)].table()
    }
}
