!op = !transform.any_op
!values = !transform.any_value
!number = !transform.param<i64>
func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  // expected-remark @below {{produces the last operand}}
  // expected-note @below {{an op result #0}}
  // expected-remark @below {{its result}}
  %empty = tensor.empty() : tensor<2xi8>
  // expected-remark @below {{selected}}
  // expected-remark @below {{collected}}
  %sum = linalg.add ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%empty : tensor<2xi8>) -> tensor<2xi8>
  return %sum : tensor<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @has_one_init(%candidate: !op {transform.readonly}) -> !op {
    %count = transform.match.structured %candidate : (!op) -> !number {
    ^bb0(%op: !op):
      %inits = transform.match.structured.num_inits %op : (!op) -> !number
      transform.match.structured.yield %inits : !number
    }
    %one = transform.param.constant 1 : i64 -> !number
    transform.match.param.cmpi eq %count, %one : !number
    transform.yield %candidate : !op
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %all = transform.structured.match in %function : (!op) -> !op
    %add = transform.select "linalg.add" in %all : (!op) -> !op
    %typed = transform.cast %add : !op to !transform.op<"linalg.add">
    transform.debug.emit_remark_at %typed, "selected" : !transform.op<"linalg.add">
    %found = transform.collect_matching @has_one_init in %function : (!op) -> !op
    transform.debug.emit_remark_at %found, "collected" : !op

    %init = transform.get_operand %add[-1] : (!op) -> !values
    %empty = transform.get_defining_op %init : (!values) -> !op
    transform.debug.emit_remark_at %empty, "produces the last operand" : !op
    %result = transform.get_result %empty[all] : (!op) -> !values
    transform.debug.emit_remark_at %result, "its result" : !values
    %element = transform.get_type elemental %result : (!values) -> !transform.type
    // expected-remark @below {{i8}}
    transform.debug.emit_param_as_remark %element : !transform.type

    %none = transform.select "scf.for" in %all : (!op) -> !op
    transform.match.operation_empty %none : !op
    %both = transform.merge_handles %add, %empty : !op
    %size = transform.tune.knob<"size"> = 16 from options = [8, 16] -> !number
    %sizes = transform.replicate num(%both) %size : !op, !number
    // expected-remark @below {{16 : i64, 16 : i64}}
    transform.debug.emit_param_as_remark %sizes : !number
    transform.tune.alternatives<"show"> selected_region = 1 {
      transform.print %add : !op
    }, {
      transform.print %empty {name = "chosen"} : !op
    }
    transform.verify %function : !op
    // expected-error @below {{operation is not empty}}
    transform.match.operation_empty %add : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!values = !transform.any_value
!number = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @below {{associated with the parameter defined here}}
    %three = transform.param.constant 3 : i64 -> !number
    // expected-error @below {{expected parameter to be less than 3, got 3}}
    transform.match.param.cmpi lt %three, %three : !number
    transform.yield
  }
}

// -----

!op = !transform.any_op
!values = !transform.any_value
!number = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{non-deterministic choice "size" is only resolved through}}
    %size = transform.tune.knob<"size"> options = [8, 16] -> !number
    transform.yield
  }
}

// -----

!op = !transform.any_op
!values = !transform.any_value
!number = !transform.param<i64>
func.func @f(%x: i8) {
  // expected-remark @below {{doubles}}
  %0 = arith.addi %x, %x : i8
  %1 = arith.addi %0, %x : i8
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.with_pdl_patterns %root : !op {
    ^bb0(%top: !op):
      pdl.pattern @doubling : benefit(1) {
        %x = pdl.operand
        %type = pdl.type
        %sum = pdl.operation "arith.addi"(%x, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
        pdl.rewrite %sum with "transform.dialect"
      }
      transform.sequence %top : !op failures(propagate) {
      ^bb0(%scope: !op):
        %found = transform.pdl_match @doubling in %scope : (!op) -> !op
        transform.debug.emit_remark_at %found, "doubles" : !op
      }
    }
    transform.yield
  }
}
