// RUN: --transform-interpreter
// One input for each kind of fault that fuzzing has found in a transform.

// With a dynamic size among them, the verifier does not compare the static ones.
!any = !transform.any_op
// expected-error @below {{a slice would reach past dimension 0 of 'tensor<5x7xi32>'}}
func.func @f(%a: tensor<?x6xi32>, %b: tensor<5x7xi32>, %c: tensor<?x7xi32>) -> tensor<?x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<5x7xi32>)
      outs(%c : tensor<?x7xi32>) -> tensor<?x7xi32>
  return %r : tensor<?x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %t = transform.structured.scalarize %op : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: memref<4xf32>) {
  // expected-note @below {{when applied to this op}}
  linalg.exp ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!any) -> !any
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!any) -> (!any, !any)
    // expected-error @below {{failed to apply}}
    %new = transform.structured.promote %tiled {use_alloca, alignment = 3} : (!any) -> !any
    transform.yield
  }
}
