//! Transform ops whose bodies are Python functions.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use odsgen_runtime::schema::{
    Arity, EffectDef, EffectKind, Hook, OpDef, Resource, Slot, Source, Traits, ValueDef,
};
use odsgen_runtime::transform::{HandleKind, Outcome, Payload, Results};
use odsgen_runtime::{self as rt, Rewriter, Trait};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::handles::{AttrHandle, OpHandle, ValueHandle, refuse};
use crate::session::{self, Ir, Session, lock};

/// What a run needs to call Python.
pub struct Bodies {
    /// Takes an op and what its operands stand for. Gives a message and whether that failure is
    /// silenceable, or `None`; and what the results stand for.
    pub call: Py<PyAny>,
    /// Handles that keep the script and the payload alive.
    pub script: OpHandle,
    pub payload: OpHandle,
}

/// What the interpreter must know of an op that was not compiled in: whether each group of its
/// operands is a list, the groups that it consumes, whether it changes the payload, and whether it
/// has `operandSegmentSizes`.
#[derive(Clone, PartialEq, Eq, Hash, FromPyObject)]
pub struct Definition(Vec<bool>, Vec<u16>, bool, bool);

/// The runtime wants a definition to live for ever, so each is made only once.
static DEFINED: LazyLock<Mutex<HashMap<(String, Definition), &'static OpDef>>> =
    LazyLock::new(Mutex::default);

static HOOKS: [Hook; 2] = [Hook::marker("TransformOpInterface"), Hook::marker("MatchOpInterface")];

static SIZES: [Slot; 1] = [Slot { name: "operandSegmentSizes", ..Slot::EMPTY }];

fn define(name: &str, definition: &Definition) -> &'static OpDef {
    let Definition(operands, consumed, modifies, has_sizes) = definition;
    let group = |&is_list: &bool| {
        let arity = if is_list { Arity::Variadic } else { Arity::One };
        ValueDef { name: "", arity, constraint: None }
    };
    let on_handle =
        |kind, source| EffectDef { kind, resource: Resource::TransformMapping, on: Some(source) };
    let on_payload = |kind| EffectDef { kind, resource: Resource::Payload, on: None };
    let mut effects = vec![
        on_payload(EffectKind::Read),
        on_handle(EffectKind::Allocate, Source::Result(0)),
        on_handle(EffectKind::Write, Source::Result(0)),
    ];
    effects.extend(modifies.then(|| on_payload(EffectKind::Write)));
    for (index, _) in (0..=u16::MAX).zip(operands) {
        effects.push(on_handle(EffectKind::Read, Source::Operand(index)));
        let is_consumed = consumed.contains(&index);
        effects.extend(is_consumed.then(|| on_handle(EffectKind::Free, Source::Operand(index))));
    }
    // An op that changes nothing may stand in a matcher.
    let roles = if *modifies { 1 } else { 2 };
    Box::leak(Box::new(OpDef {
        name: name.to_owned().leak(),
        operands: Vec::from_iter(operands.iter().map(group)).leak(),
        results: vec![group(&true)].leak(),
        attributes: if *has_sizes { &SIZES } else { &[] },
        operand_sizes: has_sizes.then_some(0),
        traits: Traits::of(&[Trait::TransformOp, Trait::MatchOp][..roles]),
        effects: Some(effects.leak()),
        hooks: &HOOKS[..roles],
        ..OpDef::EMPTY
    }))
}

pub fn set(cx: &mut rt::Context, name: &str, definition: Option<Definition>) -> PyResult<()> {
    let Some(definition) = definition else {
        cx.replace_body(name, None);
        return Ok(());
    };
    let mut defined = lock(&DEFINED);
    let is_compiled = |known: &&OpDef| !defined.values().any(|&own| std::ptr::eq(own, *known));
    match cx.registry().op(name).filter(is_compiled) {
        Some(known) if !known.traits.contains(Trait::TransformOp) => {
            return refuse(format!("'{name}' is not a transform op"));
        }
        Some(_) => {}
        None => {
            let entry = defined.entry((name.to_owned(), definition));
            cx.define_op(entry.or_insert_with_key(|(name, definition)| define(name, definition)));
        }
    }
    cx.replace_body(name, Some(run));
    Ok(())
}

