//! The form in which generated code holds a rewrite rule. Write rules in TableGen, not against
//! these tables: they change between releases.

use super::Captured;
use crate::ir::schema::{Hook, ToPlain};
use crate::ir::{Attr, Context, Type};
use crate::rewrite::Rewriter;

/// A position in the frame of a rule, which holds what the rule has matched and built so far. The
/// op at the root is in the first.
pub type Variable = usize;

/// One rule.
pub struct Rule {
    /// The name of its def, or else its place.
    pub name: &'static str,
    /// The name of the op that it replaces.
    pub root: &'static str,
    /// Rules of higher benefit are tried first.
    pub benefit: u16,
    /// Whether it is one of the canonicalizations of its root.
    pub is_canonical: bool,
    /// The hooks without which it never fires.
    pub needs: &'static [Hook],
    /// The length of its frame.
    pub variables: usize,
    /// The steps that decide whether it applies. They change nothing.
    pub matches: &'static [Step],
    /// The ops whose locations are fused for what it builds.
    pub matched: &'static [Variable],
    /// The steps that build the replacement.
    pub builds: &'static [Step],
    /// The values that replace the results of the root.
    pub replacement: &'static [Variable],
}

/// A step of a rule. If one fails, the rule does not fire.
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Step {
    /// Takes the values of an operand, by its position in the definition of `op`.
    Operand { op: Variable, group: usize, to: Variable },
    /// Takes the values of one result of `op`, or of all.
    Results { op: Variable, group: Option<usize>, to: Variable },
    /// Takes an attribute or property of `op`, or its default.
    Attribute { op: Variable, name: &'static str, to: Variable },
    /// Takes the op that defines `value`, which must have this name if one is given.
    Definer { value: Variable, name: Option<&'static str>, to: Variable },
    /// Takes the attribute that the constant `op` stands for.
    ConstantOf { op: Variable, to: Variable },
    /// Takes each of `values`, of which there must be as many as places.
    Spread { values: Variable, to: &'static [Variable] },
    /// Takes the values of all of `parts`, as one list.
    Gather { parts: &'static [Variable], to: Variable },
    /// Makes an attribute.
    Make { make: fn(&Context) -> Option<Attr>, to: Variable },
    /// If the later steps fail, exchanges the two and tries them again.
    Either(Variable, Variable),
    /// The two must hold the same.
    Same(Variable, Variable),
    /// The first must hold one of the values of the second.
    Among(Variable, Variable),
    /// The type of each value must pass.
    TypeIs(Variable, fn(&Context, Type) -> bool),
    /// The attribute must be there, and pass.
    AttrIs(Variable, fn(&Context, Attr) -> bool),
    /// Code that reads the IR, and may fill in variables.
    Read(fn(&Context, &mut [Captured]) -> Option<()>),
    /// Code that may also create ops.
    Write(fn(&mut Rewriter, &mut [Captured]) -> Option<()>),
    /// Gives the next step, which creates something, the fused location of `of`. A `name` is the
    /// metadata of that, or alone a named location.
    Locate { of: &'static [Variable], name: Option<&'static str> },
    /// Creates an op, with one variable for each operand of its definition. Its results have the
    /// types of `types`, or else are inferred.
    Create {
        name: &'static str,
        operands: &'static [Variable],
        attributes: &'static [(&'static str, Variable)],
        types: Option<&'static [Variable]>,
        to: Variable,
    },
}

/// `value`, as the op called `op` stores its attribute `name`.
pub fn stored(cx: &Context, op: &str, name: &str, value: &dyn ToPlain) -> Option<Captured> {
    let def = cx.registry().op(op)?;
    let slot = &def.attributes[def.slot_named(name)?];
    Some(slot.store(cx, value).into())
}
