//! `affine.for`, `affine.if` and their terminator.

use odsgen_runtime::interfaces::{LoopLikeOpImpl, Speculatability, Speculate};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::{AffineForOp, AffineIfOp, AffineParallelOp, AffineYieldOp, AppliedMap, inputs};
use crate::dialects::regions::{parse_body, with_types};
use crate::interfaces::{RegionBranchOpImpl, RegionSuccessor};

/// One end of the range of an `affine.for`.
#[derive(Clone, Copy)]
struct Bound {
    side: &'static str,
    attribute: &'static str,
    /// What comes before a map with several results.
    prefix: &'static str,
}

const LOWER: Bound = Bound { side: "lower", attribute: "lowerBoundMap", prefix: "max" };
const UPPER: Bound = Bound { side: "upper", attribute: "upperBoundMap", prefix: "min" };

impl Bound {
    fn parse(self, parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let has_prefix = parser.eat(self.prefix);
        let (map, operands) = match parser.operands()?[..] {
            [] => self.parse_map(parser, has_prefix)?,
            [only] => (
                AffineMap::new(0, 1, [AffineExpr::Symbol(0)]),
                vec![parser.resolve(only, parser.index_type())?],
            ),
            _ => {
                return Err(
                    parser.error_at(parser.name_location(), "expected only one loop bound operand")
                );
            }
        };
        state.attr(parser, self.attribute, parser.affine_map_attr(map)).operands(&operands);
        Ok(())
    }

    fn parse_map(self, parser: &mut Parser, has_prefix: bool) -> Parsed<(AffineMap, Vec<Value>)> {
        let (location, bound) = (parser.location(), parser.attr_of_type(parser.index_type())?);
        if let Some(constant) = bound.as_i64(parser) {
            return Ok((AffineMap::constant(constant), Vec::new()));
        }
        let Some(map) = bound.as_affine_map(parser).cloned() else {
            return Err(parser.error_at(
                parser.name_location(),
                "expected valid affine map representation for loop bounds",
            ));
        };
        let operands = inputs::parse_for(parser, "affine map", map.dims, map.symbols)?;
        if map.results.len() > 1 && !has_prefix {
            let Self { side, prefix, .. } = self;
            let message = format!(
                "{side} loop bound affine map with multiple results requires '{prefix}' prefix"
            );
            return Err(parser.error_at(location, message));
        }
        Ok((map, operands))
    }

    fn print(self, printer: &mut Printer, attr: Attr, operands: &[Value]) {
        let Some(map) = attr.as_affine_map(printer.context()) else { return };
        match (&map.results[..], map.dims, operands) {
            (&[AffineExpr::Constant(constant)], 0, []) => _ = printer.integer(constant),
            ([AffineExpr::Symbol(_)], 0, &[operand]) => _ = printer.value(operand),
            ([_], ..) => inputs::print(printer, attr, map.dims, operands),
            _ => inputs::print(printer.text(self.prefix).text(" "), attr, map.dims, operands),
        }
    }

    fn verify(self, cx: &Context, op: Op, map: &AffineMap, operands: &[Value]) -> Verified {
        inputs::verify(cx, op, operands, map.dims)?;
        ensure!(
            cx,
            op,
            !map.results.is_empty(),
            "expected {} bound map to have at least one result",
            self.side
        );
        let fits = operands.len() == map.input_count();
        ensure!(cx, op, fits, "expected an operand for each input of the {} bound map", self.side);
        Ok(())
    }
}

