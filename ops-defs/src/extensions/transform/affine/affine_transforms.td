// Simplification of affine ops.

include "extensions/transform/extension.td"

def SimplifyBoundedAffineOpsOp : UpstreamInPlaceOp<"affine.simplify_bounded_affine_ops",
    "Simplifies each `affine.min` and `affine.max`, given the ranges of some values"> {
  let arguments = (ins Consumes<OpHandle>:$target, Reads<Variadic<OpHandle>>:$bounded_values,
                       DenseI64ArrayAttr:$lower_bounds, DenseI64ArrayAttr:$upper_bounds);
  let assemblyFormat = [{
    $target `with` `[` ($bounded_values^ `:` type($bounded_values))? `]` `within` $lower_bounds
    `and` $upper_bounds attr-dict `:` type($target)
  }];
  let hasVerifier = 1;
}

def SimplifyMinMaxAffineOpsOp : UpstreamInPlaceOp<"affine.simplify_min_max_affine_ops",
    "Simplifies each `affine.min` and `affine.max` by what can be proved of its operands"> {
  let arguments = (ins Consumes<OpHandle>:$target);
}
