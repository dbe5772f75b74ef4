//! Runs one rule on one op.
//!
//! A rule is two lists of steps over a frame of variables, of which the first holds the op. The
//! first list takes the IR apart and tests it. The second builds in front of the op. If any step
//! fails, what was built is erased again, so a rule either fires whole or leaves no trace.
//!
//! ```text
//! Pat<(NegOp (SubOp $a, $b)), (SubOp $b, $a)>
//!
//! matches:  1 = operand 0 of 0      builds:  5 = results of 0
//!           2 = the sub that defines 1       6 = create sub(4, 3) with the types of 5
//!           3 = operand 0 of 2               7 = results of 6
//!           4 = operand 1 of 2      replacement: 7
//! ```

use smallvec::SmallVec;

use super::Captured;
use super::table::{Rule, Step, Variable};
use crate::ir::schema::{Arity, Presence};
use crate::ir::{Context, InsertPoint, Location, LocationKind, Op, OpState, Value};
use crate::rewrite::Rewriter;

impl Rule {
    /// Whether each hook that it needs is implemented.
    pub(super) fn can_fire(&self) -> bool {
        self.needs.iter().all(|hook| hook.table.is_some())
    }

    /// Says whether it replaced `root`, which has the right name.
    pub(super) fn apply(&self, cx: &mut Rewriter, root: Op) -> bool {
        let mut frame = SmallVec::<[_; 16]>::new();
        frame.resize_with(self.variables, Captured::default);
        frame[0] = Captured::Op(root);
        if root.parent_block(cx).is_none() || !matches(cx, self.matches, &mut frame) {
            return false;
        }
        let last_old = root.previous(cx);
        let built = cx.at(InsertPoint::Before(root), |cx| self.build(cx, &mut frame));
        if !root.is_live(cx) {
            return true;
        }
        match built.filter(|values| can_replace(cx, root, values)) {
            Some(values) => {
                cx.replace_op_with(root, &values);
                true
            }
            None => {
                erase_back_to(cx, root, last_old);
                false
            }
        }
    }

    fn build(&self, cx: &mut Rewriter, frame: &mut [Captured]) -> Option<Vec<Value>> {
        let usual = location(cx, frame, self.matched, None);
        let mut chosen = None;
        for step in self.builds {
            cx.set_location(chosen.take().unwrap_or(usual));
            match *step {
                Step::Locate { of, name } => chosen = Some(location(cx, frame, of, name)),
                Step::Write(write) => write(cx, frame)?,
                Step::Create { name, operands, attributes, types, to } => {
                    let mut state = op_state(cx, frame, name, operands, attributes, types)?;
                    frame[to] = cx.try_create(&mut state).ok()?.into();
                }
                _ => read(cx, step, frame)?,
            }
        }
        gather(cx, frame, self.replacement)
    }
}

fn can_replace(cx: &Context, root: Op, values: &[Value]) -> bool {
    let results = root.results(cx);
    values.len() == results.len() && !values.iter().any(|value| results.contains(value))
}

/// Erases the ops between `last_old` and `root`, users first.
fn erase_back_to(cx: &mut Rewriter, root: Op, last_old: Option<Op>) {
    // If a hook took that op away, nothing tells the new ops from the old ones.
    if last_old.is_some_and(|op| !op.is_live(cx) || !op.is_before(cx, root)) {
        return;
    }
    while let Some(op) = root.previous(cx).filter(|&op| Some(op) != last_old && !op.is_used(cx)) {
        cx.erase_op(op);
    }
}

fn matches(cx: &Context, steps: &[Step], frame: &mut [Captured]) -> bool {
    for (index, step) in steps.iter().enumerate() {
        if let Step::Either(first, second) = *step {
            if matches(cx, &steps[index + 1..], frame) {
                return true;
            }
            frame.swap(first, second);
        } else if read(cx, step, frame).is_none() {
            return false;
        }
    }
    true
}

