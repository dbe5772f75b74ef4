// RUN: --run=main

func.func @main() -> tensor<2x3xf32> {
  %x = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, -5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %sums = rows.scan %x into %empty : tensor<2x3xf32>
  return %sums : tensor<2x3xf32>
}
