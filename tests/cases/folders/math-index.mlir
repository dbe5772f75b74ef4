// RUN: --canonicalize --check-behaviour

// The logarithm of a negative number stays.
func.func @math() -> (tensor<2xf32>, f64, f64, i8, i8) {
  %squares = arith.constant dense<[2.25, 16.0]> : tensor<2xf32>
  %zero = arith.constant 0.0 : f64
  %below = arith.constant -1.0 : f64
  %three = arith.constant 3 : i8
  %0 = math.sqrt %squares : tensor<2xf32>
  %1 = math.atan2 %zero, %zero : f64
  %2 = math.log %below : f64
  %3 = math.ipowi %three, %three : i8
  %4 = math.ctlz %three : i8
  return %0, %1, %2, %3, %4 : tensor<2xf32>, f64, f64, i8, i8
}

// A difference may wrap, so its sign says nothing of the order of its operands.
func.func @index(%x: index, %y: index) -> (index, i1, i1, i1) {
  %zero = index.constant 0
  %five = index.constant 5
  %0 = index.add %x, %five
  %1 = index.add %0, %five
  %2 = index.maxs %x, %five
  %3 = index.cmp sgt(%2, %zero)
  %4 = index.sub %x, %y
  %5 = index.cmp ne(%4, %zero)
  %6 = index.cmp slt(%4, %zero)
  return %1, %3, %5, %6 : index, i1, i1, i1
}
