// Simplification of affine ops.

include "extensions/transform/extension.td"

def SimplifyBoundedAffineOpsOp : PortedInPlaceOp<"affine.simplify_bounded_affine_ops",
    "Simplifies each `affine.min` and `affine.max`, given the ranges of some values"> {
  let description = [{
    The script vouches that the result of each bounded op is at least its first number, and less
    than its second. A target whose result that decides becomes an `affine.apply`, or a constant.

    It consumes the target. A target of another kind, one that is itself bounded, and a bounded op
    without one `index` result are definite failures.

    ```mlir
    transform.affine.simplify_bounded_affine_ops %min with [%id : !transform.any_op]
        within [0] and [31] : !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target, Reads<Variadic<OpHandle>>:$bounded_values,
                       DenseI64ArrayAttr:$lower_bounds, DenseI64ArrayAttr:$upper_bounds);
  let assemblyFormat = [{
    $target `with` `[` ($bounded_values^ `:` type($bounded_values))? `]` `within` $lower_bounds
    `and` $upper_bounds attr-dict `:` type($target)
  }];
  let hasVerifier = 1;
}

def SimplifyMinMaxAffineOpsOp : PortedInPlaceOp<"affine.simplify_min_max_affine_ops",
    "Simplifies each `affine.min` and `affine.max` by what can be proved of its operands"> {
  let description = [{
    A result that is proved never to win is dropped. The proof follows the operands up through the
    ops that have `ValueBoundsOpInterface`.

    It consumes the target. One that is neither an `affine.min` nor an `affine.max` is a definite
    failure.

    ```mlir
    transform.affine.simplify_min_max_affine_ops %min : !transform.any_op
    ```
  }];
  let arguments = (ins Consumes<OpHandle>:$target);
}
