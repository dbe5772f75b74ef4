//! The conversion of ops that only pass values on: functions, calls, branches and loops.

use super::{Adaptor, ConversionPattern, ConversionPatterns, TypeConverter};
use crate::interfaces::FunctionOpInterface;
use crate::ir::schema::{Arity, ValueDef};
use crate::ir::{Attr, Context, Op, OpState, Type};
use crate::rewrite::Rewriter;

impl ConversionPatterns {
    /// Adds a pattern that keeps the ops of a name, and converts only their types: those of their
    /// operands, results and block arguments, and the signature of a function.
    pub fn add_type_conversion_of(
        &mut self,
        op_name: &str,
        converter: &TypeConverter,
    ) -> &mut Self {
        let name = format!("ConvertTypes<{op_name}>");
        let pattern = ConversionPattern::rooted(name, op_name, converter, |cx, op, adaptor| {
            !adaptor.converter().is_legal_op(cx, op) && convert_types(cx, op, adaptor).is_some()
        });
        self.add_pattern(pattern.one_to_many())
    }
}

/// Checks first, and then replaces `op` by one like it.
fn convert_types(cx: &mut Rewriter, op: Op, adaptor: &Adaptor) -> Option<()> {
    let converter = adaptor.converter();
    let results = converter.convert_each(cx, &cx.types_of(op.results(cx)))?;
    let blocks = converter.block_signatures(cx, op.regions(cx))?;
    let mut state = retyped_state(cx, op, adaptor, &results)?;

    for _ in 0..op.regions(cx).len() {
        state.region(cx.create_region());
    }
    let new = cx.create(&mut state);
    for index in 0..op.regions(cx).len() {
        let (from, to) = (op.regions(cx)[index], new.regions(cx)[index]);
        cx.move_blocks(from, to);
    }
    for (block, types) in blocks {
        cx.convert_signature(block, &types);
    }
    if results.iter().all(|types| types.len() == 1) {
        cx.replace_op(op, new);
        return Some(());
    }
    let mut values = new.results(cx).iter().copied();
    let groups: Vec<Vec<_>> =
        results.iter().map(|types| values.by_ref().take(types.len()).collect()).collect();
    cx.replace_op_with_groups(op, &groups);
    Some(())
}

/// The parts of `op` but its regions, unless the new numbers of values do not fit its definition.
fn retyped_state(
    cx: &Context,
    op: Op,
    adaptor: &Adaptor,
    results: &[Vec<Type>],
) -> Option<OpState> {
    let mut state = OpState::resolved(op.name_ident(cx), op.def(cx));
    state.slots.copy_from_slice(op.slots(cx));
    state.attrs(cx, op.discardable_attrs(cx)).successors(op.successors(cx));
    let mut signature = (counts(adaptor.operands()), counts(results));
    if let Some(def) = op.def(cx) {
        for (group, declared) in def.operands.iter().enumerate() {
            state.operands(&flattened(declared, &adaptor.operands()[op.operand_range(cx, group)])?);
        }
        for (group, declared) in def.results.iter().enumerate() {
            state.results(&flattened(declared, &results[op.result_range(cx, group)])?);
        }
        for slot in [def.operand_sizes, def.result_sizes].into_iter().flatten() {
            state.slot(slot.into(), None);
        }
    } else {
        state.operands(&adaptor.operands().concat()).results(&results.concat());
    }
    if let Some(function) = op.cast::<FunctionOpInterface>(cx) {
        op.attr(cx, "function_type")?.as_type(cx)?.as_function(cx)?;
        let (inputs, outputs) = function.signature(cx);
        let inputs = adaptor.converter().convert_each(cx, inputs)?;
        let outputs = adaptor.converter().convert_each(cx, outputs)?;
        let ty = cx.function_type(&inputs.concat(), &outputs.concat());
        state.attr(cx, "function_type", cx.type_attr(ty));
        signature = (counts(&inputs), counts(&outputs));
    }
    for (name, counts) in [("arg_attrs", signature.0), ("res_attrs", signature.1)] {
        if let Some(spread) = op.attr(cx, name).and_then(|each| spread(cx, each, &counts)) {
            state.attr(cx, name, spread);
        }
    }
    Some(state)
}

fn counts<T>(groups: &[Vec<T>]) -> Vec<usize> {
    groups.iter().map(Vec::len).collect()
}

fn flattened<T: Clone>(declared: &ValueDef, groups: &[Vec<T>]) -> Option<Vec<T>> {
    let fits = declared.arity == Arity::Variadic || groups.iter().all(|group| group.len() == 1);
    fits.then(|| groups.concat())
}

/// The attributes of arguments or results, each repeated for the values that its own became.
fn spread(cx: &Context, each: Attr, counts: &[usize]) -> Option<Attr> {
    let each = each.as_array(cx)?;
    // The operands of an indirect call start with its callee, which has none.
    let counts = &counts[counts.len().checked_sub(each.len())?..];
    let repeated =
        each.iter().zip(counts).map(|(&attrs, &count)| std::iter::repeat_n(attrs, count));
    Some(cx.array_attr(repeated.flatten()))
}
