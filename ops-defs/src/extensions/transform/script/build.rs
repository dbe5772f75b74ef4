//! Creates the ops that have a body, with a closure that fills it in.
//!
//! Each closure runs with the insertion point in the new block, gets the block's arguments, and
//! returns what the block yields. The result types follow from that.

use odsgen_runtime::prelude::*;

use crate::dialects::builtin::ModuleOp;
use crate::extensions::transform::control::{CONSUMED, READONLY};
use crate::extensions::transform::{
    AlternativesOp, ApplyPatternsOp, FailurePropagationMode, ForeachOp, NamedSequenceOp,
    SequenceOp, WITH_NAMED_SEQUENCE, YieldOp,
};

/// An argument of a named sequence: its type, and what the sequence does to it.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The handle stays valid.
    Readonly(Type),
    /// The handle is consumed.
    Consumed(Type),
}

/// A region that no op owns yet, and the types that it yields.
fn build_region(
    cx: &mut Rewriter,
    types: &[Type],
    body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
) -> (Region, Vec<Type>) {
    let region = cx.create_region();
    let yielded = cx.build_block(region, types, |cx, block| {
        let arguments = block.arguments(cx).to_vec();
        let yielded = body(cx, &arguments);
        YieldOp::builder().operands(&yielded).build(cx);
        yielded
    });
    (region, cx.types_of(&yielded))
}

impl ModuleOp {
    /// Creates a module for named sequences, which `body` creates.
    pub fn create_library(cx: &mut Rewriter, body: impl FnOnce(&mut Rewriter)) -> Self {
        let module = Self::builder().build(cx);
        cx.set_attr(module, WITH_NAMED_SEQUENCE, cx.unit_attr());
        cx.build_block(module.body_region(cx), &[], |cx, _| body(cx));
        module
    }
}

impl NamedSequenceOp {
    /// Creates a named sequence. `body` gets its arguments, and returns what it yields.
    pub fn create(
        cx: &mut Rewriter,
        name: &str,
        arguments: &[Argument],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let parts = arguments.iter().map(|argument| match *argument {
            Argument::Readonly(ty) => {
                (ty, cx.dictionary_attr([cx.named_attr(READONLY, cx.unit_attr())]))
            }
            Argument::Consumed(ty) => {
                (ty, cx.dictionary_attr([cx.named_attr(CONSUMED, cx.unit_attr())]))
            }
        });
        let (types, marks): (Vec<_>, Vec<_>) = parts.unzip();
        let (region, results) = build_region(cx, &types, body);
        let op = Self::builder(name, cx.function_type(&types, &results)).build(cx);
        cx.set_attr(op, "arg_attrs", cx.array_attr(marks));
        cx.move_blocks(region, op.body(cx));
        op
    }
}

impl SequenceOp {
    /// Creates a sequence nested in a script, whose arguments stand for `operands`: a root, and any
    /// extra ones. `body` gets the arguments, and returns what it yields.
    pub fn create(
        cx: &mut Rewriter,
        mode: FailurePropagationMode,
        operands: &[Value],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let op = Self::create_top_level(cx, mode, &cx.types_of(operands), body);
        op.set_root(cx, operands.first().copied());
        op.set_extra_bindings(cx, operands.get(1..).unwrap_or_default());
        op
    }

    /// Creates a sequence that is a whole script, with arguments of `types`: the payload root, and
    /// any extra ones.
    pub fn create_top_level(
        cx: &mut Rewriter,
        mode: FailurePropagationMode,
        types: &[Type],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let (region, results) = build_region(cx, types, body);
        let op = Self::builder(mode).results_types(&results).build(cx);
        cx.move_blocks(region, op.body(cx));
        op
    }
}

impl ForeachOp {
    /// Creates a loop over `targets`. `body` gets one element of each, and returns what an
    /// iteration yields.
    pub fn create(
        cx: &mut Rewriter,
        targets: &[Value],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
    ) -> Self {
        let (region, results) = build_region(cx, &cx.types_of(targets), body);
        let op = Self::builder().targets(targets).results_types(&results).build(cx);
        cx.move_blocks(region, op.body(cx));
        op
    }
}

impl AlternativesOp {
    /// Creates `count` alternatives on `scope`. `body` gets the number of each, and the handle to
    /// its copy of the scope.
    pub fn create(
        cx: &mut Rewriter,
        scope: Value,
        count: usize,
        mut body: impl FnMut(&mut Rewriter, usize, Value) -> Vec<Value>,
    ) -> Self {
        let ty = scope.ty(cx);
        let built: Vec<_> = (0..count)
            .map(|index| build_region(cx, &[ty], |cx, arguments| body(cx, index, arguments[0])))
            .collect();
        let results = built.first().map_or(&[][..], |(_, results)| results);
        let op =
            Self::builder().scope(scope).results_types(results).alternatives_count(count).build(cx);
        for (index, &(region, _)) in built.iter().enumerate() {
            cx.move_blocks(region, op.alternatives(cx)[index]);
        }
        op
    }
}

impl ApplyPatternsOp {
    /// Creates the op for `target`, with the pattern descriptors that `body` creates.
    pub fn create(cx: &mut Rewriter, target: Value, body: impl FnOnce(&mut Rewriter)) -> Self {
        let op = Self::builder(target).build(cx);
        cx.build_block(op.patterns(cx), &[], |cx, _| body(cx));
        op
    }
}
