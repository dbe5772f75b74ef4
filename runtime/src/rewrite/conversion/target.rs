//! Which ops may stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::OpTest;
use crate::ir::{Context, Op};

enum Legality {
    Fixed(bool),
    Dynamic(OpTest),
}

/// Says which ops are legal after a conversion. A rule for an op comes before one for its dialect,
/// and a later rule for a name replaces an earlier one.
///
/// Ops are given by their full name, which for a generated struct is `MyOp::NAME`.
#[derive(Default)]
pub struct ConversionTarget {
    ops: FxHashMap<String, Legality>,
    dialects: FxHashMap<String, Legality>,
    others: Option<Legality>,
    recursive: FxHashSet<String>,
}

impl ConversionTarget {
    /// A target with no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets an op stay.
    pub fn legal_op(&mut self, name: &str) -> &mut Self {
        self.ops.insert(name.to_owned(), Legality::Fixed(true));
        self
    }

    /// Demands that an op is converted.
    pub fn illegal_op(&mut self, name: &str) -> &mut Self {
        self.ops.insert(name.to_owned(), Legality::Fixed(false));
        self
    }

    /// Lets the ops of a name stay if they pass `test`, and demands that the others are converted.
    pub fn legal_op_if(
        &mut self,
        name: &str,
        test: impl Fn(&Context, Op) -> bool + 'static,
    ) -> &mut Self {
        self.ops.insert(name.to_owned(), Legality::Dynamic(Box::new(test)));
        self
    }

    /// Lets the ops of a dialect stay.
    pub fn legal_dialect(&mut self, name: &str) -> &mut Self {
        self.dialects.insert(name.to_owned(), Legality::Fixed(true));
        self
    }

    /// Demands that the ops of a dialect are converted.
    pub fn illegal_dialect(&mut self, name: &str) -> &mut Self {
        self.dialects.insert(name.to_owned(), Legality::Fixed(false));
        self
    }

    /// As [`legal_op_if`](Self::legal_op_if), for the ops of a dialect.
    pub fn legal_dialect_if(
        &mut self,
        name: &str,
        test: impl Fn(&Context, Op) -> bool + 'static,
    ) -> &mut Self {
        self.dialects.insert(name.to_owned(), Legality::Dynamic(Box::new(test)));
        self
    }

    /// As [`legal_op_if`](Self::legal_op_if), for the ops that no other rule is about.
    pub fn legal_others_if(&mut self, test: impl Fn(&Context, Op) -> bool + 'static) -> &mut Self {
        self.others = Some(Legality::Dynamic(Box::new(test)));
        self
    }

    /// Where an op of this name is legal, lets all that it holds stay too.
    pub fn legal_inside(&mut self, name: &str) -> &mut Self {
        self.recursive.insert(name.to_owned());
        self
    }

    /// Whether `op` is legal, or `None` if no rule is about it.
    pub fn is_legal(&self, cx: &Context, op: Op) -> Option<bool> {
        Some(match self.rule(cx, op)? {
            Legality::Fixed(is_legal) => *is_legal,
            Legality::Dynamic(test) => test(cx, op),
        })
    }

    fn rule(&self, cx: &Context, op: Op) -> Option<&Legality> {
        let named = self.ops.get(op.name(cx)).or_else(|| self.dialects.get(op.dialect_name(cx)));
        named.or(self.others.as_ref())
    }

    pub(super) fn covers_inside(&self, cx: &Context, op: Op) -> bool {
        self.recursive.contains(op.name(cx)) && self.is_legal(cx, op) == Some(true)
    }

    /// Why an op that is not legal is not.
    pub(super) fn objection(&self, cx: &Context, op: Op) -> &'static str {
        match self.rule(cx, op) {
            None => "a full conversion needs it to be marked legal",
            Some(Legality::Dynamic(_)) => "it fails the target's test of legality",
            Some(_) if self.ops.contains_key(op.name(cx)) => "it is marked illegal",
            Some(_) => "its dialect is marked illegal",
        }
    }
}
