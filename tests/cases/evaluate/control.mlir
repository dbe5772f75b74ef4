// RUN: --run=main

func.func @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^more, 0: ^done(%one : i32)]
^more:
  %less = arith.subi %n, %one : i32
  %self = func.constant @factorial : (i32) -> i32
  %rest = func.call_indirect %self(%less) : (i32) -> i32
  %product = arith.muli %n, %rest : i32
  cf.br ^done(%product : i32)
^done(%result: i32):
  return %result : i32
}
func.func @main() -> i32 {
  %five = arith.constant 5 : i32
  %result = call @factorial(%five) : (i32) -> i32
  return %result : i32
}

// -----

// Carried values swap at once; an unsigned loop passes 127; and 6 takes 8 Collatz steps.
func.func @main() -> (i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %from = arith.constant 120 : i8
  %to = arith.constant 130 : i8
  %fibonacci:2 = scf.for unsigned %i = %from to %to step %one iter_args(%a = %zero, %b = %one)
      -> (i8, i8) : i8 {
    %sum = arith.addi %a, %b : i8
    scf.yield %b, %sum : i8, i8
  }
  %six = arith.constant 6 : i8
  %collatz:2 = scf.while (%n = %six, %count = %zero) : (i8, i8) -> (i8, i8) {
    %goes_on = arith.cmpi ne, %n, %one : i8
    scf.condition(%goes_on) %n, %count : i8, i8
  } do {
  ^bb0(%n: i8, %count: i8):
    %bit = arith.andi %n, %one : i8
    %parity = arith.index_cast %bit : i8 to index
    %next = scf.index_switch %parity -> i8
    case 0 {
      %half = arith.shrui %n, %one : i8
      scf.yield %half : i8
    }
    default {
      %three = arith.constant 3 : i8
      %triple = arith.muli %n, %three : i8
      %odd = arith.addi %triple, %one : i8
      scf.yield %odd : i8
    }
    %more = arith.addi %count, %one : i8
    scf.yield %next, %more : i8, i8
  }
  return %fibonacci#0, %fibonacci#1, %collatz#1 : i8, i8, i8
}

// -----

func.func @main() -> (index, tensor<5xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c2) to (%c5, %c5) step (%c2, %c2) init (%c5) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  %start = arith.constant dense<9> : tensor<5xindex>
  %filled = scf.forall (%i) = (0) to (5) step (2) shared_outs(%out = %start) -> tensor<5xindex> {
    %part = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1]
          : tensor<1xindex> into tensor<5xindex>
    }
  }
  return %sum, %filled : index, tensor<5xindex>
}

// -----

func.func @main() -> (memref<6xindex>, index, index, index, index) {
  %buffer = memref.alloc() : memref<6xindex>
  affine.for %i = 0 to 6 {
    %value = affine.if affine_set<(i) : (i mod 2 == 0)>(%i) -> index {
      %even = affine.apply affine_map<(i) -> ((i - 3) floordiv 2)>(%i)
      affine.yield %even : index
    } else {
      %odd = affine.min affine_map<(i) -> (i * 10, 40)>(%i)
      affine.yield %odd : index
    }
    affine.store %value, %buffer[5 - %i] : memref<6xindex>
  }
  %sum = affine.parallel (%i) = (1) to (6) reduce ("addi") -> i64 {
    %value = affine.load %buffer[%i] : memref<6xindex>
    %term = arith.index_cast %value : index to i64
    affine.yield %term : i64
  }
  %total = arith.index_cast %sum : i64 to index
  %digits:2 = affine.delinearize_index %total into (7) : index, index
  %again = affine.linearize_index [%digits#1, %digits#0] by (3, 10) : index
  return %buffer, %total, %digits#0, %digits#1, %again : memref<6xindex>, index, index, index, index
}
