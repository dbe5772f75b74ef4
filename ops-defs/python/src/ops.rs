//! Ops: making, reading, changing, printing and running them.

use odsgen_ops::transform::script;
use odsgen_runtime::driver::{self, Pipeline};
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::{Interpreter, Outcome};
use odsgen_runtime::{
    self as rt, Diagnostic, InsertPoint, Mapping, OpState, Rewriter, Trait, Verified,
};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::attributes::entry_handles;
use crate::bodies::Bodies;
use crate::context::bridges;
use crate::evaluate::{self, Evaluation, Given};
use crate::handles::{
    AttrHandle, BlockHandle, LocationHandle, Op, OpHandle, Part, TypeHandle, ValueHandle, having,
    refuse,
};
use crate::report::{self, Reported, reported};
use crate::session::Ir;

/// More regions than this are surely a mistake, and could use up the memory.
const MAX_REGIONS: usize = 1 << 20;

/// A block, and the op in it that the place is before, if it is not at the end.
#[derive(FromPyObject)]
pub struct Place(BlockHandle, Option<OpHandle>);

impl Place {
    fn resolve(&self, ir: &Ir) -> PyResult<InsertPoint> {
        let block = ir.get(&self.0)?;
        if let Some(next) = ir.get_optional(&self.1)? {
            having(next.parent_block(ir), "block to insert in")?;
            return Ok(InsertPoint::Before(next));
        }
        if block.last_op(ir).is_some_and(|last| last.has_trait(ir, Trait::IsTerminator)) {
            return Err(PyIndexError::new_err(
                "Cannot insert operation at the end of a block that already has a terminator. \
                 `InsertionPoint.at_block_terminator(block)` is the place before that.",
            ));
        }
        Ok(InsertPoint::End(block))
    }
}

/// Calls `build` at `place`, or else outside of any block.
fn build_at(
    ir: &mut Ir,
    place: Option<&Place>,
    build: impl FnOnce(&mut Rewriter) -> Verified<rt::Op>,
) -> PyResult<Verified<OpHandle>> {
    let Some(place) = place else { return Ok(ir.detached(build).map(|op| ir.session.adopt(op))) };
    let point = place.resolve(ir)?;
    Ok(ir.at(point, build).map(|op| place.0.near(op)))
}

/// An op that is about to be made: its name, location, result types (`None` to infer them),
/// operands, attributes, successors, and how many regions it has.
#[derive(FromPyObject)]
pub struct Parts(
    String,
    LocationHandle,
    Option<Vec<TypeHandle>>,
    Vec<ValueHandle>,
    Vec<(String, AttrHandle)>,
    Vec<BlockHandle>,
    usize,
);

pub fn create(ir: &mut Ir, parts: &Parts, place: Option<&Place>) -> PyResult<Reported<OpHandle>> {
    let Parts(name, location, results, operands, attributes, successors, regions) = parts;
    let is_open =
        ir.allows_unregistered_dialects() || odsgen_ops::upstream::is_enabled(ir.registry());
    if !is_open && ir.registry().op(name).is_none() {
        return refuse(format!(
            "the context does not know the op '{name}': import its extension before the context \
             is made, or set `allow_unregistered_dialects`"
        ));
    }
    if *regions > MAX_REGIONS {
        return refuse(format!("an op may have at most {MAX_REGIONS} regions"));
    }
    let mut state = OpState::new(ir, name);
    state.location(ir.get(location)?);
    state.operands(&ir.get_all(operands)?).successors(&ir.get_all(successors)?);
    match results {
        Some(types) => state.results(&ir.get_all(types)?),
        None => state.infer_results(),
    };
    for (name, value) in attributes {
        state.attr(ir, name, ir.get(value)?);
    }
    let op = build_at(ir, place, |cx| {
        for _ in 0..*regions {
            state.region(cx.create_region());
        }
        cx.try_create(&mut state)
    })?;
    Ok(if op.is_ok() { (op.ok(), None) } else { reported(ir, ir.session, op) })
}

/// Adds the note with which MLIR shows the op that a verifier refused, if that is clear.
pub fn with_current_op(cx: &rt::Context, root: rt::Op, error: Diagnostic) -> Diagnostic {
    let is_named = |op: &rt::Op| {
        op.location(cx) == error.location()
            && error.message().starts_with(&format!("'{}' op", op.name(cx)))
    };
    let (first, second) = {
        let mut named = root.walk(cx).filter(is_named);
        (named.next(), named.next())
    };
    let is_shown = error.notes().iter().any(|note| note.message().starts_with("see current op"));
    let Some(op) = first.filter(|_| second.is_none() && !is_shown) else { return error };
    let text = op.display_generic(cx).to_string();
    let space = if text.trim_end().contains('\n') { " \n" } else { " " };
    error.note_here(format_args!("see current operation:{space}{}", text.trim_end()))
}

