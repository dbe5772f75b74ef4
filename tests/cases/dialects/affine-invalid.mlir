// RUN: --split-input-file --verify-diagnostics
func.func @f(%b: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %j = affine.load %b[%i] : memref<8xindex>
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.store %i, %b[%j] : memref<8xindex>
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 8 {
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 8 {
    %first = arith.constant 0 : index
    %b = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %b, %first : memref<?xf32>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %size {
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (3, 4)>() {
  }
  return
}

// -----

func.func @f(%b: memref<8xindex>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %0 = affine.load %b[0, 1] : memref<8xindex>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (8) reduce ("maxs") -> i32 {
    affine.yield %x : i32
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-note @below {{region branch point}}
  // expected-error @below {{region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = affine.if affine_set<(d) : (d == 0)>(%n) -> index {
    affine.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}