impl CustomSyntax for AffineForOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let mut arguments = vec![parser.untyped_argument()?.with_type(parser.index_type())];
        parser.expect("=")?;
        LOWER.parse(parser, state)?;
        if !parser.eat("to") {
            return Err(parser.error("expected 'to' between bounds"));
        }
        UPPER.parse(parser, state)?;
        let mut step = parser.index_attr(1);
        if parser.eat("step") {
            let location = parser.location();
            step = parser.attr_of_type(parser.index_type())?;
            if step.as_i64(parser).is_none_or(|step| step < 0) {
                return Err(parser.error_at(
                    location,
                    "expected step to be representable as a positive signed integer",
                ));
            }
        }
        let ((carried, inits), types) = if parser.eat("iter_args") {
            (parser.assignments()?, parser.arrow_types()?)
        } else {
            Default::default()
        };
        if inits.len() != types.len() {
            let message = "mismatch between the number of loop-carried values and results";
            return Err(parser.error_at(parser.name_location(), message));
        }
        let inits = parser.resolve_all(&inits, &types, parser.name_location())?;
        state.attr(parser, "step", step).operands(&inits).results(&types);
        arguments.extend(with_types(carried, &types));
        parse_body(parser, state, &arguments, "affine.yield")?;
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let (arguments, inits) = (self.region(cx).arguments(cx), self.inits(cx));
        printer.text(" ").untyped_argument(arguments[0]).text(" = ");
        LOWER.print(printer, self.lower_bound_map_attr(cx), self.lower_bound_operands(cx));
        UPPER.print(
            printer.text(" to "),
            self.upper_bound_map_attr(cx),
            self.upper_bound_operands(cx),
        );
        if self.step(cx) != 1 {
            printer.text(" step ").integer(self.step(cx));
        }
        if !inits.is_empty() {
            printer.text(" iter_args").assignments(&arguments[1..], inits);
            printer.text(" -> (").types_of_values(self.results(cx)).text(")");
        }
        printer.text(" ").region(self.region(cx), RegionStyle::BODY.terminator(!inits.is_empty()));
        printer
            .op_attr_dict(self, &[LOWER.attribute, UPPER.attribute, "step", "operandSegmentSizes"]);
    }
}

impl VerifyRegions for AffineForOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let arguments = self.region(cx).arguments(cx);
        let inits = self.inits(cx);
        let results = self.results(cx);
        let has_counter = arguments.first().is_some_and(|counter| counter.ty(cx).is_index(cx));
        ensure!(
            cx,
            self,
            has_counter,
            "expected body to have a single index argument for the induction variable"
        );
        ensure!(
            cx,
            self,
            self.step(cx) >= 0,
            "expected step to be representable as a positive signed integer"
        );
        LOWER.verify(cx, *self, self.lower_bound_map(cx), self.lower_bound_operands(cx))?;
        UPPER.verify(cx, *self, self.upper_bound_map(cx), self.upper_bound_operands(cx))?;
        let carried = &arguments[1..];
        ensure!(
            cx,
            self,
            inits.len() == results.len(),
            "mismatch between the number of loop-carried values and results"
        );
        ensure!(
            cx,
            self,
            carried.len() == results.len(),
            "mismatch between the number of basic block args and results"
        );
        Ok(())
    }
}

impl RegionBranchOpImpl for AffineForOp {
    fn region_successors(self, cx: &Context, _: Option<Region>) -> Vec<RegionSuccessor<'_>> {
        let body = RegionSuccessor::enter(self.region(cx), self.iteration_arguments(cx));
        vec![body, RegionSuccessor::leave(cx, self)]
    }

    fn entry_operands(self, cx: &Context, _: Option<Region>) -> &[Value] {
        self.inits(cx)
    }
}

impl RegionBranchOpImpl for AffineIfOp {
    fn region_successors(self, cx: &Context, from: Option<Region>) -> Vec<RegionSuccessor<'_>> {
        RegionSuccessor::of_choice(cx, self, from)
    }
}

impl Speculate for AffineForOp {
    /// With any other step, the counter may overflow and the loop never end.
    fn speculatability(self, cx: &Context) -> Speculatability {
        if self.step(cx) == 1 { Speculatability::Recursively } else { Speculatability::Never }
    }
}

impl AffineForOp {
    /// Creates a loop from the greatest result of `lower` up to the least of `upper`. `body` gets
    /// the counter and the carried values, and returns their next values.
    pub fn create(
        cx: &mut Rewriter,
        [lower, upper]: [&AppliedMap; 2],
        step: i64,
        inits: &[Value],
        body: impl FnOnce(&mut Rewriter, Value, &[Value]) -> Vec<Value>,
    ) -> Self {
        let carried = cx.types_of(inits);
        let op = Self::builder(&lower.map(), &upper.map(), step)
            .lower_bound_operands(&lower.operands())
            .upper_bound_operands(&upper.operands())
            .inits(inits)
            .results_types(&carried)
            .build(cx);
        let types = [&[cx.index_type()], &carried[..]].concat();
        cx.build_block(op.region(cx), &types, |cx, block| {
            let arguments = block.arguments(cx).to_vec();
            let next = body(cx, arguments[0], &arguments[1..]);
            AffineYieldOp::builder().operands(&next).build(cx);
        });
        op
    }

