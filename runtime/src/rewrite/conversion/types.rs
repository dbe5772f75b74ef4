//! What each type becomes, and how a value gets from one type to another.

use std::rc::Rc;

use super::casts::create_cast;
use crate::interfaces::FunctionOpInterface;
use crate::ir::{Block, Context, InsertPoint, Op, Region, Type, Value};
use crate::rewrite::Rewriter;

/// `None` leaves the type to the next rule, and `Some(None)` refuses it.
type Rule = Rc<dyn Fn(&Context, &TypeConverter, Type) -> Option<Option<Vec<Type>>>>;
type Materialization = Rc<dyn Fn(&mut Rewriter, &[Value], &[Type]) -> Option<Vec<Value>>>;

/// Which way a cast goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    ToSource,
    ToTarget,
}

/// Converts types. Of its rules, and of its materializations, the one added last is asked first. A
/// type that no rule is about stays as it is.
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Rule>,
    materializations: Vec<(Direction, Materialization)>,
    pub(super) keeps_casts: bool,
}

impl TypeConverter {
    /// A converter that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which gives `None` for a type that it is not about.
    pub fn add_conversion(
        &mut self,
        rule: impl Fn(&Context, Type) -> Option<Type> + 'static,
    ) -> &mut Self {
        self.rules.push(Rc::new(move |cx, _, ty| rule(cx, ty).map(|new| Some(vec![new]))));
        self
    }

    /// Adds a rule that turns a type into any number. It gets the converter, for the types inside.
    pub fn add_conversion_to_many(
        &mut self,
        rule: impl Fn(&Context, &TypeConverter, Type) -> Option<Vec<Type>> + 'static,
    ) -> &mut Self {
        self.rules.push(Rc::new(move |cx, converter, ty| rule(cx, converter, ty).map(Some)));
        self
    }

    /// Says that the types which pass `test` are illegal and cannot be converted.
    pub fn add_refusal(&mut self, test: impl Fn(&Context, Type) -> bool + 'static) -> &mut Self {
        self.rules.push(Rc::new(move |cx, _, ty| test(cx, ty).then_some(None)));
        self
    }

    /// Adds a way to get a value of an old type from converted ones, for a user that stays.
    pub fn add_source_materialization(
        &mut self,
        build: impl Fn(&mut Rewriter, &[Value], Type) -> Option<Value> + 'static,
    ) -> &mut Self {
        let build = move |cx: &mut Rewriter, inputs: &[Value], types: &[Type]| match *types {
            [ty] => Some(vec![build(cx, inputs, ty)?]),
            _ => None,
        };
        self.materializations.push((Direction::ToSource, Rc::new(build)));
        self
    }

    /// Adds a way to get values of the converted types from one whose definition stays.
    pub fn add_target_materialization(
        &mut self,
        build: impl Fn(&mut Rewriter, Value, &[Type]) -> Option<Vec<Value>> + 'static,
    ) -> &mut Self {
        let build = move |cx: &mut Rewriter, inputs: &[Value], types: &[Type]| match *inputs {
            [input] => build(cx, input, types),
            _ => None,
        };
        self.materializations.push((Direction::ToTarget, Rc::new(build)));
        self
    }

    /// Leaves a `builtin.unrealized_conversion_cast` where no materialization applies. Without
    /// this, the conversion fails there.
    pub fn keep_unrealized_casts(&mut self) -> &mut Self {
        self.keeps_casts = true;
        self
    }

    /// What `ty` becomes, unless it is refused.
    pub fn convert(&self, cx: &Context, ty: Type) -> Option<Vec<Type>> {
        let answer = self.rules.iter().rev().find_map(|rule| rule(cx, self, ty));
        answer.unwrap_or_else(|| Some(vec![ty]))
    }

    /// What `ty` becomes, if that is one type.
    pub fn convert_to_one(&self, cx: &Context, ty: Type) -> Option<Type> {
        <[Type; 1]>::try_from(self.convert(cx, ty)?).ok().map(|[only]| only)
    }

    /// What each of `types` becomes, unless one is refused.
    pub fn convert_each(&self, cx: &Context, types: &[Type]) -> Option<Vec<Vec<Type>>> {
        types.iter().map(|&ty| self.convert(cx, ty)).collect()
    }

    /// Whether `ty` stays as it is.
    pub fn is_legal(&self, cx: &Context, ty: Type) -> bool {
        self.convert_to_one(cx, ty) == Some(ty)
    }

