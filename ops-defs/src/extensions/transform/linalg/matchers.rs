//! Matching a structured op by its loops, operands and results.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

use super::*;
use crate::dialects::linalg::{IteratorType, LinalgOp};
use crate::extensions::transform::control::only_block;
use crate::extensions::transform::{FailurePropagationMode, Positions};

fn params<T: Into<i64>>(cx: &Context, numbers: impl IntoIterator<Item = T>) -> Vec<Attr> {
    numbers.into_iter().map(|number| cx.i64_attr(number.into())).collect()
}

fn count_param(cx: &Context, count: usize) -> Vec<Attr> {
    params(cx, [count as i64])
}

/// The chosen ones among the `count` parts of `target`.
fn resolve(
    cx: &Reader,
    positions: Positions,
    target: LinalgOp,
    count: usize,
    parts: &str,
) -> Outcome<Vec<usize>> {
    positions.resolve(cx, count).map_err(|failure| {
        failure.note(
            target.location(cx),
            format_args!("while considering {parts} of this payload operation"),
        )
    })
}

impl MatchOp for MatchStructuredOp {
    type Target = Op;

    fn match_op(self, cx: &mut Reader, target: Op) -> Outcome<MatchStructuredResults> {
        let body = only_block(cx, self.body_region(cx));
        let suppresses =
            self.failure_propagation_mode(cx) == Some(FailurePropagationMode::Suppress);
        let outputs = match (target.is::<LinalgOp>(cx), suppresses) {
            (false, false) => return Err(cx.silenceable("expected a Linalg op")),
            (false, true) => vec![Payload::default(); self.outputs(cx).len()],
            (true, false) => cx.run_block(body, [target.into()], FailureMode::Propagate)?,
            (true, true) => {
                cx.in_block(body, [target.into()], |cx| run_until_mismatch(cx, body))?
            }
        };
        Ok(MatchStructuredResults { outputs })
    }
}

/// Runs the matchers of `body` until one fails. Of what it yields, the handles that were not
/// reached are empty.
fn run_until_mismatch(cx: &mut Reader, body: Block) -> Outcome<Vec<Payload>> {
    let Some(end) = body.last_op(cx) else { return Ok(Vec::new()) };
    for matcher in body.ops_without_terminator(cx).collect::<Vec<_>>() {
        if cx.attempt(|cx| cx.run_op(matcher))?.is_none() {
            let is_unreached =
                |op: Op| op.parent_block(cx) == Some(body) && !op.is_before(cx, matcher);
            let payload = |&handle: &Value| match handle.defining_op(cx) {
                Some(op) if is_unreached(op) => Payload::default(),
                _ => cx.payload(handle),
            };
            return Ok(end.operands(cx).iter().map(payload).collect());
        }
    }
    cx.yielded(end)
}

impl MatchOp for MatchStructuredRankOp {
    type Target = LinalgOp;

    fn match_op(self, cx: &mut Reader, target: LinalgOp) -> Outcome<MatchStructuredRankResults> {
        Ok(MatchStructuredRankResults { rank: count_param(cx, target.loop_count(cx)) })
    }
}

impl MatchOp for MatchStructuredNumInputsOp {
    type Target = LinalgOp;

    fn match_op(
        self,
        cx: &mut Reader,
        target: LinalgOp,
    ) -> Outcome<MatchStructuredNumInputsResults> {
        Ok(MatchStructuredNumInputsResults { result: count_param(cx, target.inputs(cx).len()) })
    }
}

impl MatchOp for MatchStructuredNumInitsOp {
    type Target = LinalgOp;

    fn match_op(
        self,
        cx: &mut Reader,
        target: LinalgOp,
    ) -> Outcome<MatchStructuredNumInitsResults> {
        Ok(MatchStructuredNumInitsResults { result: count_param(cx, target.inits(cx).len()) })
    }
}

impl MatchOp for MatchStructuredClassifyContractionDimsOp {
    type Target = LinalgOp;

    fn match_op(
        self,
        cx: &mut Reader,
        target: LinalgOp,
    ) -> Outcome<MatchStructuredClassifyContractionDimsResults> {
        let dims = target
            .contraction_dimensions(cx)
            .ok_or_else(|| cx.silenceable("could not infer contraction dimensions"))?;
        let [batch, m, n, k] = [dims.batch, dims.m, dims.n, dims.k].map(|loops| params(cx, loops));
        Ok(MatchStructuredClassifyContractionDimsResults { batch, m, n, k })
    }
}

impl MatchOp for MatchStructuredClassifyConvolutionDimsOp {
    type Target = LinalgOp;

    fn match_op(
        self,
        cx: &mut Reader,
        target: LinalgOp,
    ) -> Outcome<MatchStructuredClassifyConvolutionDimsResults> {
        let dims = target
            .convolution_dimensions(cx)
            .ok_or_else(|| cx.silenceable("could not infer convolution dimensions"))?;
        Ok(MatchStructuredClassifyConvolutionDimsResults {
            batch: params(cx, dims.batch),
            output_image: params(cx, dims.output_image),
            output_channel: params(cx, dims.output_channel),
            filter_loop: params(cx, dims.filter_loop),
            input_channel: params(cx, dims.input_channel),
            depth: params(cx, dims.depth),
            strides: params(cx, dims.strides),
            dilations: params(cx, dims.dilations),
        })
    }
}

impl MatchOp for MatchStructuredDimOp {
    type Target = LinalgOp;

