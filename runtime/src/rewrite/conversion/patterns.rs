//! Patterns that see their operands in the converted types.

use std::borrow::Cow;

use super::{OpTest, TypeConverter};
use crate::ir::{Cast, Context, Op, Value};
use crate::rewrite::{Pattern, Rewriter, RuleSet};

/// What a conversion pattern gets beside its op: the operands in the converted types.
pub struct Adaptor<'a> {
    pub(super) converter: &'a TypeConverter,
    pub(super) originals: Vec<Value>,
    pub(super) converted: Vec<Vec<Value>>,
}

impl Adaptor<'_> {
    /// What stands for an operand, as in `adaptor.value(op.lhs(cx))`.
    ///
    /// # Panics
    /// If `operand` is none of the op's, or became another number of values than one, which only a
    /// pattern that is [`one_to_many`](ConversionPattern::one_to_many) sees.
    pub fn value(&self, operand: Value) -> Value {
        match *self.values(operand) {
            [only] => only,
            ref all => panic!("the operand was converted to {} values", all.len()),
        }
    }

    /// The values that stand for an operand.
    ///
    /// # Panics
    /// If `operand` is none of the op's.
    pub fn values(&self, operand: Value) -> &[Value] {
        let position = self.originals.iter().position(|&original| original == operand);
        &self.converted[position.expect("the value is not an operand of the op")]
    }

    /// The values that stand for each operand.
    pub fn operands(&self) -> &[Vec<Value>] {
        &self.converted
    }

    /// The pattern's type converter.
    pub fn converter(&self) -> &TypeConverter {
        self.converter
    }
}

type Adapted = Box<dyn Fn(&mut Rewriter, Op, &Adaptor) -> bool>;

pub(super) enum Body {
    Plain(Pattern),
    Adapted { root: OpTest, converter: TypeConverter, rewrite: Adapted },
}

/// A rewrite towards legal ops.
///
/// It is called with the insertion point before its op, and says whether it changed anything. One
/// that says no must have left the IR alone. It may replace results by values of other types: their
/// users see casts until they are converted too.
pub struct ConversionPattern {
    pub(super) name: Cow<'static, str>,
    pub(super) body: Body,
    pub(super) benefit: u16,
    pub(super) is_one_to_many: bool,
    pub(super) is_recursive: bool,
}

impl ConversionPattern {
    /// A pattern of benefit 1 for the ops that can be cast to `T`. It keeps a copy of `converter`.
    pub fn new<T: Cast<Op>>(
        name: impl Into<Cow<'static, str>>,
        converter: &TypeConverter,
        rewrite: impl Fn(&mut Rewriter, T, &Adaptor) -> bool + 'static,
    ) -> Self {
        let root: fn(&Context, Op) -> bool = |cx, op| op.is::<T>(cx);
        let rewrite = move |cx: &mut Rewriter, op: Op, adaptor: &Adaptor| {
            op.cast(cx).is_some_and(|op| rewrite(cx, op, adaptor))
        };
        Self::adapted(name.into(), Box::new(root), converter, Box::new(rewrite))
    }

    /// A pattern of benefit 1 for the ops with this full name, which need not be registered.
    pub fn rooted(
        name: impl Into<Cow<'static, str>>,
        op_name: &str,
        converter: &TypeConverter,
        rewrite: impl Fn(&mut Rewriter, Op, &Adaptor) -> bool + 'static,
    ) -> Self {
        let op_name = op_name.to_owned();
        let root = move |cx: &Context, op: Op| op.name(cx) == op_name;
        Self::adapted(name.into(), Box::new(root), converter, Box::new(rewrite))
    }

    fn adapted(
        name: Cow<'static, str>,
        root: OpTest,
        converter: &TypeConverter,
        rewrite: Adapted,
    ) -> Self {
        let body = Body::Adapted { root, converter: converter.clone(), rewrite };
        Self { name, body, benefit: 1, is_one_to_many: false, is_recursive: false }
    }

    /// Patterns of higher benefit are tried first, and equal ones in the order that they were
    /// added.
    pub fn with_benefit(self, benefit: u16) -> Self {
        Self { benefit, ..self }
    }

    /// Lets it see ops of which an operand became none or several values.
    pub fn one_to_many(self) -> Self {
        Self { is_one_to_many: true, ..self }
    }

    /// Lets it be tried on ops that it has made itself. It must come to an end.
    pub fn recursive(self) -> Self {
        Self { is_recursive: true, ..self }
    }

    pub(super) fn has_root(&self, cx: &Context, op: Op) -> bool {
        match &self.body {
            Body::Plain(pattern) => pattern.has_root(cx, op),
            Body::Adapted { root, .. } => root(cx, op),
        }
    }

    pub(super) fn converter(&self) -> Option<&TypeConverter> {
        match &self.body {
            Body::Plain(_) => None,
            Body::Adapted { converter, .. } => Some(converter),
        }
    }
}

/// An ordinary pattern sees its operands in their old types.
impl From<Pattern> for ConversionPattern {
    fn from(pattern: Pattern) -> Self {
        let (name, benefit) = (pattern.name().to_owned().into(), pattern.benefit());
        Self {
            name,
            body: Body::Plain(pattern),
            benefit,
            is_one_to_many: true,
            is_recursive: false,
        }
    }
}

/// A set of patterns for [`Rewriter::convert`].
#[derive(Default)]
pub struct ConversionPatterns(pub(super) Vec<ConversionPattern>);

impl ConversionPatterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a [`ConversionPattern`] or an ordinary [`Pattern`].
    pub fn add_pattern(&mut self, pattern: impl Into<ConversionPattern>) -> &mut Self {
        self.0.push(pattern.into());
        self
    }

    /// Adds a [`ConversionPattern::new`].
    pub fn add<T: Cast<Op>>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        converter: &TypeConverter,
        rewrite: impl Fn(&mut Rewriter, T, &Adaptor) -> bool + 'static,
    ) -> &mut Self {
        self.add_pattern(ConversionPattern::new(name, converter, rewrite))
    }

    /// Adds each rule of a set, as an ordinary pattern.
    pub fn add_rules(&mut self, rules: &RuleSet) -> &mut Self {
        self.0.extend(rules.patterns().map(Into::into));
        self
    }
}
