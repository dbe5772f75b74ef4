// RUN: --transform-interpreter --check-behaviour

// One product is left, outside the loop.
!op = !transform.any_op
func.func @clean_up(%m: memref<4xi8>, %x: i8) {
  affine.for %i = 0 to 4 {
    %unused = arith.subi %x, %x : i8
    %a = arith.muli %x, %x : i8
    %b = arith.muli %x, %x : i8
    %sum = arith.addi %a, %b : i8
    affine.store %sum, %m[%i] : memref<4xi8>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_cse to %function : !op
    transform.apply_dce to %function : !op
    %loop = transform.structured.match ops{["affine.for"]} in %function : (!op) -> !op
    transform.apply_licm to %loop : !op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @grids(%m: memref<4xindex>, %t: tensor<4xi8>, %part: tensor<2xi8>) -> tensor<4xi8> {
  scf.forall (%i) in (4) {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  %once = scf.forall (%i) = (1) to (2) step (1) shared_outs(%out = %t) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
    }
  }
  return %once : tensor<4xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %wide, %single = transform.split_handle %loops : (!op) -> (!op, !op)
    %parallel = transform.loop.forall_to_parallel %wide : (!op) -> !op
    transform.loop.promote_if_one_iteration %single : !op
    transform.yield
  }
}

// -----

// The op that the first action makes further on is visited, and has kept the user's tag.
!op = !transform.any_op
func.func @walk(%m: memref<4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %between = arith.negf %x : f32
  linalg.negf {tag} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_fill(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.fill"] : !op
    %function = transform.get_parent_op %op : (!op) -> !op
    transform.yield %function : !op
  }
  transform.named_sequence @generalize_tagged(%function: !op {transform.readonly}) {
    %tagged = transform.structured.match attributes {tag} in %function : (!op) -> !op
    %generic = transform.structured.generalize %tagged : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @is_generic(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.generic"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @mark(%op: !op {transform.readonly}) {
    transform.annotate %op "reached" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %same = transform.foreach_match in %root @is_fill -> @generalize_tagged, @is_generic -> @mark
        : (!op) -> !op
    transform.yield
  }
}

// -----

// A step of 50 fits an i8, but not three of them.
!op = !transform.any_op
func.func @narrow(%from: i8, %to: i8, %m: memref<i8>) {
  %step = arith.constant 50 : i8
  scf.for %i = %from to %to step %step : i8 {
    memref.store %i, %m[] : memref<i8>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-error @below {{failed to unroll: a step of 150 does not fit 'i8'}}
    transform.loop.unroll %loop {factor = 3} : !op
    transform.yield
  }
}

// -----

// Zero points do not hide a convolution.
!op = !transform.any_op
!loops = !transform.param<i64>
func.func @quantized(%image: memref<1x2x3x3xi8>, %filter: memref<4x2x2x2xi8>, %zero: i32,
                     %out: memref<1x4x2x2xi32>) {
  linalg.conv_2d_nchw_fchw_q ins(%image, %filter, %zero, %zero
      : memref<1x2x3x3xi8>, memref<4x2x2x2xi8>, i32, i32) outs(%out : memref<1x4x2x2xi32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %convolution = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %convolution : !op {
    ^bb0(%op: !op):
      %roles:8 = transform.match.structured.classify_convolution_dims %op
          : (!op) -> (!loops, !loops, !loops, !loops, !loops, !loops, !loops, !loops)
      // expected-remark @below {{2 : i64, 3 : i64}}
      transform.debug.emit_param_as_remark %roles#1 : !loops
    }
    transform.yield
  }
}
