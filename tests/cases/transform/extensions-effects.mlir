// RUN: --transform-infer-effects
// Effects that depend on an attribute, or differ between operands.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @whole(%op: !transform.any_op, %other: !transform.any_op) {
    %r:2 = transform.structured.bufferize_to_allocation %op : !transform.any_op
    %s:2 = transform.structured.bufferize_to_allocation %other {bufferize_destination_only} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @convert(%op: !transform.any_op, %other: !transform.any_op) {
    transform.apply_conversion_patterns to %op {} : !transform.any_op
    transform.apply_conversion_patterns to %other {} {preserve_handles} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @fuse(%op: !transform.any_op, %other: !transform.any_op) {
    %r:2 = transform.structured.fuse_into_containing_op %op into %other : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