fn verify(cx: &mut Rewriter, op: rt::Op) -> Verified {
    driver::verify(cx, op).map_err(|error| with_current_op(cx, op, error))
}

fn apply(cx: &mut Rewriter, entry: rt::Op, payload: rt::Op) -> Outcome {
    if !entry.has_trait(cx, Trait::TransformOp) {
        let message = "must implement TransformOpInterface to be used as transform root";
        return Err(Diagnostic::error(entry.location(cx), message).into());
    }
    // Bodies take valid IR for granted.
    let script = entry.ancestors(cx).last().unwrap_or(entry);
    verify(cx, script)?;
    if !script.contains(cx, payload) {
        verify(cx, payload)?;
    }
    let run = |cx: &mut Rewriter| script::run(cx, &mut Interpreter::new(), entry, payload);
    driver::check_as_flagged(cx, payload, run)?
}

/// Generic form, locations, local scope, skipped regions, no verification, and the size from which
/// elements are left out.
#[derive(FromPyObject)]
struct Printing(bool, bool, bool, bool, bool, Option<usize>);

impl Printing {
    fn options(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        Self(
            options.generic,
            options.debug_info,
            options.local_scope,
            options.skip_regions,
            options.assume_verified,
            options.elide_larger_than,
        ) = *self;
        options
    }
}

fn position(index: usize, count: usize) -> PyResult<usize> {
    if index < count { Ok(index) } else { Err(PyIndexError::new_err("index out of range")) }
}

/// Refuses to erase what is still used from outside.
fn ensure_unused(cx: &rt::Context, op: rt::Op) -> PyResult<()> {
    let Some(user) = op.users(cx).find(|&user| !op.contains(cx, user)) else { return Ok(()) };
    refuse(format!(
        "'{}' cannot be erased, since '{}' at {} still uses it",
        op.name(cx),
        user.name(cx),
        user.location(cx).display(cx)
    ))
}

#[pymethods]
impl Op {
    fn exists(&self) -> PyResult<bool> {
        self.0.exists()
    }

    fn name(&self) -> PyResult<String> {
        self.0.read(|ir, op| op.name(ir).to_owned())
    }

    fn is_symbol_table(&self) -> PyResult<bool> {
        self.0.read(|ir, op| op.has_trait(ir, Trait::SymbolTable))
    }

