// RUN: --transform-interpreter
// One input for each kind of fault that fuzzing has found in a transform.

// With a dynamic size among them, the verifier does not compare the static ones.
!any = !transform.any_op
// expected-error @below {{a slice would reach past dimension 0 of 'tensor<5x7xi32>'}}
func.func @f(%a: tensor<?x6xi32>, %b: tensor<5x7xi32>, %c: tensor<?x7xi32>) -> tensor<?x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<5x7xi32>)
      outs(%c : tensor<?x7xi32>) -> tensor<?x7xi32>
  return %r : tensor<?x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %t = transform.structured.scalarize %op : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: memref<4xf32>) {
  // expected-note @below {{when applied to this op}}
  linalg.exp ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!any) -> !any
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!any) -> (!any, !any)
    // expected-error @below {{failed to apply}}
    %new = transform.structured.promote %tiled {use_alloca, alignment = 3} : (!any) -> !any
    transform.yield
  }
}

// -----

// An op without elements is not padded.
!any = !transform.any_op
func.func @f(%a: tensor<0xf32>) -> tensor<0xf32> {
  %r = linalg.exp ins(%a : tensor<0xf32>) outs(%a : tensor<0xf32>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.sequence %root : !any failures(suppress) {
    ^bb0(%all: !any):
      %op = transform.structured.match ops{["linalg.exp"]} in %all : (!any) -> !any
      %new:3 = transform.structured.pad %op {padding_dimensions = [0], nofold_flags = [1, 1]}
          : (!any) -> (!any, !any, !any)
    }
    transform.yield
  }
}

// -----

// Negative padding stays.
!any = !transform.any_op
func.func @f(%a: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %r = tensor.pad %a low[0] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.sequence %root : !any failures(suppress) {
    ^bb0(%all: !any):
      %op = transform.structured.match ops{["func.func"]} in %all : (!any) -> !any
      transform.apply_patterns to %op { transform.apply_patterns.linalg.decompose_pad } : !any
    }
    transform.yield
  }
}

// -----

// A loop whose span overflows is not peeled.
!any = !transform.any_op
func.func @f() {
  %four = arith.constant 4 : index
  %five = arith.constant 5 : index
  %least = arith.constant -9223372036854775808 : index
  scf.for %i = %five to %least step %four {
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.sequence %root : !any failures(suppress) {
    ^bb0(%all: !any):
      %op = transform.structured.match ops{["scf.for"]} in %all : (!any) -> !transform.op<"scf.for">
      %new:2 = transform.loop.peel %op : (!transform.op<"scf.for">) -> (!any, !any)
    }
    transform.yield
  }
}

// -----

// A window whose reach overflows is not vectorized.
!any = !transform.any_op
func.func @f(%a: tensor<1x6x2xf32>, %b: tensor<2x2x3xf32>, %c: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %r = linalg.conv_1d_nwc_wcf
      {strides = dense<9223372036854775807> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %b : tensor<1x6x2xf32>, tensor<2x2x3xf32>) outs(%c : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.sequence %root : !any failures(suppress) {
    ^bb0(%all: !any):
      %op = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %all : (!any) -> !any
      transform.structured.vectorize %op : !any
    }
    transform.yield
  }
}
