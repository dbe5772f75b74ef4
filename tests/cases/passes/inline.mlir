// RUN: --inline --allow-unregistered-dialect

// Through two levels, an indirect call, and into a loop. The private functions then go.
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
func.func @main(%x: i32, %m: index, %n: index) -> i32 {
  %f = constant @twice : (i32) -> i32
  %0 = scf.for %i = %m to %n step %n iter_args(%y = %x) -> i32 {
    %1 = func.call @apply(%f, %y) : ((i32) -> i32, i32) -> i32
    scf.yield %1 : i32
  }
  %2 = call @apply(%f, %0) : ((i32) -> i32, i32) -> i32
  return %2 : i32
}

// -----

// Several blocks go into a function, but not into an op that takes one.
func.func private @pick(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  return %a : i32
^no:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @main(%c: i1, %a: i32) -> i32 {
  %0 = call @pick(%c, %a) : (i1, i32) -> i32
  %1 = scf.if %c -> i32 {
    %2 = func.call @pick(%c, %0) : (i1, i32) -> i32
    scf.yield %2 : i32
  } else {
    scf.yield %0 : i32
  }
  return %1 : i32
}

// -----

// None of these is inlined.
func.func private @declared()
func.func private @itself() {
  call @itself() : () -> ()
  return
}
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @unknown() {
  "other.op"() : () -> ()
  return
}
func.func @main() {
  call @declared() : () -> ()
  call @itself() : () -> ()
  call @ping() : () -> ()
  call @marked() : () -> ()
  call @unknown() : () -> ()
  return
}

// -----

// An author's ops. The dialect converts integers, but no floats, and keeps `drr.log` in place.
func.func @main(%a: i8) -> (i64, f32) {
  %neg = "drr.lambda"() ({
  ^bb0(%x: i32):
    %0 = "drr.neg"(%x) : (i32) -> i32
    "drr.yield"(%0) : (i32) -> ()
  }) : () -> none
  %log = "drr.lambda"() ({
    "drr.log"(%a) : (i8) -> ()
    "drr.yield"() : () -> ()
  }) : () -> none
  %0 = "drr.invoke"(%neg, %a) : (none, i8) -> i64
  %1 = "drr.invoke"(%neg, %a) : (none, i8) -> f32
  "drr.invoke"(%log) : (none) -> ()
  return %0, %1 : i64, f32
}
