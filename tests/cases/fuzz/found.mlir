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
