// RUN: --transform-interpreter --check-behaviour

!any = !transform.any_op
func.func @hwcf(%i: tensor<2x7x4x2xf32>, %f: tensor<3x2x2x3xf32>, %o: tensor<2x3x3x3xf32>)
    -> tensor<2x3x3x3xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%i, %f : tensor<2x7x4x2xf32>, tensor<3x2x2x3xf32>)
      outs(%o : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %0 : tensor<2x3x3x3xf32>
}
func.func @fhwc(%i: tensor<1x4x4x2xi8>, %f: tensor<3x2x3x2xi16>, %o: tensor<1x3x2x3xi32>)
    -> tensor<1x3x2x3xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc
      ins(%i, %f : tensor<1x4x4x2xi8>, tensor<3x2x3x2xi16>)
      outs(%o : tensor<1x3x2x3xi32>) -> tensor<1x3x2x3xi32>
  return %0 : tensor<1x3x2x3xi32>
}
func.func @fchw(%i: tensor<2x2x6x4xi8>, %f: tensor<3x2x2x3xi16>, %o: tensor<2x3x3x2xi32>)
    -> tensor<2x3x3x2xi32> {
  %0 = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%i, %f : tensor<2x2x6x4xi8>, tensor<3x2x2x3xi16>)
      outs(%o : tensor<2x3x3x2xi32>) -> tensor<2x3x3x2xi32>
  return %0 : tensor<2x3x3x2xi32>
}
func.func @depthwise(%i: tensor<2x6x4x3xf32>, %f: tensor<2x3x3xf32>, %o: tensor<2x3x2x3xf32>)
    -> tensor<2x3x2x3xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%i, %f : tensor<2x6x4x3xf32>, tensor<2x3x3xf32>)
      outs(%o : tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
  return %0 : tensor<2x3x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %windows, %last = transform.structured.convert_conv2d_to_img2col %all : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @dilated(%i: tensor<1x4x4x1xf32>, %f: tensor<2x2x1x1xf32>, %o: tensor<1x2x2x1xf32>)
    -> tensor<1x2x2x1xf32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>}
      ins(%i, %f : tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>)
      outs(%o : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    // expected-error @below {{failed to apply}}
    %windows, %last = transform.structured.convert_conv2d_to_img2col %all : (!any) -> (!any, !any)
    transform.yield
  }
}
