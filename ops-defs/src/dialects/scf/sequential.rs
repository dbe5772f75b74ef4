//! `scf.for` and `scf.while`.

use std::iter::once;

use odsgen_runtime::interfaces::{LoopLikeOpImpl, Speculatability, Speculate};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;

use super::*;
use crate::dialects::arith::numbers::Int;

impl ForOp {
    /// Creates a loop. `body` gets the induction variable and the carried values, and returns their
    /// next values.
    pub fn create(
        cx: &mut Rewriter,
        [lower, upper, step]: [Value; 3],
        inits: &[Value],
        body: impl FnOnce(&mut Rewriter, Value, &[Value]) -> Vec<Value>,
    ) -> Self {
        let carried = cx.types_of(inits);
        let op =
            Self::builder(lower, upper, step).init_args(inits).results_types(&carried).build(cx);
        let types: Vec<_> = once(lower.ty(cx)).chain(carried).collect();
        cx.build_block(op.region(cx), &types, |cx, block| {
            let arguments = block.arguments(cx).to_vec();
            let next = body(cx, arguments[0], &arguments[1..]);
            YieldOp::builder().results(&next).build(cx);
        });
        op
    }

    /// The block that is repeated.
    pub fn body(self, cx: &Context) -> Block {
        self.region(cx).blocks(cx)[0]
    }

    /// The counter.
    pub fn induction_variable(self, cx: &Context) -> Value {
        self.body(cx).arguments(cx)[0]
    }

    /// The values that an iteration passes on.
    pub fn yielded(self, cx: &Context) -> &[Value] {
        self.body(cx).last_op(cx).map_or(&[], |end| end.operands(cx))
    }

    /// The lower bound, the upper bound and the step, if all are constants of at most 64 bits.
    pub fn constant_bounds(self, cx: &Context) -> Option<[i128; 3]> {
        let read = |value: Value| {
            let int = Int::of(cx, value.constant(cx)?).filter(|int| int.width <= 64)?;
            Some(if self.unsigned_cmp(cx) { int.unsigned() as i128 } else { int.signed })
        };
        Some([read(self.lower_bound(cx))?, read(self.upper_bound(cx))?, read(self.step(cx))?])
    }

    /// How often the body runs, if that is known.
    pub fn trip_count(self, cx: &Context) -> Option<u64> {
        if self.lower_bound(cx) == self.upper_bound(cx) {
            return Some(0);
        }
        let [lower, upper, step] = self.constant_bounds(cx).filter(|&[.., step]| step > 0)?;
        (((upper - lower).max(0) + step - 1) / step).try_into().ok()
    }

    /// Replaces the loop by its body if that is known to run once, or by nothing if never. Says
    /// whether it did.
    pub fn promote_if_single_iteration(self, cx: &mut Rewriter) -> bool {
        let inits = self.init_args(cx).to_vec();
        match self.trip_count(cx) {
            Some(0) => cx.replace_op_with(self, &inits),
            Some(1) => {
                let (body, first) = (self.body(cx), [&[self.lower_bound(cx)], &inits[..]].concat());
                replace_by_block(cx, *self, body, &first);
            }
            _ => return false,
        }
        true
    }
}

impl LoopLikeOpImpl for ForOp {
    fn yielded_values(self, cx: &Context) -> Option<&[Value]> {
        Some(self.yielded(cx))
    }

    fn loop_results(self, cx: &Context) -> Option<&[Value]> {
        Some(Op::results(*self, cx))
    }

    fn induction_variables(self, cx: &Context) -> &[Value] {
        &self.body(cx).arguments(cx)[..1]
    }

    fn inits(self, cx: &Context) -> &[Value] {
        self.init_args(cx)
    }

    fn iteration_arguments(self, cx: &Context) -> &[Value] {
        self.body(cx).arguments(cx).get(1..).unwrap_or_default()
    }
}

impl Speculate for ForOp {
    /// With any other step, the counter might overflow and the loop never end.
    fn speculatability(self, cx: &Context) -> Speculatability {
        if self.step(cx).constant_int(cx) == Some(1) {
            Speculatability::Recursively
        } else {
            Speculatability::Never
        }
    }
}

