module {
  %0 = smt.solver() : () -> i1 {
    smt.set_logic "ALL"
    smt.push 2
    %tile = smt.declare_fun "tile" : !smt.int
    %c-12 = smt.int.constant -12
    %c36893488147419103232 = smt.int.constant 36893488147419103232 {huge}
    %1 = smt.int.abs %c-12
    %2 = smt.int.add %1, %tile, %tile
    %3 = smt.int.mul %2, %tile
    %4 = smt.int.sub %c36893488147419103232, %3
    %5 = smt.int.div %4, %1
    %6 = smt.int.mod %5, %1
    %7 = smt.int.cmp ge %6, %tile
    %false = smt.constant false
    %8 = smt.not %false
    %9 = smt.and %7, %8
    %10 = smt.or %9, %false
    %11 = smt.xor %10, %8
    %12 = smt.implies %11, %7
    %13 = smt.ite %12, %tile, %1 : !smt.int
    %mask = smt.declare_fun "mask" : !smt.bv<4>
    %c-3_bv4 = smt.bv.constant #smt.bv<-3> : !smt.bv<4>
    %14 = smt.int2bv %13 : !smt.bv<4>
    %15 = smt.bv.neg %14 : !smt.bv<4>
    %16 = smt.bv.not %15 : !smt.bv<4>
    %17 = smt.bv.add %16, %mask : !smt.bv<4>
    %18 = smt.bv.mul %17, %mask : !smt.bv<4>
    %19 = smt.bv.and %18, %mask : !smt.bv<4>
    %20 = smt.bv.or %19, %mask : !smt.bv<4>
    %21 = smt.bv.xor %20, %mask : !smt.bv<4>
    %22 = smt.bv.udiv %21, %mask : !smt.bv<4>
    %23 = smt.bv.sdiv %22, %mask : !smt.bv<4>
    %24 = smt.bv.urem %23, %mask : !smt.bv<4>
    %25 = smt.bv.srem %24, %mask : !smt.bv<4>
    %26 = smt.bv.smod %25, %mask : !smt.bv<4>
    %27 = smt.bv.shl %26, %mask : !smt.bv<4>
    %28 = smt.bv.lshr %27, %mask : !smt.bv<4>
    %29 = smt.bv.ashr %28, %mask : !smt.bv<4>
    %30 = smt.bv.cmp ult %29, %c-3_bv4 : !smt.bv<4>
    %31 = smt.bv.repeat 3 times %mask : !smt.bv<4>
    %32 = smt.bv.concat %31, %mask : !smt.bv<12>, !smt.bv<4>
    %33 = smt.bv.extract %32 from 9 : (!smt.bv<16>) -> !smt.bv<7>
    %34 = smt.bv2int %33 signed : !smt.bv<7>
    %35 = smt.array.broadcast %30 : !smt.array<[!smt.int -> !smt.bool]>
    %36 = smt.array.store %35[%34], %false : !smt.array<[!smt.int -> !smt.bool]>
    %37 = smt.array.select %36[%tile] : !smt.array<[!smt.int -> !smt.bool]>
    %38 = smt.declare_fun : !smt.func<(!smt.int, !smt.bool) !smt.sort<"pair"[!smt.int]>>
    %39 = smt.forall ["size"] weight 3 {
    ^bb0(%arg0: !smt.int):
      %42 = smt.apply_func %38(%arg0, %37) : !smt.func<(!smt.int, !smt.bool) !smt.sort<"pair"[!smt.int]>>
      %43 = smt.eq %42, %42 : !smt.sort<"pair"[!smt.int]>
      smt.yield %43 : !smt.bool
    } patterns {
    ^bb0(%arg0: !smt.int):
      smt.yield %arg0 : !smt.int
    }
    %40 = smt.exists no_pattern {
    ^bb0(%arg0: !smt.bool):
      %42 = smt.distinct %arg0, %39 : !smt.bool
      smt.yield %42 : !smt.bool
    }
    smt.assert %40
    %true = arith.constant true
    %41 = smt.check sat {
      smt.yield %true : i1
    } unknown {
      smt.yield %true : i1
    } unsat {
      smt.yield %true : i1
    } -> i1
    smt.pop 2
    smt.reset
    smt.yield %41 : i1
  }
}
