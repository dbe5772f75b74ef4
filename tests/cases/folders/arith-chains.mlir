// RUN: --canonicalize --check-behaviour

// 100 + 100 overflows as signed, so only `nuw` is left.
func.func @constants_merge(%x: i8) -> (i8, i8) {
  %c = arith.constant 100 : i8
  %d = arith.constant 7 : i8
  %0 = arith.subi %x, %c overflow<nsw, nuw> : i8
  %1 = arith.subi %0, %c overflow<nsw, nuw> : i8
  %2 = arith.subi %d, %0 overflow<nsw> : i8
  return %1, %2 : i8, i8
}

func.func @work_is_done_narrow(%a: i8, %b: i8) -> (i16, i1) {
  %true = arith.constant true
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %0 = arith.ori %x, %y : i32
  %1 = arith.trunci %0 : i32 to i16
  %2 = arith.cmpi eq, %x, %y : i32
  %3 = arith.xori %2, %true : i1
  return %1, %3 : i16, i1
}

// An `f32` does not hold each `i32` near 2^25, so the last comparison stays.
func.func @integers_are_compared(%x: i32) -> (i1, i1, i1) {
  %small = arith.constant -2.5 : f32
  %huge = arith.constant 1.0e20 : f32
  %rough = arith.constant 33554432.0 : f32
  %f = arith.sitofp %x : i32 to f32
  %0 = arith.cmpf ogt, %f, %small : f32
  %1 = arith.cmpf olt, %f, %huge : f32
  %2 = arith.cmpf oeq, %f, %rough : f32
  return %0, %1, %2 : i1, i1, i1
}

// The second would round twice.
func.func @one_rounding(%narrow: i32, %wide: i64) -> (f32, f32) {
  %0 = arith.sitofp %narrow : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.sitofp %wide : i64 to f64
  %3 = arith.truncf %2 : f64 to f32
  return %1, %3 : f32, f32
}

func.func @two_results(%x: i8) -> (i8, i8, i8) {
  %c = arith.constant -100 : i8
  %low, %high = arith.mulsi_extended %c, %c : i8
  %sum, %carry = arith.addui_extended %x, %c : i8, i1
  return %low, %high, %sum : i8, i8, i8
}
