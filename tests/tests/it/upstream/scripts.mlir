!op = !transform.any_op
!value = !transform.any_value
!number = !transform.param<i64>

func.func @two(%a: tensor<8x8xf32>, %unused: tensor<8xf32>, %x: f32) -> (tensor<8x8xf32>, vector<4xf32>) {
  %first = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  %second = linalg.matmul ins(%first, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  %v = vector.broadcast %x : f32 to vector<4xf32>
  %w = vector.broadcast %x : f32 to vector<4xf32>
  %sum = arith.addf %v, %w : vector<4xf32>
  return %second, %sum : tensor<8x8xf32>, vector<4xf32>
}
func.func @buffers(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>) loc(unknown)
  linalg.copy ins(%b : memref<8xf32>) outs(%a : memref<8xf32>) loc(unknown)
  return
}

// -----
// Handles keep their order and their repeats, and params cross both ways.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %all = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
  %first, %second = transform.split_handle %all : (!op) -> (!op, !op)
  %backwards = transform.merge_handles %second, %first : !op
  %sums = transform.structured.match ops{["vector.broadcast", "func.return"]} in %root : (!op) -> !op
  %twice = transform.merge_handles %sums, %sums : !op
  %low, %high, %point = transform.structured.multitile_sizes %backwards {dimension = 0, target_size = 3} : (!op) -> !number
  transform.debug.emit_param_as_remark %high : !number
  %tiles, %loops = transform.structured.tile_using_for %backwards tile_sizes [%low] : (!op, !number) -> (!op, !op)
  transform.debug.emit_remark_at %loops, "loop" : !op
  transform.debug.emit_remark_at %twice, "twice" : !op
  transform.yield
}

// -----
// Value handles: results, and block arguments with and without uses.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %all = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
  %operands = transform.get_operand %all[all] : (!op) -> !value
  %first, %second = transform.split_handle %all : (!op) -> (!op, !op)
  %input = transform.get_operand %second[0] : (!op) -> !value
  %promoted = transform.structured.promote_tensor to 1 %input : !value
  transform.debug.emit_remark_at %promoted, "promoted" : !value
  transform.debug.emit_remark_at %operands, "operand" : !value
  transform.yield
}

// -----
// The lists of a running foreach survive, also when their ops share a location.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %all = transform.structured.match ops{["linalg.matmul", "linalg.copy"]} in %root : (!op) -> !op
  %loops = transform.foreach %all : !op -> !op {
  ^bb0(%one: !op):
    %tile, %loop = transform.structured.tile_using_for %one tile_sizes [4] : (!op) -> (!op, !op)
    transform.yield %loop : !op
  }
  transform.annotate %loops "seen" : !op
  transform.yield
}

// -----
// An action goes on after a failure, and foreach_match goes on to the next op. The action leaves
// its op in place: mlir-opt reads that for the message, even if it was freed.
transform.named_sequence @is_linalg(%op: !op {transform.readonly}) -> !op {
  transform.match.operation_name %op ["linalg.matmul", "linalg.copy"] : !op
  transform.yield %op : !op
}
transform.named_sequence @act(%op: !op {transform.consumed}) {
  %parent = transform.get_parent_op %op : (!op) -> !op
  %none = transform.structured.decompose %op : (!op) -> !op
  transform.debug.emit_remark_at %parent, "went on" : !op
  transform.yield
}
transform.named_sequence @main(%root: !op {transform.consumed}) {
  transform.foreach_match in %root @is_linalg -> @act : (!op) -> !op
  transform.yield
}

// -----
// A failed alternative leaves no trace, and a suppressed failure keeps what was done before it.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  %two, %buffers = transform.split_handle %functions : (!op) -> (!op, !op)
  %made = transform.alternatives %two : !op -> !op {
  ^bb0(%copy: !op):
    %all = transform.structured.match ops{["linalg.matmul"]} in %copy : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %all tile_sizes [4] : (!op) -> (!op, !op)
    %none = transform.structured.decompose %tile : (!op) -> !op
    transform.yield %loop : !op
  }, {
  ^bb0(%copy: !op):
    %all = transform.structured.match ops{["linalg.matmul"]} in %copy : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %all tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield %loop : !op
  }
  transform.annotate %made "chosen" : !op
  transform.sequence %buffers : !op failures(suppress) {
  ^bb0(%function: !op):
    %all = transform.structured.match ops{["linalg.copy"]} in %function : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %all tile_sizes [4] : (!op) -> (!op, !op)
    %none = transform.structured.decompose %tile : (!op) -> !op
    transform.annotate %loop "kept" : !op
  }
  transform.yield
}

// -----
// A caller's handle is not invalidated, and loses what was replaced.
transform.named_sequence @tile(%root: !op {transform.readonly}) {
  %all = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
  %tile, %loop = transform.structured.tile_using_for %all tile_sizes [4] : (!op) -> (!op, !op)
  transform.yield
}
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %held = transform.structured.match ops{["linalg.matmul", "arith.addf"]} in %root : (!op) -> !op
  transform.include @tile failures(propagate) (%root) : (!op) -> ()
  transform.debug.emit_remark_at %held, "still held" : !op
  transform.yield
}

// -----
// The second op of a run invalidates a result of the first. That is an error only where it is used.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %all = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
  %first, %second = transform.split_handle %all : (!op) -> (!op, !op)
  %tile, %loop = transform.structured.tile_using_for %first tile_sizes [3] : (!op) -> (!op, !transform.op<"scf.for">)
  %main, %rest = transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
  transform.debug.emit_remark_at %rest, "rest" : !op
  transform.debug.emit_remark_at %tile, "stale" : !op
  transform.yield
}

// -----
// Rust bodies hand over what only upstream knows, and handles follow.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  %broadcasts = transform.structured.match ops{["vector.broadcast"]} in %root : (!op) -> !op
  transform.apply_cse to %functions : !op
  transform.debug.emit_remark_at %broadcasts, "merged" : !op
  %tileable = transform.structured.match interface{TilingInterface} in %root : (!op) -> !op
  transform.annotate %tileable "tileable" : !op
  %lowered = transform.apply_registered_pass "convert-linalg-to-affine-loops" to %functions : (!op) -> !op
  %loops = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
  transform.loop.unroll %loops {factor = 2} : !op
  transform.yield
}

// -----
// Printing from the script.
transform.named_sequence @main(%root: !op {transform.readonly}) {
  %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.print %functions {name = "now"} : !op
  transform.yield
}
