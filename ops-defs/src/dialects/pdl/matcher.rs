//! Runs the matching half of a pattern.

use std::collections::HashMap;

use odsgen_runtime::prelude::*;

use super::*;

/// What a handle of a pattern stands for in one match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "one for each type of handle")]
pub enum Bound {
    Op(Op),
    Attr(Attr),
    Value(Value),
    Values(Vec<Value>),
    Type(Type),
    Types(Vec<Type>),
}

type Test = fn(&Context, &[Bound]) -> Option<Vec<Bound>>;

/// A function that `pdl.apply_native_constraint` can name. Add it with [`Registry::add_item`].
#[derive(Clone, Copy, Debug)]
pub struct NativeConstraint {
    name: &'static str,
    test: Test,
}

impl NativeConstraint {
    /// `test` gets the constraint's arguments. It returns its results if it holds, and `None` if
    /// not.
    pub fn new(name: &'static str, test: Test) -> Self {
        Self { name, test }
    }
}

impl PatternOp {
    /// Creates a pattern for `transform.pdl_match`. `body` creates what is to be matched, and
    /// returns its root.
    pub fn create(
        cx: &mut Rewriter,
        name: &str,
        body: impl FnOnce(&mut Rewriter) -> Value,
    ) -> Self {
        let op = Self::builder(1).sym_name(name).build(cx);
        cx.build_block(op.body_region(cx), &[], |cx, _| {
            let root = body(cx);
            RewriteOp::builder().root(root).name("transform.dialect").build(cx);
        });
        op
    }

    /// Whether the pattern matches with `root` as its root. It is an error if it names an unknown
    /// constraint.
    pub fn matches(self, cx: &Context, root: Op) -> Verified<bool> {
        let body = self.body_region(cx);
        let named = body.ops(cx).last().and_then(|last| last.cast::<RewriteOp>(cx)?.root(cx));
        let handle = named.or_else(|| {
            Some(body.ops(cx).filter_map(|op| op.cast::<OperationOp>(cx)).last()?.op(cx))
        });
        let mut attempt = Attempt { cx, body, bound: HashMap::new() };
        if handle.is_some_and(|handle| attempt.bind(handle, Bound::Op(root))) {
            attempt.complete()
        } else {
            Ok(false)
        }
    }
}

#[derive(Clone)]
struct Attempt<'a> {
    cx: &'a Context,
    body: Region,
    bound: HashMap<Value, Bound>,
}

