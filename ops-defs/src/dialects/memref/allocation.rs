//! Where buffers come from: the heap, the stack and globals.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;
use odsgen_runtime::{AttrKind, DYNAMIC, dynamic_count};

use super::{AllocOp, AllocaOp, AllocaScopeOp, GetGlobalOp, GlobalOp, ReallocOp};
use crate::dialects::regions::parse_body;
use crate::dialects::shaped::{self, listed, quoted, require};

/// How many symbols the layout of a memref has.
pub(crate) fn symbol_count(cx: &Context, ty: Type) -> Option<usize> {
    match ty.layout(cx).map(|layout| layout.kind(cx)) {
        None => Some(0),
        Some(AttrKind::AffineMap(map)) => Some(map.symbols as usize),
        Some(AttrKind::Strided { strides, offset }) => {
            Some(dynamic_count(strides) + usize::from(*offset == DYNAMIC))
        }
        Some(_) => None,
    }
}

fn verify_allocation(cx: &Context, op: Op) -> Verified {
    let (buffer, found) = (op.results(cx)[0], op.operand_group(cx, 1).len());
    shaped::verify_dynamic_sizes(cx, op, buffer, op.operand_group(cx, 0))?;
    let wanted = symbol_count(cx, buffer.ty(cx)).unwrap_or(found);
    ensure!(
        cx,
        op,
        found == wanted,
        "symbol operand count does not equal memref symbol count: expected {wanted}, got {found}"
    );
    Ok(())
}

impl Verify for AllocOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_allocation(cx, *self)
    }
}

impl Verify for AllocaOp {
    fn verify(self, cx: &Context) -> Verified {
        let mut around = std::iter::successors(self.parent_op(cx), |op| op.parent_op(cx));
        let has_scope =
            around.any(|op| shaped::may_be_scope(cx, op, Trait::AutomaticAllocationScope));
        ensure!(cx, self, has_scope, "requires an ancestor op with AutomaticAllocationScope trait");
        verify_allocation(cx, *self)
    }
}

impl Verify for ReallocOp {
    fn verify(self, cx: &Context) -> Verified {
        let (source, result) = (self.source(cx).ty(cx), self.result(cx).ty(cx));
        let (from, to) = (quoted(cx, source), quoted(cx, result));
        require!(
            cx,
            self,
            shaped::has_identity_layout(cx, source),
            "unsupported layout for source memref type {from}"
        );
        require!(
            cx,
            self,
            shaped::has_identity_layout(cx, result),
            "unsupported layout for result memref type {to}"
        );
        super::views::verify_same_storage(cx, *self, "source memref type")?;
        let is_dynamic = !result.has_static_shape(cx);
        let has_size = self.dynamic_result_size(cx).is_some();
        require!(
            cx,
            self,
            !is_dynamic || has_size,
            "missing dimension operand for result type {to}"
        );
        require!(
            cx,
            self,
            is_dynamic || !has_size,
            "unnecessary dimension operand for result type {to}"
        );
        Ok(())
    }
}

impl CustomSyntax for AllocaScopeOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        state.results(&parser.optional_arrow_types()?);
        parse_body(parser, state, &[], "memref.alloca_scope.return")?;
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let results = self.results(cx);
        printer.text(" ");
        if !results.is_empty() {
            printer.text(" -> (").types_of_values(results).text(")");
        }
        let style = RegionStyle::BODY.terminator(!results.is_empty());
        printer.text(" ").region(self.body_region(cx), style).op_attr_dict(self, &[]);
    }
}

impl CustomSyntax for GlobalOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        if let Some(visibility) = parser.optional_string()? {
            state.attr(parser, "sym_visibility", parser.string_attr(&visibility));
        }
        if parser.eat("constant") {
            state.attr(parser, "constant", parser.unit_attr());
        }
        let (name, ty) = (parser.symbol_name()?, parser.colon_type()?);
        if !ty.is_memref(parser) || !ty.has_static_shape(parser) {
            let message =
                format!("type should be static shaped memref, but got {}", quoted(parser, ty));
            return Err(parser.error_at(parser.name_location(), message));
        }
        state.attr(parser, "sym_name", name).attr(parser, "type", parser.type_attr(ty));
        if parser.eat("=") {
            let contents = parser
                .tensor_type(ty.shape(parser).unwrap_or_default(), ty.element_type_or_self(parser));
            let is_unset = parser.eat("uninitialized");
            let value =
                if is_unset { parser.unit_attr() } else { parser.attr_of_type(contents)? };
            if !is_unset && !value.is_elements(parser) && !value.is_opaque(parser) {
                let message = "initial value should be a unit or elements attribute";
                return Err(parser.error_at(parser.name_location(), message));
            }
            state.attr(parser, "initial_value", value);
        }
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        if let Some(visibility) = self.sym_visibility(cx) {
            printer.text(" ").string(visibility);
        }
        printer.text(if self.constant(cx) { " constant " } else { " " });
        printer.symbol_name(self.sym_name(cx)).text(" : ").ty(self.r#type(cx));
        match self.initial_value(cx) {
            Some(value) if value.is_unit(cx) => printer.text(" = uninitialized"),
            Some(value) => printer.text(" = ").attr_without_type(value),
            None => printer,
        }
        .op_attr_dict(self, &["sym_name", "sym_visibility", "type", "initial_value", "constant"]);
    }
}

impl Verify for GlobalOp {
    fn verify(self, cx: &Context) -> Verified {
        let ty = self.r#type(cx);
        ensure!(
            cx,
            self,
            ty.has_static_shape(cx),
            "type should be static shaped memref, but got {}",
            quoted(cx, ty)
        );
        let is_checked = |value: &Attr| !value.is_unit(cx) && !value.is_opaque(cx);
        let Some(value) = self.initial_value(cx).filter(is_checked) else { return Ok(()) };
        let Some(contents) = value.ty(cx).filter(|_| value.is_elements(cx)) else {
            let shown = value.display(cx);
            return Err(self.error(
                cx,
                format!("initial value should be a unit or elements attribute, but got {shown}"),
            ));
        };
        let [wanted, found] = [ty, contents].map(|ty| ty.element_type_or_self(cx));
        ensure!(
            cx,
            self,
            wanted == found,
            "initial value element expected to be of type {}, but was of type {}",
            quoted(cx, wanted),
            quoted(cx, found)
        );
        let [wanted, found] = [ty, contents].map(|ty| ty.shape(cx).unwrap_or_default());
        ensure!(
            cx,
            self,
            wanted == found,
            "initial value shape expected to be {} but was {}",
            listed(wanted),
            listed(found)
        );
        Ok(())
    }
}

impl VerifySymbolUses for GetGlobalOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let (name, found) = (self.name(cx), self.result(cx).ty(cx));
        let global =
            symbols.lookup(cx, *self, self.name_attr(cx)).and_then(|op| op.cast::<GlobalOp>(cx));
        let global = global.ok_or_else(|| {
            self.error(cx, format!("'{name}' does not reference a valid global memref"))
        })?;
        let wanted = global.r#type(cx);
        ensure!(
            cx,
            self,
            found == wanted,
            "result type {} does not match type {} of the global memref @{name}",
            quoted(cx, found),
            quoted(cx, wanted)
        );
        Ok(())
    }
}
