//! What a row of the table of named ops means.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::body::Body;
use super::structured::{self, indexed_shape, iterators_writing, maps_in, payload_type};
use super::{
    CACHED_MAPS, ConvolutionOpInterface, ElementwiseKindAttr, FillOpInterface, IteratorType,
    LinalgOp, TypeFn, TypeFnAttr, convolution, matmul, syntax,
};
use crate::dialects::shaped::{element_of, quoted, require};

/// The loops of a named op, and how they index its operands.
#[derive(Clone, Copy)]
pub(super) enum Loops {
    /// One for each dimension of the init. They index each operand that has dimensions alike.
    Pointwise,
    /// As [`nest`] says.
    Fixed(&'static str, &'static str),
    /// Likewise, unless the op has `indexing_maps` that transpose or broadcast an operand.
    Rearranged(&'static str, &'static str),
    /// As the op's `indexing_maps` say.
    Written,
}

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub loops: Loops,
    /// `None` if the op has a `kind` that names a function, and may have `indexing_maps`.
    pub body: Option<Body>,
}

/// An op with a loop for each letter of `loops`. `operands` has the indices of each operand, with
/// commas between.
///
/// A capital letter runs within a window, which its small letter moves: in the first operand, `h`
/// then stands for `h * stride + H * dilation`. Loops that do not index the last operand are
/// reductions.
pub(super) const fn nest(loops: &'static str, operands: &'static str, body: Body) -> Form {
    Form { loops: Loops::Fixed(loops, operands), body: Some(body) }
}

/// The maps that the notation of [`nest`] stands for. `step` gives the stride or the dilation of a
/// window dimension.
fn spelled_maps(loops: &str, operands: &str, step: impl Fn(&str, usize) -> i64) -> Vec<AffineMap> {
    let counter =
        |letter: char| loops.find(letter).map(|position| AffineExpr::Dim(position as u32));
    let maps = operands.split(',').enumerate().map(|(operand, letters)| {
        let mut windows = 0..;
        let indices = letters.chars().filter_map(|letter| {
            let Some(within) = counter(letter.to_ascii_uppercase()).filter(|_| operand == 0) else {
                return counter(letter);
            };
            let window = windows.next()?;
            let scaled = |counter, name| counter * AffineExpr::from(step(name, window));
            Some(scaled(counter(letter)?, "strides") + scaled(within, "dilations"))
        });
        AffineMap::new(loops.len() as u32, 0, indices)
    });
    maps.collect()
}

impl Form {
    pub fn takes_maps(self) -> bool {
        self.body.is_none() || matches!(self.loops, Loops::Rearranged(..) | Loops::Written)
    }

    /// The maps of an op that has none written.
    fn implied_maps(
        self,
        cx: &Context,
        operands: &[Value],
        step: impl Fn(&str, usize) -> i64,
    ) -> Vec<AffineMap> {
        match self.loops {
            Loops::Fixed(loops, letters) | Loops::Rearranged(loops, letters) => {
                spelled_maps(loops, letters, step)
            }
            Loops::Written => Vec::new(),
            Loops::Pointwise => {
                let rank = operands.last().map_or(0, |&init| indexed_shape(cx, init).len() as u32);
                let is_scalar =
                    |&operand| self.body.is_some() && indexed_shape(cx, operand).is_empty();
                let map = |operand| {
                    AffineMap::of_dims(rank, 0..if is_scalar(operand) { 0 } else { rank })
                };
                operands.iter().map(map).collect()
            }
        }
    }

    pub fn default_maps(self, cx: &Context, op: Op) -> Vec<AffineMap> {
        let step = |name: &str, index| op.attr(cx, name)?.element(cx, index)?.as_i64(cx);
        self.implied_maps(cx, op.operands(cx), |name, index| step(name, index).unwrap_or(1))
    }

    pub fn indexing_maps(self, cx: &Context, op: Op) -> Vec<AffineMap> {
        let written = match self.loops {
            Loops::Fixed(..) => op.discardable_attr(cx, CACHED_MAPS),
            _ => op.attr(cx, "indexing_maps").filter(|_| self.takes_maps()),
        };
        written.map_or_else(|| self.default_maps(cx, op), |maps| maps_in(cx, maps))
    }

    pub fn iterator_types(self, cx: &Context, op: Op) -> Vec<IteratorType> {
        match self.loops {
            Loops::Pointwise => {
                vec![
                    IteratorType::Parallel;
                    op.operands(cx).last().map_or(0, |&init| indexed_shape(cx, init).len())
                ]
            }
            Loops::Fixed(loops, operands) | Loops::Rearranged(loops, operands) => {
                let output = operands.rsplit(',').next().unwrap_or_default();
                let kind = |letter| {
                    if output.contains(letter) {
                        IteratorType::Parallel
                    } else {
                        IteratorType::Reduction
                    }
                };
                loops.chars().map(kind).collect()
            }
            Loops::Written => {
                self.indexing_maps(cx, op).last().map(iterators_writing).unwrap_or_default()
            }
        }
    }

