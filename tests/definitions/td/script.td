// Transform ops.
include "dialect.td"
include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"

def Lab_Ops
    : TypeDef<Lab_Dialect, "Ops", [DeclareTypeInterfaceMethods<TransformHandleTypeInterface>]> {
  let mnemonic = "ops";
}
def Lab_Number
    : TypeDef<Lab_Dialect, "Number", [DeclareTypeInterfaceMethods<TransformParamTypeInterface>]> {
  let mnemonic = "number";
}

def Lab_MeasureOp
    : Lab_Op<"measure", [TransformOpInterface, TransformEachOpTrait]>, RustApplyToOne<"Op", [{
  // A comment, which ends the line.
  Ok(MeasureResults { same: target, size: cx.i64_attr(target.operands(cx).len() as i64) })
}]> {
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target);
  let results = (outs Lab_Ops:$same, TransformParamTypeInterface:$size);
}

def Lab_EraseOp : Lab_Op<"erase", [TransformOpInterface]>, RustApply<[{
  cx.ops(self.target(cx)).into_iter().for_each(|op| cx.erase_op(op));
  Ok(())
}]> {
  let arguments = (ins Consumes<TransformHandleTypeInterface>:$target,
      TransformParamTypeInterface:$why);
}

def Lab_ElsewhereOp
    : Lab_Op<"elsewhere", [TransformOpInterface, NavigationTransformOpTrait, RunsUpstream]> {
  let arguments = (ins TransformHandleTypeInterface:$target);
}
