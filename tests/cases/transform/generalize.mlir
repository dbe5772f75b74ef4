// RUN: --transform-interpreter --split-input-file --verify-diagnostics
// Named ops become generic ones, on tensors and on buffers.

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
func.func @smooth(%in: memref<1x17x2xf64>, %w: memref<3x2x4xf64>, %out: memref<1x6x4xf64>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%in, %w : memref<1x17x2xf64>, memref<3x2x4xf64>) outs(%out : memref<1x6x4xf64>)
  return
}
func.func @three(%a: memref<7xi8>, %sum: memref<i8>) {
  linalg.copy ins(%a : memref<7xi8>) outs(%a : memref<7xi8>)
  linalg.mul ins(%a, %a : memref<7xi8>, memref<7xi8>) outs(%a : memref<7xi8>)
  linalg.reduce { arith.maxsi } ins(%a : memref<7xi8>) outs(%sum : memref<i8>) dimensions = [0]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %all : (!transform.any_op) -> !transform.any_op
    transform.annotate %generic "done" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  // expected-note @below {{when applied to this op}}
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{transform applied to the wrong op kind}}
    %generic = transform.structured.generalize %all : (!transform.any_op) -> !transform.any_op
    transform.annotate %generic "done" : !transform.any_op
    transform.yield
  }
}
