//! Replaces one call by a copy of what it calls.
//!
//! A body of one block is copied in front of the call, and what it returns replaces the results.
//! For any other, the caller's block is split at the call, and each return becomes a branch to the
//! second half.
//!
//! ```text
//! %r = call @f(%x)            cf.cond_br %x, ^a, ^b      (the body of @f)
//! use %r              =>    ^a: cf.br ^rest(%one)
//!                           ^b: cf.br ^rest(%two)
//!                           ^rest(%r): use %r
//! ```

use super::{DialectInlinerInterface, symbol_references};
use crate::interfaces::{CallOpInterface, CallableOpInterface, Callee, FunctionOpInterface};
use crate::ir::diagnostic::{Diagnostic, Verified};
use crate::ir::schema::Trait;
use crate::ir::{
    Block, Context, InsertPoint, Location, LocationKind, Mapping, Op, OpState, Region,
    SymbolTables, Type, Value,
};
use crate::rewrite::Rewriter;

/// The region that runs when `op` is called, if it has one.
pub(super) fn body_of(cx: &Context, op: Op) -> Option<Region> {
    let function = op.cast::<FunctionOpInterface>(cx).and_then(|function| function.body(cx));
    let other = || op.cast::<CallableOpInterface>(cx)?.callable_region(cx);
    function.or_else(other).filter(|body| !body.is_empty(cx))
}

pub(super) fn callee_of(
    cx: &Context,
    call: CallOpInterface,
    symbols: &mut SymbolTables,
) -> Option<Op> {
    match call.callee(cx) {
        Callee::Symbol(name) => symbols.lookup(cx, *call, name),
        Callee::Value(value) => value.defining_op(cx),
    }
}

fn inliner(cx: &Context, op: Op) -> Result<DialectInlinerInterface, String> {
    let interface = op.dialect(cx).and_then(|dialect| dialect.cast(cx));
    interface.ok_or_else(|| format!("the dialect of '{}' has no `Inliner`", op.name(cx)))
}

fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason()) }
}

/// A call that has passed all checks.
struct Plan {
    call: CallOpInterface,
    callee: Op,
    body: Region,
    of_call: DialectInlinerInterface,
    of_callee: DialectInlinerInterface,
    /// The types that the callee says it returns.
    results: Vec<Type>,
    /// Each terminator that returns, with its values and the op that branches in its place.
    returns: Vec<(Op, Vec<Value>, &'static str)>,
}

impl Rewriter<'_> {
    /// Replaces a call by a copy of the body of what it calls, which stays.
    ///
    /// The error says why that is not possible, and then nothing has changed.
    pub fn inline_call(&mut self, call: CallOpInterface) -> Verified {
        match callee_of(self, call, &mut SymbolTables::following_changes()) {
            Some(callee) => self.inline_call_of(call, callee),
            None => Err(call.error(self, "cannot be inlined: what it calls is not known")),
        }
    }

    /// As [`inline_call`](Self::inline_call), where the caller has looked up the callee.
    pub fn inline_call_of(&mut self, call: CallOpInterface, callee: impl Into<Op>) -> Verified {
        let refusal = |cx: &Context, reason| -> Diagnostic {
            call.error(cx, format_args!("cannot be inlined: {reason}"))
        };
        let plan = Plan::new(self, call, callee.into()).map_err(|reason| refusal(self, reason))?;
        plan.check_conversions(self).map_err(|reason| refusal(self, reason))?;
        self.at(InsertPoint::Before(*call), |cx| plan.carry_out(cx));
        Ok(())
    }
}

