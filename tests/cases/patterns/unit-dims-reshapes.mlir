// RUN: --transform-interpreter
#id = affine_map<(i, j, k) -> (i, j, k)>
#row = affine_map<(i, j, k) -> (i, k)>
func.func @nest(%a: tensor<1x?x1xf32>, %v: f32, %b: tensor<1x1xf32>)
    -> (tensor<1x1xf32>, tensor<1x?x1xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%b : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r:2 = linalg.generic {indexing_maps = [#id, #row, #id],
                         iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a : tensor<1x?x1xf32>) outs(%f, %a : tensor<1x1xf32>, tensor<1x?x1xf32>) {
  ^bb0(%x: f32, %sum: f32, %old: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %w = arith.sitofp %n : i32 to f32
    %next = arith.addf %sum, %x : f32
    linalg.yield %next, %w : f32, f32
  } -> (tensor<1x1xf32>, tensor<1x?x1xf32>)
  return %r#0, %r#1 : tensor<1x1xf32>, tensor<1x?x1xf32>
}

func.func @buffers(%a: memref<1x?x1xf32>, %b: memref<1x1xf32, strided<[8, 2]>>) {
  linalg.generic {indexing_maps = [#id, #row],
                  iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a : memref<1x?x1xf32>) outs(%b : memref<1x1xf32, strided<[8, 2]>>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  }
  return
}

func.func @pad(%a: tensor<1x?x1xf32>, %v: f32) -> tensor<1x?x3xf32> {
  %p = tensor.pad %a low[0, 1, 2] high[0, 2, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %v : f32
  } : tensor<1x?x1xf32> to tensor<1x?x3xf32>
  return %p : tensor<1x?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}
