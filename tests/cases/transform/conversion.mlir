// RUN: --transform-interpreter --allow-unregistered-dialect

// The loop's types follow, and the handle follows the op that takes another name.
func.func @partial(%n: index) -> tensor<4xf32> {
  %0 = "test.foo"() : () -> tensor<4xf32>
  %1 = scf.for %i = %n to %n step %n iter_args(%x = %0) -> tensor<4xf32> {
    scf.yield %x : tensor<4xf32>
  }
  return %1 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %foo = transform.structured.match ops{["test.foo"]} in %f : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.transform.test_conversion_patterns
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.transform.test_type_converter
    } {illegal_ops = ["test.foo"], partial_conversion, preserve_handles} : !transform.any_op
    transform.annotate %foo "followed" : !transform.any_op
    transform.yield
  }
}

// -----

// After a failure, the payload and the handles are as they were.
func.func @failed() {
  %0 = "test.foo"() : () -> tensor<4xf32>
  // expected-error @below {{failed to legalize operation 'test.bar'}}
  "test.bar"(%0) : (tensor<4xf32>) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %foo = transform.structured.match ops{["test.foo"]} in %f : (!transform.any_op) -> !transform.any_op
    transform.sequence %f : !transform.any_op failures(suppress) {
    ^bb0(%inner: !transform.any_op):
      transform.apply_conversion_patterns to %inner {
        transform.apply_conversion_patterns.transform.test_conversion_patterns
      } with type_converter {
        transform.apply_conversion_patterns.transform.test_type_converter
      } {legal_dialects = ["func"], legal_ops = ["test.new_op"], preserve_handles} : !transform.any_op
    }
    transform.annotate %foo "kept" : !transform.any_op
    transform.annotate %f "kept" : !transform.any_op
    transform.yield
  }
}

// -----

func.func private @no_body()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      // expected-error @below {{no Rust body: transform.apply_conversion_patterns.func.func_to_llvm}}
      transform.apply_conversion_patterns.func.func_to_llvm
    } : !transform.any_op
    transform.yield
  }
}