/// What a result stands for, before it is known to be of this context.
enum Returned {
    Ops(Vec<OpHandle>),
    Values(Vec<ValueHandle>),
    Params(Vec<AttrHandle>),
}

/// A message, and whether the failure is silenceable.
type Complaint = (String, bool);

fn call(
    py: Python<'_>,
    bodies: &Bodies,
    op: rt::Op,
    operands: Vec<Payload>,
    kinds: &[Option<HandleKind>],
) -> PyResult<Result<Vec<Returned>, Complaint>> {
    let near = &bodies.payload;
    let list = |payload| match payload {
        Payload::Ops(ops) => ("ops", near.all_near(ops)).into_py_any(py),
        Payload::Values(values) => ("values", near.all_near(values)).into_py_any(py),
        Payload::Params(params) => {
            let handles = params.into_iter().map(|param| near.session.handle(param));
            ("params", handles.collect::<Vec<_>>()).into_py_any(py)
        }
    };
    let operands = operands.into_iter().map(list).collect::<PyResult<Vec<_>>>()?;
    let answer = bodies.call.bind(py).call1((bodies.script.near(op), operands))?;
    let (complaint, results): (Option<Complaint>, Vec<Bound<PyAny>>) = answer.extract()?;
    if let Some(complaint) = complaint {
        return Ok(Err(complaint));
    }
    let read = |(index, (result, kind)): (usize, (&Bound<PyAny>, _))| {
        let returned = match kind {
            &Some(HandleKind::Values) => result.extract().map(Returned::Values),
            Some(HandleKind::Params) => result.extract().map(Returned::Params),
            _ => result.extract().map(Returned::Ops),
        };
        returned.map_err(|error| (unfit_result(py, index, &error), false))
    };
    Ok(results.iter().zip(kinds).enumerate().map(read).collect())
}

fn unfit_result(py: Python<'_>, index: usize, error: &PyErr) -> String {
    format!("the Python body cannot give this for result #{index}: {}", error.value(py))
}

fn payload_of(session: &Arc<Session>, cx: &mut Rewriter, returned: &Returned) -> PyResult<Payload> {
    let ir = Ir { rewriter: cx, session };
    Ok(match returned {
        Returned::Ops(handles) => {
            let ops = ir.get_all(handles)?;
            if ops.iter().any(|op| op.parent_block(&ir).is_none() && ir.payload_root() != Some(*op))
            {
                return refuse("the operation is in no block");
            }
            Payload::Ops(ops)
        }
        Returned::Values(handles) => Payload::Values(ir.get_all(handles)?),
        Returned::Params(handles) => Payload::Params(ir.get_all(handles)?),
    })
}

fn run(op: rt::Op, cx: &mut Rewriter, results: &mut Results) -> Outcome {
    let Some((session, bodies)) = session::running() else {
        return Err(cx.definite("a Python body can run only in a script that Python started"));
    };
    let operands = op.operands(cx).iter().map(|&handle| cx.payload(handle)).collect();
    let kinds: Vec<_> = op.results(cx).iter().map(|it| HandleKind::of(cx, it.ty(cx))).collect();
    let mut ir = Ir { rewriter: cx, session: &session };
    let returned = match session::lend(&mut ir, |py| call(py, &bodies, op, operands, &kinds)) {
        Ok(Ok(returned)) => returned,
        Ok(Err((message, true))) => return Err(cx.silenceable(message)),
        Ok(Err((message, false))) => return Err(cx.definite(message)),
        Err(error) => {
            session::end_run_with(error);
            return Err(cx.definite("the Python body was interrupted"));
        }
    };
    for (index, returned) in returned.iter().enumerate() {
        match payload_of(&session, cx, returned) {
            Ok(payload) => results.push(payload),
            Err(error) => {
                return Err(cx.definite(Python::attach(|py| unfit_result(py, index, &error))));
            }
        }
    }
    Ok(())
}
