//! Moving loops into functions of their own.

use std::collections::{HashMap, HashSet};

use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;

use crate::dialects::{arith, func, scf};
use crate::transforms::Refused;

/// What [`outline`] made of one op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outlined {
    /// The function that now holds the op.
    pub function: func::FuncOp,
    /// The call that stands in its place, inside an `scf.execute_region`.
    pub call: func::CallOp,
}

/// Moves each of `targets`, which are ops with one region inside functions, into a new function.
/// What an op uses from outside becomes the arguments. If `name` is taken, it gets a number.
///
/// ```text
/// func.func @f(%m) {             func.func @name(%m) { scf.for ... { use %m } }
///   scf.for ... { use %m }  =>   func.func @f(%m) {
/// }                                scf.execute_region { func.call @name(%m) }
///                                }
/// ```
pub fn outline(cx: &mut Rewriter, targets: &[Op], name: &str) -> Result<Vec<Outlined>, Refused> {
    for &target in targets {
        host_of(cx, target)?;
    }
    let mut names = SymbolTables::new();
    let mut outlined = Vec::new();
    for &target in targets {
        // It is looked up again, since an earlier target may have held this one.
        let host = host_of(cx, target)?;
        let name = names.fresh_name(cx, host.parent_op(cx).unwrap_or(host), name);
        outlined.push(outline_one(cx, target, host, &name));
    }
    Ok(outlined)
}

/// The function that `target` would be taken out of.
fn host_of(cx: &Context, target: Op) -> Result<Op, Refused> {
    let refused = |why| Refused::new(target.location(cx), why);
    if target.regions(cx).len() != 1 || target.has_trait(cx, Trait::IsTerminator) {
        return Err(refused("only an op with one region that is no terminator can be outlined"));
    }
    let host = target.enclosing::<FunctionOpInterface>(cx);
    host.map(Op::from).ok_or_else(|| refused("it is not inside a function"))
}

fn outline_one(cx: &mut Rewriter, target: Op, host: Op, name: &str) -> Outlined {
    let captured = captured_values(cx, target);
    let results = target.results(cx).to_vec();
    let call = cx.at(InsertPoint::Before(target), |cx| call_instead(cx, target, name, &captured));

    let inputs = cx.types_of(&captured);
    let signature = cx.function_type(&inputs, &cx.types_of(&results));
    let function = cx.at(InsertPoint::Before(host), |cx| {
        func::FuncOp::builder(name, signature).at(target.location(cx)).build(cx)
    });
    cx.build_block(function.body(cx), &inputs, |cx, body| {
        cx.move_op(target, InsertPoint::End(body));
        func::ReturnOp::builder().operands(&results).build(cx);
        let mut inside = HashMap::new();
        for (&outer, argument) in captured.iter().zip(body.arguments(cx).to_vec()) {
            inside.insert(outer, copy_index_constant(cx, outer, body).unwrap_or(argument));
        }
        // A captured value may have any number of other uses, so those are not searched.
        for user in target.walk(cx).collect::<Vec<_>>() {
            for index in 0..user.operands(cx).len() {
                if let Some(&inner) = inside.get(&user.operands(cx)[index]) {
                    cx.set_operand(user, index, inner);
                }
            }
        }
    });
    Outlined { function, call }
}

/// The values from outside that `target` and the ops in it use.
fn captured_values(cx: &Context, target: Op) -> Vec<Value> {
    let mut seen = HashSet::new();
    let used = target.walk_post_order(cx).flat_map(|op| op.operands(cx)).copied();
    used.filter(|&value| !value.is_defined_inside(cx, target) && seen.insert(value)).collect()
}

/// Creates a call of `name`, whose results take over the uses of those of `target`.
fn call_instead(cx: &mut Rewriter, target: Op, name: &str, arguments: &[Value]) -> func::CallOp {
    let types = cx.types_of(target.results(cx));
    let wrapper = scf::ExecuteRegionOp::builder().results_types(&types).build(cx);
    let call = cx.build_block(wrapper.region(cx), &[], |cx, _| {
        let call = func::CallOp::builder(name).operands(arguments).results_types(&types).build(cx);
        let results = call.results(cx).to_vec();
        scf::YieldOp::builder().results(&results).build(cx);
        call
    });
    for position in 0..types.len() {
        cx.replace_uses(target.results(cx)[position], wrapper.results(cx)[position]);
    }
    call
}

/// Index constants are made again inside the function, so that a loop keeps its static bounds.
fn copy_index_constant(cx: &mut Rewriter, value: Value, body: Block) -> Option<Value> {
    let constant = value.defining_op(cx)?.cast::<arith::ConstantOp>(cx)?;
    if !value.ty(cx).is_index(cx) {
        return None;
    }
    let copy = cx.at(InsertPoint::Start(body), |cx| cx.clone_op(constant, &mut Mapping::new()));
    Some(copy.result(cx))
}
