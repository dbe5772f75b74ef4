// RUN: --canonicalize
// Constants with elements fold on their bytes.

// A splat stays one, however large.
func.func @splats() -> (tensor<1000000000xi32>, tensor<1000000000xi1>) {
  %a = arith.constant dense<3> : tensor<1000000000xi32>
  %b = arith.muli %a, %a : tensor<1000000000xi32>
  %c = arith.cmpi slt, %a, %b : tensor<1000000000xi32>
  return %b, %c : tensor<1000000000xi32>, tensor<1000000000xi1>
}

func.func @widths() -> (tensor<3xi7>, tensor<3xi1>, tensor<3xi24>, tensor<2xi128>) {
  %a = arith.constant dense<[63, -64, 1]> : tensor<3xi7>
  %one = arith.constant dense<1> : tensor<3xi7>
  %wrapped = arith.addi %a, %one : tensor<3xi7>
  %less = arith.cmpi slt, %wrapped, %one : tensor<3xi7>
  %wide = arith.extsi %wrapped : tensor<3xi7> to tensor<3xi24>
  %b = arith.constant dense<[18446744073709551615, -2]> : tensor<2xi128>
  %twice = arith.addi %b, %b : tensor<2xi128>
  return %wrapped, %less, %wide, %twice : tensor<3xi7>, tensor<3xi1>, tensor<3xi24>, tensor<2xi128>
}

func.func @floats() -> (tensor<3xf16>, tensor<3xf32>, tensor<2xf32>) {
  %a = arith.constant dense<[0.1, 65504.0, -0.0]> : tensor<3xf16>
  %square = arith.mulf %a, %a : tensor<3xf16>
  %wide = arith.extf %a : tensor<3xf16> to tensor<3xf32>
  %b = arith.constant dense<[1.5, -1.5]> : tensor<2xf32>
  %equal = arith.mulf %b, %b : tensor<2xf32>
  return %square, %wide, %equal : tensor<3xf16>, tensor<3xf32>, tensor<2xf32>
}

// One element that cannot be folded keeps the op.
func.func @zero_divisor() -> tensor<2xi8> {
  %a = arith.constant dense<[4, 0]> : tensor<2xi8>
  %b = arith.constant dense<8> : tensor<2xi8>
  %c = arith.divsi %b, %a : tensor<2xi8>
  return %c : tensor<2xi8>
}
