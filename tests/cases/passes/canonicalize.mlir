// RUN: --canonicalize

func.func @constants() -> (i8, i8, f32, i1, tensor<2xi16>) {
  %big = arith.constant 100 : i8
  %wraps = arith.addi %big, %big : i8
  %zero = arith.constant 0 : i8
  %undefined = arith.divsi %big, %zero : i8
  %float = arith.sitofp %wraps : i8 to f32
  %less = arith.cmpi ult, %big, %wraps : i8
  %pair = arith.constant dense<[3, -4]> : tensor<2xi16>
  %squares = arith.muli %pair, %pair : tensor<2xi16>
  return %wraps, %undefined, %float, %less, %squares : i8, i8, f32, i1, tensor<2xi16>
}

func.func @identities(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %same = arith.muli %one, %a : i32
  %sum = arith.addi %a, %b : i32
  %back = arith.subi %sum, %b : i32
  %next = arith.addi %a, %one : i32
  %after = arith.addi %next, %one : i32
  %wide = arith.extsi %b : i32 to i64
  %narrow = arith.trunci %wide : i64 to i32
  return %same, %back, %after, %narrow : i32, i32, i32, i32
}

func.func @trivial_control(%x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %once = scf.for %i = %c2 to %c3 step %c2 iter_args(%old = %x) -> f32 {
    %new = scf.if %true -> f32 {
      %negated = arith.negf %old : f32
      scf.yield %negated : f32
    } else {
      scf.yield %old : f32
    }
    scf.yield %new : f32
  }
  cf.cond_br %true, ^taken(%once : f32), ^other
^taken(%result: f32):
  return %result : f32
^other:
  return %x : f32
}
