// RUN: --apply-rules

func.func @nested(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = "drr.sub"(%a, %b) : (i32, i32) -> i32
  %1 = "drr.neg"(%0) : (i32) -> i32
  %2 = "drr.sub"(%a, %a) : (i32, i32) -> i32
  return %0, %1, %2 : i32, i32, i32
}

// Only the last has no i32 beside its negation.
func.func @either(%a: i32, %b: i32, %c: i8) -> (i32, i32, i32) {
  %n = "drr.neg"(%b) : (i32) -> i32
  %0 = "drr.add"(%n, %a) : (i32, i32) -> i32
  %1 = "drr.add"(%a, %n) : (i32, i32) -> i32
  %2 = "drr.add"(%c, %n) : (i8, i32) -> i32
  return %0, %1, %2 : i32, i32, i32
}

func.func @constraints(%a: i32) -> (i32, i64, i32, i32, i32) {
  %0 = "drr.cast"(%a) : (i32) -> i32
  %1 = "drr.cast"(%a) : (i32) -> i64
  %2 = "drr.scale"(%a) <{by = 1}> : (i32) -> i32
  %3 = "drr.scale"(%a) <{by = -1}> : (i32) -> i32
  %4 = "drr.scale"(%a) <{by = 2}> : (i32) -> i32
  return %0, %1, %2, %3, %4 : i32, i64, i32, i32, i32
}

// The second product overflows.
func.func @rust_attribute(%a: i32) -> (i32, i32) {
  %0 = "drr.scale"(%a) <{by = 2}> : (i32) -> i32
  %1 = "drr.scale"(%0) <{by = 3}> : (i32) -> i32
  %2 = "drr.scale"(%a) <{by = 9223372036854775807}> : (i32) -> i32
  %3 = "drr.scale"(%2) <{by = 3}> : (i32) -> i32
  return %1, %3 : i32, i32
}

func.func @attributes_and_properties() {
  "drr.run"() <{speed = 0 : i32}> : () -> ()
  "drr.run"() <{speed = 0 : i32, limit = 0}> : () -> ()
  "drr.run"() <{speed = 0 : i32, limit = 5}> : () -> ()
  "drr.count"() <{count = -4, label = "a"}> : () -> ()
  "drr.count"() <{count = 4, label = "a"}> : () -> ()
  return
}

func.func @results(%a: i32) -> (i32, i32, i32, i32) {
  %0:2 = "drr.pair"(%a) : (i32) -> (i32, i32)
  %1:2 = "drr.pair"(%a) : (i32) -> (i32, i32)
  %2:2 = "drr.split"(%a) : (i32) -> (i32, i32)
  %3 = "drr.case"(%2#0) <{name = "high"}> : (i32) -> i32
  %4 = "drr.case"(%2#1) <{name = "high"}> : (i32) -> i32
  return %0#1, %1#0, %3, %4 : i32, i32, i32, i32
}

func.func @variadic(%a: i32, %b: i8) -> (f32, i32) {
  %0:3 = "drr.many"(%a, %b) : (i32, i8) -> (i1, f32, i8)
  %1 = "drr.many"(%a) : (i32) -> i32
  return %0#1, %1 : f32, i32
}

func.func @builder_benefit_supplement(%a: i32) {
  %0 = "drr.case"() <{name = "builder"}> : () -> i32
  %1 = "drr.case"() <{name = "benefit"}> : () -> i32
  %2 = "drr.case"(%a) <{name = "supplement"}> : (i32) -> i8
  return
}

func.func @hooks(%wide: i64, %narrow: i32) -> (i32, i32, i32) {
  %0 = "drr.add"(%wide, %wide) : (i64, i64) -> i64
  %1 = "drr.case"(%0) <{name = "hooks"}> : (i64) -> i32
  %2 = "drr.add"(%narrow, %narrow) : (i32, i32) -> i32
  %3 = "drr.case"(%2) <{name = "hooks"}> : (i32) -> i32
  %4 = "drr.case"(%narrow) <{name = "unwritten"}> : (i32) -> i32
  return %1, %3, %4 : i32, i32, i32
}

func.func @constant(%a: i32) -> (i32, i32) {
  %c4 = arith.constant 4 : i64
  %c0 = arith.constant 0 : i64
  %0 = "drr.case"(%a, %c4) <{name = "constant"}> : (i32, i64) -> i32
  %1 = "drr.case"(%a, %c0) <{name = "constant"}> : (i32, i64) -> i32
  return %0, %1 : i32, i32
}

func.func @rust_calls(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b : i32
  %1 = "drr.case"(%0) <{name = "rust"}> : (i32) -> i32
  return %1 : i32
}
