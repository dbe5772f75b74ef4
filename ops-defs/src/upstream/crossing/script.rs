//! Puts the user's ops into the script of a crossing.
//!
//! The entry point holds the callers' handles, and includes a sequence that holds the others. That
//! runs the user's ops in a block of their own, with their own copies of their operands, so that
//! upstream finds a handle live exactly when the user's script would use it again.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Source;
use odsgen_runtime::transform::HandleKind;

use super::{Crossing, Purpose};
use crate::extensions::transform::ApplyPatternsOp;
use crate::upstream::exports::Origin;
use crate::upstream::glue::{
    ENTRY_POINT, GLUE_FILE, Glue, Import, Marker, NUMBERS, Name, OPS, list,
};
use crate::upstream::patterns::has_rust_patterns;
use crate::upstream::portable;

/// Holds the place of the user's ops. Its operands and results are theirs.
const PLACEHOLDER: &str = "odsgen.ops";

/// What a silenceable failure does to the script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The user's later ops are skipped, and the payload still comes back.
    StopAtFailure,
    /// Nothing.
    RunAll,
    /// It ends the script with its message.
    ShowFailure,
}

impl Crossing<'_> {
    pub(super) fn script(&self, cx: &mut Rewriter, mode: Mode) -> Outcome<String> {
        let text = self.glue(cx, mode)?;
        let library = cx.parse_foreign(&Source::new(GLUE_FILE, text))?;
        let placeholder = library.walk(cx).find(|op| op.name(cx) == PLACEHOLDER);
        if let Some(placeholder) = placeholder {
            self.fill_in(cx, placeholder);
        }
        if let Some(block) = library.regions(cx)[0].entry(cx) {
            for &callee in &self.callees {
                cx.at(InsertPoint::End(block), |cx| cx.clone_op(callee, &mut Mapping::new()));
            }
        }
        let text = portable::generic_text(cx, library);
        cx.erase_op(library);
        Ok(text)
    }

    fn results(&self, cx: &Context) -> Vec<Value> {
        self.ops.iter().flat_map(|op| op.results(cx)).copied().collect()
    }

    fn glue(&self, cx: &Context, mode: Mode) -> Verified<String> {
        let results = self.results(cx);
        let types = results
            .iter()
            .map(|&result| Ok(portable::handle_type(cx, result)?.1))
            .collect::<Verified<Vec<_>>>()?;
        let mut glue = Glue::new(cx, self.sent.top);
        glue.line(format_args!("transform.named_sequence @__odsgen_places() -> {NUMBERS} {{"));
        let places = glue.params(0..if self.exports.is_empty() { 1 } else { self.places }, NUMBERS);
        glue.line(format_args!("transform.yield {places} : {NUMBERS}\n}}"));
        glue.named_sequence(ENTRY_POINT, |glue, root| {
            self.keeping(
                glue,
                root,
                |origin| if let Origin::Callers(import) = origin { Some(import) } else { None },
                |glue| {
                    glue.line(format_args!(
                        "transform.include @__odsgen_run failures(propagate) ({root}) \
                         : ({OPS}) -> ()"
                    ));
                },
            );
        });
        let outer = if mode == Mode::ShowFailure { "propagate" } else { "suppress" };
        let inner = if mode == Mode::RunAll { "suppress" } else { "propagate" };
        glue.named_sequence("__odsgen_run", |glue, root| {
            self.keeping(
                glue,
                root,
                |origin| if let Origin::Own(import) = origin { Some(import) } else { None },
                |glue| {
                    glue.sequence(root, outer, |glue, root| {
                        glue.sequence(root, inner, |glue, root| {
                            self.users_block(glue, root, &results, &types)
                        });
                    });
                },
            );
        });
        Ok(glue.finish())
    }

    /// Makes the handles that `pick` chooses before `body`, and reports them after it.
    fn keeping(
        &self,
        glue: &mut Glue,
        root: Name,
        pick: fn(&Origin) -> Option<&Import>,
        body: impl FnOnce(&mut Glue),
    ) {
        let picked = self
            .exports
            .iter()
            .enumerate()
            .filter_map(|(number, export)| Some((number, pick(&export.origin)?.clone())));
        let (numbers, imports): (Vec<_>, Vec<_>) = picked.unzip();
        let names = glue.import(root, &imports);
        body(glue);
        self.report(glue, root, numbers.into_iter().zip(names).collect());
    }

    fn report(&self, glue: &mut Glue, root: Name, mut handles: Vec<(usize, Name)>) {
        handles.retain(|&(number, _)| self.exports[number].invalid.is_none());
        if !handles.is_empty() {
            let places = glue.define(format_args!(
                "include @__odsgen_places failures(propagate) () : () -> {NUMBERS}"
            ));
            for (number, name) in handles {
                self.exports[number].write(glue, number, name, root, places);
            }
        }
    }

    fn users_block(&self, glue: &mut Glue, root: Name, results: &[Value], types: &[String]) {
        let imports = || self.operands.iter().map(|(_, import)| import);
        let in_payload: Vec<_> =
            imports().filter(|import| import.kind != HandleKind::Params).cloned().collect();
        let (mut found, cx) = (glue.import(root, &in_payload).into_iter(), glue.cx);
        let operand = |import: &Import| {
            if import.kind != HandleKind::Params {
                return found.next();
            }
            let params =
                if let Payload::Params(params) = &import.payload { &params[..] } else { &[] };
            let whole = glue.params(params.iter().map(|param| param.display(cx)), &import.ty);
            Some(glue.typed(import, whole))
        };
        let operands = list(imports().filter_map(operand));
        let zero = glue.params([0], NUMBERS);
        glue.line(format_args!("transform.debug.emit_param_as_remark {zero} : {NUMBERS}"));
        let names: Vec<_> = results.iter().map(|_| glue.name()).collect();
        let assigned = if names.is_empty() { String::new() } else { list(&names) + " = " };
        let inputs = list(imports().map(|import| &import.ty));
        glue.line(format_args!(
            "{assigned}\"{PLACEHOLDER}\"({operands}) : ({inputs}) -> ({})",
            list(types)
        ));
        let name_of =
            |handle: Value| Some(names[results.iter().position(|&result| result == handle)?]);
        let reported = self
            .exports
            .iter()
            .enumerate()
            .filter_map(|(number, export)| Some((number, name_of(export.handle)?)));
        self.report(glue, root, reported.collect());
    }

    /// The op before the placeholder is the pattern for the markers.
    fn fill_in(&self, cx: &mut Rewriter, placeholder: Op) {
        let Some(pattern) = placeholder.previous(cx) else { return };
        let mut mapping = Mapping::new();
        let operands: Vec<_> = self.operands.iter().map(|&(handle, _)| handle).collect();
        mapping.insert_all(&operands, placeholder.operands(cx));
        cx.at(InsertPoint::Before(placeholder), |cx| {
            for step in 0..=self.ops.len() {
                let marker = cx.clone_op(pattern, &mut Mapping::new());
                let location = Marker::Step(step).location(cx);
                cx.set_op_location(marker, location);
                let copy = self.ops.get(step).map(|&op| cx.clone_op(op, &mut mapping));
                if let Some(list) = copy.and_then(|copy| copy.cast::<ApplyPatternsOp>(cx))
                    && self.purpose != Purpose::Rehearse
                {
                    let ours: Vec<_> =
                        list.patterns(cx).ops(cx).filter(|&op| has_rust_patterns(cx, op)).collect();
                    for op in ours {
                        cx.erase_op(op);
                    }
                }
            }
        });
        for (result, stand_in) in self.results(cx).into_iter().zip(placeholder.results(cx).to_vec())
        {
            let (copy, ty) = (mapping.get(result), stand_in.ty(cx));
            cx.set_type(copy, ty);
            cx.replace_uses(stand_in, copy);
        }
        cx.erase_op(placeholder);
        cx.erase_op(pattern);
    }
}
