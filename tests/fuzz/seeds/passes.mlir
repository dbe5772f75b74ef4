// What the pipelines of passes.flags run on.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%root: !transform.any_op) {
    transform.yield
  }
}
func.func private @twice(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %sum = arith.addi %same, %x : i32
  return %sum : i32
}
func.func @f(%x: i32) -> i32 {
  %y = func.call @twice(%x) : (i32) -> i32
  %negative = "drr.neg"(%y) : (i32) -> i32
  %again = "drr.neg"(%negative) : (i32) -> i32
  return %again : i32
}
