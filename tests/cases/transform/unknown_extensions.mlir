// RUN: --allow-unregistered-dialect

// Ops and types of an extension that the tool lacks are kept.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @elsewhere(%op: !transform.other.handle {transform.readonly}) {
    "transform.other.tile"(%op) : (!transform.other.handle) -> ()
    transform.yield
  }
}

// -----

// An unregistered op might be a symbol table.
"other.module"() ({
  func.func private @inner()
  func.func @caller() {
    call @inner() : () -> ()
    return
  }
}) : () -> ()

// -----

// expected-error @below {{unregistered operation 'arith.other' found in dialect ('arith')}}
"arith.other"() : () -> ()