    /// Whether the types of an op's operands, results and block arguments stay as they are, and
    /// those of its signature if it is a function.
    pub fn is_legal_op(&self, cx: &Context, op: Op) -> bool {
        let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        let arguments = blocks.flat_map(|block| block.arguments(cx));
        let values = op.operands(cx).iter().chain(op.results(cx)).chain(arguments);
        let function = op.cast::<FunctionOpInterface>(cx);
        let (inputs, results) = function.map(|it| it.signature(cx)).unwrap_or_default();
        let mut types = values.map(|value| value.ty(cx)).chain([inputs, results].concat());
        types.all(|ty| self.is_legal(cx, ty))
    }

    /// Converts the arguments of each block of a region, for a conversion pattern. If a type is
    /// refused, it changes nothing and says no.
    pub fn convert_region(&self, cx: &mut Rewriter, region: Region) -> bool {
        let Some(signatures) = self.block_signatures(cx, &[region]) else { return false };
        for (block, types) in signatures {
            cx.convert_signature(block, &types);
        }
        true
    }

    /// What the arguments of each block of `regions` become.
    pub(super) fn block_signatures(
        &self,
        cx: &Context,
        regions: &[Region],
    ) -> Option<Vec<(Block, Vec<Vec<Type>>)>> {
        let signature = |&block: &Block| {
            Some((block, self.convert_each(cx, &cx.types_of(block.arguments(cx)))?))
        };
        regions.iter().flat_map(|region| region.blocks(cx)).map(signature).collect()
    }

    /// Builds a value of type `ty` from `value` by a source materialization, if one can.
    pub fn materialize_source(&self, cx: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
        self.materialize(cx, Direction::ToSource, &[value], &[ty])?.first().copied()
    }

    /// The same by a target materialization.
    pub fn materialize_target(&self, cx: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
        self.materialize(cx, Direction::ToTarget, &[value], &[ty])?.first().copied()
    }

    pub(super) fn materialize(
        &self,
        cx: &mut Rewriter,
        direction: Direction,
        inputs: &[Value],
        types: &[Type],
    ) -> Option<Vec<Value>> {
        let mut fitting = self.materializations.iter().rev().filter(|(way, _)| *way == direction);
        fitting.find_map(|(_, build)| build(cx, inputs, types))
    }
}

impl Rewriter<'_> {
    /// Gives a block the arguments `types[i]` in the place of its argument `i`, for a conversion
    /// pattern. The users of the old arguments see casts until they are converted too.
    ///
    /// # Panics
    /// If there is not one list for each argument.
    pub fn convert_signature(&mut self, block: Block, types: &[Vec<Type>]) {
        let old = block.arguments(self).to_vec();
        assert_eq!(old.len(), types.len(), "each block argument needs one list of types");
        let keeps_places = types.iter().all(|types| types.len() == 1);
        let first = block.first_op(self).map_or(InsertPoint::End(block), InsertPoint::Before);
        for (&argument, types) in old.iter().zip(types) {
            let (old_type, location) = (argument.ty(self), argument.location(self));
            let uses: Vec<_> = argument.uses(self).collect();
            let mut new = Vec::new();
            for &ty in types {
                new.push(if keeps_places {
                    argument
                } else {
                    self.add_argument(block, ty, location)
                });
            }
            let stand_in = if *types == [old_type] {
                new[0]
            } else {
                if keeps_places {
                    self.set_type(argument, types[0]);
                }
                create_cast(self, first, location, &new, &[old_type]).results(self)[0]
            };
            for at in uses.into_iter().filter(|_| stand_in != argument) {
                self.set_operand(at.op(), at.index(), stand_in);
            }
        }
        if !keeps_places {
            let is_new = (0..block.arguments(self).len()).map(|index| index >= old.len());
            self.retain_arguments(block, &is_new.collect::<Vec<_>>());
        }
    }

    /// Replaces result `i` of `op` by the values `groups[i]`, and erases it, for a conversion
    /// pattern. Its users see casts until they are converted too.
    ///
    /// # Panics
    /// If there is not one list for each result.
    pub fn replace_op_with_groups(&mut self, op: impl Into<Op>, groups: &[Vec<Value>]) {
        let op = op.into();
        let (types, location) = (self.types_of(op.results(self)), op.location(self));
        assert_eq!(types.len(), groups.len(), "each result needs one list of values");
        let mut values = Vec::new();
        for (group, ty) in groups.iter().zip(types) {
            values.push(match group[..] {
                [only] => only,
                _ => create_cast(self, InsertPoint::Before(op), location, group, &[ty])
                    .results(self)[0],
            });
        }
        self.replace_op_with(op, &values);
    }
}
