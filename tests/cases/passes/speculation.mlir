// RUN: --loop-invariant-code-motion --check-behaviour

// The loop may not run, so only the divisions by a harmless constant leave it.
func.func @divisions(%n: index, %a: i8, %b: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i8
  %minus_one = arith.constant -1 : i8
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.remsi %a, %b : i8
    %1 = arith.remui %a, %b : i8
    %2 = arith.floordivsi %a, %b : i8
    %3 = arith.remsi %a, %minus_one : i8
    %4 = arith.remui %a, %minus_one : i8
    %5 = arith.floordivsi %a, %three : i8
  }
  return
}
