// RUN: --loop-invariant-code-motion --cse --symbol-dce

func.func private @unused()
func.func private @used(i32)

// The product leaves the loop and merges with its twin. The division might trap, and the load might change.
func.func @hoist(%buffer: memref<i32>, %a: i32, %b: i32, %n: index) -> i32 {
  %twin = arith.muli %a, %b : i32
  scf.for %i = %n to %n step %n {
    %product = arith.muli %b, %a : i32
    %quotient = arith.divui %product, %b : i32
    func.call @used(%quotient) : (i32) -> ()
    %loaded = memref.load %buffer[] : memref<i32>
    func.call @used(%loaded) : (i32) -> ()
  }
  return %twin : i32
}
