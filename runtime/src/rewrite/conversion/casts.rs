//! The casts that keep the IR well typed while only a part of it is converted.
//!
//! Where a converted value meets a user that is not, or the other way round, a
//! `builtin.unrealized_conversion_cast` stands between them. In the end, those that undo each other
//! vanish, and the type converter is asked to turn each of the rest into real ops.
//!
//! ```text
//! %n = new.make : i32                          %n = new.make : i32
//! %o = cast %n : i32 to !old.int        =>     new.use %n : i32
//! %m = cast %o : !old.int to i32
//! new.use %m : i32
//! ```

use rustc_hash::FxHashMap;

use super::TypeConverter;
use super::types::Direction;
use crate::ir::diagnostic::{Diagnostic, Verified};
use crate::ir::{Context, InsertPoint, Location, Op, OpState, Type, Value, ValueOwner};
use crate::rewrite::Rewriter;

pub(crate) const UNREALIZED_CAST: &str = "builtin.unrealized_conversion_cast";

pub(super) fn create_cast(
    cx: &mut Rewriter,
    place: InsertPoint,
    location: Location,
    inputs: &[Value],
    types: &[Type],
) -> Op {
    let mut state = OpState::new(cx, UNREALIZED_CAST);
    state.location(location).operands(inputs).results(types);
    cx.at(place, |cx| cx.create(&mut state))
}

/// The first place where `value` can be used, or else the one before `user`.
pub(super) fn after_definition(cx: &Context, value: Value, user: Op) -> InsertPoint {
    match value.owner(cx) {
        ValueOwner::Op(op) if op.parent_block(cx).is_some() => InsertPoint::After(op),
        ValueOwner::Block(block) => InsertPoint::Start(block),
        _ => InsertPoint::Before(user),
    }
}

/// The casts of one conversion.
#[derive(Default)]
pub(super) struct Casts<'a> {
    /// In the order that they were made.
    order: Vec<Op>,
    origins: FxHashMap<Op, (Direction, Option<&'a TypeConverter>)>,
    /// So that the users of a value share its cast.
    of_values: FxHashMap<(Value, Vec<Type>), Op>,
}

impl<'a> Casts<'a> {
    pub fn add(&mut self, cast: Op, direction: Direction, converter: Option<&'a TypeConverter>) {
        self.order.push(cast);
        self.origins.insert(cast, (direction, converter));
    }

    pub fn all(&self) -> &[Op] {
        &self.order
    }

    /// What stands for the operand `value` of `user` in the converted types.
    pub fn converted(
        &mut self,
        cx: &mut Rewriter,
        converter: &'a TypeConverter,
        value: Value,
        user: Op,
    ) -> Option<Vec<Value>> {
        let types = converter.convert(cx, value.ty(cx))?;
        if types.is_empty() {
            return Some(Vec::new());
        }
        if let Some(values) = self.origin_of_types(cx, &[value], &types) {
            return Some(values);
        }
        let key = (value, types);
        let known = self.of_values.get(&key).copied().filter(|cast| cast.is_live(cx));
        let cast = known.unwrap_or_else(|| {
            let place = after_definition(cx, value, user);
            let cast = create_cast(cx, place, value.location(cx), &[value], &key.1);
            self.add(cast, Direction::ToTarget, Some(converter));
            self.of_values.insert(key, cast);
            cast
        });
        Some(cast.results(cx).to_vec())
    }

    /// `values`, or what they were cast from, if that has these types.
    fn origin_of_types(
        &self,
        cx: &Context,
        values: &[Value],
        types: &[Type],
    ) -> Option<Vec<Value>> {
        let inputs = |values: &&[Value]| {
            let cast = values.first()?.defining_op(cx)?;
            (self.origins.contains_key(&cast) && cast.results(cx) == *values)
                .then(|| cast.operands(cx))
        };
        // Casts can form a ring in a graph region.
        let mut chain = std::iter::successors(Some(values), inputs).take(self.order.len() + 1);
        chain.find(|values| cx.types_of(values) == types).map(<[_]>::to_vec)
    }

    /// Removes the casts that are not needed, and turns the others into real ops. Those that
    /// `may_stay` accepts need not be.
    pub fn resolve(&self, cx: &mut Rewriter, may_stay: impl Fn(&Context, Op) -> bool) -> Verified {
        for &cast in &self.order {
            if cast.is_live(cx)
                && let types = cx.types_of(cast.results(cx))
                && let Some(values) = self.origin_of_types(cx, cast.operands(cx), &types)
                && values != cast.results(cx)
            {
                cx.replace_op_with(cast, &values);
            }
        }
        self.erase_unused(cx);
        for &cast in &self.order {
            if cast.is_live(cx) && !self.materialize(cx, cast)? && !may_stay(cx, cast) {
                return Err(unresolved(cx, cast));
            }
        }
        Ok(())
    }

    fn erase_unused(&self, cx: &mut Rewriter) {
        let mut pending = self.order.clone();
        while let Some(cast) = pending.pop() {
            if cast.is_live(cx) && !cast.is_used(cx) {
                let feeding = cast.operands(cx).iter().filter_map(|input| input.defining_op(cx));
                pending.extend(feeding.filter(|op| self.origins.contains_key(op)));
                cx.erase_op(cast);
            }
        }
    }

    /// Says whether the cast's converter replaced it or lets it stay.
    fn materialize(&self, cx: &mut Rewriter, cast: Op) -> Verified<bool> {
        let (direction, Some(converter)) = self.origins[&cast] else { return Ok(false) };
        let (inputs, types) = (cast.operands(cx).to_vec(), cx.types_of(cast.results(cx)));
        let build = |cx: &mut Rewriter| converter.materialize(cx, direction, &inputs, &types);
        let Some(values) = cx.at(InsertPoint::Before(cast), build) else {
            return Ok(converter.keeps_casts);
        };
        let given = cx.types_of(&values);
        if given != types {
            let (given, types) = (type_list(cx, &given), type_list(cx, &types));
            let message = format!("a materialization gave {given} where {types} was asked for");
            return Err(Diagnostic::error(cast.location(cx), message));
        }
        cx.replace_op_with(cast, &values);
        Ok(true)
    }
}

fn type_list(cx: &Context, types: &[Type]) -> String {
    let shown: Vec<_> = types.iter().map(|ty| format!("'{}'", ty.display(cx))).collect();
    format!("({})", shown.join(", "))
}

fn unresolved(cx: &Context, cast: Op) -> Diagnostic {
    let [from, to] =
        [cast.operands(cx), cast.results(cx)].map(|side| type_list(cx, &cx.types_of(side)));
    let message = format!(
        "failed to legalize unresolved materialization from {from} to {to} that remained live \
         after conversion"
    );
    let mut error = Diagnostic::error(cast.location(cx), message);
    if let Some(user) = cast.users(cx).next() {
        let note = format_args!("see existing live user here: '{}'", user.name(cx));
        error = error.note(user.location(cx), note);
    }
    let help = "convert that user too, or give the type converter a materialization";
    error.help(Location::UNKNOWN, help)
}
