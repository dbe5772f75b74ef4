#early = loc("a.c":1:1)
"my.op"() ({
^bb0(%x: i1 loc(callsite(#early at "b.c":2:2)), %y: i1):
  "my.op"() : () -> () loc(fused<"why">["b.c":7:8 to :9, unknown, "g"(#early), "b.c":1:2 to 3:4])
  "my.op"() : () -> ()
}) : () -> () loc(#later)
#later = loc("a.c":9)
