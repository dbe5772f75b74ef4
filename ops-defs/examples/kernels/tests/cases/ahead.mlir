// RUN: --transform-interpreter --split-input-file --verify-diagnostics

// The name is taken, so the function gets another.
!any = !transform.any_op

func.func private @offset()
func.func @sum(%n: index, %k: index) -> index {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %total = scf.for %i = %c1 to %c9 step %c1 iter_args(%sum = %n) -> index {
    %square = arith.muli %i, %i : index
    %offset = arith.subi %square, %k : index
    %next = arith.addi %sum, %offset : index
    scf.yield %next : index
  }
  return %total : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %offset = transform.structured.match ops{["arith.subi"]} in %root : (!any) -> !any
    %function = transform.my.compute_ahead %offset in "offset" : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op

func.func private @offset()
func.func @sum(%n: index, %k: index) -> index {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %total = scf.for %i = %c1 to %c9 step %c1 iter_args(%sum = %n) -> index {
    %square = arith.muli %sum, %i : index
    %offset = arith.subi %square, %k : index
    %next = arith.addi %sum, %offset : index
    scf.yield %next : index
  }
  return %total : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %offset = transform.structured.match ops{["arith.subi"]} in %root : (!any) -> !any
    // expected-error @below {{cannot be computed from the counter alone}}
    %function = transform.my.compute_ahead %offset in "offset" : (!any) -> !any
    transform.yield
  }
}
