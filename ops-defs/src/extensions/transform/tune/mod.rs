//! Choices that a script leaves open for a tuner to make.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::control::only_block;

odsgen_runtime::include_ops!("tune");

fn undecided(cx: &Reader, name: Attr, how: &str) -> Failure {
    cx.definite(format_args!(
        "non-deterministic choice {} is only resolved through providing a {how}",
        name.display(cx)
    ))
}

impl Apply for KnobOp {
    fn apply(self, cx: &mut Reader) -> Outcome<KnobResults> {
        let selected = self
            .selected(cx)
            .ok_or_else(|| undecided(cx, self.name_attr(cx), "`selected` attr"))?;
        Ok(KnobResults { result: vec![selected] })
    }
}

impl Verify for KnobOp {
    fn verify(self, cx: &Context) -> Verified {
        let is_offered = self
            .selected(cx)
            .zip(self.options(cx).as_array(cx))
            .is_none_or(|(one, all)| all.contains(&one));
        ensure!(
            cx,
            self,
            is_offered,
            "provided `selected` attribute is not an element of `options` array of attributes"
        );
        Ok(())
    }
}

impl AlternativesOp {
    fn fixed_choice(self, cx: &Context) -> Option<i128> {
        self.selected_region_attr_attr(cx)?.as_i128(cx)
    }

    fn region_at(self, cx: &Context, index: i128, source: &str) -> Result<Region, String> {
        let regions = self.alternatives(cx);
        usize::try_from(index).ok().and_then(|index| regions.get(index).copied()).ok_or_else(|| {
            format!(
                "'selected_region' {source} specifies region at index {index} while op has only {} \
                 regions",
                regions.len()
            )
        })
    }
}

impl ApplyUntyped for AlternativesOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let index = match self.selected_region_param(cx).map(|param| cx.params(param)).as_deref() {
            None => self
                .fixed_choice(cx)
                .ok_or_else(|| undecided(cx, self.name_attr(cx), "`selected_region` attr/param"))?,
            Some(&[only]) if only.as_i128(cx).is_some() => only.as_i128(cx).unwrap_or_default(),
            Some(params) => {
                let first = params
                    .first()
                    .map_or("nothing".to_owned(), |param| param.display(cx).to_string());
                return Err(cx.definite(format_args!(
                    "param should hold exactly one integer attribute, got: {first}"
                )));
            }
        };
        let body = only_block(
            cx,
            self.region_at(cx, index, "attribute/param").map_err(|message| cx.definite(message))?,
        );
        results.extend(cx.run_block(body, [], FailureMode::Propagate)?);
        Ok(())
    }
}

impl Verify for AlternativesOp {
    fn verify(self, cx: &Context) -> Verified {
        let results = cx.types_of(self.results(cx));
        for last in
            self.alternatives(cx).iter().filter_map(|&region| only_block(cx, region).last_op(cx))
        {
            let yielded = cx.types_of(last.operands(cx));
            ensure!(
                cx,
                last,
                yielded.len() == results.len(),
                "expected terminator to have as many operands as the parent op has results"
            );
            if let Some(index) =
                yielded.iter().zip(&results).position(|(yielded, result)| yielded != result)
            {
                let (yielded, result) = (yielded[index].display(cx), results[index].display(cx));
                return Err(last.error(
                    cx,
                    format_args!(
                        "the type of the terminator operand #{index} must match the type of the \
                     corresponding parent op result ('{yielded}' vs '{result}')"
                    ),
                ));
            }
        }
        let chosen = self.fixed_choice(cx).map(|index| self.region_at(cx, index, "attribute"));
        chosen.transpose().map(drop).map_err(|message| self.error(cx, message))
    }
}

impl SelectedRegionDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Option<Attr>, Option<Operand>)> {
        if let Some(index) = parser.optional_integer()? {
            return Ok((Some(parser.index_attr(index)), None));
        }
        let param = parser.optional_operand()?.ok_or_else(|| {
            parser.error("expected either an integer attribute or a transform.param operand")
        })?;
        Ok((None, Some(param)))
    }

    fn print(printer: &mut Printer, _: Op, index: Option<Attr>, param: Option<Value>) {
        if let Some(index) = index {
            printer.attr_without_type(index);
        }
        printer.values(param.as_slice());
    }
}
