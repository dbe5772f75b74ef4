// RUN: --allow-unregistered-dialect

// An operation with no name may start with any of its lists.
pdl.pattern : benefit(1) {
  %size = attribute
  %type = type
  %inner = operation {"size" = %size} -> (%type : !pdl.type)
  %value = result 0 of %inner
  %outer = operation(%value : !pdl.value)
  rewrite %outer with "transform.dialect"
}
