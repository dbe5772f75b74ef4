// RUN: --canonicalize --check-behaviour

func.func @passed_on(%c: i1, %x: i8) -> (f32, i8, tensor<2xf32>) {
  %poison = ub.poison : i8
  %0 = arith.addi %x, %poison : i8
  %1 = arith.sitofp %0 : i8 to f32
  %2 = arith.select %c, %0, %x : i8
  %all = ub.poison <#ub.poison> : tensor<2xf32>
  %3 = math.absf %all : tensor<2xf32>
  return %1, %2, %3 : f32, i8, tensor<2xf32>
}

func.func @never_reached(%c: i1, %x: i8) -> i8 {
  cf.cond_br %c, ^never, ^always
^never:
  ub.unreachable
^always:
  return %x : i8
}
