//! Copies that run in the background.

use odsgen_runtime::AffineMap;
use odsgen_runtime::interfaces::{EffectKind, Resource};
use odsgen_runtime::prelude::*;

use super::access::{parse_address, print_address};
use super::{AffineDmaStartOp, AffineDmaWaitOp, inputs};
use crate::dialects::shaped::is_ranked_memref;

pub(super) const START_MAPS: [&str; 3] = ["src_map", "dst_map", "tag_map"];
const WAIT_MAPS: [&str; 1] = ["tag_map"];

/// A map, and a buffer followed by the operands of that map.
type Address<'a> = (&'a AffineMap, &'a [Value]);

/// An address for each of the maps `names`, and the counts that follow them.
pub(super) fn split<'a>(
    cx: &'a Context,
    op: Op,
    names: &[&str],
) -> Verified<(Vec<Address<'a>>, &'a [Value])> {
    let mut rest = op.operands(cx);
    let address = |name: &&str| {
        let map = op.attr(cx, name).and_then(|map| map.as_affine_map(cx));
        let map = map.ok_or_else(|| op.error(cx, format!("requires attribute '{name}'")))?;
        let operands = rest
            .split_off(..=map.input_count())
            .ok_or_else(|| op.error(cx, "incorrect number of operands"))?;
        Ok((map, operands))
    };
    Ok((names.iter().map(address).collect::<Verified<_>>()?, rest))
}

fn parse(parser: &mut Parser, state: &mut OpState, names: &[&str]) -> Parsed<()> {
    let mut addresses = Vec::new();
    for name in names {
        addresses.push(parse_address(parser, state, name)?);
        parser.expect(",")?;
    }
    let mut counts = vec![parser.operand()?];
    // LLVM takes a comma that no stride follows.
    if names != WAIT_MAPS && parser.eat(",") {
        counts.extend(parser.operands()?);
    }
    if !matches!(counts.len(), 1 | 3) {
        return Err(parser.error_at(parser.name_location(), "expected two stride related operands"));
    }
    let types = parser.colon_types()?;
    if types.len() != names.len() {
        let wanted = if names == WAIT_MAPS { "expected one type" } else { "expected three types" };
        return Err(parser.error_at(parser.name_location(), wanted));
    }
    for ((buffer, indices), ty) in addresses.into_iter().zip(types) {
        state.operands(&[parser.resolve(buffer, ty)?]).operands(&indices);
    }
    state.operands(&parser.resolve_each(&counts, parser.index_type())?);
    Ok(())
}

fn print(printer: &mut Printer, op: Op, names: &[&str]) {
    let cx = printer.context();
    let (addresses, counts) = split(cx, op, names).unwrap_or_default();
    printer.text(" ");
    for (map, operands) in &addresses {
        print_address(printer, map, operands);
        printer.text(", ");
    }
    printer
        .values(counts)
        .text(" : ")
        .separated(addresses, |printer, (_, operands)| printer.ty(operands[0].ty(cx)));
}

/// `nouns` has what the messages call each buffer, and its indices.
fn verify(cx: &Context, op: Op, names: &[&str], nouns: &[(&str, &str)]) -> Verified {
    let (addresses, counts) = split(cx, op, names)?;
    for ((_, operands), (buffer, _)) in addresses.iter().zip(nouns) {
        ensure!(
            cx,
            op,
            is_ranked_memref(cx, operands[0].ty(cx)),
            "expected DMA {buffer} to be of memref type"
        );
    }
    ensure!(
        cx,
        op,
        counts.len() == 1 || (counts.len() == 3 && names != WAIT_MAPS),
        "incorrect number of operands"
    );
    addresses.iter().zip(nouns).try_for_each(|((_, operands), (_, index))| {
        inputs::verify_any(cx, op, &operands[1..], index)
    })
}

macro_rules! dma_ops {
    ($($op:ty: $names:expr, $nouns:expr;)*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                parse(parser, state, &$names)
            }

            fn print(self, printer: &mut Printer) {
                print(printer, *self, &$names);
            }
        }

        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                verify(cx, *self, &$names, &$nouns)
            }
        }
    )*};
}

dma_ops! {
    AffineDmaStartOp: START_MAPS,
        [("source", "src index"), ("destination", "dst index"), ("tag", "tag index")];
    AffineDmaWaitOp: WAIT_MAPS, [("tag", "index")];
}

impl Effects for AffineDmaStartOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        let (addresses, _) = split(cx, *self, &START_MAPS).unwrap_or_default();
        for ((_, operands), kind) in
            addresses.into_iter().zip([EffectKind::Read, EffectKind::Write, EffectKind::Read])
        {
            effects.add(kind, Resource::Default, Some(operands[0]));
        }
    }
}
