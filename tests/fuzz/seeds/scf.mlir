func.func @loops(%n: index, %c: i1, %x: f32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %x) -> (f32) {
    %1 = scf.if %c -> (f32) {
      scf.yield %s : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %1 : f32
  }
  %2 = scf.while (%a = %x) : (f32) -> index {
    scf.condition(%c) %n : index
  } do {
  ^bb0(%b: index):
    scf.yield %0 : f32
  }
  return
}
// -----
func.func @choices(%n: index, %x: f32) {
  %0 = scf.index_switch %n -> f32
  case 2 {
    scf.yield %x : f32
  }
  default {
    %1 = scf.execute_region -> f32 {
      scf.yield %x : f32
    }
    scf.yield %1 : f32
  }
  %2 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}
// -----
func.func @forall(%n: index, %t: tensor<8xf32>, %p: tensor<1xf32>) {
  %0 = scf.forall (%i, %j) = (0, %n) to (8, 4) step (1, 2) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return
}
