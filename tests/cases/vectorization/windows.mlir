// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<4xi8>, %b: tensor<2xi8>, %o: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.conv_1d
      ins(%a, %b : tensor<4xi8>, tensor<2xi8>)
      outs(%o : tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<1x6x2xf32>, %b: tensor<2x2x3xf32>, %o: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %b : tensor<1x6x2xf32>, tensor<2x2x3xf32>)
      outs(%o : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<1x2x4xf32>, %b: tensor<3x2x2xf32>, %o: tensor<1x3x3xf32>) -> tensor<1x3x3xf32> {
  %0 = linalg.conv_1d_ncw_fcw
      ins(%a, %b : tensor<1x2x4xf32>, tensor<3x2x2xf32>)
      outs(%o : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  return %0 : tensor<1x3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<1x4x3xi8>, %b: tensor<2x3xi8>, %o: tensor<1x3x3xi32>) -> tensor<1x3x3xi32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc
      ins(%a, %b : tensor<1x4x3xi8>, tensor<2x3xi8>)
      outs(%o : tensor<1x3x3xi32>) -> tensor<1x3x3xi32>
  return %0 : tensor<1x3x3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

// The bytes stay unsigned.
!any = !transform.any_op
func.func @f(%a: tensor<1x4x2xi8>, %b: tensor<2xi8>, %o: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %0 = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%a, %b : tensor<1x4x2xi8>, tensor<2xi8>)
      outs(%o : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<1x2x4xf32>, %b: tensor<2xf32>, %o: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %0 = linalg.pooling_ncw_sum
      ins(%a, %b : tensor<1x2x4xf32>, tensor<2xf32>)
      outs(%o : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    transform.structured.vectorize %op : !any
    transform.yield
  }
}
