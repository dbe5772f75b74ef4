#ifndef BASE_TD
#define BASE_TD

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"
include "sides.td"

def Base_LeafHandle : TypeDef<Transform_Dialect, "LeafHandle", [TransformHandleTypeInterface]> {
  let summary = "handle to ops with no regions";
  let mnemonic = "base.leaf";
}

def Base_Weighed : OpInterface<"WeighedInterface"> {
  let methods = [InterfaceMethod<"How heavy it is.", "int64_t", "getWeight">];
}

def Base_WeighOp : TransformDialectOp<"base.weigh",
    [TransformOpInterface, TransformEachOpTrait, ReadsPayload]>,
    RustApplyToOne<"WeighedInterface", [{
      Ok(WeighResults { weight: cx.i64_attr(target.weight(cx)) })
    }]> {
  let arguments = (ins Reads<Base_LeafHandle>:$target);
  let results = (outs TransformParamTypeInterface:$weight);
  let assemblyFormat = "$target attr-dict `:` type($weight)";
}

#endif
