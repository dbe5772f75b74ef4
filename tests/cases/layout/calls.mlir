// RUN: --transform-interpreter --check-behaviour

!any = !transform.any_op
!value = !transform.any_value
func.func private @negate(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.negf %a : tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.negf %a {chosen} : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {chosen} in %root : (!any) -> !any
    %in = transform.get_operand %op[all] : (!any) -> !value
    %out = transform.get_result %op[all] : (!any) -> !value
    %call = transform.func.cast_and_call @negate(%in) -> %out before %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!any, !value, !value) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
!value = !transform.any_value
func.func private @negate(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.negf %a : tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.negf %a {chosen} : tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {chosen} in %root : (!any) -> !any
    %in = transform.get_operand %op[all] : (!any) -> !value
    %out = transform.get_result %op[all] : (!any) -> !value
    // expected-error @below {{Failed to materialize conversion}}
    %call = transform.func.cast_and_call @negate(%in) -> %out before %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!any, !value, !value) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
!value = !transform.any_value
func.func private @negate(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.negf %a : tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{the input}}
  %0 = arith.negf %a {chosen} : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match attributes {chosen} in %root : (!any) -> !any
    %in = transform.get_operand %op[all] : (!any) -> !value
    %out = transform.get_result %op[all] : (!any) -> !value
    // expected-error @below {{does not dominate insertion point}}
    %call = transform.func.cast_and_call @negate(%out) -> %out before %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!any, !value, !value) -> !any
    transform.yield
  }
}
