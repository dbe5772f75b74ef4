//! `scf.forall` and its terminator.

use std::ops::Range;

use odsgen_runtime::interfaces::{DestinationStyleOpImpl, LoopLikeOpImpl};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;
use odsgen_runtime::{DYNAMIC, dynamic_count};

use super::*;
use crate::dialects::arith::ConstantOp;
use crate::interfaces::{DeviceMappingAttrInterface, ParallelCombiningOpInterface};

const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl ForallOp {
    /// The block that is repeated.
    pub fn body(self, cx: &Context) -> Block {
        self.region(cx).blocks(cx)[0]
    }

    /// The number of dimensions of the grid.
    pub fn rank(self, cx: &Context) -> usize {
        self.static_lower_bound(cx).len()
    }

    fn lists(self, cx: &Context) -> [(&[i64], &[Value]); 3] {
        [
            (self.static_lower_bound(cx), self.dynamic_lower_bound(cx)),
            (self.static_upper_bound(cx), self.dynamic_upper_bound(cx)),
            (self.static_step(cx), self.dynamic_step(cx)),
        ]
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, cx: &Context) -> [Vec<FoldResult>; 3] {
        self.lists(cx).map(|(fixed, dynamic)| {
            let mut dynamic = dynamic.iter().copied().map(FoldResult::Value);
            let entry = |&bound| {
                if bound == DYNAMIC {
                    dynamic.next()
                } else {
                    Some(FoldResult::Attr(cx.index_attr(bound)))
                }
            };
            fixed.iter().filter_map(entry).collect()
        })
    }
}

impl ForallOp {
    /// Replaces the loop by its body at the first point of the grid, unless it writes its outputs
    /// with other ops than parallel insertions. Says whether it did.
    pub(crate) fn replace_by_first_iteration(self, cx: &mut Rewriter) -> bool {
        let body = self.body(cx);
        let Some(terminator) = body.last_op(cx) else { return false };
        let insertions: Vec<_> = self.combining_block(cx).ops(cx).collect();
        if insertions.iter().any(|op| op.name(cx) != "tensor.parallel_insert_slice") {
            return false;
        }
        let output_written_by = |op: &Op| op.operands(cx)[1].index(cx) - self.rank(cx);
        let written: Vec<_> = insertions.iter().map(output_written_by).collect();

        let place = InsertPoint::Before(*self);
        let [lower, ..] = self.mixed_bounds(cx);
        let mut results = self.outputs(cx).to_vec();
        let counters = cx.at(place, |cx| ConstantOp::materialize_all(cx, lower));
        cx.inline_block(body, place, &[counters, results.clone()].concat());
        for (insertion, output) in insertions.into_iter().zip(written) {
            let destination = results[output];
            results[output] = cx.at(place, |cx| insert_sequentially(cx, insertion, destination));
        }
        cx.erase_op(terminator);
        cx.replace_op_with(self, &results);
        true
    }
}

/// Creates the plain insertion into `destination` that does what a parallel one does.
fn insert_sequentially(cx: &mut Rewriter, insertion: Op, destination: Value) -> Value {
    let mut operands = insertion.operands(cx).to_vec();
    operands[1] = destination;
    let mut state = OpState::new(cx, "tensor.insert_slice");
    state.location(insertion.location(cx));
    state.operands(&operands).results(&[destination.ty(cx)]);
    state.attrs(cx, &insertion.attrs(cx));
    cx.create(&mut state).results(cx)[0]
}

impl LoopLikeOpImpl for ForallOp {
    fn induction_variables(self, cx: &Context) -> &[Value] {
        &self.body(cx).arguments(cx)[..self.rank(cx)]
    }

    fn inits(self, cx: &Context) -> &[Value] {
        self.outputs(cx)
    }

    fn iteration_arguments(self, cx: &Context) -> &[Value] {
        &self.body(cx).arguments(cx)[self.rank(cx)..]
    }
}

impl DestinationStyleOpImpl for ForallOp {
    fn init_range(self, cx: &Context) -> Range<usize> {
        self.operands(cx).len() - self.outputs(cx).len()..self.operands(cx).len()
    }
}

/// `(%a, 4)`
fn parse_bounds(parser: &mut Parser) -> Parsed<(Vec<i64>, Vec<Value>)> {
    let mut dynamic = Vec::new();
    let fixed = parser.list("(", ")", |parser| match parser.optional_operand()? {
        Some(operand) => parser
            .resolve(operand, parser.index_type())
            .map(|value| dynamic.push(value))
            .map(|()| DYNAMIC),
        None => parser.integer(),
    })?;
    Ok((fixed, dynamic))
}

