//! `map`, `reduce`, `transpose` and `broadcast`: the structured ops whose result types follow from
//! their inits.

use odsgen_runtime::AffineMap;
use odsgen_runtime::hooks::NameBlockArguments;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{RegionStyle, is_word};

use super::structured::{iterators_writing, structured_ops};
use super::{
    BroadcastOp, IteratorType, LinalgOpImpl, MapOp, ReduceOp, TransposeOp, YieldOp, syntax,
};
use crate::dialects::arith::FastMathFlagsAttr;
use crate::dialects::shaped::{element_of, listed, quoted, shape_of};

/// How one of these ops is written.
#[derive(Clone, Copy)]
struct Syntax {
    /// The integer list that follows the operands.
    list: Option<&'static str>,
    /// Whether the body is written, in full or as the name of its one op. Otherwise it yields the
    /// input.
    has_body: bool,
}

impl Syntax {
    /// What the one op of a short body takes: the inputs, after the init if there is a list of
    /// reduced dimensions.
    fn short_operands(self, arguments: &[Value]) -> Vec<Value> {
        let Some((&init, inputs)) = arguments.split_last() else { return Vec::new() };
        self.list.map(|_| init).into_iter().chain(inputs.iter().copied()).collect()
    }

    fn parse_short_body(parser: &mut Parser) -> Parsed<OpState> {
        let name = parser.keyword()?;
        let mut payload = OpState::new(parser, name);
        parser.attr_dict_into(&mut payload)?;
        parser.expect("}").map(|()| payload)
    }

    fn parse(self, parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let payload = (self.has_body && parser.eat("{"))
            .then(|| Self::parse_short_body(parser))
            .transpose()?;
        let [inputs, inits] = syntax::parse_operands(parser, state)?;
        let mut results = parser.types_of(&inits);
        results.retain(|ty| ty.is_tensor(parser) && ty.rank(parser).is_some());
        if let Some(name) = self.list {
            parser.expect(name)?;
            parser.expect("=")?;
            let integers = parser.list("[", "]", |parser| parser.integer())?;
            state.attr(parser, name, parser.i64_array_attr(&integers));
        }
        parser.attr_dict_into(state.results(&results))?;
        let types: Vec<_> =
            inputs.iter().chain(&inits).map(|&operand| element_of(parser, operand)).collect();
        let region = if self.has_body && payload.is_none() {
            let arguments = parser.list("(", ")", |parser| parser.argument())?;
            parser.region(&arguments)?
        } else {
            self.implied_body(&mut parser.rewriter(), &types, payload)
        };
        state.region(region);
        Ok(())
    }

    fn implied_body(self, cx: &mut Rewriter, types: &[Type], payload: Option<OpState>) -> Region {
        let region = cx.create_region();
        cx.build_block(region, types, |cx, block| {
            let mut values = block.arguments(cx).to_vec();
            if let (Some(mut payload), Some(&ty)) = (payload, types.last()) {
                let op = cx.create(payload.operands(&self.short_operands(&values)).results(&[ty]));
                values = op.results(cx).to_vec();
            }
            YieldOp::builder().values(&values[..values.len().min(1)]).build(cx);
        });
        region
    }

    /// The one op of `body`, if its name and attributes say all that there is to say.
    fn short_body(self, cx: &Context, body: Block) -> Option<Op> {
        let (payload, end) = (body.first_op(cx)?, body.last_op(cx)?);
        let has_more =
            !payload.regions(cx).is_empty() || payload.unregistered_properties(cx).is_some();
        let is_plain = is_word(payload.name(cx)) && !has_more && payload.next(cx) == Some(end);
        let is_yielded = payload.results(cx).len() == 1 && end.operands(cx) == payload.results(cx);
        let operands = payload.operands(cx);
        (is_plain
            && is_yielded
            && !operands.is_empty()
            && operands == self.short_operands(body.arguments(cx)))
        .then_some(payload)
    }

    fn print(self, printer: &mut Printer, op: Op) {
        let cx = printer.context();
        let region = op.regions(cx)[0];
        let payload =
            region.entry(cx).filter(|_| self.has_body).and_then(|body| self.short_body(cx, body));
        if let Some(payload) = payload {
            let mut attrs = payload.attrs(cx);
            attrs.retain(|entry| {
                !entry
                    .value
                    .cast::<FastMathFlagsAttr>(cx)
                    .is_some_and(|flags| flags.value(cx).is_empty())
            });
            printer.text(" { ").text(payload.name(cx)).attr_dict(&attrs, &[]).text(" }");
        }
        syntax::print_operands(printer, op);
        if let Some(name) = self.list {
            let integers =
                op.attr(cx, name).and_then(|list| list.as_i64_array(cx)).unwrap_or_default();
            write!(printer, " {name} = [{}] ", listed(integers));
        }
        printer.op_attr_dict(op, self.list.as_slice());
        if self.has_body && payload.is_none() {
            printer.indent().newline().text("(");
            printer.separated(region.arguments(cx), |printer, &argument| {
                printer.argument(argument, &[])
            });
            printer.text(") ").region(region, RegionStyle::BODY).dedent();
        }
    }
}

