include "mlir/Pass/PassBase.td"

def Dashed : Pass<"--dashed">;
def First : Pass<"twice">;
def Second : Pass<"twice"> {
  let options = [Option<"a", "size", "int", "1", "">, Option<"b", "size", "int", "2", "">];
}
