#ifndef LAB_DIALECT
#define LAB_DIALECT

include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"

def Lab_Dialect : Dialect { let name = "lab"; let cppNamespace = "::lab"; }
class Lab_Op<string mnemonic, list<Trait> traits = []> : Op<Lab_Dialect, mnemonic, traits>;

#endif
