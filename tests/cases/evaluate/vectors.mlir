// RUN: --run=main

func.func @main() {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi8>
  %v = arith.constant dense<[10, 20, 30]> : vector<3xi8>
  %start = arith.constant dense<[1000, 0]> : vector<2xi32>
  %wide = vector.contract {iterator_types = ["parallel", "reduction"], indexing_maps = [
      affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]}
      %a, %v, %start : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
  vector.print %wide : vector<2xi32>
  %two = vector.constant_mask [2] : vector<3xi1>
  %largest = vector.mask %two { vector.reduction <maxsi>, %v : vector<3xi8> into i8 }
      : vector<3xi1> -> i8
  vector.print %largest : i8
  %sums:2 = vector.scan <add>, %a, %v {inclusive = false, reduction_dim = 0}
      : vector<2x3xi8>, vector<3xi8>
  vector.print %sums#0 : vector<2x3xi8> punctuation <comma>
  vector.print %sums#1 : vector<3xi8>
  %flat = vector.shape_cast %a : vector<2x3xi8> to vector<6xi8>
  %halves:2 = vector.deinterleave %flat : vector<6xi8> -> vector<3xi8>
  %mixed = vector.interleave %halves#1, %v : vector<3xi8> -> vector<6xi8>
  %pairs = vector.bitcast %mixed : vector<6xi8> to vector<3xi16>
  vector.print %pairs : vector<3xi16>
  %bytes = vector.bitcast %mixed : vector<6xi8> to vector<6xui8>
  vector.print %bytes : vector<6xui8>
  vector.print %two : vector<3xi1>
  %third = arith.constant dense<0.333333343> : vector<f32>
  vector.print str "one third: "
  vector.print %third : vector<f32>
  return
}

// -----

// What is masked off or out of bounds is not accessed.
memref.global @data : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1.0 : f32
  %m = memref.get_global @data : memref<2x3xf32>
  %turned = vector.transfer_read %m[%c0, %c1], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xf32>, vector<3x3xf32>
  vector.print %turned : vector<3x3xf32>
  %on = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %far = arith.constant dense<[5, 1000, 1, -1000]> : vector<4xi32>
  %nines = arith.constant dense<9.0> : vector<4xf32>
  %found = vector.gather %m[%c0, %c0] [%far], %on, %nines
      : memref<2x3xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %found : vector<4xf32>
  vector.compressstore %m[%c1, %c1], %on, %found : memref<2x3xf32>, vector<4xi1>, vector<4xf32>
  %spread = vector.expandload %m[%c1, %c0], %on, %nines
      : memref<2x3xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%c0, %c0], %on, %spread : memref<2x3xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%c0, %c0] [%far], %on, %nines
      : memref<2x3xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %c3 = arith.constant 3 : index
  %next_row = vector.load %m[%c0, %c3] : memref<2x3xf32>, vector<2xf32>
  vector.print %next_row : vector<2xf32>
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<2x3xf32>, vector<2x3xf32>
  vector.print %all : vector<2x3xf32>
  return
}

// -----

func.func @main() -> (vector<[2]xindex>, vector<2xindex>, vector<2xindex>) {
  %c1 = arith.constant 1 : index
  %steps = vector.step : vector<[2]xindex>
  %end = vector.scalable.extract %steps[2] : vector<2xindex> from vector<[2]xindex>
  %twice = vector.scalable.insert %end, %steps[0] : vector<2xindex> into vector<[2]xindex>
  // A view of rows shares the elements of its source.
  %m = memref.alloca() : memref<2x2xindex>
  %rows = vector.type_cast %m : memref<2x2xindex> to memref<2xvector<2xindex>>
  memref.store %end, %rows[%c1] : memref<2xvector<2xindex>>
  memref.store %c1, %m[%c1, %c1] : memref<2x2xindex>
  %row = memref.load %rows[%c1] : memref<2xvector<2xindex>>
  return %twice, %end, %row : vector<[2]xindex>, vector<2xindex>, vector<2xindex>
}

// -----

func.func @main() -> vector<4xi8> {
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i8
  %t = arith.constant dense<1> : tensor<4xi8>
  // expected-error @below {{accesses [4], out of bounds of the shape [4]}}
  %0 = vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<4xi8>, vector<4xi8>
  return %0 : vector<4xi8>
}

// -----

func.func @main() -> vector<1000000000xindex> {
  // expected-error @below {{--max-}}
  %0 = vector.step : vector<1000000000xindex>
  return %0 : vector<1000000000xindex>
}
