func.func private @slow(f32) -> f32
func.func private @fast(f32) -> f32

func.func @twice(%x: f32) -> f32 {
  %once = call @slow(%x) : (f32) -> f32
  %again = call @slow(%once) : (f32) -> f32
  return %again : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %calls = transform.structured.match ops{["func.call"]} in %root
      : (!transform.any_op) -> !transform.my.call_op_interface
    transform.my.change_call_target %calls, "fast" : !transform.my.call_op_interface
    transform.yield
  }
}
