//! `transform.loop.outline`.

use std::collections::HashSet;

use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;

use super::{LoopOutlineOp, LoopOutlineResults};
use crate::dialects::{arith, func, scf};

impl Apply for LoopOutlineOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<LoopOutlineResults> {
        let mut results = LoopOutlineResults { function: Vec::new(), call: Vec::new() };
        let (stem, mut names) = (self.func_name(cx).to_owned(), None);
        for target in cx.ops(self.target(cx)) {
            let host = target
                .enclosing::<FunctionOpInterface>(cx)
                .filter(|_| target.regions(cx).len() == 1);
            let host = host.ok_or_else(|| {
                cx.silenceable("failed to outline").note(target.location(cx), "target op")
            })?;
            let table = host.parent_op(cx);
            names.take_if(|names: &mut Names| names.table != table);
            let name = names.get_or_insert_with(|| Names::of(cx, table)).fresh(&stem);
            let (function, call) = outline(cx, target, *host, &name);
            results.function.push(*function);
            results.call.push(*call);
        }
        Ok(results)
    }
}

/// The symbols of one table.
struct Names {
    table: Option<Op>,
    taken: HashSet<String>,
    suffixes: std::ops::RangeFrom<u64>,
}

impl Names {
    fn of(cx: &Context, table: Option<Op>) -> Self {
        let members =
            table.iter().flat_map(|table| table.regions(cx)).flat_map(|region| region.ops(cx));
        Self {
            table,
            taken: members.filter_map(|op| op.symbol_name(cx)).map(str::to_owned).collect(),
            suffixes: 0..,
        }
    }

    fn fresh(&mut self, stem: &str) -> String {
        let numbered = self.suffixes.by_ref().map(|suffix| format!("{stem}_{suffix}"));
        std::iter::once(stem.to_owned())
            .chain(numbered)
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }
}

/// Moves `target` into a function before `host`, and leaves an `scf.execute_region` that calls it.
fn outline(cx: &mut Rewriter, target: Op, host: Op, name: &str) -> (func::FuncOp, func::CallOp) {
    let mut seen = HashSet::new();
    let used = target.walk_post_order(cx).flat_map(|op| op.operands(cx)).copied();
    let captured: Vec<_> =
        used.filter(|&value| !value.is_defined_inside(cx, target) && seen.insert(value)).collect();
    let (inputs, outputs, location) =
        (cx.types_of(&captured), cx.types_of(target.results(cx)), target.location(cx));

    cx.set_insertion_point(InsertPoint::Before(target));
    let wrapper = scf::ExecuteRegionOp::builder().results_types(&outputs).build(cx);
    let call = cx.build_block(wrapper.region(cx), &[], |cx, _| {
        let call =
            func::CallOp::builder(name).operands(&captured).results_types(&outputs).build(cx);
        let results = call.results(cx).to_vec();
        scf::YieldOp::builder().results(&results).build(cx);
        call
    });
    let results = target.results(cx).to_vec();
    for (&old, new) in results.iter().zip(wrapper.results(cx).to_vec()) {
        cx.replace_uses(old, new);
    }

    cx.set_insertion_point(InsertPoint::Before(host));
    let function =
        func::FuncOp::builder(name, cx.function_type(&inputs, &outputs)).at(location).build(cx);
    cx.build_block(function.body(cx), &inputs, |cx, body| {
        cx.move_op(target, InsertPoint::End(body));
        func::ReturnOp::builder().operands(&results).build(cx);
        for (&outer, argument) in captured.iter().zip(body.arguments(cx).to_vec()) {
            // Index constants are made again inside, so that the loop keeps its static bounds.
            let constant = outer
                .defining_op(cx)
                .and_then(|op| op.cast::<arith::ConstantOp>(cx))
                .filter(|_| outer.ty(cx).is_index(cx));
            let copy = constant.map(|constant| {
                cx.at(InsertPoint::Start(body), |cx| cx.clone_op(constant, &mut Mapping::new()))
            });
            cx.replace_uses_if(outer, copy.map_or(argument, |copy| copy.result(cx)), |cx, at| {
                target.contains(cx, at.op())
            });
        }
    });
    (function, call)
}
