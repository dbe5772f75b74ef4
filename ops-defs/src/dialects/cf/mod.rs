//! Branches between the blocks of a region.

mod canonical;
pub(super) mod evaluate;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use odsgen_runtime::interfaces::BranchOpImpl;
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("cf");

impl BranchOpImpl for BranchOp {
    fn successor_operands(self, cx: &Context, _: usize) -> Range<usize> {
        0..self.operands(cx).len()
    }
}

impl BranchOpImpl for CondBranchOp {
    fn successor_operands(self, cx: &Context, successor: usize) -> Range<usize> {
        let middle = 1 + self.true_dest_operands(cx).len();
        if successor == 0 { 1..middle } else { middle..self.operands(cx).len() }
    }
}

impl crate::interfaces::WeightedBranchOpImpl for CondBranchOp {
    fn weights(self, cx: &Context) -> &[i32] {
        self.branch_weights(cx).unwrap_or_default()
    }
}

impl SwitchOp {
    fn cases(self, cx: &Context) -> impl Iterator<Item = Attr> {
        self.case_values_attr(cx).and_then(|values| values.elements(cx)).into_iter().flatten()
    }
}

/// The running sums of each `case_operand_segments` that was asked about. Adding the sizes up for
/// each successor would cost the square of their number.
#[derive(Default)]
struct CaseEnds(RefCell<HashMap<Attr, Vec<usize>>>);

impl BranchOpImpl for SwitchOp {
    fn successor_operands(self, cx: &Context, successor: usize) -> Range<usize> {
        let first = 1 + self.default_operands(cx).len();
        let Some(case) = successor.checked_sub(1) else { return 1..first };
        let sizes = self.case_operand_segments(cx);
        let mut known = cx.shared::<CaseEnds>().0.borrow_mut();
        let ends = known.entry(self.case_operand_segments_attr(cx)).or_insert_with(|| {
            let add = |sum: &mut usize, &size: &i32| {
                *sum += size as usize;
                Some(*sum)
            };
            sizes.iter().scan(0, add).collect()
        });
        let end = first + ends.get(case).or(ends.last()).unwrap_or(&0);
        end - sizes.get(case).map_or(0, |&size| size as usize)..end
    }
}

impl Verify for SwitchOp {
    fn verify(self, cx: &Context) -> Verified {
        let ty = self.case_values_attr(cx).and_then(|values| values.ty(cx));
        let destinations = self.case_destinations(cx).len();
        let flag = self.flag(cx).ty(cx);
        let cases = ty.and_then(|ty| ty.element_count(cx)).unwrap_or(0);
        let element = ty.map_or(flag, |ty| ty.element_type_or_self(cx));
        ensure!(
            cx,
            self,
            flag == element,
            "'flag' type ('{}') should match case value type ('{}')",
            flag.display(cx),
            element.display(cx)
        );
        ensure!(
            cx,
            self,
            cases == destinations as i64,
            "number of case values ({cases}) should match number of case destinations \
             ({destinations})"
        );
        Ok(())
    }
}

/// `: ^block`, with `(%a : type)` if it takes operands.
fn parse_destination(parser: &mut Parser, state: &mut OpState) -> Parsed<Vec<Value>> {
    parser.expect(":")?;
    state.successors(&[parser.successor()?]);
    if !parser.eat("(") {
        return Ok(Vec::new());
    }
    let (location, operands) = (parser.location(), parser.operands()?);
    let types = if operands.is_empty() { Vec::new() } else { parser.colon_types()? };
    parser.expect(")")?;
    parser.resolve_all(&operands, &types, location)
}

impl CustomSyntax for SwitchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (flag, ty) = (parser.operand()?, parser.colon_type()?);
        [",", "[", "default"].into_iter().try_for_each(|literal| parser.expect(literal))?;
        let defaults = parse_destination(parser, state)?;
        let (mut cases, mut groups) = (Vec::new(), Vec::new());
        while parser.eat(",") {
            cases.push(parser.integer::<i128>().map(|case| parser.int_attr(ty, case))?);
            groups.push(parse_destination(parser, state)?);
        }
        parser.expect("]")?;
        let sizes: Vec<_> = groups.iter().map(|group| group.len() as i32).collect();
        state.attr(parser, "case_operand_segments", parser.i32_array_attr(&sizes));
        if let Some(values) = parser
            .dense_attr(parser.vector_type(&[cases.len() as i64], ty), &cases)
            .filter(|_| !cases.is_empty())
        {
            state.attr(parser, "case_values", values);
        }
        state.operands(&[parser.resolve(flag, ty)?]).operands(&defaults).operands(&groups.concat());
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let destination = |printer: &mut Printer, index: usize| {
            let operands = &self.operands(cx)[self.successor_operands(cx, index)];
            printer.text(": ").successor(self.successors(cx)[index]);
            if !operands.is_empty() {
                printer.text("(").values(operands).text(" : ").types_of_values(operands).text(")");
            }
        };
        printer
            .text(" ")
            .value(self.flag(cx))
            .text(" : ")
            .ty(self.flag(cx).ty(cx))
            .text(", [")
            .newline();
        destination(printer.text("  default"), 0);
        for (index, case) in self.cases(cx).enumerate() {
            destination(
                printer.text(",").newline().text("  ").integer(case.as_u64(cx).unwrap_or(u64::MAX)),
                index + 1,
            );
        }
        if self.case_values_attr(cx).is_some() {
            printer.newline();
        }
        printer
            .text("]")
            .op_attr_dict(self, &["operandSegmentSizes", "case_operand_segments", "case_values"]);
    }
}
