//! The ops that make masks, and `vector.mask`.

use super::*;

verifiers! {
    ConstantMaskOp => constant_mask;
    CreateMaskOp => create_mask;
    MaskOp => mask;
}

fn constant_mask(cx: &Context, op: ConstantMaskOp) -> Verified {
    let (bounds, shape) = (op.mask_dim_sizes(cx), dims(cx, op.result(cx)));
    if shape.is_empty() {
        require!(cx, op, bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
        let message = "mask dim size must be either 0 or 1 for 0-D vectors";
        require!(cx, op, (0..=1).contains(&bounds[0]), "{message}");
        return Ok(());
    }
    let pairs = || bounds.iter().zip(&shape);
    let are_inside = pairs().all(|(bound, dim)| (0..=dim.size).contains(bound));
    let cuts_none = pairs().all(|(bound, dim)| !dim.scalable || [0, dim.size].contains(bound));
    all(
        cx,
        *op,
        &[
            (
                bounds.len() == shape.len(),
                "must specify array attr of size equal vector result rank",
            ),
            (are_inside, "array attr of size out of bounds of vector result dimension size"),
            (cuts_none, "only supports 'none set' or 'all set' scalable dimensions"),
            (
                !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero \
                 mask dim",
            ),
        ],
    )
}

fn create_mask(cx: &Context, op: CreateMaskOp) -> Verified {
    let (found, rank) = (op.operands(cx).len(), dims(cx, op.result(cx)).len());
    all(
        cx,
        *op,
        &[
            (rank > 0 || found == 1, "must specify exactly one operand for 0-D create_mask"),
            (
                rank == 0 || found == rank,
                "must specify an operand for each result vector dimension",
            ),
        ],
    )
}

fn mask(cx: &Context, op: MaskOp) -> Verified {
    let ops = Vec::from_iter(op.mask_region(cx).ops(cx).take(3));
    ensure!(cx, op, ops.len() <= 2, "expects only one operation to mask");
    let Some(end) = ops.last().filter(|end| end.is::<YieldOp>(cx)) else {
        return Err(op.error(cx, "expects a terminator within the mask region"));
    };
    let (yielded, results) = (end.operands(cx), op.results(cx));
    let message = "expects number of results to match mask region yielded values";
    ensure!(cx, op, yielded.len() == results.len(), "{message}");
    let inner = if ops.len() == 2 { ops[0].results(cx) } else { yielded };
    let vectors = inner.iter().filter(|result| result.ty(cx).is_vector(cx)).count();
    all(
        cx,
        *op,
        &[
            (
                ops.len() == 1 || ops[0].is::<MaskableOpInterface>(cx),
                "expects a MaskableOpInterface within the mask region",
            ),
            (
                inner.len() == results.len(),
                "expects number of results to match maskable operation number of results",
            ),
            (
                inner == yielded,
                "expects all the results from the MaskableOpInterface to match all the values \
                 returned by the terminator",
            ),
            (
                cx.types_of(inner) == cx.types_of(results),
                "expects result type to match maskable operation result type",
            ),
            (ops.len() == 1 || vectors <= 1, "multiple vector results not supported"),
        ],
    )
}

/// These ask the masked op, which has to be valid first.
impl VerifyRegions for MaskOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let inner = self.maskable_op(cx).and_then(|op| op.cast::<MaskableOpInterface>(cx));
        if let Some(wanted) = inner.map(|inner| inner.expected_mask_type(cx)) {
            let (fits, wanted) = (self.mask(cx).ty(cx) == wanted, quoted(cx, wanted));
            ensure!(cx, self, fits, "expects a {wanted} mask for the maskable operation");
        }
        let Some(passthru) = self.passthru(cx) else { return Ok(()) };
        let results = cx.types_of(self.results(cx));
        all(
            cx,
            *self,
            &[
                (
                    inner.is_none_or(|inner| inner.supports_passthru(cx)),
                    "doesn't expect a passthru argument for this maskable operation",
                ),
                (results.len() == 1, "expects result when passthru argument is provided"),
                (results == [passthru.ty(cx)], "expects passthru type to match result type"),
            ],
        )
    }
}
