// RUN: --transform-interpreter --check-behaviour --cse --mlir-print-local-scope
// Reductions in parts, and ops cut in pieces.

func.func @f(%a: tensor<2x10xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x10xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %held: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %term = arith.muli %x, %weight : i32
    %y = arith.addi %held, %term : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
        : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<2x10xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x10xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %held: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %term = arith.muli %x, %weight : i32
    %y = arith.maxsi %held, %term : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
        : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<2x10xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error @+2 {{Failed to get an identity value}}
  // expected-error @below {{failed to tile using partial reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x10xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %held: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %term = arith.muli %x, %weight : i32
    %y = arith.subi %held, %term : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
        : (!transform.any_op)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<2x10xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x10xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %held: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %term = arith.muli %x, %weight : i32
    %y = arith.addi %held, %term : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.split %op after 3 {dimension = 1} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<2x10xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x10xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %held: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %term = arith.muli %x, %weight : i32
    %y = arith.addi %held, %term : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %s:3 = transform.structured.multitile_sizes %op {dimension = 1, target_size = 3}
        : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{4 : i64}}
    transform.debug.emit_param_as_remark %s#2 : !transform.param<i64>
    %parts = transform.structured.split %op after %s#2 {dimension = 1}
        : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<?x6xi32>, %b: tensor<6x7xi32>, %c: tensor<?x7xi32>) -> tensor<?x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x7xi32>)
      outs(%c : tensor<?x7xi32>) -> tensor<?x7xi32>
  return %r : tensor<?x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %s:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 3}
        : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.split %op after %s#1 {dimension = 0, multiway}
        : !transform.any_op, !transform.any_op
    transform.yield
  }
}