    fn match_op(self, cx: &mut Reader, target: LinalgOp) -> Outcome<MatchStructuredDimResults> {
        let kinds = target.iterator_types(cx);
        let chosen = resolve(cx, self.positions(cx), target, kinds.len(), "dimensions")?;
        let wanted = self
            .parallel(cx)
            .then_some(IteratorType::Parallel)
            .or(self.reduction(cx).then_some(IteratorType::Reduction));
        if let Some(wanted) = wanted
            && let Some(other) = chosen.iter().find(|&&position| kinds[position] != wanted)
        {
            return Err(cx.silenceable(format_args!("expects dimension #{other} to be {wanted}")));
        }
        let result = self.result(cx).map(|_| {
            let sizes = target.static_loop_ranges(cx);
            params(cx, chosen.iter().map(|&position| sizes[position]))
        });
        Ok(MatchStructuredDimResults { result })
    }
}

/// What `match.structured.input` and `match.structured.init` ask of their operands.
struct OperandQuery<'a> {
    positions: Positions<'a>,
    permutation: bool,
    projected_permutation: bool,
    result: Option<Value>,
}

enum OperandGroup {
    Inputs,
    Inits,
}

impl OperandQuery<'_> {
    fn answer(
        self,
        cx: &Reader,
        target: LinalgOp,
        group: OperandGroup,
    ) -> Outcome<Option<Payload>> {
        let (operands, first, one, all) = match group {
            OperandGroup::Inputs => (target.inputs(cx), 0, "input", "DPS inputs"),
            OperandGroup::Inits => {
                (target.inits(cx), target.inputs(cx).len(), "output(init)", "DPS inits (outputs)")
            }
        };
        let (maps, mut found) = (target.indexing_maps(cx), Payload::default());
        for position in resolve(cx, self.positions, target, operands.len(), all)? {
            let (operand, map) = (operands[position], &maps[first + position]);
            let is_not = |kind| {
                Err(cx.silenceable(format_args!(
                    "the indexing map for {one} #{position} is not a {kind}"
                )))
            };
            if self.permutation && !map.is_permutation() {
                return is_not("permutation");
            }
            if self.projected_permutation && !map.is_projected_permutation(false) {
                // Scripts' tests match LLVM's phrase, which is shorter for an init.
                return is_not(match group {
                    OperandGroup::Inputs => "projected permutation",
                    OperandGroup::Inits => "permutation",
                });
            }
            let has_no_producer = || {
                cx.silenceable(format_args!("{one} #{position} is not produced by an operation"))
            };
            found.push(match self.result.and_then(|result| HandleKind::of(cx, result.ty(cx))) {
                Some(HandleKind::Ops) => {
                    operand.defining_op(cx).ok_or_else(has_no_producer)?.into()
                }
                Some(HandleKind::Values) => operand.into(),
                Some(HandleKind::Params) => cx.affine_map_attr(map.clone()).into(),
                None => continue,
            });
        }
        Ok(self.result.map(|_| found))
    }
}

macro_rules! operand_matchers {
    ($($op:ident gives $results:ident for $group:ident;)*) => {$(
        impl MatchOp for $op {
            type Target = LinalgOp;

            fn match_op(self, cx: &mut Reader, target: LinalgOp) -> Outcome<$results> {
                let query = OperandQuery {
                    positions: self.positions(cx),
                    permutation: self.permutation(cx),
                    projected_permutation: self.projected_permutation(cx),
                    result: self.result(cx),
                };
                Ok($results { result: query.answer(cx, target, OperandGroup::$group)? })
            }
        }
    )*};
}

operand_matchers! {
    MatchStructuredInputOp gives MatchStructuredInputResults for Inputs;
    MatchStructuredInitOp gives MatchStructuredInitResults for Inits;
}

impl MatchOp for MatchStructuredResultOp {
    type Target = LinalgOp;

    fn match_op(self, cx: &mut Reader, target: LinalgOp) -> Outcome<MatchStructuredResultResults> {
        let (written, values) = (self.position(cx), target.results(cx));
        let position = if written < 0 { written + values.len() as i64 } else { written };
        let Some(&value) = usize::try_from(position).ok().and_then(|position| values.get(position))
        else {
            return Err(cx.silenceable(format_args!(
                "position {written} overflows the number of results(ints) of the payload operation"
            )));
        };
        let result = match value.users(cx).next() {
            _ if !(self.any(cx) || self.single(cx)) => value.into(),
            None => return Err(cx.silenceable(format_args!("no users of the result #{written}"))),
            Some(user) if self.any(cx) || value.has_one_use(cx) => user.into(),
            Some(_) => {
                return Err(cx.silenceable("more than one result user with single user requested"));
            }
        };
        Ok(MatchStructuredResultResults { result })
    }
}

impl MatchValue for MatchStructuredElementalBitwidthOp {
    fn match_value(
        self,
        cx: &mut Reader,
        target: Value,
    ) -> Outcome<MatchStructuredElementalBitwidthResults> {
        let ty = target.ty(cx);
        let element = Some(ty.element_type_or_self(cx))
            .filter(|element| element.is_integer(cx) || element.is_float(cx));
        let width = element.and_then(|element| element.bit_width(cx)).ok_or_else(|| {
            cx.silenceable(format_args!(
                "unsupported type for bitwidth extraction: '{}'",
                ty.display(cx)
            ))
        })?;
        Ok(MatchStructuredElementalBitwidthResults { result: params(cx, [width]) })
    }
}