impl Plan {
    fn new(cx: &Context, call: CallOpInterface, callee: Op) -> Result<Self, String> {
        let body = body_of(cx, callee).ok_or("the callee has no body")?;
        let (into, around) =
            call.parent_region(cx).zip(call.parent_op(cx)).ok_or("it is in no op")?;
        require(!body.contains(cx, into), || "it is inside its callee".into())?;
        let (of_call, of_callee) = (inliner(cx, *call)?, inliner(cx, callee)?);
        let is_allowed =
            [of_call, of_callee].iter().all(|it| it.can_inline_call(cx, *call, callee));
        require(is_allowed, || "the call or the callee forbids it".into())?;
        let of_place = inliner(cx, around)?;
        require(of_place.can_inline_into(cx, into, body), || {
            format!("'{}' does not take this body", around.name(cx))
        })?;

        let tables = [*call, callee].map(|op| op.parent_op(cx)?.nearest_symbol_table(cx));
        for op in body.walk(cx) {
            require(inliner(cx, op)?.can_inline_op(cx, op, into), || {
                format!("'{}' cannot stand in '{}'", op.name(cx), around.name(cx))
            })?;
            require(tables[0] == tables[1] || symbol_references(cx, op).is_empty(), || {
                format!("'{}' refers to a symbol of another table", op.name(cx))
            })?;
        }

        let mut returns = Vec::new();
        for terminator in body.blocks(cx).iter().filter_map(|block| block.terminator(cx)) {
            let dialect = inliner(cx, terminator)?;
            let values = dialect.returned_values(cx, terminator);
            returns.extend(values.map(|values| (terminator, values, dialect.branch_op(cx))));
        }
        let results = match (callee.cast::<FunctionOpInterface>(cx), returns.first()) {
            (Some(function), _) => function.signature(cx).1.to_vec(),
            (None, Some((_, values, _))) => cx.types_of(values),
            (None, None) => cx.types_of(call.results(cx)),
        };
        let fits = call.arguments(cx).len() == body.arguments(cx).len()
            && call.results(cx).len() == results.len()
            && returns.iter().all(|(_, values, _)| values.len() == results.len());
        require(fits, || "it has other numbers of arguments or results than its callee".into())?;

        let plan = Self { call, callee, body, of_call, of_callee, results, returns };
        if plan.needs_branches(cx) {
            let is_body =
                body_of(cx, around) == Some(into) && !around.has_trait(cx, Trait::SingleBlock);
            let may_branch =
                is_body || into.blocks(cx).len() > 1 || of_place.allows_branches(cx, into);
            require(may_branch && !into.is_graph(cx), || {
                format!("the callee has several blocks, and '{}' takes one", around.name(cx))
            })?;
            plan.check_branches(cx)?;
        }
        Ok(plan)
    }

    fn needs_branches(&self, cx: &Context) -> bool {
        let falls_through =
            |block: Block| block.terminator(cx).is_none() && self.results.is_empty();
        !matches!(*self.body.blocks(cx), [only] if self.returns.len() == 1 || falls_through(only))
    }

    fn check_branches(&self, cx: &Context) -> Result<(), String> {
        require(self.call.next(cx).is_some(), || "it ends its block".into())?;
        for (_, values, branch) in &self.returns {
            require(cx.registry().op(branch).is_some(), || {
                format!("'{branch}' is not registered")
            })?;
            require(cx.types_of(values) == self.results, || {
                "a return has other types than the callee's signature".into()
            })?;
        }
        Ok(())
    }

    /// Tries each conversion that will be needed on a stand-in, in a block of its own.
    fn check_conversions(&self, cx: &mut Rewriter) -> Result<(), String> {
        let given = [cx.types_of(self.call.arguments(cx)), self.results.clone()].concat();
        let wanted = cx.types_of(&[self.body.arguments(cx), self.call.results(cx)].concat());
        for (from, to) in given.into_iter().zip(wanted).filter(|(from, to)| from != to) {
            let scratch = cx.create_region();
            let (block, converted) = cx.build_block(scratch, &[from], |cx, block| {
                let value = block.arguments(cx)[0];
                (block, self.of_call.convert_for_call(cx, value, to).map(|value| value.ty(cx)))
            });
            cx.erase_block(block);
            require(converted == Some(to), || {
                format!("its dialect cannot convert '{}' to '{}'", from.display(cx), to.display(cx))
            })?;
        }
        Ok(())
    }

    fn converted(&self, cx: &mut Rewriter, value: Value, from: Type, to: Type) -> Value {
        if from == to {
            return value;
        }
        self.of_call.convert_for_call(cx, value, to).unwrap_or(value)
    }

