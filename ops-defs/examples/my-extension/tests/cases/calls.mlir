// RUN: --transform-interpreter --allow-unregistered-dialect

func.func private @a(i32) -> i32
func.func private @b(i32) -> i32

func.func @main(%x: i32) -> i32 {
  %0 = call @a(%x) : (i32) -> i32
  %1 = call @b(%0) : (i32) -> i32
  %2 = call @a(%1) : (i32) -> i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %calls = transform.structured.match ops{["func.call"]} in %root
      : (!transform.any_op) -> !transform.my.call_op_interface
    %before = transform.my.count_callees %calls : (!transform.my.call_op_interface) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %before : !transform.param<i64>

    transform.my.change_call_target %calls, "b" : !transform.my.call_op_interface
    %after = transform.my.count_callees %calls : (!transform.my.call_op_interface) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %after : !transform.param<i64>

    %ops = transform.my.call_to_op %calls : (!transform.my.call_op_interface) -> !transform.any_op
    transform.annotate %ops "was_a_call" : !transform.any_op
    transform.yield
  }
}

// -----

// A handle to calls refuses anything else.

// expected-note @below {{offending operation}}
func.func private @not_a_call()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected the payload operation to implement CallOpInterface}}
    %0 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.my.call_op_interface
    transform.yield
  }
}
