//! What its interfaces demand of an op.

use super::hooks::VerifyHook;
use super::quoted_types;
use crate::interfaces::{
    BranchOpInterface, CastOpInterface, DestinationStyleOpInterface, FunctionOpInterface,
    LoopLikeOpInterface,
};
use crate::ir::schema::{Hook, InterfaceCheck, Subject};
use crate::ir::{Cast, Context, Op, Type};
use crate::{Diagnostic, Verified, ensure};

/// The verifiers of its generated interfaces that run before the regions, or after them.
pub(super) fn checks(
    cx: &Context,
    op: Op,
    after_regions: bool,
) -> impl Iterator<Item = &'static InterfaceCheck> {
    let all = op.hooks(cx).filter_map(Hook::table::<InterfaceCheck>);
    all.filter(move |check| check.after_regions == after_regions)
}

pub(super) fn run_checks(cx: &Context, op: Op, after_regions: bool) -> Verified {
    checks(cx, op, after_regions).try_for_each(|check| (check.verify)(op, cx))
}

/// Runs the `Verify` hook of the interface `I`, if there is one and `op` has the methods it needs.
pub fn verify_as<I: Cast<Op>>(cx: &Context, op: Op, hook: Hook) -> Verified {
    match hook.table::<VerifyHook>() {
        Some(hook) if op.is::<I>(cx) => (hook.verify)(op, cx),
        _ => Ok(()),
    }
}

pub(super) fn has_any(cx: &Context, op: Op) -> bool {
    op.is::<FunctionOpInterface>(cx)
        || op.is::<CastOpInterface>(cx)
        || op.is::<BranchOpInterface>(cx)
        || op.is::<DestinationStyleOpInterface>(cx)
        || op.is::<LoopLikeOpInterface>(cx)
}

pub(super) fn verify(cx: &Context, op: Op) -> Verified {
    op.cast(cx).map_or(Ok(()), |op| function(cx, op))?;
    op.cast(cx).map_or(Ok(()), |op| cast(cx, op))?;
    op.cast(cx).map_or(Ok(()), |op| branch(cx, op))
}

pub(super) fn after_regions(cx: &Context, op: Op) -> Verified {
    op.cast(cx).map_or(Ok(()), |op| loop_like(cx, op))?;
    op.cast(cx).map_or(Ok(()), |op| destination_style(cx, op))
}

fn function(cx: &Context, op: FunctionOpInterface) -> Verified {
    let (inputs, results) = op.signature(cx);
    for (name, noun, count) in
        [("arg_attrs", "argument", inputs.len()), ("res_attrs", "result", results.len())]
    {
        let Some(all) = op.attr(cx, name).and_then(|all| all.as_array(cx)) else { continue };
        let found = all.len();
        ensure!(
            cx,
            op,
            found == count,
            "expects {noun} attribute array to have the same number of elements as the number of \
             function {noun}s, got {found}, but expected {count}"
        );
        let mut entries = all.iter().filter_map(|entries| entries.as_dictionary(cx)).flatten();
        ensure!(
            cx,
            op,
            entries.all(|entry| entry.name.as_str(cx).contains('.')),
            "{noun}s may only have dialect attributes"
        );
    }
    ensure!(cx, op, op.regions(cx).len() == 1, "expects one region");
    let Some(arguments) = op.body(cx).map(|body| body.arguments(cx)) else { return Ok(()) };
    ensure!(
        cx,
        op,
        arguments.len() == inputs.len()
            || (arguments.len() > inputs.len() && op.has_further_arguments(cx)),
        "entry block must have {} arguments to match function signature",
        inputs.len()
    );
    for (index, (argument, wanted)) in arguments.iter().zip(inputs).enumerate() {
        let found = argument.ty(cx);
        ensure!(
            cx,
            op,
            found == *wanted,
            "type of entry block argument #{index}('{}') must match the type of the \
             corresponding argument in function signature('{}')",
            found.display(cx),
            wanted.display(cx)
        );
    }
    Ok(())
}