    /// The insertion point is before the call.
    fn carry_out(&self, cx: &mut Rewriter) {
        let call = *self.call;
        let mut arguments = self.call.arguments(cx).to_vec();
        for (index, argument) in arguments.iter_mut().enumerate() {
            let (from, to) = (argument.ty(cx), self.body.arguments(cx)[index].ty(cx));
            let converted = self.converted(cx, *argument, from, to);
            *argument = self.of_callee.pass_argument(cx, self.callee, index, converted);
        }

        let (copy, mut mapping) = (cx.create_region(), Mapping::new());
        cx.clone_region(self.body, copy, &mut mapping);
        mark_inlined(cx, copy, call.location(cx));
        let mut results = if self.needs_branches(cx) {
            self.splice_blocks(cx, copy, &mapping, &arguments)
        } else {
            self.splice_block(cx, copy.blocks(cx)[0], &mapping, &arguments)
        };

        cx.set_insertion_point(InsertPoint::Before(call));
        for (index, result) in results.iter_mut().enumerate() {
            let passed = self.of_callee.pass_result(cx, self.callee, index, *result);
            let wanted = call.results(cx)[index].ty(cx);
            *result = self.converted(cx, passed, self.results[index], wanted);
        }
        cx.replace_op_with(call, &results);
    }

    fn splice_block(
        &self,
        cx: &mut Rewriter,
        block: Block,
        mapping: &Mapping,
        arguments: &[Value],
    ) -> Vec<Value> {
        let mut results = Vec::new();
        if let (Some((_, values, _)), Some(terminator)) = (self.returns.first(), block.last_op(cx))
        {
            let own = self.body.arguments(cx);
            let position = |value: Value| own.iter().position(|&argument| argument == value);
            let outside =
                |&value: &Value| position(value).map_or(mapping.get(value), |at| arguments[at]);
            results.extend(values.iter().map(outside));
            cx.erase_op(terminator);
        }
        cx.inline_block(block, InsertPoint::Before(*self.call), arguments);
        results
    }

    fn splice_blocks(
        &self,
        cx: &mut Rewriter,
        copy: Region,
        mapping: &Mapping,
        arguments: &[Value],
    ) -> Vec<Value> {
        let head = self.call.parent_block(cx).expect("the plan found the call's block");
        let (location, rest) = (self.call.location(cx), cx.split_block(self.call));
        let results = self.results.iter().map(|&ty| cx.add_argument(rest, ty, location)).collect();
        for (original, values, branch) in &self.returns {
            let block = original.parent_block(cx).map(|block| mapping.block(block));
            let Some(terminator) = block.and_then(|block| block.last_op(cx)) else { continue };
            let values: Vec<_> = values.iter().map(|&value| mapping.get(value)).collect();
            let mut state = OpState::new(cx, branch);
            state.operands(&values).successors(&[rest]);
            cx.at(InsertPoint::Before(terminator), |cx| cx.create(&mut state));
            cx.erase_op(terminator);
        }
        let blocks = copy.blocks(cx).to_vec();
        for &block in &blocks[1..] {
            cx.move_block_before(block, rest);
        }
        // Nothing can branch to an entry block, so it joins the first half.
        cx.inline_block(blocks[0], InsertPoint::End(head), arguments);
        results
    }
}

/// Makes the locations in `copy` say where it was called from.
fn mark_inlined(cx: &mut Rewriter, copy: Region, caller: Location) {
    if caller == Location::UNKNOWN {
        return;
    }
    let called = |cx: &Context, callee| cx.location(LocationKind::CallSite { callee, caller });
    let mut blocks = copy.blocks(cx).to_vec();
    for op in copy.walk(cx).collect::<Vec<_>>() {
        let location = called(cx, op.location(cx));
        cx.set_op_location(op, location);
        blocks.extend(op.regions(cx).iter().flat_map(|region| region.blocks(cx)));
    }
    for block in blocks {
        for index in 0..block.arguments(cx).len() {
            let location = called(cx, block.arguments(cx)[index].location(cx));
            cx.set_argument_location(block, index, location);
        }
    }
}