macro_rules! primitive_ops {
    ($($op:ty: $syntax:expr;)*) => {$(
        structured_ops!($op);

        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                $syntax.parse(parser, state)
            }

            fn print(self, printer: &mut Printer) {
                $syntax.print(printer, *self);
            }
        }

        impl LinalgOpImpl for $op {
            fn indexing_maps(self, cx: &Context) -> Vec<AffineMap> {
                let ([input, init], inits) = (self.maps(cx), self.operand_range(cx, 1));
                let map_at = |position| if inits.contains(&position) { &init } else { &input };
                (0..inits.end).map(map_at).cloned().collect()
            }

            fn iterator_types(self, cx: &Context) -> Vec<IteratorType> {
                iterators_writing(&self.maps(cx)[1])
            }
        }
    )*};
}

primitive_ops! {
    MapOp: Syntax { list: None, has_body: true };
    ReduceOp: Syntax { list: Some("dimensions"), has_body: true };
    TransposeOp: Syntax { list: Some("permutation"), has_body: false };
    BroadcastOp: Syntax { list: Some("dimensions"), has_body: false };
}

/// The map of an operand that has each dimension of `full` but the `dropped` ones.
fn map_without(cx: &Context, full: Option<&Value>, dropped: &[i64]) -> AffineMap {
    let rank = full.map_or(0, |&full| shape_of(cx, full).len() as u32);
    AffineMap::of_dims(rank, (0..rank).filter(|&position| !dropped.contains(&position.into())))
}

/// The entries of `shape` at the positions that are not `dropped`, each with its position.
fn kept_sizes<'a>(shape: &'a [i64], dropped: &'a [i64]) -> impl Iterator<Item = (i64, i64)> + 'a {
    (0..).zip(shape.iter().copied()).filter(|(position, _)| !dropped.contains(position))
}

impl MapOp {
    /// The maps of an input and of an init.
    fn maps(self, cx: &Context) -> [AffineMap; 2] {
        [(); 2].map(|()| map_without(cx, self.operands(cx).last(), &[]))
    }
}

impl NameBlockArguments for MapOp {
    fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        syntax::name_arguments(cx, *self, "init", name);
    }
}

impl Verify for MapOp {
    fn verify(self, cx: &Context) -> Verified {
        let (inputs, arguments) = (self.inputs(cx), self.mapper(cx).arguments(cx));
        let (count, arity) = (inputs.len() + 1, arguments.len());
        ensure!(
            cx,
            self,
            count == arity,
            "expects number of operands to match the arity of mapper, but got: {count} and {arity}"
        );
        for (&input, argument) in inputs.iter().zip(arguments) {
            let (element, ty) = (element_of(cx, input), argument.ty(cx));
            let (own, other) = (quoted(cx, element), quoted(cx, ty));
            ensure!(
                cx,
                self,
                element == ty,
                "expected element type of input {own} to match bbArg type {other}"
            );
        }
        let wanted = shape_of(cx, self.init(cx));
        for found in inputs.iter().map(|&input| shape_of(cx, input)) {
            ensure!(
                cx,
                self,
                found == wanted,
                "expected shape of input ({}) to match shape of output ({})",
                listed(found),
                listed(wanted)
            );
        }
        Ok(())
    }
}

impl ReduceOp {
    fn maps(self, cx: &Context) -> [AffineMap; 2] {
        [&[], self.dimensions(cx)]
            .map(|dropped| map_without(cx, self.operands(cx).first(), dropped))
    }
}

impl NameBlockArguments for ReduceOp {
    fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        syntax::name_arguments(cx, *self, "init", name);
    }
}

