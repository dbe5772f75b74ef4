//! Consuming a handle invalidates every visible handle to what it holds, or to anything nested in
//! that.
//!
//! The transform that consumes may erase or rebuild those ops, so the handles are marked before it
//! runs, and a later use of one is an error that explains the chain:
//!
//! ```text
//! %loop = match "scf.for"
//! %add  = match "arith.addi" in %loop    // valid
//! loop.unroll %loop                      // consumes %loop, and so marks %loop and %add
//! annotate %add                          // error: invalidated by the unroll
//! ```
//!
//! The search starts from whichever side is smaller. It walks down from what is consumed and looks
//! each op up among the handles. Once it has seen more ops than all handles hold, it turns round,
//! and climbs from each held op towards the consumed ones.

use std::iter::once;

use rustc_hash::FxHashSet;

use super::handles::Handles;
use super::state::State;
use super::step::Plan;
use super::{Entity, Outcome, Payload, Reader};
use crate::Diagnostic;
use crate::ir::{Context, Location, Op, Value, ValueOwner};

/// Why a handle may not be used. It holds locations only, since the ops are likely to be gone when
/// it is shown.
pub(super) struct Invalidation {
    by: Consumption,
    reason: Reason,
    /// Whether the handle is the very operand that was consumed.
    is_operand: bool,
}

#[derive(Clone, Copy)]
struct Consumption {
    op: Location,
    operand: usize,
    /// The payload value, if a value handle was consumed.
    through: Option<Location>,
}

enum Reason {
    Empty,
    SameValue(Location),
    Op {
        ancestor: Location,
        op: Location,
    },
    Value {
        ancestor: Location,
        definition: Location,
        role: Role,
        value: Location,
    },
    /// It was out of sight in a caller, and what it holds was erased in a way that handles do not
    /// follow.
    Erased {
        op: Location,
        callers: Vec<(Location, &'static str)>,
    },
    /// A delegate said so.
    Reported(Diagnostic),
}

enum Role {
    Result(usize),
    Argument { index: usize, block: usize, region: usize },
}

impl Reader<'_> {
    /// Refuses invalid operands, and invalidates what the op consumes.
    pub(super) fn check_and_invalidate(&mut self, op: Op, plan: &Plan) -> Outcome {
        let (cx, Some(state)) = self.split() else { return Ok(()) };
        let (first_visible, operands) = (state.first_visible(), op.operands(cx));
        let handles = &mut state.handles;
        operands.iter().try_for_each(|&operand| check(cx, handles, plan.location, operand))?;
        let Some(&first) = plan.consumed.first() else { return Ok(()) };
        for (index, &operand) in operands.iter().enumerate().skip(first) {
            if !plan.allows_repeats {
                check(cx, handles, plan.location, operand)?;
            }
            if plan.consumed.binary_search(&index).is_ok() {
                let by = Consumption { op: plan.location, operand: index, through: None };
                Search { cx, handles, first_visible, by }.consume(operand);
            }
        }
        Ok(())
    }

    /// LLVM lets a terminator pass on an invalid handle, so that is refused only where it would
    /// lose something.
    pub(super) fn check_yielded(&self, terminator: Op, value: Value) -> Outcome {
        let Some(state) = self.state() else { return Ok(()) };
        let is_harmless = state.handles.get(value).is_some_and(|handle| {
            handle.invalid.as_ref().is_none_or(|invalid| {
                !invalid.is_operand && !matches!(invalid.reason, Reason::Erased { .. })
            })
        });
        if is_harmless {
            Ok(())
        } else {
            check(self, &state.handles, terminator.location(self), value)
        }
    }
}

