//! Functions and calls.

mod build;
pub(super) mod evaluate;

use odsgen_runtime::Visibility;
use odsgen_runtime::hooks::MaterializeConstant;
use odsgen_runtime::interfaces::{CallOpImpl, Callee, FunctionOpImpl};
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("func");

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(self, cx: &mut Rewriter, value: Attr, ty: Type) -> Option<Op> {
        let name = value.as_symbol(cx).filter(|_| ty.as_function(cx).is_some())?.to_owned();
        Some(ConstantOp::builder(ty, &name).build(cx).into())
    }
}

impl FunctionOpImpl for FuncOp {}

impl CustomSyntax for FuncOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        parser.function_op(state)
    }

    fn print(self, printer: &mut Printer) {
        printer.function_op(*self);
    }
}

impl Verify for FuncOp {
    fn verify(self, cx: &Context) -> Verified {
        let is_exported_declaration =
            self.body(cx).is_empty(cx) && self.symbol_visibility(cx) == Visibility::Public;
        ensure!(
            cx,
            self,
            !is_exported_declaration,
            "symbol declaration cannot have public visibility"
        );
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(function) = self.enclosing::<FuncOp>(cx) else { return Ok(()) };
        let returned = self.operands(cx);
        let declared = function.signature(cx).1;
        let name = function.sym_name(cx);
        let (count, wanted) = (returned.len(), declared.len());
        ensure!(
            cx,
            self,
            count == wanted,
            "has {count} operands, but enclosing function (@{name}) returns {wanted}"
        );
        let Some(index) = returned.iter().zip(declared).position(|(value, &ty)| value.ty(cx) != ty)
        else {
            return Ok(());
        };
        let (found, wanted) = (returned[index].ty(cx).display(cx), declared[index].display(cx));
        Err(Diagnostic::error(
            self.location(cx),
            format_args!(
                "type of return operand {index} ('{found}') doesn't match function result type \
                 ('{wanted}') in function @{name}"
            ),
        ))
    }
}

impl CallOpImpl for CallOp {
    fn callee(self, cx: &Context) -> Callee {
        Callee::Symbol(self.callee_attr(cx))
    }

    fn arguments(self, cx: &Context) -> &[Value] {
        self.operands(cx)
    }
}

impl VerifySymbolUses for CallOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let function =
            symbols.lookup(cx, *self, self.callee_attr(cx)).and_then(|op| op.cast::<FuncOp>(cx));
        let function = function.ok_or_else(|| {
            self.error(
                cx,
                format_args!("'{}' does not reference a valid function", self.callee(cx)),
            )
        })?;
        let ((inputs, outputs), operands, results) =
            (function.signature(cx), self.operands(cx), self.results(cx));
        ensure!(
            cx,
            self,
            inputs.len() == operands.len(),
            "incorrect number of operands for callee"
        );
        for (index, (&wanted, operand)) in inputs.iter().zip(operands).enumerate() {
            let given = operand.ty(cx);
            ensure!(
                cx,
                self,
                wanted == given,
                "operand type mismatch: expected operand type '{}', but provided '{}' for operand \
                 number {index}",
                wanted.display(cx),
                given.display(cx)
            );
        }
        ensure!(cx, self, outputs.len() == results.len(), "incorrect number of results for callee");
        let Some(index) = outputs.iter().zip(results).position(|(&ty, result)| result.ty(cx) != ty)
        else {
            return Ok(());
        };
        let quoted = odsgen_runtime::verify::quoted_types;
        Err(self
            .error(cx, format_args!("result type mismatch at index {index}"))
            .note_here(format_args!("      op result types: {}", quoted(cx, &cx.types_of(results))))
            .note_here(format_args!("function result types: {}", quoted(cx, outputs))))
    }
}

impl CallOpImpl for CallIndirectOp {
    fn callee(self, cx: &Context) -> Callee {
        Callee::Value(self.operands(cx)[0])
    }

    fn arguments(self, cx: &Context) -> &[Value] {
        self.callee_operands(cx)
    }
}

impl Canonicalize for CallIndirectOp {
    /// Calls a constant function by its name.
    fn canonicalize(self, cx: &mut Rewriter) -> bool {
        let Some(name) =
            self.callee(cx).constant(cx).and_then(|name| name.as_symbol(cx)).map(str::to_owned)
        else {
            return false;
        };
        let (operands, types) = (self.callee_operands(cx).to_vec(), cx.types_of(self.results(cx)));
        let call = CallOp::builder(&name).operands(&operands).results_types(&types).build(cx);
        cx.replace_op(self, call);
        true
    }
}

impl VerifySymbolUses for ConstantOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let function =
            symbols.lookup(cx, *self, self.value_attr(cx)).and_then(|op| op.cast::<FuncOp>(cx));
        let function = function.ok_or_else(|| {
            self.error(cx, format_args!("reference to undefined function '{}'", self.value(cx)))
        })?;
        ensure!(
            cx,
            self,
            function.function_type(cx) == self.result(cx).ty(cx),
            "reference to function with mismatched type"
        );
        Ok(())
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), "f");
    }
}
