// RUN: --canonicalize --check-behaviour

func.func @constants() -> (i8, i8, i8, f32, i1, i8, tensor<2xi8>) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.floordivsi %a, %b : i8
  %1 = arith.shrui %a, %b : i8
  %2 = arith.maxui %a, %b : i8
  %x = arith.sitofp %a : i8 to f32
  %3 = arith.mulf %x, %x : f32
  %4 = arith.cmpf ogt, %3, %x : f32
  %5 = arith.fptosi %3 : f32 to i8
  %t = arith.constant dense<[100, -1]> : tensor<2xi8>
  %6 = arith.addi %t, %t : tensor<2xi8>
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, f32, i1, i8, tensor<2xi8>
}

// Adding positive zero changes negative zero, so only the other addition goes.
func.func @identities(%x: i32, %y: i32, %f: f32) -> (i32, i32, f32, f32) {
  %difference = arith.subi %x, %y : i32
  %0 = arith.addi %difference, %y : i32
  %1 = arith.xori %y, %y : i32
  %negative = arith.constant -0.0 : f32
  %positive = arith.constant 0.0 : f32
  %2 = arith.addf %f, %negative : f32
  %3 = arith.addf %f, %positive : f32
  return %0, %1, %2, %3 : i32, i32, f32, f32
}

// Only a round trip through a type that is wide enough goes.
func.func @round_trips(%wide: index, %narrow: i16) -> (index, index, i16) {
  %signed = arith.index_cast %wide : index to i16
  %0 = arith.index_cast %signed : i16 to index
  %unsigned = arith.index_castui %wide : index to i32
  %1 = arith.index_castui %unsigned : i32 to index
  %widened = arith.index_cast %narrow : i16 to index
  %2 = arith.index_cast %widened : index to i16
  return %0, %1, %2 : index, index, i16
}

// 90 + 90 overflows as signed but not as unsigned, and 3 * 3 as neither.
func.func @merged_flags(%x: i8) -> (i8, i8) {
  %large = arith.constant 90 : i8
  %sum = arith.addi %x, %large overflow<nsw, nuw> : i8
  %0 = arith.addi %sum, %large overflow<nsw, nuw> : i8
  %small = arith.constant 3 : i8
  %product = arith.muli %x, %small overflow<nsw> : i8
  %1 = arith.muli %product, %small overflow<nsw> : i8
  return %0, %1 : i8, i8
}