    fn parse_kind(parser: &mut Parser, state: &mut OpState) -> Parsed<Body> {
        parser.expect("kind")?;
        parser.expect("=")?;
        let kind = parser.attr()?.cast::<ElementwiseKindAttr>(parser);
        let kind = kind.ok_or_else(|| parser.error("expected ElementwiseKind attribute"))?;
        state.attr(parser, "kind", *kind);
        Ok(Body::Function(kind.value(parser)))
    }

    fn parse_maps(self, parser: &mut Parser) -> Parsed<Option<Attr>> {
        if !self.takes_maps() || !parser.eat("indexing_maps") {
            let is_required = matches!(self.loops, Loops::Written);
            return if is_required {
                Err(parser.error("expected 'indexing_maps' attribute"))
            } else {
                Ok(None)
            };
        }
        parser.expect("=")?;
        let maps = parser.attr()?;
        let entries = maps
            .as_array(parser)
            .ok_or_else(|| parser.error("invalid kind of attribute specified"))?;
        if entries.iter().any(|entry| entry.as_affine_map(parser).is_none()) {
            return Err(parser.error("element of indexing_maps array is not an affine_map"));
        }
        Ok(Some(maps))
    }

    pub fn parse(self, parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let body = self.body.map_or_else(|| Self::parse_kind(parser, state), Ok)?;
        let (maps, start) = (self.parse_maps(parser)?, parser.location());
        let operands = syntax::parse_operands(parser, state)?.concat();
        parser.attr_dict_into(state)?;
        state.results(&parser.optional_arrow_types()?);
        if self.takes_maps()
            && (maps.is_some() || state.get_attr(parser, "indexing_maps").is_none())
        {
            let implied = || self.implied_maps(parser, &operands, |_, _| 1).into_iter();
            let maps = maps.unwrap_or_else(|| {
                parser.array_attr(implied().map(|map| parser.affine_map_attr(map)))
            });
            state.attr(parser, "indexing_maps", maps);
        }
        let (found, wanted) = (operands.len(), body.operand_count());
        if found != wanted {
            let message = format!(
                "[parseNamedStructuredOpRegion] ods-gen generated region expects {wanted} args, \
                 got {found}"
            );
            return Err(parser.error(message));
        }
        let cast = state.get_attr(parser, "cast").and_then(|cast| cast.cast::<TypeFnAttr>(parser));
        let is_unsigned = cast.is_some_and(|cast| cast.value(parser) == TypeFn::CastUnsigned);
        let types: Vec<_> =
            operands.iter().map(|operand| payload_type(parser, operand.ty(parser))).collect();
        let region = body.build(&mut parser.rewriter(), &types, is_unsigned);
        state.region(region.map_err(|message| parser.error_at(start, message))?);
        Ok(())
    }

    pub fn print(self, printer: &mut Printer, op: Op) {
        let cx = printer.context();
        let mut elided = vec!["operandSegmentSizes", CACHED_MAPS];
        if let Some(kind) = op.attr(cx, "kind").filter(|_| self.body.is_none()) {
            printer.text(" kind=").attr(kind);
            elided.push("kind");
        }
        if let Some(maps) = op.attr(cx, "indexing_maps").filter(|_| self.takes_maps()) {
            if maps_in(cx, maps) != self.default_maps(cx, op) {
                printer.text(" indexing_maps = ").attr(maps);
            }
            elided.push("indexing_maps");
        }
        syntax::print_operands(printer.op_attr_dict(op, &elided), op);
        printer.optional_arrow_types(&cx.types_of(op.results(cx)));
    }
}

fn verify_fill(cx: &Context, op: LinalgOp) -> Verified {
    let (&[value], &[init]) = (op.inputs(cx), op.inits(cx)) else {
        return Err(Diagnostic::error(op.location(cx), "expected op with 1 input and 1 output"));
    };
    let (found, wanted) = (value.ty(cx), element_of(cx, init));
    require!(cx, op, !found.is_tensor(cx) && !found.is_memref(cx), "expected op with scalar input");
    let (own, element) = (quoted(cx, found), quoted(cx, wanted));
    ensure!(
        cx,
        op,
        found == wanted,
        "expected fill value type ({own}) to match output element type ({element})"
    );
    Ok(())
}

pub(super) fn verify(cx: &Context, op: Op, form: Form) -> Verified {
    let op = structured::of(cx, op);
    match form.loops {
        Loops::Rearranged(..) => matmul::verify_rearranged(cx, op, &form.default_maps(cx, *op)),
        Loops::Written => matmul::verify_contract(cx, op),
        _ if op.is::<ConvolutionOpInterface>(cx) => convolution::verify(cx, op),
        _ if op.is::<FillOpInterface>(cx) => verify_fill(cx, op),
        _ => Ok(()),
    }?;
    // LLVM leaves this to its parser, and so prints ops that it cannot read.
    let of_kind =
        || Some(Body::Function(op.attr(cx, "kind")?.cast::<ElementwiseKindAttr>(cx)?.value(cx)));
    let Some(body) = form.body.or_else(of_kind) else { return Ok(()) };
    let (found, wanted) = (op.operands(cx).len(), body.operand_count());
    ensure!(cx, op, found == wanted, "expected {wanted} operands, but found {found}");
    Ok(())
}