impl Verify for ReduceOp {
    fn verify(self, cx: &Context) -> Verified {
        let inputs = self.inputs(cx);
        let inits = self.inits(cx);
        let reduced = self.dimensions(cx);
        ensure!(
            cx,
            self,
            !inputs.is_empty() && inputs.len() == inits.len(),
            "expects at least one input, and an init for each"
        );
        for (noun, values) in [("input", inputs), ("output", inits)] {
            for (index, &value) in values.iter().enumerate() {
                ensure!(
                    cx,
                    self,
                    shape_of(cx, value) == shape_of(cx, values[0]),
                    "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is \
                     not equal to the shape at {noun}-index 0."
                );
            }
        }
        let (shape, found) = (shape_of(cx, inputs[0]), shape_of(cx, inits[0]));
        let last = shape.len() as i64 - 1;
        let are_in_range = reduced.iter().all(|dimension| (0..=last).contains(dimension));
        ensure!(
            cx,
            self,
            are_in_range,
            "dimensions for reduction should be in the range [0, {last}]."
        );
        let kept: Vec<_> = kept_sizes(shape, reduced).map(|(_, size)| size).collect();
        let (count, rank) = (kept.len(), found.len());
        ensure!(
            cx,
            self,
            count == rank,
            "number of dimensions after reduction {count} doesn't match the init rank {rank}"
        );
        ensure!(
            cx,
            self,
            kept == found,
            "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
            listed(found),
            listed(&kept)
        );
        let (operands, arguments) = (self.operands(cx), self.combiner(cx).arguments(cx));
        ensure!(
            cx,
            self,
            operands.len() == arguments.len(),
            "mismatching number of operands and block arguments"
        );
        for (position, (&operand, argument)) in operands.iter().zip(arguments).enumerate() {
            let (element, ty) = (element_of(cx, operand), argument.ty(cx));
            ensure!(
                cx,
                self,
                element == ty,
                "{} element type {} does not match corresponding block argument type {}",
                if position < inputs.len() { "input" } else { "output" },
                quoted(cx, element),
                quoted(cx, ty)
            );
        }
        Ok(())
    }
}

/// For each position, where `order` has it; `None` unless `order` is a permutation.
pub(super) fn inverse(order: &[i64]) -> Option<Vec<u32>> {
    let mut places = vec![None; order.len()];
    for (place, &position) in (0..).zip(order) {
        *places.get_mut(usize::try_from(position).ok()?)? = Some(place);
    }
    places.into_iter().collect()
}

impl TransposeOp {
    fn maps(self, cx: &Context) -> [AffineMap; 2] {
        let places = inverse(self.permutation(cx)).unwrap_or_default();
        [
            AffineMap::of_dims(places.len() as u32, places),
            map_without(cx, self.operands(cx).last(), &[]),
        ]
    }
}

impl Verify for TransposeOp {
    fn verify(self, cx: &Context) -> Verified {
        let order = self.permutation(cx);
        let input = shape_of(cx, self.input(cx));
        let init = shape_of(cx, self.init(cx));
        let (count, rank) = (order.len(), input.len());
        ensure!(cx, self, inverse(order).is_some(), "permutation is not valid");
        ensure!(
            cx,
            self,
            rank == init.len(),
            "input rank {rank} does not match init rank {}",
            init.len()
        );
        ensure!(
            cx,
            self,
            rank == count,
            "size of permutation {count} does not match the argument rank {rank}"
        );
        for (index, (&from, &found)) in order.iter().zip(init).enumerate() {
            let wanted = input[from as usize];
            ensure!(
                cx,
                self,
                found == wanted,
                "dim(result, {index}) = {found} doesn't match dim(input, permutation[{index}]) = \
                 {wanted}"
            );
        }
        Ok(())
    }
}

impl BroadcastOp {
    fn maps(self, cx: &Context) -> [AffineMap; 2] {
        [self.dimensions(cx), &[]].map(|dropped| map_without(cx, self.operands(cx).last(), dropped))
    }
}

impl Verify for BroadcastOp {
    fn verify(self, cx: &Context) -> Verified {
        let added = self.dimensions(cx);
        let input = shape_of(cx, self.input(cx));
        let init = shape_of(cx, self.init(cx));
        let own = input.len();
        let count = added.len();
        let rank = init.len();
        ensure!(
            cx,
            self,
            own + count == rank,
            "input rank plus added dimensions does not match init rank. input rank: {own}, \
             dimensions size: {count}, init rank: {rank}"
        );
        let last = rank as i64 - 1;
        for (index, dimension) in added.iter().enumerate() {
            let is_in_range = (0..=last).contains(dimension);
            ensure!(
                cx,
                self,
                is_in_range,
                "dimension {index} is out of range. expected range: [0, {last}], got: {dimension}"
            );
        }
        for (index, (&size, (position, wanted))) in
            input.iter().zip(kept_sizes(init, added)).enumerate()
        {
            ensure!(
                cx,
                self,
                size == wanted,
                "input dim {index} should match init dim {position}. input: {size}, init: {wanted}"
            );
        }
        Ok(())
    }
}