impl CustomSyntax for ForallOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let mut arguments = parse_induction_variables(parser)?;
        let all = |bound| (vec![bound; arguments.len()], Vec::new());
        let is_normalized = parser.eat("in");
        let mut after = |word| parser.expect(word).and_then(|()| parse_bounds(parser));
        let lists = if is_normalized {
            [all(0), parse_bounds(parser)?, all(1)]
        } else {
            [after("=")?, after("to")?, after("step")?]
        };
        for (name, (fixed, dynamic)) in BOUNDS.into_iter().zip(lists) {
            state.operands(&dynamic).attr(parser, name, parser.i64_array_attr(&fixed));
        }
        let location = parser.location();
        let ((shared, outputs), types) = if parser.eat("shared_outs") {
            (parser.assignments()?, parser.optional_arrow_types()?)
        } else {
            Default::default()
        };
        state.operands(&parser.resolve_all(&outputs, &types, location)?).results(&types);
        arguments.extend(with_types(shared, &types));
        parse_body(parser, state, &arguments, "scf.forall.in_parallel")?;
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let ([lower, upper, step], outputs) = (self.bounds(cx), self.outputs(cx));
        let are_all = |bounds: &[FoldResult], wanted| {
            bounds.iter().all(|bound| bound.constant_int(cx) == Some(wanted))
        };
        let lists = match are_all(&lower, 0) && are_all(&step, 1) {
            true => vec![(" in (", upper)],
            false => vec![(" = (", lower), (" to (", upper), (" step (", step)],
        };
        printer.text(" (").values(self.induction_variables(cx)).text(")");
        for (opening, bounds) in lists {
            printer.text(opening).separated(bounds, |printer, bound| match bound {
                FoldResult::Attr(bound) => printer.attr_without_type(bound),
                FoldResult::Value(bound) => printer.value(bound),
            });
            printer.text(")");
        }
        if !outputs.is_empty() {
            printer
                .text(" shared_outs")
                .assignments(self.iteration_arguments(cx), outputs)
                .text(" -> (")
                .types_of_values(outputs)
                .text(")");
        }
        printer
            .text(" ")
            .region(self.region(cx), RegionStyle::BODY.terminator(!outputs.is_empty()));
        printer.op_attr_dict(self, &[&BOUNDS[..], &["operandSegmentSizes"]].concat());
    }
}

impl Verify for ForallOp {
    fn verify(self, cx: &Context) -> Verified {
        let rank = self.rank(cx);
        let outputs = self.outputs(cx);
        let arguments = self.body(cx).arguments(cx);
        let (results, count) = (self.results(cx).len(), outputs.len());
        ensure!(
            cx,
            self,
            results == count,
            "produces {results} results, but has only {count} outputs"
        );
        ensure!(cx, self, arguments.len() == rank + count, "region expects {rank} arguments");
        for (index, counter) in arguments[..rank].iter().enumerate() {
            ensure!(
                cx,
                self,
                counter.ty(cx).is_index(cx),
                "expects {index}-th block argument to be an index"
            );
        }
        for (index, (output, argument)) in outputs.iter().zip(&arguments[rank..]).enumerate() {
            ensure!(
                cx,
                self,
                output.ty(cx) == argument.ty(cx),
                "type mismatch between {index}-th output and corresponding block argument"
            );
        }
        // Beside one entry for each dimension there may be a mask, and an unknown attribute might
        // be either.
        let mapping =
            self.mapping_attr(cx).and_then(|mapping| mapping.as_array(cx)).unwrap_or_default();
        let dimensions = mapping
            .iter()
            .filter(|entry| entry.has_interface::<DeviceMappingAttrInterface>(cx))
            .count();
        let fits = mapping.is_empty()
            || dimensions == rank
            || (dimensions == rank + 1 && mapping.iter().any(|entry| entry.is_opaque(cx)));
        ensure!(cx, self, fits, "mapping attribute size must match op rank");
        for (name, (fixed, dynamic)) in
            ["lower bound", "upper bound", "step"].into_iter().zip(self.lists(cx))
        {
            let open = dynamic_count(fixed);
            ensure!(
                cx,
                self,
                fixed.len() == rank,
                "expected {rank} {name} values, got {}",
                fixed.len()
            );
            ensure!(cx, self, dynamic.len() == open, "expected {open} dynamic {name} values");
        }
        Ok(())
    }
}

impl VerifyRegions for InParallelOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let shared =
            self.enclosing::<ForallOp>(cx).map_or(&[][..], |parent| parent.iteration_arguments(cx));
        for op in self.region(cx).ops(cx).filter(|op| op.def(cx).is_some()) {
            ensure!(
                cx,
                self,
                op.has_interface::<ParallelCombiningOpInterface>(cx),
                "expected only ParallelCombiningOpInterface ops"
            );
            let combining = op.cast::<ParallelCombiningOpInterface>(cx);
            let written = combining.map(|op| op.updated_destinations(cx)).unwrap_or_default();
            ensure!(
                cx,
                op,
                written.iter().all(|operand| shared.contains(&operand.value(cx))),
                "may only insert into an output block argument"
            );
        }
        Ok(())
    }
}