impl State {
    /// Invalidates the handles to an op that is erased while handles do not follow changes.
    pub(super) fn invalidate_erased(&mut self, cx: &Context, root: Op) {
        let Some((step, outer)) = self.steps.split_last() else { return };
        let consumed = step.plan.consumed.first().copied();
        if self.first_visible() == 0 && consumed.is_some() {
            return;
        }
        let by =
            Consumption { op: step.plan.location, operand: consumed.unwrap_or(0), through: None };
        let callers = outer
            .iter()
            .skip(1)
            .rev()
            .filter(|step| step.op.is_live(cx) && step.op.regions(cx).is_empty());
        let callers = callers.filter_map(|step| Some((step.plan.location, step.op.def(cx)?.name)));
        for op in root.walk(cx) {
            for entity in entities_of(cx, op) {
                mark(&mut self.handles, entity, 0, by, || Reason::Erased {
                    op: op.location(cx),
                    callers: callers.clone().collect(),
                });
            }
        }
    }
}

fn check(cx: &Context, handles: &Handles, at: Location, value: Value) -> Outcome {
    match handles.get(value) {
        None => {
            Err(Diagnostic::error(at, "op uses a handle that no transform op has produced").into())
        }
        Some(handle) => handle
            .invalid
            .as_ref()
            .map_or(Ok(()), |why| Err(why.explain(at, value.location(cx)).into())),
    }
}

/// An op, its results, and the arguments of its blocks.
fn entities_of(cx: &Context, op: Op) -> impl Iterator<Item = Entity> {
    let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
    let arguments = blocks.flat_map(|block| block.arguments(cx));
    once(op.into()).chain(op.results(cx).iter().chain(arguments).map(|&value| value.into()))
}

/// Invalidates the handles from number `first` on that hold `entity`.
fn mark(
    handles: &mut Handles,
    entity: Entity,
    first: usize,
    by: Consumption,
    reason: impl Fn() -> Reason,
) {
    handles.invalidate(entity, first, || Invalidation { by, reason: reason(), is_operand: false });
}

struct Search<'a> {
    cx: &'a Context,
    handles: &'a mut Handles,
    first_visible: usize,
    by: Consumption,
}

impl Search<'_> {
    fn consume(mut self, operand: Value) {
        let (cx, Some(position)) = (self.cx, self.handles.position(operand)) else { return };
        let mut payload = self.handles.stack[position].payload.clone();
        payload.retain_live(cx);
        match payload {
            Payload::Ops(ops) => self.consume_ops(&ops),
            Payload::Values(values) => {
                values.into_iter().for_each(|value| self.consume_value(value))
            }
            Payload::Params(_) => return,
        }
        let empty =
            || Box::new(Invalidation { by: self.by, reason: Reason::Empty, is_operand: true });
        self.handles.stack[position].invalid.get_or_insert_with(empty).is_operand = true;
    }

    fn consume_value(&mut self, value: Value) {
        let (cx, location) = (self.cx, value.location(self.cx));
        self.by.through = Some(location);
        mark(self.handles, value.into(), self.first_visible, self.by, || {
            Reason::SameValue(location)
        });
        match value.owner(cx) {
            ValueOwner::Op(op) => self.consume_ops(&[op]),
            ValueOwner::Block(block) => self.consume_ops(&block.ops(cx).collect::<Vec<_>>()),
            ValueOwner::None => {}
        }
    }

    fn consume_ops(&mut self, roots: &[Op]) {
        let cx = self.cx;
        let mut nested = roots.iter().flat_map(|&root| root.walk(cx).map(move |op| (root, op)));
        for (root, op) in nested.by_ref().take(self.handles.size()) {
            for entity in entities_of(cx, op) {
                mark(self.handles, entity, self.first_visible, self.by, || {
                    nested_in(cx, root, op, entity)
                });
            }
        }
        if nested.next().is_some() {
            self.climb(&roots.iter().copied().collect());
        }
    }

    fn climb(&mut self, roots: &FxHashSet<Op>) {
        let cx = self.cx;
        for handle in self.handles.stack[self.first_visible..]
            .iter_mut()
            .filter(|handle| handle.invalid.is_none())
        {
            let reason = handle.payload.iter().find_map(|entity| {
                let op = match entity {
                    Entity::Op(op) if op.is_live(cx) => op,
                    Entity::Value(value) if value.is_live(cx) => {
                        value.defining_op(cx).or_else(|| value.parent_block(cx)?.parent_op(cx))?
                    }
                    _ => return None,
                };
                let root =
                    once(op).chain(op.ancestors(cx)).find(|ancestor| roots.contains(ancestor))?;
                Some(nested_in(cx, root, op, entity))
            });
            handle.invalid = reason
                .map(|reason| Box::new(Invalidation { by: self.by, reason, is_operand: false }));
        }
    }
}

