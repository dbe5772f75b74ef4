// RUN: --transform-interpreter --split-input-file --verify-diagnostics

!any = !transform.any_op

func.func @f(%x: tensor<8x8xf32>, %y: tensor<4x4xf32>) -> (tensor<4x1xf32>, tensor<4x4xf32>) {
  %corner = tensor.extract_slice %x[4, 4] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
  %column = tensor.extract_slice %corner[0, 1] [4, 1] [1, 1] : tensor<4x4xf32> to tensor<4x1xf32>
  %same = rows.scan %column into %column : tensor<4x1xf32>
  %unused = rows.scan %y into %y : tensor<4x4xf32>
  %true = arith.constant true
  %sums = scf.if %true -> tensor<4x4xf32> {
    %0 = rows.scan %corner into %unused : tensor<4x4xf32>
    scf.yield %0 : tensor<4x4xf32>
  } else {
    scf.yield %y : tensor<4x4xf32>
  }
  return %same, %sums : tensor<4x1xf32>, tensor<4x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.apply_patterns to %f {
      transform.apply_patterns.my.tidy
    } : !any
    transform.yield
  }
}
