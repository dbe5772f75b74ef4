// RUN: --inline="default-pipeline= op-pipelines=func.func(cse,cse) max-growth=3" --mlir-print-debuginfo --mlir-print-local-scope

// There is room for only one copy. It says where it was called, and is not folded.
module {
  func.func private @zero(%x: i32 loc("x")) -> i32 {
    %0 = arith.subi %x, %x : i32 loc("sub")
    return %0 : i32 loc("return")
  } loc("zero")
  func.func @main(%a: i32 loc("a")) -> i32 {
    %0 = call @zero(%a) : (i32) -> i32 loc("first")
    %1 = call @zero(%0) : (i32) -> i32 loc("second")
    return %1 : i32 loc("return")
  } loc("main")
} loc("module")
