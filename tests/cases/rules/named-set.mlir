// RUN: --apply-rules="sets=Negations disable-patterns=NegNeg"

func.func @f(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = "drr.neg"(%a) : (i32) -> i32
  %1 = "drr.neg"(%0) : (i32) -> i32
  %2 = "drr.sub"(%a, %b) : (i32, i32) -> i32
  %3 = "drr.neg"(%2) : (i32) -> i32
  %4 = "drr.cast"(%b) : (i32) -> i32
  return %1, %3, %4 : i32, i32, i32
}
