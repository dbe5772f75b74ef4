// RUN: --transform-interpreter --check-behaviour

// Zeros do not change a sum of products.
!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [2, 0, 4] : (!any) -> !any
    transform.yield
  }
}

// -----

// They would change a maximum, so the body skips them.
!any = !transform.any_op
func.func @f(%a: tensor<3x6xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %next = arith.maxsi %in, %out : i32
    linalg.yield %next : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [0, 4] : (!any) -> !any
    transform.yield
  }
}

// -----

// The body sees the old counters.
!any = !transform.any_op
func.func @f(%a: tensor<3x6xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %k = linalg.index 1 : index
    %at = arith.index_cast %k : index to i32
    %term = arith.muli %in, %at : i32
    %next = arith.addi %term, %out : i32
    linalg.yield %next : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [2, 3] : (!any) -> !any
    transform.yield
  }
}

// -----

// A transposed result, lowered.
!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [2, 3, 0] : (!any) -> !any
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!any) -> !any
    %t:3 = transform.structured.pack_transpose %unpack with_compute_op(%packed)
        outer_perm = [1, 0] inner_perm = [1, 0] : (!any, !any) -> (!any, !any, !any)
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
        : (!any) -> !transform.op<"linalg.pack">
    %p:3 = transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
            !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!any) -> !transform.op<"linalg.unpack">
    %u:4 = transform.structured.lower_unpack %unpacks : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// One tile.
!any = !transform.any_op
func.func @f(%a: tensor<3xi32>) -> tensor<3xi32> {
  %b = arith.constant dense<[2, 3, 5]> : tensor<3xi32>
  %0 = linalg.div ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.div"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [4] : (!any) -> !any
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
        : (!any) -> !transform.op<"linalg.pack">
    %p:3 = transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
            !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!any) -> !transform.op<"linalg.unpack">
    %u:4 = transform.structured.lower_unpack %unpacks : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// One tile in each packed dimension.
!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    %packed = transform.structured.pack %op packed_sizes = [8, 0, 0] : (!any) -> !any
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!any) -> !any
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    // expected-error @below {{match the number of loops (1 vs 3)}}
    %packed = transform.structured.pack %op packed_sizes = [2] : (!any) -> !any
    transform.yield
  }
}
