// RUN: --transform-interpreter --split-input-file --verify-diagnostics
// What the structured matchers give, and why they do not match.

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  // expected-remark @below {{inputs: 2 : i64}}
  // expected-remark @below {{sizes: 5 : i64, 6 : i64}}
  // expected-remark @below {{map: affine_map<(d0, d1) -> (d1)>}}
  // expected-remark @below {{bits: 32 : i64}}
  // expected-remark @below {{m: 0 : i64}}
  // expected-remark @below {{k: 1 : i64}}
  // expected-remark @below {{rank: }}
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %found:7 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.affine_map, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) {
      ^bb0(%it: !transform.any_op):
        %inputs = transform.match.structured.num_inputs %it : (!transform.any_op) -> !transform.param<i64>
        %sizes = transform.match.structured.dim %it[-1, 0] : (!transform.any_op) -> !transform.param<i64>
        %map = transform.match.structured.input %it[1] {projected_permutation} : (!transform.any_op) -> !transform.affine_map
        %value = transform.match.structured.init %it[0] : (!transform.any_op) -> !transform.any_value
        %bits = transform.match.structured.elemental_bitwidth %value : (!transform.any_value) -> !transform.param<i64>
        transform.match.structured.body %it {contraction = ["arith.muli", "arith.addi"]} : !transform.any_op
        %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %it : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
        %user = transform.match.structured.result %it[-1] any : (!transform.any_op) -> !transform.any_op
        // From here on, nothing is reached.
        transform.match.structured.dim %it[all] {parallel} : !transform.any_op
        %rank = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %inputs, %sizes, %map, %bits, %m, %k, %rank : !transform.param<i64>, !transform.param<i64>, !transform.affine_map, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>
      }
      transform.debug.emit_param_as_remark %found#0, "inputs:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#1, "sizes:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#2, "map:" at %op : !transform.affine_map, !transform.any_op
      transform.debug.emit_param_as_remark %found#3, "bits:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#4, "m:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#5, "k:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#6, "rank:" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @smooth(%in: memref<1x17x2xf64>, %w: memref<3x2x4xf64>, %out: memref<1x6x4xf64>) {
  // expected-remark @below {{image: 1 : i64}}
  // expected-remark @below {{window: 3 : i64}}
  // expected-remark @below {{strides: 2 : i64}}
  // expected-remark @below {{dilations: 3 : i64}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%in, %w : memref<1x17x2xf64>, memref<3x2x4xf64>) outs(%out : memref<1x6x4xf64>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %found:4 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) {
      ^bb0(%it: !transform.any_op):
        %batch, %image, %oc, %window, %ic, %depth, %strides, %dilations = transform.match.structured.classify_convolution_dims %it
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
                    !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
        transform.match.structured.yield %image, %window, %strides, %dilations : !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>
      }
      transform.debug.emit_param_as_remark %found#0, "image:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#1, "window:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#2, "strides:" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %found#3, "dilations:" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @three(%a: memref<7xi8>, %sum: memref<i8>) {
  // expected-remark @below {{forwards: 1 : i64}}
  linalg.copy ins(%a : memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{forwards: }}
  linalg.mul ins(%a, %a : memref<7xi8>, memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{forwards: }}
  linalg.reduce { arith.maxsi } ins(%a : memref<7xi8>) outs(%sum : memref<i8>) dimensions = [0]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %found:1 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.param<i64>) {
      ^bb0(%it: !transform.any_op):
        transform.match.structured.body %it {passthrough} : !transform.any_op
        %forwards = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %forwards : !transform.param<i64>
      }
      transform.debug.emit_param_as_remark %found#0, "forwards:" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @three(%a: memref<7xi8>, %sum: memref<i8>) {
  // expected-remark @below {{maps: 1 : i64}}
  linalg.copy ins(%a : memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{maps: 1 : i64}}
  linalg.mul ins(%a, %a : memref<7xi8>, memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{maps: }}
  linalg.reduce { arith.maxsi } ins(%a : memref<7xi8>) outs(%sum : memref<i8>) dimensions = [0]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %found:1 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.param<i64>) {
      ^bb0(%it: !transform.any_op):
        transform.match.structured.body %it {elementwise} : !transform.any_op
        %maps = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %maps : !transform.param<i64>
      }
      transform.debug.emit_param_as_remark %found#0, "maps:" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @three(%a: memref<7xi8>, %sum: memref<i8>) {
  // expected-remark @below {{reduces: }}
  linalg.copy ins(%a : memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{reduces: }}
  linalg.mul ins(%a, %a : memref<7xi8>, memref<7xi8>) outs(%a : memref<7xi8>)
  // expected-remark @below {{reduces: 1 : i64}}
  linalg.reduce { arith.maxsi } ins(%a : memref<7xi8>) outs(%sum : memref<i8>) dimensions = [0]
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %found:1 = transform.match.structured failures(suppress) %op : (!transform.any_op) -> (!transform.param<i64>) {
      ^bb0(%it: !transform.any_op):
        transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
        %reduces = transform.match.structured.rank %it : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %reduces : !transform.param<i64>
      }
      transform.debug.emit_param_as_remark %found#0, "reduces:" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a Linalg op}}
    transform.match.structured %root : !transform.any_op {
    ^bb0(%it: !transform.any_op):
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{expects dimension #0 to be reduction}}
      transform.match.structured.dim %it[except(1)] {reduction} : !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  // expected-note @below {{while considering DPS inputs of this payload operation}}
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{position overflow 2 (updated from 2) for maximum 2}}
      transform.match.structured.input %it[2] : !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{the indexing map for output(init) #0 is not a permutation}}
      transform.match.structured.init %it[all] {permutation} : !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{input #0 is not produced by an operation}}
      %p = transform.match.structured.input %it[0] : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{more than one result user with single user requested}}
      %p = transform.match.structured.result %it[0] single : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{position -2 overflows the number of results(ints) of the payload operation}}
      %p = transform.match.structured.result %it[-2] : (!transform.any_op) -> !transform.any_value
    }
    transform.yield
  }
}

// -----

func.func @apply(%m: tensor<6x5xi16>, %v: tensor<5xi16>, %acc: tensor<6xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %r = linalg.matvec ins(%m, %v : tensor<6x5xi16>, tensor<5xi16>) outs(%acc : tensor<6xi32>) -> tensor<6xi32>
  return %r, %r : tensor<6xi32>, tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{contraction: expected reduction/elementwise op kind not satisfied}}
      transform.match.structured.body %it {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @spread(%a: tensor<2x2xf32>, %b: tensor<3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%b : tensor<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%it: !transform.any_op):
      // expected-error @below {{the indexing map for output(init) #0 is not a permutation}}
      transform.match.structured.init %it[0] {projected_permutation} : !transform.any_op
    }
    transform.yield
  }
}