/// `entity` is `op` or is defined by it, and `op` is `root` or is nested in it.
fn nested_in(cx: &Context, root: Op, op: Op, entity: Entity) -> Reason {
    let ancestor = root.location(cx);
    let Entity::Value(value) = entity else { return Reason::Op { ancestor, op: op.location(cx) } };
    let role = match value.owner(cx) {
        ValueOwner::Block(block) => Role::Argument {
            index: value.index(cx),
            block: block.index(cx),
            region: block.parent_region(cx).map_or(0, |region| region.index(cx)),
        },
        _ => Role::Result(value.index(cx)),
    };
    Reason::Value { ancestor, definition: op.location(cx), role, value: value.location(cx) }
}

impl Invalidation {
    /// With `is_lost`, what the handle stood for is not known, so a terminator cannot pass it on.
    pub fn reported(why: Diagnostic, is_lost: bool) -> Self {
        let by = Consumption { op: Location::UNKNOWN, operand: 0, through: None };
        Self { by, reason: Reason::Reported(why), is_operand: is_lost }
    }

    fn explain(&self, at: Location, handle: Location) -> Diagnostic {
        let error = Diagnostic::error(
            at,
            "op uses a handle invalidated by a previously executed transform op",
        );
        let consumed = format!(
            "invalidated by this transform op that consumes its operand #{}",
            self.by.operand
        );
        let with_nested = format!(
            "{consumed} and invalidates all handles to payload IR entities associated with this \
             operand and entities nested in them"
        );
        match &self.reason {
            Reason::Reported(why) => why.clone().with_location(at),
            Reason::Empty => Diagnostic::error(
                at,
                "op uses a handle associated with empty payload and invalidated by a previously \
                 executed transform op",
            )
            .note(self.by.op, consumed),
            Reason::SameValue(value) => error
                .note(handle, "invalidated handle")
                .note(
                    self.by.op,
                    format_args!(
                        "{consumed} and invalidates handles to the same values as \
                         associated with it"
                    ),
                )
                .note(*value, "payload value"),
            Reason::Op { ancestor, op } => {
                let error = error
                    .note(handle, "handle to invalidated ops")
                    .note(self.by.op, with_nested)
                    .note(*ancestor, "ancestor payload op")
                    .note(*op, "nested payload op");
                let through = self.by.through.into_iter();
                through.fold(error, |error, value| {
                    error.note(value, "consumed handle points to this payload value")
                })
            }
            Reason::Value { ancestor, definition, role, value } => {
                let role = match role {
                    Role::Result(index) => format!("result #{index}"),
                    Role::Argument { index, block, region } => {
                        format!("block argument #{index} of block #{block} in region #{region}")
                    }
                };
                error
                    .note(handle, "invalidated handle")
                    .note(self.by.op, with_nested)
                    .note(*ancestor, "ancestor op associated with the consumed handle")
                    .note(*definition, format_args!("op defining the value as {role}"))
                    .note(*value, "payload value")
            }
            Reason::Erased { op, callers } => {
                let error =
                    error.note(handle, "handle to invalidated ops").note(self.by.op, with_nested);
                let error = callers.iter().fold(error, |error, (at, name)| {
                    error.note(*at, format_args!("called from this '{name}'"))
                });
                error.note(*op, "erased payload op")
            }
        }
    }
}
