//! `scf.parallel` and its reductions.

use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;

use super::*;

impl LoopLikeOpImpl for ParallelOp {
    fn induction_variables(self, cx: &Context) -> &[Value] {
        self.region(cx).arguments(cx)
    }

    fn inits(self, cx: &Context) -> &[Value] {
        self.init_vals(cx)
    }
}

impl CustomSyntax for ParallelOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let counters = parse_induction_variables(parser)?;
        for word in ["=", "to", "step"] {
            parser.expect(word)?;
            let (location, bounds) = (parser.location(), parser.operands_in("(", ")")?);
            if bounds.len() != counters.len() {
                return Err(
                    parser.error_at(location, format_args!("expected {} operands", counters.len()))
                );
            }
            state.operands(&parser.resolve_each(&bounds, parser.index_type())?);
        }
        let inits = if parser.eat("init") { parser.operands_in("(", ")")? } else { Vec::new() };
        let types = parser.optional_arrow_types()?;
        parse_body(parser, state, &counters, "scf.reduce")?;
        parser.attr_dict_into(state)?;
        state
            .operands(&parser.resolve_all(&inits, &types, parser.name_location())?)
            .results(&types);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer
            .text(" (")
            .values(self.induction_variables(cx))
            .text(") = (")
            .values(self.lower_bound(cx));
        printer
            .text(") to (")
            .values(self.upper_bound(cx))
            .text(") step (")
            .values(self.step(cx))
            .text(")");
        if !self.init_vals(cx).is_empty() {
            printer.text(" init (").values(self.init_vals(cx)).text(")");
        }
        printer
            .optional_arrow_types(&cx.types_of(self.results(cx)))
            .text(" ")
            .region(self.region(cx), RegionStyle::BODY);
        printer.op_attr_dict(self, &["operandSegmentSizes"]);
    }
}

impl Verify for ParallelOp {
    fn verify(self, cx: &Context) -> Verified {
        let (steps, counters) = (self.step(cx), self.induction_variables(cx));
        ensure!(
            cx,
            self,
            !steps.is_empty(),
            "needs at least one tuple element for lowerBound, upperBound and step"
        );
        let are_paired =
            self.lower_bound(cx).len() == steps.len() && self.upper_bound(cx).len() == steps.len();
        ensure!(cx, self, are_paired, "expects as many lower and upper bounds as steps");
        ensure!(
            cx,
            self,
            steps.iter().all(|step| step.constant_int(cx).is_none_or(|step| step > 0)),
            "constant step operand must be positive"
        );
        let (found, wanted) = (counters.len(), steps.len());
        ensure!(
            cx,
            self,
            found == wanted,
            "expects the same number of induction variables: {found} as bound and step values: \
             {wanted}"
        );
        ensure!(
            cx,
            self,
            counters.iter().all(|counter| counter.ty(cx).is_index(cx)),
            "expects arguments for the induction variable to be of index type"
        );

        let Some(end) = self.region(cx).ops(cx).last() else { return Ok(()) };
        if !end.is::<ReduceOp>(cx) {
            return Err(self
                .error(cx, "expects body to terminate with 'scf.reduce'")
                .note(end.location(cx), "terminator here"));
        }
        let results = self.results(cx).len();
        let reductions = end.regions(cx).len();
        let inits = self.init_vals(cx).len();
        ensure!(
            cx,
            self,
            results == reductions,
            "expects number of results: {results} to be the same as number of reductions: \
             {reductions}"
        );
        ensure!(
            cx,
            self,
            results == inits,
            "expects number of results: {results} to be the same as number of initial values: \
             {inits}"
        );
        for (index, (operand, result)) in end.operands(cx).iter().zip(self.results(cx)).enumerate()
        {
            let (given, wanted) = (operand.ty(cx), result.ty(cx));
            ensure!(
                cx,
                end,
                given == wanted,
                "expects type of {index}-th reduction operand: '{}' to be the same as the \
                 {index}-th result type: '{}'",
                given.display(cx),
                wanted.display(cx)
            );
        }
        Ok(())
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let (regions, operands) = (self.reductions(cx).len(), self.operands(cx).len());
        ensure!(
            cx,
            self,
            regions == operands,
            "expects number of reduction regions: {regions} to be the same as number of reduction \
             operands: {operands}"
        );
        for (index, (region, operand)) in
            self.reductions(cx).iter().zip(self.operands(cx)).enumerate()
        {
            let ty = operand.ty(cx);
            let takes_two = cx.types_of(region.arguments(cx)) == [ty, ty];
            ensure!(
                cx,
                self,
                takes_two,
                "expected two block arguments with type '{}' in the {index}-th reduction region",
                ty.display(cx)
            );
            let returns = region.ops(cx).last().is_some_and(|end| end.is::<ReduceReturnOp>(cx));
            ensure!(
                cx,
                self,
                returns,
                "reduction bodies must be terminated with an 'scf.reduce.return' op"
            );
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(input) = self.parent_block(cx).and_then(|block| block.arguments(cx).first())
        else {
            return Ok(());
        };
        let wanted = input.ty(cx);
        ensure!(
            cx,
            self,
            self.result(cx).ty(cx) == wanted,
            "must have type '{}' (the type of the reduction inputs)",
            wanted.display(cx)
        );
        Ok(())
    }
}
