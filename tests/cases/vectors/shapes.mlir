// RUN: --transform-interpreter --check-behaviour --mlir-print-local-scope

func.func @f(%v: vector<2x1xi8>) -> vector<2x2x3xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2x3xi8>
  return %0 : vector<2x2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<2x6xi8>) -> vector<3x4xi8> {
  %0 = vector.shape_cast %v : vector<2x6xi8> to vector<3x4xi8>
  return %0 : vector<3x4xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<[6]xi8>) -> vector<2x[3]xi8> {
  %0 = vector.shape_cast %v : vector<[6]xi8> to vector<2x[3]xi8>
  return %0 : vector<2x[3]xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<2x2x3xi8>) -> vector<2x2x3xi8> {
  %0 = vector.transpose %v, [1, 0, 2] : vector<2x2x3xi8> to vector<2x2x3xi8>
  return %0 : vector<2x2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<2x1x3xi8>) -> vector<3x2x1xi8> {
  %0 = vector.transpose %v, [2, 0, 1] : vector<2x1x3xi8> to vector<3x2x1xi8>
  return %0 : vector<3x2x1xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = "shuffle_1d"
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<16x16xi32>) -> vector<16x16xi32> {
  %0 = vector.transpose %v, [1, 0] : vector<16x16xi32> to vector<16x16xi32>
  return %0 : vector<16x16xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = "shuffle_16x16"
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%i: index, %j: index) -> vector<2x3xi1> {
  %0 = vector.create_mask %i, %j : vector<2x3xi1>
  return %0 : vector<2x3xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_create_mask
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() -> (vector<2x3xi1>, vector<3x[2]xi1>) {
  %0 = vector.constant_mask [1, 2] : vector<2x3xi1>
  %1 = vector.constant_mask [2, 2] : vector<3x[2]xi1>
  return %0, %1 : vector<2x3xi1>, vector<3x[2]xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}
