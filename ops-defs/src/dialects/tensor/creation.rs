//! Ops that make a tensor of a new shape.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::prelude::*;

use super::{ConcatOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp};
use crate::dialects::shaped::{self, element_of, may_be_equal, quoted, require, shape_of};

impl Verify for EmptyOp {
    fn verify(self, cx: &Context) -> Verified {
        shaped::verify_dynamic_sizes(cx, *self, self.result(cx), self.dynamic_sizes(cx))
    }
}

impl Verify for SplatOp {
    fn verify(self, cx: &Context) -> Verified {
        shaped::verify_dynamic_sizes(cx, *self, self.aggregate(cx), self.dynamic_sizes(cx))
    }
}

impl CustomSyntax for FromElementsOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, elements) = (parser.location(), parser.operands()?);
        parser.attr_dict_into(state)?;
        let ty = parser.colon_type()?;
        let Some(wanted) = ty.element_count(parser).filter(|_| ty.is_tensor(parser)) else {
            let found = quoted(parser, ty);
            let message = format!(
                "'result' must be statically shaped tensor of any type values, but got {found}"
            );
            return Err(parser.error_at(parser.name_location(), message));
        };
        let found = elements.len();
        if found as i64 != wanted {
            let message = format!(
                "number of operands and types do not match: got {found} operands and {wanted} types"
            );
            return Err(parser.error_at(location, message));
        }
        state
            .operands(&parser.resolve_each(&elements, ty.element_type_or_self(parser))?)
            .results(&[ty]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer
            .text(" ")
            .values(self.elements(cx))
            .op_attr_dict(self, &[])
            .text(" : ")
            .ty(self.result(cx).ty(cx));
    }
}

impl Verify for FromElementsOp {
    fn verify(self, cx: &Context) -> Verified {
        let (elements, result) = (self.elements(cx), self.result(cx));
        let fits = result.ty(cx).element_count(cx) == Some(elements.len() as i64)
            && elements.iter().all(|element| element.ty(cx) == element_of(cx, result));
        ensure!(cx, self, fits, "failed to verify that operand types match result element type");
        Ok(())
    }
}

/// Whether the body of `op` ends by giving an element of its result.
fn yields_element(cx: &Context, op: Op) -> bool {
    let end = op.regions(cx)[0].entry(cx).and_then(|body| body.last_op(cx));
    end.is_some_and(|end| cx.types_of(end.operands(cx)) == [element_of(cx, op.results(cx)[0])])
}

impl Verify for GenerateOp {
    fn verify(self, cx: &Context) -> Verified {
        shaped::verify_dynamic_sizes(cx, *self, self.result(cx), self.dynamic_extents(cx))
    }
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let (indices, rank) = (self.body(cx).arguments(cx), shape_of(cx, self.result(cx)).len());
        require!(
            cx,
            self,
            indices.iter().all(|index| index.ty(cx).is_index(cx)),
            "all body arguments must be index"
        );
        require!(
            cx,
            self,
            indices.len() == rank,
            "must have one body argument per input dimension"
        );
        let message = "body must be terminated with a `yield` operation of the tensor element type";
        ensure!(cx, self, yields_element(cx, *self), "{message}");
        Ok(())
    }
}

impl Verify for PadOp {
    fn verify(self, cx: &Context) -> Verified {
        let (source, result) = (self.source(cx), self.result(cx));
        let shape = shape_of(cx, source);
        let low = self.static_low(cx);
        let high = self.static_high(cx);
        let specified = quoted(cx, result.ty(cx));
        require!(
            cx,
            self,
            low.len() == shape.len() && high.len() == shape.len(),
            "failed to infer expectedType from sourceType {}, specified resultType is {specified}",
            quoted(cx, source.ty(cx))
        );
        let padded = (0..shape.len()).map(|at| shaped::padded(shape[at], low[at], high[at]));
        let Some(padded) = padded.collect::<Option<Vec<_>>>() else {
            let why = format_args!(
                "specified type {specified} does not match the inferred type, whose size overflows"
            );
            return Err(Diagnostic::error(self.location(cx), why));
        };
        let found = shape_of(cx, result);
        require!(
            cx,
            self,
            found.len() == padded.len()
                && padded.iter().zip(found).all(|(&own, &found)| own == found || own == DYNAMIC),
            "specified type {specified} does not match the inferred type {}",
            quoted(cx, cx.tensor_type(&padded, element_of(cx, source)))
        );
        for (noun, integers, operands) in
            [("low", low, self.low(cx)), ("high", high, self.high(cx))]
        {
            shaped::slice::MixedList { integers, operands }.verify(cx, *self, noun, shape.len())?;
        }
        Ok(())
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let (indices, rank) = (self.region(cx).arguments(cx), shape_of(cx, self.result(cx)).len());
        require!(cx, self, indices.len() == rank, "expected the block to have {rank} arguments");
        for (number, index) in (1..).zip(indices) {
            ensure!(
                cx,
                self,
                index.ty(cx).is_index(cx),
                "expected block argument {number} to be an index"
            );
        }
        ensure!(
            cx,
            self,
            yields_element(cx, *self),
            "expected yield type to match shape element type"
        );
        Ok(())
    }
}

impl Verify for ConcatOp {
    fn verify(self, cx: &Context) -> Verified {
        let (inputs, result) = (self.inputs(cx), self.result(cx));
        let (shape, element) = (shape_of(cx, result), element_of(cx, result));
        ensure!(cx, self, !inputs.is_empty(), "requires at least one input");
        let have_rank = inputs.iter().all(|&input| shape_of(cx, input).len() == shape.len());
        ensure!(cx, self, have_rank, "rank of concatenated inputs must match result rank");
        let have_element = inputs.iter().all(|&input| element_of(cx, input) == element);
        ensure!(cx, self, have_element, "inputs and result element type must match");
        let along = usize::try_from(self.dim(cx)).unwrap_or(usize::MAX);
        ensure!(
            cx,
            self,
            along < shape.len(),
            "concatenation dim must be less than the tensor rank"
        );
        let mut joined = vec![DYNAMIC; shape.len()];
        for (dimension, total) in joined.iter_mut().enumerate() {
            let sizes = inputs.iter().map(|&input| shape_of(cx, input)[dimension]);
            if dimension == along {
                *total = sizes.fold(0, shaped::add);
                continue;
            }
            for size in sizes.filter(|&size| size != DYNAMIC) {
                let agrees = may_be_equal(std::mem::replace(total, size), size);
                ensure!(
                    cx,
                    self,
                    agrees,
                    "static concatenation size mismatch along non-concatenated dimension \
                     {dimension}"
                );
            }
        }
        ensure!(
            cx,
            self,
            shaped::shapes_may_be_equal(&joined, shape),
            "result type {}does not match inferred shape {} static sizes",
            quoted(cx, result.ty(cx)),
            quoted(cx, cx.tensor_type(&joined, element))
        );
        Ok(())
    }
}
