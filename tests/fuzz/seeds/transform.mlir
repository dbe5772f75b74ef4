!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is(%h: !op {transform.readonly}) -> !op {
    transform.match.operation_name %h ["scf.for"] : !op
    transform.yield %h : !op
  }
  transform.named_sequence @act(%h: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    %0 = transform.collect_matching @is in %h : (!op) -> !op
    transform.include @act failures(suppress) (%0) : (!op) -> ()
    %1 = transform.foreach_match in %h @is -> @act : (!op) -> !op
    transform.yield
  }
}
// -----
!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  %0:2 = transform.split_handle %h {overflow_result = 1} : (!op) -> (!op, !op)
  %1 = transform.foreach %0#0 : !op -> !op {
  ^bb1(%e: !op):
    transform.yield %e : !op
  }
  %2 = transform.get_operand %1[except(0, -1)] : (!op) -> !transform.any_value
  %3 = transform.param.constant 2 : i64 -> !transform.param<i64>
  transform.match.param.cmpi lt %3, %3 : !transform.param<i64>
  transform.apply_patterns to %h {
    transform.apply_patterns.canonicalization
  } : !op
  %4 = transform.apply_registered_pass "cse" with options = {"a" = %3, "b" = [1, 2]} to %1 : (!op, !transform.param<i64>) -> !op
  transform.alternatives %4 : !op {
  ^bb1(%s: !op):
  }, {
  ^bb1(%s: !op):
  }
}
// -----
!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  %0 = transform.structured.match ops{["linalg.matmul"]} attributes {a} in %h : (!op) -> !op
  %1:3 = transform.structured.tile_using_for %0 tile_sizes [2, [4], 0] interchange = [1, 0] : (!op) -> (!op, !op, !op)
  %2:2 = transform.structured.tile_using_forall %1#0 num_threads [2, %h] : (!op, !op) -> (!op, !op)
  %3 = transform.structured.split %2#0 after 4 {dimension = 1} : !op
  %4 = transform.structured.pack %3 packed_sizes = [2, 0] : (!op) -> !op
  transform.structured.vectorize %4 vector_sizes [4, [2]] : !op
  transform.match.structured %h : !op {
  ^bb1(%s: !op):
    transform.match.structured.dim %s[0, -1] {parallel} : !op
    transform.match.structured.input %s[all] {permutation} : !op
    transform.match.structured.yield
  }
}
// -----
transform.with_pdl_patterns {
^bb0(%h: !transform.any_op):
  pdl.pattern @any : benefit(1) {
    %t = type : i32
    %ts = types
    %a = attribute = 1 : i32
    %o = operand : %t
    %0 = operation "my.op"(%o : !pdl.value) {"a" = %a} -> (%ts : !pdl.range<type>)
    %r = result 0 of %0
    %1 = operation (%r : !pdl.value)
    rewrite %1 with "transform.dialect"
  }
  transform.sequence %h : !transform.any_op failures(propagate) {
  ^bb1(%s: !transform.any_op):
    %0 = pdl_match @any in %s : (!transform.any_op) -> !transform.any_op
  }
}
