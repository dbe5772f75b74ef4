// RUN: --transform-interpreter --canonicalize

!any = !transform.any_op
func.func @f(%a: memref<5x6xf32>, %y: memref<5xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<5x6xf32>) outs(%y : memref<5xf32>) dimensions = [1]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match ops{["linalg.reduce"]} in %root : (!any) -> !any
    %op, %for = transform.structured.tile_using_for %all tile_sizes [2] : (!any) -> (!any, !any)
    %new = transform.structured.promote %op {mapping = [#gpu.memory_space<workgroup>]}
        : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: memref<5x6xf32>, %y: memref<5xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<5x6xf32>) outs(%y : memref<5xf32>) dimensions = [1]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match ops{["linalg.reduce"]} in %root : (!any) -> !any
    %op, %for = transform.structured.tile_using_for %all tile_sizes [2] : (!any) -> (!any, !any)
    %new = transform.structured.promote %op {mapping = [#gpu.memory_space<private>]}
        : (!any) -> !any
    transform.yield
  }
}
