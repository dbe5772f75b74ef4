func.func @integers(%a: i32, %v: vector<4xi32>) -> (i1, index) {
  %c = arith.constant 7 : i32
  %d = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %0 = arith.addi %a, %c overflow<nsw, nuw> : i32
  %1:2 = arith.addui_extended %v, %d : vector<4xi32>, vector<4xi1>
  %2 = arith.cmpi slt, %0, %a : i32
  %3 = arith.select %1#1, %v, %d : vector<4xi1>, vector<4xi32>
  %4 = arith.extsi %0 : i32 to i64
  %5 = arith.index_cast %4 : i64 to index
  %6 = index.constant 3
  %7 = index.cmp ult(%5, %6)
  return %7, %5 : i1, index
}
// -----
func.func private @other(f32 {my.a}) -> (f32 {my.b = 1}) attributes {my.c}
func.func @floats(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x fastmath<nnan,ninf> : f32
  %1 = arith.truncf %0 to_nearest_even : f32 to f16
  %2 = arith.bitcast %1 : f16 to i16
  %3 = math.fma %x, %0, %x : f32
  %4 = arith.cmpf olt, %3, %x : f32
  %f = constant @other : (f32) -> f32
  %5 = call_indirect %f(%3) : (f32) -> f32
  %6 = call @other(%5) : (f32) -> f32
  return %6 : f32
}
// -----
func.func @branches(%c: i1, %a: i32) -> i32 {
  cf.assert %c, "holds"
  cf.cond_br %c, ^one(%a : i32), ^two
^one(%b: i32):
  cf.switch %b : i32, [default: ^two, 1: ^one(%a : i32), 2: ^two]
^two:
  cf.br ^end(%a : i32)
^end(%r: i32):
  return %r : i32
}
