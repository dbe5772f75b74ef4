//! `affine.parallel`.

use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;
use odsgen_runtime::{AffineExpr, AffineMap, DefinedEnum, Signedness, TypeKind};

use super::indices::Inputs;
use super::{AffineParallelOp, inputs};
use crate::dialects::arith::AtomicRMWKind as Kind;
use crate::dialects::regions::{parse_body, parse_induction_variables};

/// The lower or the upper bounds of all loops. Each loop has a group of results of the map.
pub(super) struct Bounds<'a> {
    side: &'static str,
    pub map: &'a AffineMap,
    pub groups: Vec<i64>,
    pub operands: &'a [Value],
}

/// What comes before a group of several bounds.
fn prefix(side: &str) -> &'static str {
    if side == "lower" { "max" } else { "min" }
}

fn parse_bounds(parser: &mut Parser, state: &mut OpState, side: &str) -> Parsed<Vec<Value>> {
    let (mut inputs, mut results) = (Inputs::default(), Vec::new());
    let groups = parser.list("(", ")", |parser| {
        let (map, operands) = if parser.eat(prefix(side)) {
            parser.affine_map_of_operands("(", ")")?
        } else {
            let (bound, dims, symbols) = parser.affine_expr_of_operands()?;
            (
                AffineMap::new(dims.len() as u32, symbols.len() as u32, [bound]),
                [dims, symbols].concat(),
            )
        };
        results.extend(inputs.adopt(&map, &parser.resolve_each(&operands, parser.index_type())?));
        Ok(map.results.len() as i64)
    })?;
    let (map, operands) = inputs.into_map(results);
    state.attr(parser, &format!("{side}BoundsMap"), parser.affine_map_attr(map));
    let ty = parser.tensor_type(&[groups.len() as i64], parser.int_type(32));
    if let Some(groups) = parser.dense_i64_attr(ty, &groups) {
        state.attr(parser, &format!("{side}BoundsGroups"), groups);
    }
    Ok(operands)
}

impl Bounds<'_> {
    fn print(&self, printer: &mut Printer) {
        let (dims, symbols) = self.operands.split_at(self.map.dims as usize);
        let mut rest = &self.map.results[..];
        printer.text("(").separated(&self.groups, |printer, &count| {
            let group = rest.split_off(..count as usize).unwrap_or_default();
            let (name, open, close) =
                if count == 1 { ("", "", "") } else { (prefix(self.side), "(", ")") };
            printer.text(name).text(open);
            printer
                .separated(group, |printer, bound| {
                    printer.affine_expr_of_operands(bound, dims, symbols)
                })
                .text(close)
        });
        printer.text(")");
    }

    fn verify_groups(&self, cx: &Context, op: Op) -> Verified {
        let (side, total) = (self.side, self.groups.iter().sum::<i64>());
        let has_each = self.groups.iter().all(|&count| count > 0);
        ensure!(cx, op, has_each, "expected {side} bound map to have at least one result");
        ensure!(
            cx,
            op,
            total == self.map.results.len() as i64,
            "expected {side} bounds map to have {total} results"
        );
        let fits = self.operands.len() == self.map.input_count();
        ensure!(cx, op, fits, "expected an operand for each input of the {side} bounds map");
        Ok(())
    }
}

impl AffineParallelOp {
    pub(super) fn bounds(self, cx: &Context) -> [Bounds<'_>; 2] {
        let (lower_map, operands) = (self.lower_bounds_map(cx), self.map_operands(cx));
        let (lower, upper) = operands.split_at(operands.len().min(lower_map.input_count()));
        let sizes = |groups: Attr| groups.i64_elements(cx).into_iter().flatten().collect();
        [
            Bounds {
                side: "lower",
                map: lower_map,
                groups: sizes(self.lower_bounds_groups_attr(cx)),
                operands: lower,
            },
            Bounds {
                side: "upper",
                map: self.upper_bounds_map(cx),
                groups: sizes(self.upper_bounds_groups_attr(cx)),
                operands: upper,
            },
        ]
    }

    pub(super) fn kinds(self, cx: &Context) -> impl Iterator<Item = Kind> {
        let entries = self.reductions_attr(cx).as_array(cx).into_iter().flatten();
        entries.filter_map(|kind| Kind::from_value(kind.as_u64(cx)?))
    }
}

fn parse_reduction(parser: &mut Parser) -> Parsed<Attr> {
    let (location, word) = (parser.location(), parser.string()?);
    let kind = word
        .parse::<Kind>()
        .map_err(|_| parser.error_at(location, format!("invalid reduction value: {word:?}")))?;
    Ok(parser.i64_attr(kind.value() as i64))
}

