// RUN: --transform-interpreter --check-behaviour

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
    %s:4 = transform.structured.split_reduction %op
        {split_factor = 2} : (!any) -> (!any, !any, !any, !any)
    transform.yield
  }
}

// -----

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
    %s:4 = transform.structured.split_reduction %op
        {split_factor = 3, inner_parallel, use_alloc} : (!any) -> (!any, !any, !any, !any)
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
    %s:4 = transform.structured.split_reduction %op
        {split_factor = 2, use_scaling_algorithm, insert_split_dimension = 1} : (!any) -> (!any, !any, !any, !any)
    transform.yield
  }
}

// -----

// There and back.
!any = !transform.any_op
func.func @f(%a: tensor<5x6xf32>, %b: tensor<6x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x6xf32>, tensor<6x4xf32>)
      outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %named = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!any) -> !any
    %op = transform.structured.generalize %named : (!any) -> !any
    %new = transform.structured.specialize %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The inputs change places.
!any = !transform.any_op
#same = affine_map<(i) -> (i)>
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %less = arith.subf %y, %x : f32
    linalg.yield %less : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!any) -> !any
    %new = transform.structured.specialize %op : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%x: tensor<2x9xf32>, %w: tensor<1x3xf32>, %y: tensor<1x7xf32>) -> tensor<1x7xf32> {
  %0 = linalg.conv_2d ins(%x, %w : tensor<2x9xf32>, tensor<1x3xf32>)
      outs(%y : tensor<1x7xf32>) -> tensor<1x7xf32>
  return %0 : tensor<1x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.conv_2d"]} in %root
        : (!any) -> !any
    %new = transform.structured.decompose %op : (!any) -> !any
    transform.yield
  }
}

// -----

!any = !transform.any_op
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.softmax dimension(1) ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>)
      -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root
        : (!any) -> !any
    %new = transform.structured.decompose_interface %op : (!any) -> !any
    transform.yield
  }
}

// -----

// Each op that makes a tensor comes to write one, and the generated one is flattened.
!any = !transform.any_op
func.func @f(%x: index, %y: index) -> (tensor<3x3xindex>, tensor<2x3xindex>) {
  %0 = tensor.from_elements %x, %y : tensor<2x1xindex>
  %1 = tensor.pad %0 low[1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : index
  } : tensor<2x1xindex> to tensor<3x3xindex>
  %2 = tensor.generate {
  ^bb0(%i: index, %j: index):
    %difference = arith.subi %i, %j : index
    tensor.yield %difference : index
  } : tensor<2x3xindex>
  return %1, %2 : tensor<3x3xindex>, tensor<2x3xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %all = transform.structured.match
        ops{["tensor.from_elements", "tensor.pad", "tensor.generate"]} in %root : (!any) -> !any
    %last = transform.structured.rewrite_in_destination_passing_style %all : (!any) -> !any
    %op = transform.structured.match ops{["linalg.generic"]} in %root
        : (!any) -> !any
    %new = transform.structured.flatten_elementwise %op : (!any) -> !any
    transform.yield
  }
}

// -----

// The tile of the result stays in the loop over the sum.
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
    %tile, %for = transform.structured.tile_using_for %op tile_sizes [0, 0, 2]
        : (!any) -> (!any, !any)
    transform.loop.hoist_loop_invariant_subsets %for : !any
    transform.yield
  }
}
