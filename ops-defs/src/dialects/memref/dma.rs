//! Copies that run in the background.

use odsgen_runtime::prelude::*;

use super::{DmaStartOp, DmaWaitOp};
use crate::dialects::shaped::{self, shape_of};

/// Takes a buffer and its indices from the front of `operands`.
pub(super) fn take_address<'a>(cx: &Context, operands: &mut &'a [Value]) -> &'a [Value] {
    let count = operands.first().map_or(0, |&buffer| 1 + shape_of(cx, buffer).len());
    operands.split_off(..count).unwrap_or_default()
}

impl CustomSyntax for DmaStartOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let address =
            |parser: &mut Parser| Parsed::Ok((parser.operand()?, shaped::parse_indices(parser)?));
        let source = address(parser)?;
        let target = parser.expect(",").and_then(|()| address(parser))?;
        let count = parser.expect(",").and_then(|()| parser.operand())?;
        let tag = parser.expect(",").and_then(|()| address(parser))?;
        let stride = if parser.eat(",") { parser.operands()? } else { Vec::new() };
        if !matches!(stride.len(), 0 | 2) {
            return Err(
                parser.error_at(parser.name_location(), "expected two stride related operands")
            );
        }
        parser.attr_dict_into(state)?;
        let types = parser.colon_types()?;
        if types.len() != 3 {
            return Err(parser.error_at(parser.name_location(), "fewer/more types expected"));
        }
        let (index, mut operands) = (parser.index_type(), Vec::new());
        for (position, ((buffer, indices), ty)) in
            [source, target, tag].into_iter().zip(types).enumerate()
        {
            if position == 2 {
                operands.push(parser.resolve(count, index)?);
            }
            operands.push(parser.resolve(buffer, ty)?);
            operands.extend(indices);
        }
        operands.extend(parser.resolve_each(&stride, index)?);
        state.operands(&operands);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let mut rest = self.operands(cx);
        let (source, target) = (take_address(cx, &mut rest), take_address(cx, &mut rest));
        let count = rest.split_off(..1).unwrap_or_default();
        let tag = take_address(cx, &mut rest);
        let address = |printer: &mut Printer, address: &[Value]| {
            printer.value(address[0]).text("[").values(&address[1..]).text("]");
        };
        address(printer.text(" "), source);
        address(printer.text(", "), target);
        address(printer.text(", ").values(count).text(", "), tag);
        printer.text(if rest.is_empty() { "" } else { ", " }).values(rest);
        printer
            .op_attr_dict(self, &[])
            .text(" : ")
            .types_of_values(&[source[0], target[0], tag[0]]);
    }
}

impl Verify for DmaStartOp {
    fn verify(self, cx: &Context) -> Verified {
        let mut rest = self.operands(cx);
        ensure!(cx, self, rest.len() >= 4, "expected at least 4 operands");
        let are_indices = |values: &[Value]| values.iter().all(|value| value.ty(cx).is_index(cx));
        let mut needed = 4;
        for noun in ["source", "destination", "tag"] {
            if noun == "tag" {
                let count = rest.split_off(..1).unwrap_or_default();
                ensure!(cx, self, are_indices(count), "expected num elements to be of index type");
            }
            ensure!(
                cx,
                self,
                shaped::is_ranked_memref(cx, rest[0].ty(cx)),
                "expected {noun} to be of memref type"
            );
            needed += shape_of(cx, rest[0]).len();
            ensure!(
                cx,
                self,
                self.operands(cx).len() >= needed,
                "expected at least {needed} operands"
            );
            let indices = &take_address(cx, &mut rest)[1..];
            ensure!(cx, self, are_indices(indices), "expected {noun} indices to be of index type");
        }
        ensure!(cx, self, matches!(rest.len(), 0 | 2), "incorrect number of operands");
        ensure!(
            cx,
            self,
            are_indices(rest),
            "expected stride and num elements per stride to be of type index"
        );
        Ok(())
    }
}

impl Verify for DmaWaitOp {
    fn verify(self, cx: &Context) -> Verified {
        let (found, rank) = (self.tag_indices(cx).len(), shape_of(cx, self.tag_mem_ref(cx)).len());
        ensure!(
            cx,
            self,
            found == rank,
            "expected tagIndices to have the same number of elements as the tagMemRef rank, \
             expected {rank}, but got {found}"
        );
        Ok(())
    }
}
