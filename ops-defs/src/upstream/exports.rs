//! How handles come back. Once the user's ops have run, the script tags each op with its place in
//! each handle; a value is a tagged op and a remark; params are a remark.

use std::collections::{HashMap, HashSet};

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Source;
use odsgen_runtime::transform::HandleKind;

use super::glue::{Glue, Import, Marker, NUMBERS, Name, OPS};
use super::merge::ReturnedIr;
use super::tool::ToolError;
use super::{diagnostics, locations};

const TAG: &str = "odsgen.handle.";
const VALUE_REMARK: &str = "odsgen value of handle ";

pub struct Export {
    pub handle: Value,
    pub kind: HandleKind,
    pub ty: String,
    pub origin: Origin,
    /// The size, if each element needs a tag of its own because an op is in the handle twice.
    pub split: Option<usize>,
    /// Why it cannot be used, once `mlir-opt` has said so.
    pub invalid: Option<Diagnostic>,
}

pub enum Origin {
    /// A result of one of the user's ops.
    Result,
    /// It was there before.
    Own(Import),
    /// It was there before, in a caller.
    Callers(Import),
}

pub fn owner(cx: &Context, entity: Entity) -> Option<Op> {
    match entity {
        Entity::Op(op) => Some(op),
        Entity::Value(value) => value.defining_op(cx),
        Entity::Param(_) => None,
    }
}

pub fn repeats_an_op(cx: &Context, payload: &Payload) -> bool {
    let mut seen = HashSet::new();
    payload.iter().filter_map(|entity| owner(cx, entity)).any(|op| !seen.insert(op))
}

impl Export {
    /// Writes the ops that report handle `number`. `places` is a param that counts from 0.
    pub fn write(&self, glue: &mut Glue, number: usize, handle: Name, root: Name, places: Name) {
        let (ty, marker) = (&self.ty, Marker::Export(number).location(glue.cx).display(glue.cx));
        if self.kind == HandleKind::Params {
            return glue.line(format_args!(
                "transform.debug.emit_param_as_remark {handle} : {ty} {marker}"
            ));
        }
        let size =
            glue.define(format_args!("num_associations {handle} : ({ty}) -> {NUMBERS} {marker}"));
        glue.line(format_args!("transform.debug.emit_param_as_remark {size} : {NUMBERS} {marker}"));
        if let Some(count) = self.split {
            for (place, part) in glue
                .split(handle, ty, count, "fail_on_payload_too_small = false")
                .into_iter()
                .enumerate()
            {
                self.write_tag(glue, number, part, root, &format!("\"{TAG}{number}.{place}\""), "");
            }
        } else {
            let (part, place) = (glue.name(), glue.name());
            glue.line(format_args!(
                "transform.foreach {handle}, {places} with_zip_shortest : {ty}, {NUMBERS} {{"
            ));
            glue.line(format_args!("^bb0({part}: {ty}, {place}: {NUMBERS}):"));
            self.write_tag(
                glue,
                number,
                part,
                root,
                &format!("\"{TAG}{number}\" = {place}"),
                &format!(", {NUMBERS}"),
            );
            glue.line("}");
        }
    }

    fn write_tag(
        &self,
        glue: &mut Glue,
        number: usize,
        part: Name,
        root: Name,
        tag: &str,
        tag_type: &str,
    ) {
        let ty = &self.ty;
        if self.kind == HandleKind::Ops {
            return glue.line(format_args!("transform.annotate {part} {tag} : {ty}{tag_type}"));
        }
        glue.line(format_args!(
            "transform.debug.emit_remark_at {part}, \"{VALUE_REMARK}{number}\" : {ty}"
        ));
        glue.sequence(root, "suppress", |glue, _| {
            let op = glue.define(format_args!("get_defining_op {part} : ({ty}) -> {OPS}"));
            glue.line(format_args!("transform.annotate {op} {tag} : {OPS}{tag_type}"));
        });
    }
}

/// What a run of the script said, sorted by who said it.
#[derive(Default)]
pub struct Transcript {
    /// The number of the last op that was started; or of ops, if all ran.
    pub step: Option<usize>,
    /// The diagnostics of the user's ops.
    pub diagnostics: Vec<Diagnostic>,
    /// A handle that could not be reported, and why.
    pub refused: Option<(usize, Diagnostic)>,
    reports: HashMap<usize, String>,
    values: HashMap<usize, Vec<Diagnostic>>,
}

/// What the handles stand for, in the IR that came back. A handle that the script did not get to is
/// left out.
pub type Payloads = Vec<(usize, Payload)>;

pub enum Shortfall {
    /// Some places have no tag, in these handles of these sizes.
    Untagged(Vec<(usize, usize)>),
    ToolError(ToolError),
}

fn unreadable(what: &str) -> Shortfall {
    Shortfall::ToolError(ToolError::unreadable(what))
}