    /// The lower and the upper bound.
    pub fn bounds(self, cx: &Context) -> [AppliedMap; 2] {
        [
            AppliedMap::new(self.lower_bound_map(cx), self.lower_bound_operands(cx)),
            AppliedMap::new(self.upper_bound_map(cx), self.upper_bound_operands(cx)),
        ]
    }

    /// Sets the lower bound.
    pub fn set_lower_bound(self, cx: &mut Rewriter, bound: &AppliedMap) {
        self.set_lower_bound_map(cx, &bound.map());
        self.set_lower_bound_operands(cx, &bound.operands());
    }

    /// Sets the upper bound.
    pub fn set_upper_bound(self, cx: &mut Rewriter, bound: &AppliedMap) {
        self.set_upper_bound_map(cx, &bound.map());
        self.set_upper_bound_operands(cx, &bound.operands());
    }
}

impl LoopLikeOpImpl for AffineForOp {
    fn induction_variables(self, cx: &Context) -> &[Value] {
        self.region(cx).arguments(cx).get(..1).unwrap_or_default()
    }

    fn inits(self, cx: &Context) -> &[Value] {
        AffineForOp::inits(self, cx)
    }

    fn iteration_arguments(self, cx: &Context) -> &[Value] {
        self.region(cx).arguments(cx).get(1..).unwrap_or_default()
    }
}

impl CustomSyntax for AffineIfOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, condition) = (parser.location(), parser.attr()?);
        let counts = condition.as_integer_set(parser).map(|set| (set.dims, set.symbols));
        let (dims, symbols) = counts
            .ok_or_else(|| parser.error_at(location, "invalid kind of attribute specified"))?;
        state.attr(parser, "condition", condition).operands(&inputs::parse_for(
            parser,
            "integer set",
            dims,
            symbols,
        )?);
        state.results(&parser.optional_arrow_types()?);
        parse_body(parser, state, &[], "affine.yield")?;
        if parser.eat("else") {
            parse_body(parser, state, &[], "affine.yield")?;
        } else {
            state.region(parser.empty_region());
        }
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let (condition, results) = (self.condition_attr(cx), cx.types_of(self.results(cx)));
        let dims = condition.as_integer_set(cx).map_or(0, |set| set.dims);
        inputs::print(printer.text(" "), condition, dims, self.operands(cx));
        let style = RegionStyle::BODY.terminator(!results.is_empty());
        printer.optional_arrow_types(&results).text(" ").region(self.then_region(cx), style);
        if !self.else_region(cx).is_empty(cx) {
            printer.text(" else ").region(self.else_region(cx), style);
        }
        printer.op_attr_dict(self, &["condition"]);
    }
}

impl Verify for AffineIfOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(set) = self.condition_attr(cx).as_integer_set(cx) else { return Ok(()) };

        let fits = self.operands(cx).len() == set.input_count();
        ensure!(
            cx,
            self,
            fits,
            "operand count and condition integer set dimension and symbol count must match"
        );
        inputs::verify(cx, *self, self.operands(cx), set.dims)
    }
}

impl Verify for AffineYieldOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(parent) = self.parent_op(cx).filter(|parent| parent.def(cx).is_some()) else {
            return Ok(());
        };
        let is_affine = parent.is::<AffineForOp>(cx)
            || parent.is::<AffineIfOp>(cx)
            || parent.is::<AffineParallelOp>(cx);
        ensure!(cx, self, is_affine, "only terminates affine.if/for/parallel regions");
        let (found, wanted) = (cx.types_of(self.operands(cx)), cx.types_of(parent.results(cx)));
        let message = "parent of yield must have same number of results as the yield operands";
        ensure!(cx, self, found.len() == wanted.len(), "{message}");
        ensure!(cx, self, found == wanted, "types mismatch between yield op and its parent");
        Ok(())
    }
}
