// RUN: --run=main

// Signed division rounds in three ways: -7 by 2 gives -3, -3 and -4, and leaves -1.
func.func @main() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.ceildivsi %a, %b : i8
  %2 = arith.floordivsi %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  %6 = arith.shrui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// -----

// Any width: 2^100 squared wraps to 2^200, and (2^64 - 1)^2 has the halves 1 and -2.
func.func @main() -> (i256, i64, i64, i1, i3, i256) {
  %big = arith.constant 1267650600228229401496703205376 : i256
  %square = arith.muli %big, %big : i256
  %ones = arith.constant -1 : i64
  %low, %high = arith.mului_extended %ones, %ones : i64
  %sum, %carry = arith.addui_extended %ones, %ones : i64, i1
  %three = arith.constant 3 : i3
  %wrapped = arith.addi %three, %three : i3
  %zeros = math.ctlz %big : i256
  return %square, %low, %high, %carry, %wrapped, %zeros : i256, i64, i64, i1, i3, i256
}

// -----

// 2049 is no f16, and lies halfway between two.
func.func @main() -> (f16, f16, f16, f32, f32, f32, f32, f128, bf16) {
  %x = arith.constant 2049.0 : f32
  %even = arith.truncf %x : f32 to f16
  %away = arith.truncf %x to_nearest_away : f32 to f16
  %up = arith.truncf %x upward : f32 to f16
  %nan = arith.constant 0x7FC00000 : f32
  %propagated = arith.maximumf %x, %nan : f32
  %ignored = arith.maxnumf %x, %nan : f32
  %zero = arith.constant 0.0 : f32
  %negative = arith.negf %zero : f32
  %least = arith.minimumf %zero, %negative : f32
  %one = math.exp %zero : f32
  %wide = arith.constant -2.5 : f128
  %whole = math.roundeven %wide : f128
  %half = arith.constant 1.5 : bf16
  %fused = math.fma %half, %half, %half : bf16
  return %even, %away, %up, %propagated, %ignored, %least, %one, %whole, %fused
      : f16, f16, f16, f32, f32, f32, f32, f128, bf16
}

// -----

// Element by element. Poison that is not chosen does no harm.
func.func @main() -> (vector<[2]xi8>, tensor<3xi8>, index) {
  %scalable = arith.constant dense<3> : vector<[2]xi8>
  %power = math.ipowi %scalable, %scalable : vector<[2]xi8>
  %t = arith.constant dense<[1, 100, -3]> : tensor<3xi8>
  %limit = arith.constant dense<64> : tensor<3xi8>
  %twice = arith.addi %t, %t overflow<nsw> : tensor<3xi8>
  %is_small = arith.cmpi slt, %t, %limit : tensor<3xi8>
  %safe = arith.select %is_small, %twice, %limit : tensor<3xi1>, tensor<3xi8>
  %bits = index.sizeof
  %five = index.constant 5
  %bytes = index.ceildivu %bits, %five
  return %power, %safe, %bytes : vector<[2]xi8>, tensor<3xi8>, index
}