impl Transcript {
    pub fn sort(cx: &Context, all: Vec<Diagnostic>) -> Self {
        let mut said = Self::default();
        let for_user =
            |said: &Diagnostic| diagnostics::relocated(said, &|at| locations::restored(cx, at));
        for diagnostic in all {
            // A location that has no place in a file is shown before the message.
            let remark = diagnostic.message().rsplit_once(VALUE_REMARK);
            let value_of = remark.and_then(|(_, number)| number.parse().ok());
            match (Marker::at(cx, diagnostic.location()), value_of) {
                (Some(Marker::Step(number)), _) => said.step = Some(number),
                (Some(Marker::Export(number)), _)
                    if diagnostic.severity() == odsgen_runtime::Severity::Error =>
                {
                    said.refused = Some((number, for_user(&diagnostic)));
                }
                (Some(Marker::Export(number)), _) => {
                    _ = said.reports.insert(number, diagnostic.message().into())
                }
                (None, Some(number)) => said.values.entry(number).or_default().push(diagnostic),
                (None, None) => said.diagnostics.push(for_user(&diagnostic)),
            }
        }
        said
    }

    /// Reads the handles, and takes the tags off.
    pub fn payloads(
        &self,
        cx: &mut Rewriter,
        exports: &[Export],
        returned: &ReturnedIr,
    ) -> Result<Payloads, Shortfall> {
        let tags = take_tags(cx, returned.top);
        let (mut payloads, mut untagged) = (Vec::new(), Vec::new());
        for (number, export) in exports.iter().enumerate() {
            let Some(report) = self.reports.get(&number) else { continue };
            if export.kind == HandleKind::Params {
                payloads.push((
                    number,
                    parse_params(cx, report).ok_or_else(|| unreadable("a list of params"))?,
                ));
                continue;
            }
            let size = report.split(' ').next().and_then(|size| size.parse().ok());
            let size: usize = size.ok_or_else(|| unreadable("the size of a handle"))?;
            let mut payload = Payload::default();
            for place in 0..size {
                let op = tags.get(&(number, place)).copied();
                let entity = match export.kind {
                    HandleKind::Ops => op.map(Entity::Op),
                    _ => self.value(cx, (number, place), op, export, returned)?.map(Entity::Value),
                };
                let Some(entity) = entity else { break };
                payload.push(entity);
            }
            if payload.len() < size {
                untagged.push((number, size));
            }
            payloads.push((number, payload));
        }
        if untagged.is_empty() { Ok(payloads) } else { Err(Shortfall::Untagged(untagged)) }
    }

    /// The note says `an op result #1`, or `a block argument #0 in block #0 in region #0`.
    fn value(
        &self,
        cx: &Reader,
        (number, place): (usize, usize),
        op: Option<Op>,
        export: &Export,
        returned: &ReturnedIr,
    ) -> Result<Option<Value>, Shortfall> {
        let Some(remark) = self.values.get(&number).and_then(|remarks| remarks.get(place)) else {
            return Ok(None);
        };
        let role = remark.notes().last().map_or("", Diagnostic::message);
        let role = role.lines().next().and_then(|line| line.rsplit("points to").next());
        let role = role.unwrap_or_default();
        let numbers: Vec<usize> =
            role.split(['#', ' ']).filter_map(|word| word.parse().ok()).collect();
        let [index, block, region] = numbers[..] else {
            let &[index] = &numbers[..] else {
                return Err(unreadable("the description of a value"));
            };
            return Ok(op.and_then(|op| op.results(cx).get(index).copied()));
        };
        // No op leads from a block argument to its owner, so that is found by the argument's
        // location.
        let argument = |op: Op| {
            op.regions(cx).get(region)?.blocks(cx).get(block)?.arguments(cx).get(index).copied()
        };
        let place_in_file = remark.location().file_line_column(cx);
        let is_there = |value: &Value| value.location(cx).file_line_column(cx) == place_in_file;
        let earlier = cx
            .values(export.handle)
            .get(place)
            .filter(|value| value.defining_op(cx).is_none())
            .copied();
        let old_owner = earlier.and_then(|value| value.parent_block(cx)?.parent_op(cx));
        if let Some(same) =
            old_owner.and_then(|op| argument(*returned.survivors.get(&op)?)).filter(is_there)
        {
            return Ok(Some(same));
        }
        match returned.top.walk(cx).filter_map(argument).filter(is_there).collect::<Vec<_>>()[..] {
            [only] => Ok(Some(only)),
            _ => Err(unreadable(
                "a handle holds a block argument that cannot be told from others at its location",
            )),
        }
    }
}

/// The op at each place of each handle.
fn take_tags(cx: &mut Rewriter, top: Op) -> HashMap<(usize, usize), Op> {
    let (mut tags, mut found) = (HashMap::new(), Vec::new());
    for op in top.walk(cx) {
        for entry in op.discardable_attrs(cx) {
            let Some(rest) = entry.name.as_str(cx).strip_prefix(TAG) else { continue };
            let (number, place) = match rest.split_once('.') {
                Some((number, place)) => (number, place.parse().ok()),
                None => (rest, entry.value.as_i64(cx).and_then(|place| place.try_into().ok())),
            };
            tags.extend(number.parse().ok().zip(place).map(|key| (key, op)));
            found.push((op, entry.name.as_str(cx).to_owned()));
        }
    }
    for (op, name) in found {
        cx.remove_attr(op, &name);
    }
    tags
}

fn parse_params(cx: &mut Rewriter, list: &str) -> Option<Payload> {
    let text = format!("module attributes {{odsgen.params = [{list}]}} {{}}");
    let holder = cx.parse_foreign(&Source::new("<mlir-opt>", text)).ok()?;
    let params =
        holder.attr(cx, "odsgen.params").and_then(|params| params.as_array(cx)).map(<[_]>::to_vec);
    cx.erase_op(holder);
    params.map(Payload::Params)
}
