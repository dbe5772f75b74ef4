// RUN: --apply-rules=max-num-rewrites=20

// expected-error @below {{Ping}}
module {
  %0 = "drr.case"() <{name = "ping"}> : () -> i32
}
