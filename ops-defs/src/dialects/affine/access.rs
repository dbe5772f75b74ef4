//! Reading and writing elements at affine indices.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::{
    AffineLoadOp, AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp, inputs,
};
use crate::dialects::shaped::{self, element_of, prefetch, shape_of};

/// Reads `%buffer[%i + 1, ...]`, and keeps the map as the attribute `name`. Returns the buffer and
/// the map's operands.
pub(super) fn parse_address(
    parser: &mut Parser,
    state: &mut OpState,
    name: &str,
) -> Parsed<(Operand, Vec<Value>)> {
    let (buffer, (map, operands)) = (parser.operand()?, parser.affine_map_of_operands("[", "]")?);
    state.attr(parser, name, parser.affine_map_attr(map));
    Ok((buffer, parser.resolve_each(&operands, parser.index_type())?))
}

/// Writes the buffer that comes first in `operands`, at the indices that `map` makes of the others.
pub(super) fn print_address(printer: &mut Printer, map: &AffineMap, operands: &[Value]) {
    printer.value(operands[0]).text("[").affine_map_of_operands(map, &operands[1..]).text("]");
}

/// How a load or a store is written and checked.
#[derive(Clone, Copy)]
struct Access {
    is_store: bool,
    is_vector: bool,
}

impl Access {
    fn parse(self, parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let stored = self.is_store.then(|| parser.operand()).transpose()?;
        if self.is_store {
            parser.expect(",")?;
        }
        let (buffer, indices) = parse_address(parser, state, "map")?;
        parser.attr_dict_into(state)?;
        parser.expect(":")?;
        let buffer_type = shaped::parse_memref_type(parser)?;
        let mut ty = buffer_type.element_type_or_self(parser);
        if self.is_vector {
            ty = parser.expect(",").and_then(|()| parser.ty())?;
        }
        match stored {
            Some(value) => state.operands(&[parser.resolve(value, ty)?]),
            None => state.results(&[ty]),
        };
        state.operands(&[parser.resolve(buffer, buffer_type)?]).operands(&indices);
        Ok(())
    }

    /// What is read or written, and the buffer with its indices.
    fn parts(self, cx: &Context, op: Op) -> (Value, &[Value]) {
        let operands = op.operands(cx);
        if self.is_store { (operands[0], &operands[1..]) } else { (op.results(cx)[0], operands) }
    }

    fn print(self, printer: &mut Printer, op: Op, map: &AffineMap) {
        let cx = printer.context();
        let (value, address) = self.parts(cx, op);
        if self.is_store {
            printer.text(" ").value(value).text(",");
        }
        print_address(printer.text(" "), map, address);
        printer.op_attr_dict(op, &["map"]).text(" : ").ty(address[0].ty(cx));
        if self.is_vector {
            printer.text(", ").ty(value.ty(cx));
        }
    }

    fn verify(self, cx: &Context, op: Op, map: &AffineMap) -> Verified {
        let (value, address) = self.parts(cx, op);
        let (buffer, indices) = (address[0], &address[1..]);
        let (moved, message) = match (self.is_vector, self.is_store) {
            (true, _) => (
                element_of(cx, value),
                "requires memref and vector types of the same elemental type",
            ),
            (_, true) => {
                (value.ty(cx), "value to store must have the same type as memref element type")
            }
            _ => (value.ty(cx), "result type must match element type of memref"),
        };
        ensure!(cx, op, moved == element_of(cx, buffer), "{message}");
        ensure!(
            cx,
            op,
            map.results.len() == shape_of(cx, buffer).len(),
            "affine map num results must equal memref rank"
        );
        ensure!(
            cx,
            op,
            map.input_count() == indices.len(),
            "expects as many subscripts as affine map inputs"
        );
        inputs::verify(cx, op, indices, map.dims)
    }
}

macro_rules! accesses {
    ($($op:ty: $access:expr;)*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                $access.parse(parser, state)
            }

            fn print(self, printer: &mut Printer) {
                $access.print(printer, *self, self.map(printer.context()));
            }
        }

        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                $access.verify(cx, *self, self.map(cx))
            }
        }
    )*};
}

accesses! {
    AffineLoadOp: Access { is_store: false, is_vector: false };
    AffineStoreOp: Access { is_store: true, is_vector: false };
    AffineVectorLoadOp: Access { is_store: false, is_vector: true };
    AffineVectorStoreOp: Access { is_store: true, is_vector: true };
}

impl CustomSyntax for AffinePrefetchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (buffer, indices) = parse_address(parser, state, "map")?;
        prefetch::parse_hints(parser, state, buffer, &indices)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        print_address(printer.text(" "), self.map(cx), self.operands(cx));
        prefetch::print_hints(printer, *self);
    }
}

impl Verify for AffinePrefetchOp {
    fn verify(self, cx: &Context) -> Verified {
        let map = self.map(cx);
        let indices = self.indices(cx);
        let rank = shape_of(cx, self.memref(cx)).len();
        ensure!(
            cx,
            self,
            map.results.len() == rank,
            "affine.prefetch affine map num results must equal memref rank"
        );
        ensure!(cx, self, map.input_count() == indices.len(), "too few operands");
        inputs::verify_any(cx, *self, indices, "index")
    }
}
