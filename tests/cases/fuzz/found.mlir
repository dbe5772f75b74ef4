// RUN: --allow-unregistered-dialect
// One input for each kind of fault that fuzzing has found.

// The list is no function type in the place of the op's name.
pdl.pattern : benefit(1) {
  %value = operand
  %op = operation (%value : !pdl.value)
  rewrite %op with "any"
}

// -----

// The custom form cannot say this step.
func.func @backwards() {
  // expected-error @+1 {{expected step to be representable as a positive signed integer}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

// The least integer has no literal in an affine expression.
"my.op"() {map = affine_map<(i, j) -> (-9223372036854775807 - 1, i + (-9223372036854775807 - 1), i + j * (-9223372036854775807 - 1))>} : () -> ()
func.func @least_step() {
  affine.parallel (%i) = (0) to (4) step (-9223372036854775807 - 1) {}
  return
}

// -----

// The short form of a body has no place for a name in quotes, or for unknown properties.
func.func @long_bodies(%a: memref<4xf32>) {
  linalg.map ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) (%x: f32, %unused: f32) {
    %y = "my.two words"(%x) : (f32) -> f32
    linalg.yield %y : f32
  }
  linalg.map ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) (%x: f32, %unused: f32) {
    %y = "my.scale"(%x) <{by = 2}> : (f32) -> f32
    linalg.yield %y : f32
  }
  return
}

// -----

// An implicit terminator is written after an op of its own name.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op, %size: !transform.param<i64>):
  transform.smt.constrain_params(%size) : (!transform.param<i64>) -> () {
  ^bb0(%variable: !smt.int):
    "smt.yield"(%variable) : (!smt.int) -> ()
    "smt.yield"() : () -> ()
  }
}

// -----

func.func @half_a_maximum(%a: memref<4xf32>) {
  // expected-error @+1 {{expected 3 operands, but found 2}}
  "linalg.max"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
