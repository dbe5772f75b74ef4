//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;

use super::*;

impl IfOp {
    /// Replaces the op by what one of its branches does.
    pub fn replace_by_branch(self, cx: &mut Rewriter, condition: bool) {
        match if condition { self.then_region(cx) } else { self.else_region(cx) }.entry(cx) {
            Some(block) => replace_by_block(cx, *self, block, &[]),
            None => cx.erase_op(self),
        }
    }
}

impl CustomSyntax for IfOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let condition = parser.operand()?;
        state
            .operands(&[parser.resolve(condition, parser.int_type(1))?])
            .results(&parser.optional_arrow_types()?);
        parse_body(parser, state, &[], "scf.yield")?;
        if parser.eat("else") {
            parse_body(parser, state, &[], "scf.yield")?;
        } else {
            state.region(parser.empty_region());
        }
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let style = RegionStyle::BODY.terminator(!self.results(cx).is_empty());
        printer.text(" ").value(self.condition(cx));
        if !self.results(cx).is_empty() {
            printer.text(" -> (").types_of_values(self.results(cx)).text(")");
        }
        printer.text(" ").region(self.then_region(cx), style);
        if !self.else_region(cx).is_empty(cx) {
            printer.text(" else ").region(self.else_region(cx), style);
        }
        printer.op_attr_dict(self, &[]);
    }
}

impl Verify for IfOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            self.results(cx).is_empty() || !self.else_region(cx).is_empty(cx),
            "must have an else block if defining values"
        );
        Ok(())
    }
}

/// `case 1 { ... }`, each on a line of its own.
impl CasesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Attr, Vec<Region>)> {
        let (mut cases, mut regions) = (Vec::new(), Vec::new());
        while parser.eat("case") {
            cases.push(parser.integer()?);
            regions.push(parser.region(&[])?);
        }
        Ok((parser.i64_array_attr(&cases), regions))
    }

    fn print(printer: &mut Printer, _: Op, cases: Attr, regions: &[Region]) {
        for (&case, &region) in
            cases.as_i64_array(printer.context()).unwrap_or_default().iter().zip(regions)
        {
            printer
                .newline()
                .text("case ")
                .integer(case)
                .text(" ")
                .region(region, RegionStyle::BODY);
        }
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, cx: &Context) -> Verified {
        let regions = self.case_regions(cx).len();
        let cases = self.cases(cx);
        let mut seen = HashSet::new();
        ensure!(
            cx,
            self,
            regions == cases.len(),
            "has {regions} case regions but {} case values",
            cases.len()
        );
        for case in cases {
            ensure!(cx, self, seen.insert(case), "has duplicate case value: {case}");
        }
        let wanted = cx.types_of(self.results(cx));
        for (index, region) in self.regions(cx).iter().enumerate() {
            let name = index
                .checked_sub(1)
                .map_or("default region".to_owned(), |case| format!("case region #{case}"));
            let Some(end) = region.ops(cx).last() else { continue };
            ensure!(
                cx,
                self,
                end.is::<YieldOp>(cx),
                "expected region to end with scf.yield, but got {}",
                end.name(cx)
            );
            ensure!(
                cx,
                self,
                region.arguments(cx).is_empty(),
                "expected the {name} to have no arguments"
            );
            let given = cx.types_of(end.operands(cx));
            if given.len() != wanted.len() {
                let message = format_args!(
                    "expected each region to return {} values, but {name} returns {}",
                    wanted.len(),
                    given.len()
                );
                return Err(self
                    .error(cx, message)
                    .note(end.location(cx), "see yield operation here"));
            }
            if let Some(at) = given.iter().zip(&wanted).position(|(given, wanted)| given != wanted)
            {
                let error = self.error(
                    cx,
                    format_args!(
                        "expected result #{at} of each region to be '{}'",
                        wanted[at].display(cx)
                    ),
                );
                return Err(error.note(
                    end.location(cx),
                    format_args!("{name} returns '{}' here", given[at].display(cx)),
                ));
            }
        }
        Ok(())
    }
}

impl CustomSyntax for ExecuteRegionOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        state.results(&parser.optional_arrow_types()?);
        if parser.eat("no_inline") {
            state.attr(parser, "no_inline", parser.unit_attr());
        }
        state.region(parser.region(&[])?);
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.optional_arrow_types(&cx.types_of(self.results(cx))).text(if self.no_inline(cx) {
            " no_inline "
        } else {
            " "
        });
        printer.region(self.region(cx), RegionStyle::BODY).op_attr_dict(self, &["no_inline"]);
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(cx, self, !self.region(cx).is_empty(cx), "region needs to have at least one block");
        ensure!(
            cx,
            self,
            self.region(cx).arguments(cx).is_empty(),
            "region cannot have any arguments"
        );
        Ok(())
    }
}
