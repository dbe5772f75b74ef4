//! Reading and writing elements.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;

use super::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp};
use crate::dialects::arith::AtomicRMWKind;
use crate::dialects::shaped::{self, prefetch, quoted, require, shape_of};

impl Verify for LoadOp {
    fn verify(self, cx: &Context) -> Verified {
        let (found, rank) = (self.indices(cx).len(), shape_of(cx, self.memref(cx)).len());
        ensure!(
            cx,
            self,
            found == rank,
            "incorrect number of indices for load, expected {rank} but got {found}"
        );
        Ok(())
    }
}

impl Verify for StoreOp {
    fn verify(self, cx: &Context) -> Verified {
        let rank = shape_of(cx, self.memref(cx)).len();
        ensure!(
            cx,
            self,
            self.indices(cx).len() == rank,
            "store index operand count not equal to memref rank"
        );
        Ok(())
    }
}

impl CustomSyntax for PrefetchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (buffer, indices) = (parser.operand()?, shaped::parse_indices(parser)?);
        prefetch::parse_hints(parser, state, buffer, &indices)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.text(" ").value(self.memref(cx)).text("[").values(self.indices(cx)).text("]");
        prefetch::print_hints(printer, *self);
    }
}

impl Verify for PrefetchOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            self.indices(cx).len() == shape_of(cx, self.memref(cx)).len(),
            "too few indices"
        );
        Ok(())
    }
}

impl Verify for AtomicRMWOp {
    fn verify(self, cx: &Context) -> Verified {
        let has_each_index = self.indices(cx).len() == shape_of(cx, self.memref(cx)).len();
        ensure!(
            cx,
            self,
            has_each_index,
            "expects the number of subscripts to be equal to memref rank"
        );
        let (kind, ty) = (self.kind(cx), self.value(cx).ty(cx));
        let (fits, wanted) = match kind {
            AtomicRMWKind::Assign | AtomicRMWKind::Maxnumf | AtomicRMWKind::Minnumf => {
                return Ok(());
            }
            AtomicRMWKind::Addf
            | AtomicRMWKind::Maximumf
            | AtomicRMWKind::Minimumf
            | AtomicRMWKind::Mulf => (ty.is_float(cx), "a floating-point"),
            _ => (ty.is_integer(cx), "an integer"),
        };
        ensure!(cx, self, fits, "with kind '{kind}' expects {wanted} type");
        Ok(())
    }
}

impl CustomSyntax for GenericAtomicRMWOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (buffer, indices) = (parser.operand()?, shaped::parse_indices(parser)?);
        parser.expect(":")?;
        let ty = shaped::parse_memref_type(parser)?;
        state.operands(&[parser.resolve(buffer, ty)?]).operands(&indices);
        state.results(&[ty.element_type_or_self(parser)]).region(parser.region(&[])?);
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let buffer = self.memref(cx);
        printer
            .text(" ")
            .value(buffer)
            .text("[")
            .values(self.indices(cx))
            .text("] : ")
            .ty(buffer.ty(cx));
        printer.text(" ").region(self.atomic_body(cx), RegionStyle::FULL).op_attr_dict(self, &[]);
    }
}

impl Verify for GenericAtomicRMWOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = self.atomic_body(cx);
        let [old] = body.arguments(cx) else {
            return Err(self.error(cx, "expected single number of entry block arguments"));
        };
        ensure!(
            cx,
            self,
            old.ty(cx) == self.result(cx).ty(cx),
            "expected block argument of the same type result type"
        );
        for op in body.walk(cx) {
            require!(
                cx,
                op,
                op.def(cx).is_none() || op.is_effect_free(cx),
                "body of 'memref.generic_atomic_rmw' should contain only operations with no side \
                 effects"
            );
        }
        Ok(())
    }
}

impl Verify for AtomicYieldOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(parent) = self.enclosing::<GenericAtomicRMWOp>(cx) else { return Ok(()) };
        let (found, wanted) = (self.result(cx).ty(cx), parent.result(cx).ty(cx));
        let (own, parents) = (quoted(cx, found), quoted(cx, wanted));
        ensure!(
            cx,
            self,
            found == wanted,
            "types mismatch between yield op: {own} and its parent: {parents}"
        );
        Ok(())
    }
}