fn cast(cx: &Context, op: CastOpInterface) -> Verified {
    let (inputs, outputs) = (cx.types_of(op.operands(cx)), cx.types_of(op.results(cx)));
    ensure!(cx, op, !outputs.is_empty(), "expected at least one result for cast operation");
    let spell = |types: &[Type]| match types {
        [] => "types []".to_owned(),
        [_] => format!("type {}", quoted_types(cx, types)),
        _ => format!("types {}", quoted_types(cx, types)),
    };
    ensure!(
        cx,
        op,
        op.can_cast(cx, &inputs, &outputs),
        "operand {} and result {} are cast incompatible",
        spell(&inputs),
        spell(&outputs)
    );
    Ok(())
}

fn branch(cx: &Context, op: BranchOpInterface) -> Verified {
    let error = |message: std::fmt::Arguments| Err(Diagnostic::error(op.location(cx), message));
    for (index, successor) in op.successors(cx).iter().enumerate() {
        let passed = op.operands(cx).get(op.successor_operands(cx, index)).unwrap_or_default();
        let (count, arguments) = (passed.len(), successor.arguments(cx));
        if count != arguments.len() {
            return error(format_args!(
                "branch has {count} operands for successor #{index}, but target block has {}",
                arguments.len()
            ));
        }
        if let Some(at) = passed
            .iter()
            .zip(arguments)
            .position(|(value, argument)| value.ty(cx) != argument.ty(cx))
        {
            return error(format_args!(
                "type mismatch for bb argument #{at} of successor #{index}"
            ));
        }
    }
    Ok(())
}

fn loop_like(cx: &Context, op: LoopLikeOpInterface) -> Verified {
    let Some(yielded) = op.yielded_values(cx) else { return Ok(()) };
    let (inits, arguments) = (op.inits(cx), op.iteration_arguments(cx));
    let results = op.loop_results(cx).unwrap_or(arguments);
    let count = arguments.len();
    let compared = [
        ("inits and region iter_args", inits.len(), count),
        ("region iter_args and yielded values", count, yielded.len()),
        ("loop results and region iter_args", results.len(), count),
    ];
    for (both, first, second) in compared {
        ensure!(cx, op, first == second, "different number of {both}: {first} != {second}");
    }
    let pairs = [
        ("init", inits, "region iter_arg", arguments),
        ("region iter_arg", arguments, "yielded value", yielded),
        ("region iter_arg", arguments, "loop result", results),
    ];
    for (first, firsts, second, seconds) in pairs {
        for index in 0..count {
            let (own, other) = (firsts[index].ty(cx), seconds[index].ty(cx));
            ensure!(
                cx,
                op,
                own == other,
                "{index}-th {first} and {index}-th {second} have different type: '{}' != '{}'",
                own.display(cx),
                other.display(cx)
            );
        }
    }
    Ok(())
}

fn destination_style(cx: &Context, op: DestinationStyleOpInterface) -> Verified {
    let inits = || op.init_range(cx).zip(op.inits(cx)).map(|(index, init)| (index, init.ty(cx)));
    for (index, ty) in inits() {
        ensure!(
            cx,
            op,
            ty.is_tensor(cx) || ty.is_memref(cx),
            "expected that operand #{index} is a tensor or a memref"
        );
    }
    let tensors = || inits().filter(|(_, ty)| ty.is_tensor(cx));
    let results = op.results(cx).iter().map(|result| result.ty(cx));
    let (found, wanted) =
        (results.clone().filter(|ty| ty.is_tensor(cx)).count(), tensors().count());
    ensure!(
        cx,
        op,
        found == wanted,
        "expected the number of tensor results ({found}) to be equal to the number of output \
         tensors ({wanted})"
    );
    for ((index, init), result) in tensors().zip(results) {
        ensure!(
            cx,
            op,
            init == result,
            "expected type of operand #{index} ('{}') to match type of corresponding result ('{}')",
            init.display(cx),
            result.display(cx)
        );
    }
    Ok(())
}