    /// The symbol of this name directly in this table.
    fn symbol(&self, name: &str) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, table| {
            table.lookup_symbol(ir, ir.symbol_attr(name)).map(|op| self.0.near(op))
        })
    }

    fn location(&self) -> PyResult<LocationHandle> {
        self.0.read(|ir, op| ir.handle(op.location(ir)))
    }

    fn set_location(&self, location: LocationHandle) -> PyResult<()> {
        self.0.with(|ir, op| ir.get(&location).map(|location| ir.set_op_location(op, location)))
    }

    fn operands(&self, start: usize, stop: usize) -> PyResult<Part<rt::Value>> {
        self.0.read(|ir, op| self.0.part_near(op.operands(ir), start, stop))
    }

    fn set_operand(&self, index: usize, value: ValueHandle) -> PyResult<()> {
        self.0.with(|ir, op| {
            let (index, value) = (position(index, op.operands(ir).len())?, ir.get(&value)?);
            ir.set_operand(op, index, value);
            Ok(())
        })
    }

    fn results(&self, start: usize, stop: usize) -> PyResult<Part<rt::Value>> {
        self.0.read(|ir, op| self.0.part_near(op.results(ir), start, stop))
    }

    fn regions(&self, start: usize, stop: usize) -> PyResult<Part<rt::Region>> {
        self.0.read(|ir, op| self.0.part_near(op.regions(ir), start, stop))
    }

    /// The first block of a region, if there is one.
    fn entry_block(&self, region: usize) -> PyResult<Option<BlockHandle>> {
        self.0.read(|ir, op| Some(self.0.near(op.regions(ir).get(region)?.entry(ir)?)))
    }

    fn successors(&self, start: usize, stop: usize) -> PyResult<Part<rt::Block>> {
        self.0.read(|ir, op| self.0.part_near(op.successors(ir), start, stop))
    }

    fn set_successor(&self, index: usize, block: BlockHandle) -> PyResult<()> {
        self.0.with(|ir, op| {
            let (index, block) = (position(index, op.successors(ir).len())?, ir.get(&block)?);
            ir.set_successor(op, index, block);
            Ok(())
        })
    }

    fn attributes(&self) -> PyResult<Vec<(String, AttrHandle)>> {
        self.0.read(|ir, op| entry_handles(ir, &op.attrs(ir)))
    }

    fn attribute(&self, name: &str) -> PyResult<Option<AttrHandle>> {
        self.0.read(|ir, op| op.attr(ir, name).map(|attr| ir.handle(attr)))
    }

    fn set_attribute(&self, name: &str, value: AttrHandle) -> PyResult<()> {
        self.0.with(|ir, op| ir.get(&value).map(|value| ir.set_attr(op, name, value)))
    }

    fn remove_attribute(&self, name: &str) -> PyResult<()> {
        self.0.with(|ir, op| {
            ir.remove_attr(op, name);
            Ok(())
        })
    }

    fn block(&self) -> PyResult<Option<BlockHandle>> {
        self.0.read(|ir, op| op.parent_block(ir).map(|block| self.0.near(block)))
    }

    fn parent(&self) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, op| op.parent_op(ir).map(|parent| self.0.near(parent)))
    }

    fn next(&self) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, op| op.next(ir).map(|next| self.0.near(next)))
    }

    fn children(&self) -> PyResult<Vec<OpHandle>> {
        self.0
            .read(|ir, op| self.0.all_near(op.regions(ir).iter().flat_map(|region| region.ops(ir))))
    }

    fn post_order(&self) -> PyResult<Vec<OpHandle>> {
        self.0.read(|ir, op| self.0.all_near(op.walk_post_order(ir)))
    }

    fn is_before(&self, other: OpHandle) -> PyResult<bool> {
        self.0.with(|ir, op| {
            let other = ir.get(&other)?;
            if op.parent_block(ir).is_none() || op.parent_block(ir) != other.parent_block(ir) {
                return refuse("the two operations are not in one block");
            }
            Ok(op.is_before(ir, other))
        })
    }

    /// Gives the handle to use from now on.
    fn move_to(&self, place: Place, may_follow_terminator: bool) -> PyResult<OpHandle> {
        self.0.with(|ir, op| {
            let block = ir.get(&place.0)?;
            let point = match place.1 {
                None if may_follow_terminator => InsertPoint::End(block),
                _ => place.resolve(ir)?,
            };
            let holder =
                ir.get_optional(&place.1)?.map_or(block.parent_op(ir), |it| it.parent_op(ir));
            if holder.is_some_and(|holder| op.contains(ir, holder)) {
                return refuse(format!("'{}' cannot be moved into itself", op.name(ir)));
            }
            ir.move_op(op, point);
            Ok(self.0.moved_to(&place.0))
        })
    }

    /// Gives the handle to use from now on.
    fn detach(&self) -> PyResult<OpHandle> {
        self.0.with(|ir, op| {
            if op.parent_block(ir).is_none() {
                return refuse("Detached operation has no parent.");
            }
            ir.detach_op(op);
            Ok(ir.session.adopt(op))
        })
    }

    fn copy(&self, place: Option<Place>) -> PyResult<OpHandle> {
        self.0.with(|ir, op| {
            let copy = build_at(ir, place.as_ref(), |cx| Ok(cx.clone_op(op, &mut Mapping::new())))?;
            having(copy.ok(), "copy")
        })
    }

    fn erase(&self) -> PyResult<()> {
        self.0.with(|ir, op| ensure_unused(ir, op).map(|()| ir.erase_op(op)))
    }

    fn replace(&self, values: Vec<ValueHandle>, by: Option<OpHandle>) -> PyResult<()> {
        self.0.with(|ir, op| {
            let (values, by) = (ir.get_all(&values)?, ir.get_optional(&by)?);
            let (count, given) = (op.results(ir).len(), values.len());
            if count != given {
                return refuse(format!("'{}' has {count} results, not {given}", op.name(ir)));
            }
            if by == Some(op) || values.iter().any(|value| op.results(ir).contains(value)) {
                return refuse(format!("'{}' cannot be replaced by itself", op.name(ir)));
            }
            match by {
                Some(by) => ir.replace_op_by(op, by, &values),
                None => ir.replace_op_with(op, &values),
            }
            Ok(())
        })
    }

    /// Renames the symbol, which is in a table, if another there has its name.
    fn make_symbol_unique(&self) -> PyResult<()> {
        self.0.with(|ir, op| {
            having(op.symbol_name(ir).and(op.parent_op(ir)), "name in a symbol table")?;
            ir.insert_symbol(op, InsertPoint::Before(op));
            Ok(())
        })
    }

    /// Makes a named op of linalg like this one, which is in no block, but with its body.
    #[cfg(feature = "all-ops")]
    fn complete_linalg_op(&self, place: Option<Place>) -> PyResult<OpHandle> {
        self.0.with(|ir, bare| {
            let location = bare.location(ir);
            let complete = |cx: &mut Rewriter| {
                cx.set_location(location);
                let whole = odsgen_ops::linalg::complete_named_op(cx, bare);
                whole.map_err(|why| Diagnostic::error(location, why))
            };
            build_at(ir, place.as_ref(), complete)?.or_else(|error| refuse(error.message()))
        })
    }

    fn text(&self, py: Python<'_>, printing: Printing) -> PyResult<String> {
        self.0.session.run(py, None, |ir| {
            let (op, options) = (ir.get(&self.0)?, printing.options());
            // IR that a bridge cannot print is still worth seeing.
            let bridged = bridges(ir).find_map(|bridge| bridge.show(ir, op, options)?.ok());
            Ok(bridged.unwrap_or_else(|| text::print(ir, op, options)))
        })
    }

    fn bytecode<'py>(&self, py: Python<'py>) -> PyResult<Reported<Bound<'py, PyBytes>>> {
        let (op, session) = (self.0.read(|_, op| op)?, &self.0.session);
        let (bytes, report) = py.detach(|| {
            session.alone(|cx| {
                cx.set_flag("emit-bytecode", Some(""));
                let encoded = bridges(cx).find_map(|bridge| bridge.encode(cx, op));
                cx.set_flag("emit-bytecode", None);
                Ok(reported(cx, session, having(encoded, "bytecode")?))
            })
        })?;
        Ok((bytes.map(|bytes| PyBytes::new(py, &bytes)), report))
    }

    fn verify(&self, py: Python<'_>) -> PyResult<Reported<bool>> {
        self.0.session.run(py, None, |ir| {
            let op = ir.get(&self.0)?;
            let verdict = verify(ir, op);
            Ok(reported(ir, ir.session, verdict.map(|()| true)))
        })
    }

    /// Runs this op as a script. `call_body` runs the bodies that are written in Python.
    fn apply(
        &self,
        py: Python<'_>,
        payload: OpHandle,
        call_body: Py<PyAny>,
    ) -> PyResult<Reported<bool>> {
        let bodies = Bodies { call: call_body, script: self.0.clone(), payload: payload.clone() };
        self.0.session.run(py, Some(bodies), |ir| {
            let (entry, payload) = (ir.get(&self.0)?, ir.get(&payload)?);
            let outcome = apply(ir, entry, payload).map_err(|failure| failure.report(ir));
            Ok((outcome.ok().map(|()| true), report::take(ir, ir.session)))
        })
    }

    /// Merges copies of the symbols of `library` into this op.
    fn link(&self, library: OpHandle) -> PyResult<Reported<bool>> {
        self.0.with(|ir, target| {
            let library = ir.get(&library)?;
            if [target, library].iter().any(|op| !op.has_trait(ir, Trait::SymbolTable)) {
                return refuse("Operation is not a Symbol Table.");
            }
            let copy = ir.detached(|cx| cx.clone_op(library, &mut Mapping::new()));
            let _erased_later = ir.session.adopt(copy);
            let linked = script::link(ir, target, copy);
            Ok(reported(ir, ir.session, linked.map(|()| true)))
        })
    }

    fn run_passes(
        &self,
        py: Python<'_>,
        pipeline: &str,
        flags: Vec<String>,
        printing: Printing,
        call_body: Py<PyAny>,
    ) -> PyResult<Reported<bool>> {
        let bodies = Bodies { call: call_body, script: self.0.clone(), payload: self.0.clone() };
        self.0.session.run(py, Some(bodies), |ir| {
            let op = ir.get(&self.0)?;
            let parsed = Pipeline::parse_anchored(ir.registry(), pipeline);
            let pipeline = parsed.or_else(|error| refuse(error.to_string()))?;
            let switches: Vec<_> = flags.iter().map(String::as_str).collect();
            let run = |ir: &mut Ir| pipeline.run_as_flagged(ir, op, &switches, printing.options());
            let ran = verify(ir, op).and_then(|()| run(ir));
            Ok(reported(ir, ir.session, ran.map(|()| true)))
        })
    }

    /// Calls this function, within limits on steps and on bytes.
    fn evaluate(
        &self,
        py: Python<'_>,
        arguments: Vec<Given>,
        limits: (Option<u64>, Option<u64>),
    ) -> PyResult<Reported<Evaluation>> {
        self.0.session.run(py, None, |ir| {
            let function = ir.get(&self.0)?;
            let top = function.ancestors(ir).last().unwrap_or(function);
            let answer = match verify(ir, top) {
                Ok(()) => evaluate::call(ir, function, &arguments, limits)?,
                Err(error) => Err(error),
            };
            Ok(reported(ir, ir.session, answer))
        })
    }
}
