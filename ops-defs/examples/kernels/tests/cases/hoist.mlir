// RUN: --transform-interpreter --split-input-file --verify-diagnostics

// The bound is a constant.
!part = memref<?x3xf32, strided<[3, 1], offset: ?>>
!any = !transform.any_op

func.func @negate(%m: memref<?x3xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = memref.dim %m, %c0 : memref<?x3xf32>
  scf.for %i = %c0 to %rows step %c4 {
    %n = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%rows]
    %scratch = memref.alloc(%n) : memref<3x?xf32>
    %part = memref.subview %m[%i, 0] [%n, 3] [1, 1] : memref<?x3xf32> to !part
    linalg.transpose ins(%part : !part) outs(%scratch : memref<3x?xf32>) permutation = [1, 0]
    linalg.negf ins(%scratch : memref<3x?xf32>) outs(%scratch : memref<3x?xf32>)
    linalg.transpose ins(%scratch : memref<3x?xf32>) outs(%part : !part) permutation = [1, 0]
    memref.dealloc %scratch : memref<3x?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!any) -> !any
    %hoisted = transform.my.hoist_alloc %alloc : (!any) -> !any
    transform.yield
  }
}

// -----

// The bound is computed before the loop.
!part = memref<?x3xf32, strided<[3, 1], offset: ?>>
!any = !transform.any_op

func.func @negate(%m: memref<?x3xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = memref.dim %m, %c0 : memref<?x3xf32>
  scf.for %i = %c0 to %rows step %c4 {
    %n = affine.apply affine_map<(i)[n] -> (n - i)>(%i)[%rows]
    %scratch = memref.alloc(%n) : memref<3x?xf32>
    %part = memref.subview %m[%i, 0] [%n, 3] [1, 1] : memref<?x3xf32> to !part
    linalg.transpose ins(%part : !part) outs(%scratch : memref<3x?xf32>) permutation = [1, 0]
    linalg.negf ins(%scratch : memref<3x?xf32>) outs(%scratch : memref<3x?xf32>)
    linalg.transpose ins(%scratch : memref<3x?xf32>) outs(%part : !part) permutation = [1, 0]
    memref.dealloc %scratch : memref<3x?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!any) -> !any
    %hoisted = transform.my.hoist_alloc %alloc : (!any) -> !any
    transform.yield
  }
}

// -----

!part = memref<?x3xf32, strided<[3, 1], offset: ?>>
!any = !transform.any_op

func.func @negate(%m: memref<?x3xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = memref.dim %m, %c0 : memref<?x3xf32>
  scf.for %i = %c0 to %rows step %c4 {
    %n = arith.xori %i, %i : index
    %scratch = memref.alloc(%n) : memref<3x?xf32>
    %part = memref.subview %m[%i, 0] [%n, 3] [1, 1] : memref<?x3xf32> to !part
    linalg.transpose ins(%part : !part) outs(%scratch : memref<3x?xf32>) permutation = [1, 0]
    linalg.negf ins(%scratch : memref<3x?xf32>) outs(%scratch : memref<3x?xf32>)
    linalg.transpose ins(%scratch : memref<3x?xf32>) outs(%part : !part) permutation = [1, 0]
    memref.dealloc %scratch : memref<3x?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!any) -> !any
    // expected-error @below {{a size has no upper bound}}
    %hoisted = transform.my.hoist_alloc %alloc : (!any) -> !any
    transform.yield
  }
}
