//! The ops that combine elements.

use super::*;

verifiers! {
    ContractionOp => contraction;
    ReductionOp => reduction;
    MultiDimReductionOp => multi_reduction;
    OuterProductOp => outer_product;
    ScanOp => scan;
}

fn contraction(cx: &Context, op: ContractionOp) -> Verified {
    let element = element_of(cx, op.lhs(cx));
    let is_signless = !element.is_integer(cx) || element.is_signless_integer(cx);
    ensure!(cx, op, is_signless, "only supports signless integer types");
    let (maps, kinds) = (op.indexing_maps(cx), op.iterator_types(cx));
    ensure!(cx, op, maps.len() == 3, "expected an indexing map for each vector operand");
    for (at, (map, &operand)) in maps.iter().zip(op.operands(cx)).enumerate() {
        let (inputs, rank) = (kinds.len(), dims(cx, operand).len());
        let check = |holds: bool, what: std::fmt::Arguments| {
            ensure!(cx, op, holds, "expected indexing map {at} to {what}");
            Verified::Ok(())
        };
        check(map.symbols == 0, format_args!("have no symbols"))?;
        check(map.dims as usize == inputs, format_args!("have {inputs} number of inputs"))?;
        check(map.results.len() == rank, format_args!("have {rank} number of outputs"))?;
        let is_permutation = map.is_projected_permutation(false);
        check(is_permutation, format_args!("be a projected permutation of its inputs"))?;
    }
    let [lhs, rhs, acc] = op.loops_of_operands(cx);
    let size = |operand, loops: &[i64], wanted: usize| {
        Some(dims(cx, operand)[loops.iter().position(|&own| own == wanted as i64)?].size)
    };
    let sizes = |at| (size(op.lhs(cx), &lhs, at), size(op.rhs(cx), &rhs, at));
    let shared = |kind| {
        let loops = (0..kinds.len()).filter(|&at| kinds[at] == kind).map(sizes);
        Vec::from_iter(loops.filter_map(|(left, right)| Some(left? == right?)))
    };
    let (contracted, batch) = (shared(IteratorType::Reduction), shared(IteratorType::Parallel));
    let is_covered = (0..kinds.len()).all(|at| sizes(at) != (None, None));
    all(
        cx,
        *op,
        &[
            (!contracted.is_empty(), "expected at least one contracting dimension pair"),
            (!contracted.contains(&false), "invalid contracting dimension map"),
            (!batch.contains(&false), "invalid batch dimension map"),
        ],
    )?;
    let (found, result) = (op.acc(cx).ty(cx), op.result(cx).ty(cx));
    if lhs.len() == contracted.len() && rhs.len() == contracted.len() {
        let is_scalar = !found.is_vector(cx) && !result.is_vector(cx);
        ensure!(cx, op, is_scalar, "invalid accumulator/result vector shape");
    } else {
        all(
            cx,
            *op,
            &[
                (
                    found.is_vector(cx) && result.is_vector(cx),
                    "invalid accumulator/result vector shape",
                ),
                (is_covered, "expected all dimensions to be either a LHS or a RHS dimension"),
            ],
        )?;
        let wanted = like(cx, op.result(cx), &permuted(&op.loop_dims(cx), &acc));
        let (fits, wanted) = (found == wanted && result == wanted, quoted(cx, wanted));
        ensure!(cx, op, fits, "invalid accumulator/result vector shape, expected: {wanted}");
    }
    let is_supported = op.kind(cx).supports(cx, result.element_type_or_self(cx));
    ensure!(cx, op, is_supported, "unsupported contraction type");
    Ok(())
}

fn supported(cx: &Context, op: Op, kind: CombiningKind, element: Type) -> Verified {
    let (holds, element) = (kind.supports(cx, element), quoted(cx, element));
    ensure!(cx, op, holds, "unsupported reduction type {element} for kind '{kind}'");
    Ok(())
}

fn reduction(cx: &Context, op: ReductionOp) -> Verified {
    let rank = dims(cx, op.vector(cx)).len();
    ensure!(cx, op, rank <= 1, "unsupported reduction rank: {rank}");
    supported(cx, *op, op.kind(cx), op.dest(cx).ty(cx))
}

fn multi_reduction(cx: &Context, op: MultiDimReductionOp) -> Verified {
    let (source, reduced) = (op.source(cx), op.reduction_dims(cx));
    let shape = dims(cx, source);
    let exists = reduced.iter().all(|at| (0..shape.len() as i64).contains(at));
    ensure!(cx, op, exists, "reduces a dimension that the source does not have");
    let kept = Vec::from_iter((0..shape.len() as i64).filter(|at| !reduced.contains(at)));
    let fits = op.dest(cx).ty(cx) == like_or_scalar(cx, source, &permuted(&shape, &kept));
    let [dest, source] = [op.dest(cx), source].map(|value| quoted(cx, value.ty(cx)));
    ensure!(cx, op, fits, "destination type {dest} is incompatible with source type {source}");
    Ok(())
}

fn outer_product(cx: &Context, op: OuterProductOp) -> Verified {
    let [lhs, rhs, result] = [op.lhs(cx), op.rhs(cx), op.result(cx)].map(|value| dims(cx, value));
    let is_matrix = op.rhs(cx).ty(cx).is_vector(cx);
    let size = |dims: &[Dim], at: usize| dims.get(at).map(|dim| dim.size);
    let scales_first = is_matrix && lhs[0].scalable && rhs.iter().any(|dim| !dim.scalable);
    let has_one_type = op.acc(cx).is_none_or(|acc| acc.ty(cx) == op.result(cx).ty(cx));
    all(
        cx,
        *op,
        &[
            (lhs.len() == 1, "expected 1-d vector for operand #1"),
            (!is_matrix || rhs.len() == 1, "expected 1-d vector for operand #2"),
            (!is_matrix || result.len() == 2, "expected 2-d vector result"),
            (is_matrix || result.len() == 1, "expected 1-d vector result"),
            (size(&lhs, 0) == size(&result, 0), "expected #1 operand dim to match result dim #1"),
            (size(&rhs, 0) == size(&result, 1), "expected #2 operand dim to match result dim #2"),
            (!scales_first, "expected either both or only #2 operand dim to be scalable"),
            (has_one_type, "expected operand #3 of same type as result type"),
            (op.kind(cx).supports(cx, element_of(cx, op.lhs(cx))), "unsupported outerproduct type"),
        ],
    )
}

fn scan(cx: &Context, op: ScanOp) -> Verified {
    let (mut shape, along) = (dims(cx, op.source(cx)), op.reduction_dim(cx));
    let (rank, initial) = (shape.len() as i64, dims(cx, op.initial_value(cx)));
    let exists = (0..rank).contains(&along);
    ensure!(cx, op, exists, "reduction dimension {along} has to be less than {rank}");
    shape.remove(along as usize);
    let (found, wanted) = (initial.len(), shape.len());
    ensure!(cx, op, found == wanted, "initial value rank {found} has to be equal to {wanted}");
    ensure!(cx, op, initial == shape, "incompatible input/initial value shapes");
    supported(cx, *op, op.kind(cx), element_of(cx, op.source(cx)))
}
