//! Putting a call in the place of a computation.

use odsgen_runtime::interfaces::FunctionOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::TypeConverter;

use crate::dialects::func::{CallOp, FuncOp};
use crate::interfaces::Refused;

/// Calls `function` on `inputs` at the insertion point, and gives the uses of `outputs` to its
/// results. Where types differ, the last of `converters` that can builds a cast: a source
/// materialization for an input, and a target materialization for a result.
///
/// The inputs must dominate the insertion point, and that the uses of the outputs.
pub fn cast_and_call(
    cx: &mut Rewriter,
    function: FuncOp,
    inputs: &[Value],
    outputs: &[Value],
    converters: &[TypeConverter],
) -> Result<CallOp, Refused> {
    let (parameters, results) = function.signature(cx);
    let counts =
        [("arguments", parameters, "inputs", inputs), ("results", results, "outputs", outputs)];
    for (noun, types, given, values) in counts {
        if types.len() != values.len() {
            let (wanted, found) = (types.len(), values.len());
            let message = format_args!(
                "mismatch between number of function {noun} {wanted} and number of {given} {found}"
            );
            return Err(Refused::new(function.location(cx), message));
        }
    }
    // The call and its casts may use an output too, and go on doing so.
    let uses: Vec<Vec<_>> = outputs.iter().map(|output| output.uses(cx).collect()).collect();
    let parameters = parameters.to_vec();
    let (call, results) = cx.tentatively(|cx| {
        let mut arguments = Vec::new();
        for (&input, ty) in inputs.iter().zip(parameters) {
            arguments.push(cast(cx, input, ty, converters, TypeConverter::materialize_source)?);
        }
        let call = CallOp::create(cx, function, &arguments);
        let mut results = call.results(cx).to_vec();
        for (result, output) in results.iter_mut().zip(outputs) {
            *result =
                cast(cx, *result, output.ty(cx), converters, TypeConverter::materialize_target)?;
        }
        Ok::<_, Refused>((call, results))
    })?;
    for (uses, result) in uses.into_iter().zip(results) {
        uses.into_iter().for_each(|at| cx.set_operand(at.op(), at.index(), result));
    }
    Ok(call)
}

fn cast(
    cx: &mut Rewriter,
    value: Value,
    ty: Type,
    converters: &[TypeConverter],
    build: fn(&TypeConverter, &mut Rewriter, Value, Type) -> Option<Value>,
) -> Result<Value, Refused> {
    if value.ty(cx) == ty {
        return Ok(value);
    }
    converters.iter().rev().find_map(|converter| build(converter, cx, value, ty)).ok_or_else(|| {
        let (from, to) = (value.ty(cx).display(cx), ty.display(cx));
        let message = format_args!("Failed to materialize conversion of '{from}' to type '{to}'");
        Refused::new(value.location(cx), message)
    })
}
