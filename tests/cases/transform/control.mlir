// A suppressed failure lets the sequence go on; a propagated one stops it.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @picky(%op: !transform.any_op {transform.readonly}) {
    // expected-error @below {{wrong operation name}}
    transform.match.operation_name %op ["func.func"] : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    transform.sequence %top : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      transform.match.operation_name %same ["func.call"] : !transform.any_op
      %one = transform.num_associations %same : (!transform.any_op) -> !transform.param<i64>
      // expected-remark @below {{went on 1 : i64}}
      transform.debug.emit_param_as_remark %one, "went on" : !transform.param<i64>
    }
    transform.include @picky failures(propagate) (%top) : (!transform.any_op) -> ()
    transform.debug.emit_remark_at %top, "never" : !transform.any_op
    transform.yield
  }
}

// -----

// The first alternative is undone.
func.func @kept(%n: i8) -> i8 {
  %square = arith.muli %n, %n : i8
  return %square : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %top : (!transform.any_op) -> !transform.any_op
    transform.alternatives %function : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      transform.annotate %scope "first" : !transform.any_op
      transform.match.operation_name %scope ["scf.for"] : !transform.any_op
    }, {
    ^bb0(%scope: !transform.any_op):
      transform.annotate %scope "second" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// Each op gets the action of the first matcher that accepts it, and the results come in the order of the walk.
func.func @mixed(%n: i8) -> i8 {
  %sum = arith.addi %n, %n : i8
  %product = arith.muli %sum, %n : i8
  %rest = arith.remui %product, %n : i8
  return %rest : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_sum(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @commutes(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @cheap(%op: !transform.any_op {transform.readonly}) -> !transform.param<i8> {
    %cost = transform.param.constant 1 : i8 -> !transform.param<i8>
    transform.yield %cost : !transform.param<i8>
  }
  transform.named_sequence @dear(%op: !transform.any_op {transform.readonly}) -> !transform.param<i8> {
    %cost = transform.param.constant 5 : i8 -> !transform.param<i8>
    transform.yield %cost : !transform.param<i8>
  }
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %top : (!transform.any_op) -> !transform.any_op
    %same, %costs = transform.foreach_match in %function @is_sum -> @cheap, @commutes -> @dear
      : (!transform.any_op) -> (!transform.any_op, !transform.param<i8>)
    // expected-remark @below {{1 : i8, 5 : i8}}
    transform.debug.emit_param_as_remark %costs : !transform.param<i8>
    transform.yield
  }
}

// -----

// Navigation, and the lists that handles are.
func.func @chain(%n: i8) -> i8 {
  // expected-remark @below {{producer}}
  %first = arith.addi %n, %n : i8
  // expected-remark @below {{consumer}}
  %second = arith.addi %first, %n : i8
  return %second : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    %sums = transform.structured.match ops{["arith.addi"]} in %top : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %sums : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %producer = transform.get_producer_of_operand %b[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %producer, "producer" : !transform.any_op
    %consumer = transform.get_consumers_of_result %a[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %consumer, "consumer" : !transform.any_op
    %parents = transform.get_parent_op %sums : (!transform.any_op) -> !transform.any_op
    %parent = transform.merge_handles deduplicate %parents : !transform.any_op
    %counts = transform.foreach %sums : !transform.any_op -> !transform.param<i64> {
    ^bb0(%sum: !transform.any_op):
      %all = transform.merge_handles %sum, %parent, %parents : !transform.any_op
      %count = transform.num_associations %all : (!transform.any_op) -> !transform.param<i64>
      transform.yield %count : !transform.param<i64>
    }
    // expected-remark @below {{4 : i64, 4 : i64}}
    transform.debug.emit_param_as_remark %counts : !transform.param<i64>
    // expected-error @below {{expected to contain 3 payloads but it contains 2 payloads}}
    %three:3 = transform.split_handle %sums : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Consuming a function invalidates the handle to an op in it.
// expected-note @below {{ancestor payload op}}
func.func @outer(%n: i8) -> i8 {
  // expected-note @below {{nested payload op}}
  %inner = arith.addi %n, %n : i8
  return %inner : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    // expected-note @below {{handle to invalidated ops}}
    %sum = transform.structured.match ops{["arith.addi"]} in %top : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %sum : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op}}
    %same = transform.apply_registered_pass "cse" to %function : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{uses a handle invalidated by a previously executed transform op}}
    transform.annotate %sum "late" : !transform.any_op
    transform.yield
  }
}

// -----

// A PDL pattern finds the products of a sum.
func.func @products(%n: i8) -> i8 {
  %plain = arith.muli %n, %n : i8
  %sum = arith.addi %plain, %n : i8
  // expected-remark @below {{found}}
  %wanted = arith.muli %sum, %n : i8
  return %wanted : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op) {
    transform.with_pdl_patterns %top : !transform.any_op {
    ^bb0(%root: !transform.any_op):
      pdl.pattern @scaled_sum : benefit(1) {
        %terms = operands
        %factor = operand
        %type = type
        %sum = operation "arith.addi"(%terms : !pdl.range<value>) -> (%type : !pdl.type)
        %value = result 0 of %sum
        %product = operation "arith.muli"(%value, %factor : !pdl.value, !pdl.value) -> (%type : !pdl.type)
        rewrite %product with "transform.dialect"
      }
      transform.sequence %root : !transform.any_op failures(propagate) {
      ^bb0(%scope: !transform.any_op):
        %found = pdl_match @scaled_sum in %scope : (!transform.any_op) -> !transform.any_op
        transform.debug.emit_remark_at %found, "found" : !transform.any_op
      }
    }
    transform.yield
  }
}
