// RUN: --transform-interpreter --canonicalize --mlir-print-local-scope

// Nothing is written out billions of times.
!Cube = vector<20000x20000x20000xf32>
!Plane = vector<20000x20000xf32>
!Buffer = memref<20000x20000x20000xf32>
func.func @f(%cube: !Cube, %plane: !Plane, %m: !Buffer, %i: index)
    -> (!Cube, !Cube, !Cube, !Plane, !Plane, vector<1000000000xi1>, vector<100000x10000xi1>) {
  %one = arith.constant 1.0 : f32
  %zeros = arith.constant dense<0.0> : !Cube
  %0 = vector.insert %one, %zeros [1, 2, 3] : f32 into !Cube
  %1 = vector.transpose %cube, [2, 0, 1] : !Cube to !Cube
  %flat = vector.shape_cast %1 : !Cube to vector<8000000000000xf32>
  vector.print %flat : vector<8000000000000xf32>
  %2 = vector.broadcast %plane : !Plane to !Cube
  %3 = vector.transfer_read %m[%i, %i, %i], %one : !Buffer, !Cube
  %4 = vector.multi_reduction <add>, %3, %plane [2] : !Cube to !Plane
  %5 = vector.contract {indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
      affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %plane, %plane, %4 : !Plane, !Plane into !Plane
  %6 = vector.constant_mask [5] : vector<1000000000xi1>
  %7 = vector.create_mask %i, %i : vector<100000x10000xi1>
  return %0, %1, %2, %4, %5, %6, %7
      : !Cube, !Cube, !Cube, !Plane, !Plane, vector<1000000000xi1>, vector<100000x10000xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.vector.lower_masks
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%v: vector<8x8xf32>) -> vector<8x8xf32> {
  %0 = vector.transpose %v, [1, 0] : vector<8x8xf32> to vector<8x8xf32>
  return %0 : vector<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      // expected-error @below {{has no Rust body for these options; pass --upstream}}
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    } : !transform.any_op
    transform.yield
  }
}
