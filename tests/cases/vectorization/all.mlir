// RUN: --transform-interpreter --check-behaviour --cse

!any = !transform.any_op
func.func @f(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %o: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>)
      outs(%o : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
func.func @copy(%a: memref<2x3xf32>, %b: memref<2x3xf32>) {
  memref.copy %a, %b : memref<2x3xf32> to memref<2x3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.vectorize_children_and_apply_patterns %op
        {fold_type_extensions_into_contract} : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<1x4x3xf32>, %b: tensor<2x3xf32>, %o: tensor<1x3x3xf32>) -> tensor<1x3x3xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc
      ins(%a, %b : tensor<1x4x3xf32>, tensor<2x3xf32>)
      outs(%o : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  return %0 : tensor<1x3x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.vectorize_children_and_apply_patterns %op
        {flatten_1d_depthwise_conv} : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<2x3xf32>) -> tensor<3x5xf32> {
  %pad = arith.constant 7.0 : f32
  %0 = tensor.pad %a low[0, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<2x3xf32> to tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %same = transform.structured.vectorize_children_and_apply_patterns %op
        {vectorize_padding} : (!any) -> !any
    transform.yield
  }
}
