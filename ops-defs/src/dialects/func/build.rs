//! Constructors that work out the signature.

use odsgen_runtime::interfaces::FunctionOpImpl;
use odsgen_runtime::prelude::*;

use super::{CallOp, FuncOp, ReturnOp};

impl FuncOp {
    /// Creates a function that returns what `body` does, which gets its arguments. If `name` is
    /// taken in the symbol table around the insertion point, it gets a number at its end.
    pub fn create(
        cx: &mut Rewriter,
        name: &str,
        inputs: &[Type],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let function = Self::builder(name, cx.function_type(inputs, &[])).build(cx);
        let returned = cx.build_block(function.body(cx), inputs, |cx, block| {
            let arguments = block.arguments(cx).to_vec();
            let returned = body(cx, &arguments);
            ReturnOp::builder().operands(&returned).build(cx);
            returned
        });
        function.set_function_type(cx, cx.function_type(inputs, &cx.types_of(&returned)));
        if let Some(place) = cx.insertion_point() {
            cx.insert_symbol(function, place);
        }
        function
    }
}

impl CallOp {
    /// Creates a call of `function`, with the results of its signature.
    pub fn create(cx: &mut Rewriter, function: FuncOp, arguments: &[Value]) -> Self {
        let name = function.sym_name(cx).to_owned();
        let results = function.signature(cx).1.to_vec();
        Self::builder(&name).operands(arguments).results_types(&results).build(cx)
    }
}