/// Runs a step that changes no IR.
fn read(cx: &Context, step: &Step, frame: &mut [Captured]) -> Option<()> {
    let require = |holds: bool| holds.then_some(());
    match *step {
        Step::Operand { op, group, to } => {
            let op = frame[op].op()?;
            op.def(cx)?.operands.get(group)?;
            frame[to] = op.operand_group(cx, group).into();
        }
        Step::Results { op, group: None, to } => frame[to] = frame[op].op()?.results(cx).into(),
        Step::Results { op, group: Some(group), to } => {
            let op = frame[op].op()?;
            op.def(cx)?.results.get(group)?;
            frame[to] = op.result_group(cx, group).into();
        }
        Step::Attribute { op, name, to } => {
            let op = frame[op].op()?;
            frame[to] = op.slot_or_default(cx, op.def(cx)?.slot_named(name)?).into();
        }
        Step::Definer { value, name, to } => {
            let op = frame[value].value()?.defining_op(cx)?;
            require(name.is_none_or(|name| op.name(cx) == name))?;
            frame[to] = op.into();
        }
        Step::ConstantOf { op, to } => frame[to] = frame[op].op()?.constant(cx)?.into(),
        Step::Spread { values, to } => {
            require(frame[values].values()?.len() == to.len())?;
            for (index, &to) in to.iter().enumerate() {
                frame[to] = frame[values].values()?[index].into();
            }
        }
        Step::Gather { parts, to } => frame[to] = gather(cx, frame, parts)?.into(),
        Step::Make { make, to } => frame[to] = make(cx).into(),
        Step::Same(first, second) => require(frame[first] == frame[second])?,
        Step::Among(one, all) => require(frame[all].values()?.contains(&frame[one].value()?))?,
        Step::TypeIs(values, test) => {
            require(frame[values].values()?.iter().all(|value| test(cx, value.ty(cx))))?;
        }
        Step::AttrIs(attr, test) => require(test(cx, frame[attr].attr()?))?,
        Step::Read(read) => read(cx, frame)?,
        Step::Either(..) | Step::Write(_) | Step::Locate { .. } | Step::Create { .. } => {
            unreachable!("the caller runs these")
        }
    }
    Some(())
}

fn gather(cx: &Context, frame: &[Captured], parts: &[Variable]) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for &part in parts {
        values.extend(frame[part].values_or_results(cx)?);
    }
    Some(values)
}

fn location(cx: &Context, frame: &[Captured], of: &[Variable], name: Option<&str>) -> Location {
    match (of, name) {
        ([], Some(name)) => {
            cx.location(LocationKind::Name { name: cx.ident(name), child: Location::UNKNOWN })
        }
        _ => {
            let parts = of.iter().map(|&part| frame[part].location(cx));
            cx.fused_location(parts, name.map(|name| cx.string_attr(name)))
        }
    }
}

/// The parts of an op, unless it is not registered or they do not fit its definition.
fn op_state(
    cx: &Context,
    frame: &[Captured],
    name: &str,
    operands: &[Variable],
    attributes: &[(&str, Variable)],
    types: Option<&[Variable]>,
) -> Option<OpState> {
    let def = cx.registry().op(name).filter(|def| def.operands.len() == operands.len())?;
    let mut state = OpState::of(cx, def);
    for (&operand, declared) in operands.iter().zip(def.operands) {
        let values = frame[operand].values_or_results(cx)?;
        match (declared.arity, values.len()) {
            (Arity::One, 0 | 2..) | (Arity::Optional, 2..) => return None,
            _ => state.operands(values),
        };
    }
    for &(name, value) in attributes {
        let slot = def.slot_named(name)?;
        let declared = &def.attributes[slot];
        match frame[value] {
            Captured::Attr(attr) => state.slot(slot, Some(declared.normalize(cx, attr))),
            Captured::Nothing if declared.presence != Presence::Required => continue,
            _ => return None,
        };
    }
    match types {
        Some(types) => {
            for &part in types {
                state.results(&frame[part].types(cx)?);
            }
        }
        None => _ = state.infer_results(),
    }
    Some(state)
}
