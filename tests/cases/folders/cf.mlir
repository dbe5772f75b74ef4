// RUN: --canonicalize=region-simplify=aggressive --check-behaviour

func.func @equal_blocks(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = arith.muli %x, %x : i8
  return %0 : i8
^b:
  %1 = arith.muli %y, %y : i8
  return %1 : i8
}

func.func @equal_cases(%n: i8, %x: i8, %y: i8) -> i8 {
  cf.switch %n : i8, [default: ^other, 1: ^a, 2: ^b, 3: ^pass]
^a:
  %0 = arith.subi %n, %x : i8
  return %0 : i8
^b:
  %1 = arith.subi %n, %y : i8
  return %1 : i8
^pass:
  cf.br ^other
^other:
  return %n : i8
}

// The product only feeds itself, and the limit is the same on both edges.
func.func @needless_arguments(%x: i8, %n: i8) -> i8 {
  %one = arith.constant 1 : i8
  cf.br ^head(%x, %one, %n : i8, i8, i8)
^head(%i: i8, %product: i8, %limit: i8):
  %next = arith.addi %i, %one : i8
  %more = arith.muli %product, %i : i8
  %again = arith.cmpi slt, %i, %limit : i8
  cf.cond_br %again, ^head(%next, %more, %n : i8, i8, i8), ^end
^end:
  return %i : i8
}
