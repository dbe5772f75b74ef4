// RUN: --transform-interpreter --check-behaviour

// A tile of a dynamic size becomes a static one.
!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    %op, %for = transform.structured.tile_using_for %all tile_sizes [0, 0, 4]
        : (!any) -> (!any, !any)
    %p:3 = transform.structured.pad %op {padding_dimensions = [2], nofold_flags = [1]}
        : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// A zero would be the maximum of negative numbers.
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
    %p:3 = transform.structured.pad %op pad_to_multiple_of [4]
        {padding_dimensions = [1], copy_back_op = "none"}
        : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// The neutral element needs no guard.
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
    %p:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [1],
        padding_values = ["-2147483648", 0 : i32], copy_back_op = "linalg.copy"}
        : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// Nothing is divided by a padded zero.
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
    %p:2 = transform.structured.pad_tiling_interface %op to padding_sizes [4]
        : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%a: tensor<3xi32>) -> tensor<3xi32> {
  %b = arith.constant dense<[2, 3, 5]> : tensor<3xi32>
  // expected-note @below {{target op}}
  %0 = linalg.div ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.div"]} in %root
        : (!any) -> !any
    // expected-error @below {{failed to pad op}}
    %p:2 = transform.structured.pad_tiling_interface %op to padding_sizes [2]
        : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// A size with no bound is rounded up at run time.
!any = !transform.any_op
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!any) -> !any
    %p:3 = transform.structured.pad %op pad_to_multiple_of [4] use_prescribed_tensor_shapes
        {padding_dimensions = [0]} : (!any) -> (!any, !any, !any)
    transform.yield
  }
}

// -----

// The operands give one loop different bounds, and are padded alike.
!any = !transform.any_op
func.func @f(%a: tensor<16xf32>, %o: tensor<2xf32>) -> tensor<2xf32> {
  %c2 = arith.constant 2 : index
  %n = affine.min affine_map<(n) -> (n, 5)>(%c2)
  %m = affine.min affine_map<(n) -> (n, 5)>(%n)
  %part = tensor.extract_slice %a[0] [%m] [1] : tensor<16xf32> to tensor<?xf32>
  %0 = linalg.negf ins(%part : tensor<?xf32>) outs(%o : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!any) -> !any
    %new:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]}
        : (!any) -> (!any, !any, !any)
    transform.yield
  }
}