impl CustomSyntax for ForOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        if parser.eat("unsigned") {
            state.attr(parser, "unsignedCmp", parser.unit_attr());
        }
        let counter = parser.untyped_argument()?;
        let mut after = |word| parser.expect(word).and_then(|()| parser.operand());
        let bounds = [after("=")?, after("to")?, after("step")?];
        let ((carried, inits), types) = if parser.eat("iter_args") {
            (parser.assignments()?, parser.arrow_types()?)
        } else {
            Default::default()
        };
        if carried.len() != types.len() {
            return Err(parser.error_at(
                parser.name_location(),
                "mismatch in number of loop-carried values and defined values",
            ));
        }
        let ty = if parser.peek(":") { parser.colon_type()? } else { parser.index_type() };
        let arguments: Vec<_> =
            once(counter.with_type(ty)).chain(with_types(carried, &types)).collect();
        parse_body(parser, state, &arguments, "scf.yield")?;
        state.operands(&parser.resolve_each(&bounds, ty)?).operands(&parser.resolve_all(
            &inits,
            &types,
            parser.name_location(),
        )?);
        parser.attr_dict_into(state.results(&types))
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let (counter, inits) = (self.induction_variable(cx), self.init_args(cx));
        printer.text(if self.unsigned_cmp(cx) { " unsigned " } else { " " }).value(counter);
        printer
            .text(" = ")
            .value(self.lower_bound(cx))
            .text(" to ")
            .value(self.upper_bound(cx))
            .text(" step ")
            .value(self.step(cx));
        if !inits.is_empty() {
            printer
                .text(" iter_args")
                .assignments(self.iteration_arguments(cx), inits)
                .text(" -> (")
                .types_of_values(inits)
                .text(")");
        }
        if !counter.ty(cx).is_index(cx) {
            printer.text("  : ").ty(counter.ty(cx));
        }
        printer
            .text(" ")
            .region(self.region(cx), RegionStyle::BODY.terminator(!inits.is_empty()))
            .op_attr_dict(self, &["unsignedCmp"]);
    }
}

impl Verify for ForOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            self.init_args(cx).len() == self.results(cx).len(),
            "mismatch in number of loop-carried values and defined values"
        );
        Ok(())
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let counts = self
            .body(cx)
            .arguments(cx)
            .first()
            .is_some_and(|counter| counter.ty(cx) == self.step(cx).ty(cx));
        ensure!(cx, self, counts, "expected induction variable to be same type as bounds and step");
        Ok(())
    }
}

impl LoopLikeOpImpl for WhileOp {
    fn inits(self, cx: &Context) -> &[Value] {
        self.operands(cx)
    }

    fn iteration_arguments(self, cx: &Context) -> &[Value] {
        self.before(cx).arguments(cx)
    }
}

impl CustomSyntax for WhileOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (carried, inits) =
            if parser.peek("(") { parser.assignments()? } else { Default::default() };
        parser.expect(":")?;
        let (location, (inputs, results)) = (parser.location(), parser.functional_type()?);
        if inputs.len() != inits.len() {
            let (wanted, given) = (inits.len(), inputs.len());
            return Err(parser.error_at(
                location,
                format_args!(
                    "expected as many input types as operands (expected {wanted} got {given})"
                ),
            ));
        }
        state.operands(&parser.resolve_all(&inits, &inputs, location)?).results(&results);
        state.region(parser.region(&with_types(carried, &inputs).collect::<Vec<_>>())?);
        parser.expect("do")?;
        state.region(parser.region(&[])?);
        parser.attr_dict_with_keyword_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        if !self.operands(cx).is_empty() {
            printer.text(" ").assignments(self.before(cx).arguments(cx), self.operands(cx));
        }
        printer
            .text(" : ")
            .functional_type_of(self)
            .text(" ")
            .region(self.before(cx), RegionStyle::BODY);
        printer
            .text(" do ")
            .region(self.after(cx), RegionStyle::FULL)
            .op_attr_dict_with_keyword(self, &[]);
    }
}

impl Verify for WhileOp {
    fn verify(self, cx: &Context) -> Verified {
        for (region, name, wanted) in
            [(self.before(cx), "before", "scf.condition"), (self.after(cx), "after", "scf.yield")]
        {
            if let Some(end) = region.ops(cx).last().filter(|end| end.name(cx) != wanted) {
                let error = self.error(
                    cx,
                    format_args!("expects the '{name}' region to terminate with '{wanted}'"),
                );
                return Err(error.note(end.location(cx), "terminator here"));
            }
        }
        Ok(())
    }
}