impl Attempt<'_> {
    /// Finds the ops that are tied to the match only through their operands, and then asks the
    /// constraints.
    fn complete(mut self) -> Verified<bool> {
        let cx = self.cx;
        let open = self
            .body
            .ops(cx)
            .filter_map(|op| op.cast::<OperationOp>(cx))
            .filter(|op| !self.bound.contains_key(&op.op(cx)));
        let first_value = |&operand: &Value| match self.lookup(operand)? {
            Bound::Value(value) => Some(value),
            Bound::Values(values) => values.first().copied(),
            _ => None,
        };
        let next = open
            .into_iter()
            .find_map(|op| Some((op.op(cx), op.operand_values(cx).iter().find_map(first_value)?)));
        let Some((handle, used)) = next else { return self.constraints_hold() };
        for user in used.users(cx) {
            let mut attempt = self.clone();
            if attempt.bind(handle, Bound::Op(user)) && attempt.complete()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn constraints_hold(&mut self) -> Verified<bool> {
        let cx = self.cx;
        for call in self.body.ops(cx).filter_map(|op| op.cast::<ApplyNativeConstraintOp>(cx)) {
            let constraint = cx
                .registry()
                .items::<NativeConstraint>()
                .find(|constraint| constraint.name == call.name(cx));
            let constraint = constraint.ok_or_else(|| {
                call.error(cx, format_args!("names '{}', which is not registered", call.name(cx)))
            })?;
            let Some(arguments) =
                call.args(cx).iter().map(|&handle| self.lookup(handle)).collect::<Option<Vec<_>>>()
            else {
                return Ok(false);
            };
            let results = (constraint.test)(cx, &arguments);
            let holds = results.is_some() != call.is_negated(cx);
            if !holds
                || !call
                    .results(cx)
                    .iter()
                    .zip(results.unwrap_or_default())
                    .all(|(&handle, result)| self.bind(handle, result))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a handle stands for: what it was bound to, or what follows from its definition.
    fn lookup(&self, handle: Value) -> Option<Bound> {
        let cx = self.cx;
        let definer = handle.defining_op(cx)?;
        let parent = || {
            if let Bound::Op(op) = self.bound.get(&definer.operands(cx)[0])? {
                Some(*op)
            } else {
                None
            }
        };
        if let Some(result) = definer.cast::<ResultOp>(cx) {
            return parent()?
                .results(cx)
                .get(usize::try_from(result.index(cx)).ok()?)
                .copied()
                .map(Bound::Value);
        }
        if let Some(results) = definer.cast::<ResultsOp>(cx) {
            let op = parent()?;
            let index =
                results.index(cx).map_or(Ok(None), |index| index.try_into().map(Some)).ok()?;
            let values = index.map_or(Some(op.results(cx)), |index| {
                group(cx, op, "resultSegmentSizes", op.results(cx), index)
            })?;
            return values_for(cx, handle, values);
        }
        let constant =
            (definer.cast::<AttributeOp>(cx).and_then(|op| op.value(cx)).map(Bound::Attr))
                .or_else(|| definer.cast::<TypeOp>(cx)?.constant_type(cx).map(Bound::Type))
                .or_else(|| definer.cast::<TypesOp>(cx)?.constant_types(cx).map(Bound::Types));
        constant.or_else(|| self.bound.get(&handle).cloned())
    }

    /// Makes `handle` stand for `payload`, and all that follows from that. False if something does
    /// not fit.
    fn bind(&mut self, handle: Value, payload: Bound) -> bool {
        let cx = self.cx;
        if let Some(known) = self.lookup(handle) {
            return known == payload;
        }
        let Some(definer) = handle.defining_op(cx) else { return false };
        if definer.is::<ResultOp>(cx) || definer.is::<ResultsOp>(cx) {
            let first = if let Bound::Values(values) = &payload { values.first() } else { None };
            let first = if let Bound::Value(value) = &payload { Some(value) } else { first };
            let parent = first.and_then(|value| value.defining_op(cx));
            return parent.is_some_and(|op| self.bind(definer.operands(cx)[0], Bound::Op(op)))
                && self.lookup(handle) == Some(payload);
        }
        self.bound.insert(handle, payload.clone());
        let type_handle = definer
            .operands(cx)
            .first()
            .copied()
            .filter(|_| !definer.is::<ApplyNativeConstraintOp>(cx));
        match (payload, type_handle) {
            (Bound::Op(op), _) => {
                definer.cast(cx).is_some_and(|pattern| self.bind_parts(pattern, op))
            }
            (Bound::Value(value), Some(ty)) => self.bind(ty, Bound::Type(value.ty(cx))),
            (Bound::Values(values), Some(types)) => {
                self.bind(types, Bound::Types(cx.types_of(&values)))
            }
            (Bound::Attr(attr), Some(ty)) => {
                attr.ty(cx).is_some_and(|found| self.bind(ty, Bound::Type(found)))
            }
            _ => true,
        }
    }

    fn bind_parts(&mut self, pattern: OperationOp, op: Op) -> bool {
        let cx = self.cx;
        let as_types = |bound| match bound {
            Bound::Value(value) => Bound::Type(value.ty(cx)),
            Bound::Values(values) => Bound::Types(cx.types_of(&values)),
            other => other,
        };
        if pattern.op_name(cx).is_some_and(|name| name != op.name(cx)) {
            return false;
        }
        let names = pattern.attribute_value_names(cx);
        for (name, &handle) in names.into_iter().zip(pattern.attribute_values(cx)) {
            let Some(value) = op.attr(cx, name) else { return false };
            if !self.bind(handle, Bound::Attr(value)) {
                return false;
            }
        }
        let (operands, types) = (pattern.operand_values(cx), pattern.type_values(cx));
        self.bind_list(operands, op, "operandSegmentSizes", op.operands(cx), |bound| bound)
            && self.bind_list(types, op, "resultSegmentSizes", op.results(cx), as_types)
    }

    /// Up to the first range, each handle stands for one value. From there on, each stands for a
    /// group.
    fn bind_list(
        &mut self,
        handles: &[Value],
        op: Op,
        sizes: &str,
        values: &[Value],
        view: impl Fn(Bound) -> Bound,
    ) -> bool {
        let cx = self.cx;
        let singles = handles.iter().position(|handle| handle.ty(cx).is::<RangeType>(cx));
        (singles.is_some() || handles.len() == values.len())
            && handles.iter().enumerate().all(|(index, &handle)| {
                let part = match singles {
                    Some(0) if handles.len() == 1 => Some(values),
                    Some(singles) if index >= singles => group(cx, op, sizes, values, index),
                    _ => values.get(index..=index),
                };
                part.and_then(|part| values_for(cx, handle, part))
                    .is_some_and(|bound| self.bind(handle, view(bound)))
            })
    }
}

/// Group number `index` of `values`: a segment if the op has their sizes, and else all from that
/// position on.
fn group<'a>(
    cx: &Context,
    op: Op,
    sizes: &str,
    values: &'a [Value],
    index: usize,
) -> Option<&'a [Value]> {
    let Some(sizes) = op.attr(cx, sizes).and_then(|sizes| sizes.as_i32_array(cx)) else {
        return values.get(index..);
    };
    let start = sizes
        .get(..index)?
        .iter()
        .try_fold(0usize, |start, &size| start.checked_add(size.try_into().ok()?))?;
    values.get(start..)?.get(..(*sizes.get(index)?).try_into().ok()?)
}

fn values_for(cx: &Context, handle: Value, values: &[Value]) -> Option<Bound> {
    match values {
        _ if handle.ty(cx).is::<RangeType>(cx) => Some(Bound::Values(values.to_vec())),
        &[only] => Some(Bound::Value(only)),
        _ => None,
    }
}
