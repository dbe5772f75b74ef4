// What the files of this folder share. They define MLIR's interfaces under MLIR's names, so none
// may include the file of the prelude that declares the same one.

#ifndef ODSGEN_INTERFACES_BASE
#define ODSGEN_INTERFACES_BASE

include "odsgen/Rust.td"

class ShippedOpInterface<string name, string what, list<Interface> bases = []>
    : OpInterface<name, bases> {
  let cppNamespace = "::mlir";
  let description = what;
}

#endif
