#rows = affine_map<(m, n, k) -> (m, k)>
#columns = affine_map<(m, n, k) -> (k, n)>
#both = affine_map<(m, n, k) -> (m, n)>

func.func @arithmetic(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>, %x: f32,
    %on: vector<2x4x3xi1>) -> (vector<2x4xf32>, vector<4xf32>, f32) {
  %0 = vector.mask %on {
    vector.contract {indexing_maps = [#rows, #columns, #both],
        iterator_types = ["parallel", "parallel", "reduction"]}
        %a, %b, %c {tag} : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  } : vector<2x4x3xi1> -> vector<2x4xf32>
  %row = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  %pair = vector.broadcast %x : f32 to vector<2xf32>
  %1 = vector.outerproduct %pair, %row, %0 {kind = #vector.kind<maxnumf>}
      : vector<2xf32>, vector<4xf32>
  %scaled = vector.outerproduct %row, %x : vector<4xf32>, f32
  %2 = vector.multi_reduction <mul>, %1, %scaled [0] : vector<2x4xf32> to vector<4xf32>
  %3 = vector.fma %2, %row, %scaled : vector<4xf32>
  %4:2 = vector.scan <add>, %1, %3 {inclusive = false, reduction_dim = 0}
      : vector<2x4xf32>, vector<4xf32>
  %5 = vector.reduction <add>, %3, %x fastmath<reassoc> : vector<4xf32> into f32
  return %4#0, %4#1, %5 : vector<2x4xf32>, vector<4xf32>, f32
}

func.func @parts(%v: vector<2x4xi16>, %i: index, %long: vector<[4]xi16>)
    -> (vector<2x2xi32>, vector<[4]xi16>, vector<i16>) {
  %turned = vector.transpose %v, [1, 0] : vector<2x4xi16> to vector<4x2xi16>
  %flat = vector.shape_cast %turned : vector<4x2xi16> to vector<8xi16>
  %even, %odd = vector.deinterleave %flat : vector<8xi16> -> vector<4xi16>
  %mixed = vector.interleave %odd, %even : vector<4xi16> -> vector<8xi16>
  %picked = vector.shuffle %mixed, %odd [9, 0, -1, 3] : vector<8xi16>, vector<4xi16>
  %0 = vector.insert %picked, %v [%i] : vector<4xi16> into vector<2x4xi16>
  %box = vector.extract_strided_slice %mixed {offsets = [5], sizes = [2], strides = [1]}
      : vector<8xi16> to vector<2xi16>
  %1 = vector.insert_strided_slice %box, %0 {offsets = [1, 2], strides = [1]}
      : vector<2xi16> into vector<2x4xi16>
  %wide = vector.bitcast %1 : vector<2x4xi16> to vector<2x2xi32>
  %start = vector.scalable.extract %long[2] : vector<2xi16> from vector<[4]xi16>
  %2 = vector.scalable.insert %start, %long[0] : vector<2xi16> into vector<[4]xi16>
  %each:2 = vector.to_elements %start : vector<2xi16>
  %lone = vector.from_elements %each#1 : vector<i16>
  return %wide, %2, %lone : vector<2x2xi32>, vector<[4]xi16>, vector<i16>
}

func.func @memory(%m: memref<4x6xf32>, %t: tensor<?x6xf32>, %i: index, %pad: f32)
    -> (tensor<?x6xf32>, tensor<?x6xf32>) {
  %c0 = arith.constant 0 : index
  %scale = vector.vscale
  %some = vector.create_mask %scale, %i : vector<3x4xi1>
  %three = vector.constant_mask [3] : vector<4xi1>
  %0 = vector.transfer_read %t[%i, %c0], %pad, %some
      {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : tensor<?x6xf32>, vector<4x2x3xf32>
  %plane = vector.extract %0[%i] : vector<2x3xf32> from vector<4x2x3xf32>
  %1 = vector.transfer_write %plane, %t[%c0, %i] : vector<2x3xf32>, tensor<?x6xf32>
  %row = vector.load %m[%c0, %c0] {alignment = 4, nontemporal = true}
      : memref<4x6xf32>, vector<4xf32>
  %2 = vector.mask %three, %row {
    vector.transfer_read %m[%c0, %i], %pad : memref<4x6xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  vector.mask %three {
    vector.transfer_write %2, %m[%c0, %c0] : vector<4xf32>, memref<4x6xf32>
  } : vector<4xi1>
  %3 = vector.maskedload %m[%c0, %c0], %three, %row
      : memref<4x6xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.expandload %m[%c0, %c0], %three, %3
      : memref<4x6xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %steps = vector.step : vector<4xindex>
  %5 = vector.gather %1[%c0, %c0] [%steps], %three, %4
      : tensor<?x6xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %6 = vector.scatter %t[%c0, %c0] [%steps], %three, %5
      : tensor<?x6xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?x6xf32>
  vector.store %5, %m[%c0, %c0] : memref<4x6xf32>, vector<4xf32>
  vector.maskedstore %m[%c0, %c0], %three, %4 : memref<4x6xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%c0, %c0], %three, %3 : memref<4x6xf32>, vector<4xi1>, vector<4xf32>
  %whole = vector.type_cast %m : memref<4x6xf32> to memref<4xvector<6xf32>>
  %first = memref.load %whole[%c0] : memref<4xvector<6xf32>>
  vector.print %first : vector<6xf32> punctuation <comma>
  vector.print str "done\n"
  return %1, %6 : tensor<?x6xf32>, tensor<?x6xf32>
}
