//! Recognising windows that slide over an image.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator};

use super::structured::plain_loops;
use super::{IteratorType, LinalgOp};
use crate::dialects::shaped::require;

/// The loops of a convolution by their role, each list in increasing order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvolutionDimensions {
    /// Parallel loops of the image and the init only.
    pub batch: Vec<u32>,
    /// Parallel loops that move the window.
    pub output_image: Vec<u32>,
    /// Parallel loops of the filter and the init only.
    pub output_channel: Vec<u32>,
    /// Reductions within the window.
    pub filter_loop: Vec<u32>,
    /// Other reductions over the image and the filter.
    pub input_channel: Vec<u32>,
    /// Parallel loops of all three operands.
    pub depth: Vec<u32>,
    /// How far each loop of `output_image` steps in the image.
    pub strides: Vec<i64>,
    /// How far each loop of `filter_loop` steps in the image.
    pub dilations: Vec<i64>,
}

/// How a loop indexes the image.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Unused,
    Plain,
    /// As a term of a sum of two, with this factor.
    Convolved(i64),
}

/// The loop and the factor of `d` or `d * factor`.
fn term(expr: &AffineExpr) -> Option<(u32, i64)> {
    match expr.operands_of(AffineOperator::Mul) {
        Some((position, factor)) => position.as_dim().zip(factor.as_constant()),
        None => Some((expr.as_dim()?, 1)),
    }
}

/// How each loop indexes the image, and whether that accounts for all of the map. A loop that
/// occurs twice does not count, nor does one that is summed with it.
fn accesses(image: &AffineMap) -> (Vec<Access>, bool) {
    let (mut accesses, mut is_complete) = (vec![Access::Unused; image.dims as usize], true);
    let is_alone =
        |position| image.results.iter().filter(|result| result.uses_dim(position)).count() == 1;
    for result in &image.results {
        let terms = result
            .operands_of(AffineOperator::Add)
            .and_then(|(lhs, rhs)| Some([term(lhs)?, term(rhs)?]));
        match (result.as_dim(), terms) {
            (Some(position), _) if is_alone(position) => {
                accesses[position as usize] = Access::Plain
            }
            (_, Some(terms @ [(a, _), (b, _)])) if a != b && is_alone(a) && is_alone(b) => {
                for (position, factor) in terms {
                    accesses[position as usize] = Access::Convolved(factor);
                }
            }
            _ => is_complete = false,
        }
    }
    (accesses, is_complete)
}

impl LinalgOp {
    /// Sorts the loops by how they index the operands, if the op has an image, a filter and one
    /// init, and a window moves over the image. Further inputs must be scalars, as zero points are.
    pub fn convolution_dimensions(self, cx: &Context) -> Option<ConvolutionDimensions> {
        let (maps, iterators) = (self.indexing_maps(cx), self.iterator_types(cx));
        let [image, filter, others @ .., output] = &maps[..] else { return None };
        if self.inits(cx).len() != 1 || others.iter().any(|map| !map.results.is_empty()) {
            return None;
        }
        let mut found = ConvolutionDimensions::default();
        for ((position, &kind), access) in (0..).zip(&iterators).zip(accesses(image).0) {
            let indexes = |map| plain_loops(map, &iterators, kind).contains(&position);
            let role = match (kind, access, indexes(filter), indexes(output)) {
                (IteratorType::Parallel, Access::Plain, false, true) => &mut found.batch,
                (IteratorType::Parallel, Access::Plain, true, true) => &mut found.depth,
                (IteratorType::Parallel, Access::Unused, true, true) => &mut found.output_channel,
                (IteratorType::Parallel, Access::Convolved(stride), in_filter, true) => {
                    found.output_channel.extend(in_filter.then_some(position));
                    found.strides.push(stride);
                    &mut found.output_image
                }
                (IteratorType::Reduction, Access::Plain, true, _) => &mut found.input_channel,
                (IteratorType::Reduction, Access::Convolved(dilation), true, _) => {
                    found.dilations.push(dilation);
                    &mut found.filter_loop
                }
                _ => continue,
            };
            role.push(position);
        }
        (!found.output_image.is_empty()).then_some(found)
    }
}

pub(super) fn verify(cx: &Context, op: LinalgOp) -> Verified {
    let (maps, iterators) = (op.indexing_maps(cx), op.iterator_types(cx));
    require!(
        cx,
        op,
        op.inputs(cx).len() >= 2 && op.inits(cx).len() == 1,
        "expected op with 2 inputs and 1 output"
    );
    let [image, filter, .., output] = &maps[..] else {
        return super::verify::map_count(cx, *op, &maps);
    };
    let (accesses, is_complete) = accesses(image);
    require!(cx, op, is_complete, "unexpected input index map for convolutions");
    let are_plain = [filter, output].iter().all(|map| map.is_projected_permutation(false));
    require!(
        cx,
        op,
        are_plain,
        "expected output/filter indexing maps to be projected permutations"
    );
    for (position, &kind) in (0..).zip(&iterators) {
        let [in_filter, in_output] =
            [filter, output].map(|map| map.results.contains(&AffineExpr::Dim(position)));
        let has_role = match accesses.get(position as usize) {
            None | Some(Access::Unused) => in_filter && in_output,
            Some(Access::Plain) => in_filter || in_output,
            Some(Access::Convolved(_)) => in_filter != in_output,
        };
        require!(cx, op, has_role, "unexpected loop dimension for convolution op");
        let (negation, wanted) = if in_output {
            ("", IteratorType::Parallel)
        } else {
            ("not ", IteratorType::Reduction)
        };
        require!(
            cx,
            op,
            kind == wanted,
            "expected all iterators {negation}used to access outputs to be {wanted}"
        );
    }
    let has_window = accesses.iter().any(|access| matches!(access, Access::Convolved(_)));
    require!(cx, op, has_window, "expected convolved dim to be non-empty");
    Ok(())
}
