// RUN: --apply-rules --mlir-print-debuginfo --mlir-print-local-scope

module {
  func.func @f(%a: i32 loc("a"), %b: i64 loc("b")) -> (i32, i32) {
    %0 = "drr.sub"(%a, %a) : (i32, i32) -> i32 loc("zero")
    %1 = "drr.sub"(%0, %a) : (i32, i32) -> i32 loc("sub")
    %2 = "drr.neg"(%1) : (i32) -> i32 loc("neg")
    %3 = "drr.case"(%a, %b) <{name = "types"}> : (i32, i64) -> i32 loc("case")
    return %2, %3 : i32, i32 loc("return")
  } loc("f")
} loc("module")