impl CustomSyntax for AffineParallelOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let counters = parse_induction_variables(parser)?;
        let lower = parser.expect("=").and_then(|()| parse_bounds(parser, state, "lower"))?;
        let upper = parser.expect("to").and_then(|()| parse_bounds(parser, state, "upper"))?;
        let steps = match parser.eat("step") {
            true => parser
                .affine_map_of_operands("(", ")")?
                .0
                .results
                .iter()
                .map(AffineExpr::as_constant)
                .collect(),
            false => Some(vec![1; counters.len()]),
        };
        let steps = steps.ok_or_else(|| {
            parser.error_at(parser.name_location(), "steps must be constant integers")
        })?;
        let kinds =
            if parser.eat("reduce") { parser.list("(", ")", parse_reduction)? } else { Vec::new() };
        state.attr(
            parser,
            "steps",
            parser.array_attr(steps.into_iter().map(|step| parser.i64_attr(step))),
        );
        state.attr(parser, "reductions", parser.array_attr(kinds));
        state.operands(&[lower, upper].concat()).results(&parser.optional_arrow_types()?);
        parse_body(parser, state, &counters, "affine.yield")?;
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let ([lower, upper], steps, results) = (self.bounds(cx), self.steps(cx), self.results(cx));
        lower.print(printer.text(" (").values(self.region(cx).arguments(cx)).text(") = "));
        upper.print(printer.text(" to "));
        if steps.iter().any(|&step| step != 1) {
            let constants = steps.iter().map(|&step| AffineExpr::Constant(step));
            printer
                .text(" step (")
                .separated(constants, |printer, step| write!(printer, "{step}"))
                .text(")");
        }
        if !results.is_empty() {
            printer
                .text(" reduce (")
                .separated(self.kinds(cx), |printer, kind| printer.string(kind.to_string()));
            printer.text(") -> (").types_of_values(results).text(")");
        }
        printer
            .text(" ")
            .region(self.region(cx), RegionStyle::BODY.terminator(!results.is_empty()));
        printer.attr_dict(self.discardable_attrs(cx), &[]);
    }
}

fn can_reduce(cx: &Context, kind: Kind, ty: Type) -> bool {
    let has_sign = |wanted| match ty.kind(cx) {
        TypeKind::Integer { signedness, .. } => *signedness == wanted,
        _ => false,
    };
    match kind {
        Kind::Assign => true,
        Kind::Addf | Kind::Mulf | Kind::Maximumf | Kind::Minimumf => ty.is_float(cx),
        Kind::Maxs | Kind::Mins => has_sign(Signedness::Signed),
        Kind::Maxu | Kind::Minu => has_sign(Signedness::Unsigned),
        Kind::Addi | Kind::Muli | Kind::Andi | Kind::Ori => ty.is_integer(cx),
        Kind::Maxnumf | Kind::Minnumf | Kind::Xori => false,
    }
}

impl Verify for AffineParallelOp {
    fn verify(self, cx: &Context) -> Verified {
        let (loops, steps) = (self.region(cx).arguments(cx).len(), self.steps(cx).len());
        // These are counted first, since a splat may stand for more groups than memory holds.
        let [lower, upper] = [self.lower_bounds_groups_attr(cx), self.upper_bounds_groups_attr(cx)]
            .map(|groups| groups.ty(cx).and_then(|ty| ty.element_count(cx)).unwrap_or(0) as usize);
        ensure!(
            cx,
            self,
            [lower, upper, steps] == [loops; 3],
            "the number of region arguments ({loops}) and the number of map groups for lower \
             ({lower}) and upper bound \
             ({upper}), and the number of steps ({steps}) must all match"
        );
        let (bounds, results) = (self.bounds(cx), self.results(cx));
        bounds.iter().try_for_each(|bounds| bounds.verify_groups(cx, *self))?;
        ensure!(
            cx,
            self,
            self.kinds(cx).count() == results.len(),
            "a reduction must be specified for each output"
        );
        let fit =
            self.kinds(cx).zip(results).all(|(kind, result)| can_reduce(cx, kind, result.ty(cx)));
        ensure!(cx, self, fit, "result type cannot match reduction attribute");
        bounds
            .iter()
            .try_for_each(|bounds| inputs::verify(cx, *self, bounds.operands, bounds.map.dims))
    }
}

impl LoopLikeOpImpl for AffineParallelOp {
    fn induction_variables(self, cx: &Context) -> &[Value] {
        self.region(cx).arguments(cx)
    }
}
