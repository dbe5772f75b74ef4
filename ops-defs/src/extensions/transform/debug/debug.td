// Ops that show or check the state of a script.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

class Transform_DebugOp<string mnemonic>
    : TransformDialectOp<mnemonic, [TransformOpInterface, MatchOpInterface, ReadsPayload]>;

def EmitRemarkAtOp : Transform_DebugOp<"debug.emit_remark_at"> {
  let summary = "Emits a remark at each op or value of a handle";
  let description = [{
    The remark at a value has a note that says which result or argument it is. It consumes nothing
    and never fails.

    ```mlir
    transform.debug.emit_remark_at %loops, "will be unrolled" : !transform.any_op
    ```
  }];
  let arguments = (ins Reads<Transform_AnyHandleType>:$at, StrAttr:$message);
  let assemblyFormat = "$at `,` $message attr-dict `:` type($at)";
}

def EmitParamAsRemarkOp : Transform_DebugOp<"debug.emit_param_as_remark"> {
  let summary = "Emits the attributes of a param as a remark, here or at each anchor op";
  let description = [{
    The remark is the message, if any, and then the attributes with commas between. It consumes
    nothing and never fails.

    ```mlir
    transform.debug.emit_param_as_remark %count, "loops:" : !transform.param<i64>
    ```
  }];
  let arguments = (ins Reads<TransformParamTypeInterface>:$param,
                       Reads<Optional<TransformHandleTypeInterface>>:$anchor,
                       OptionalAttr<StrAttr>:$message);
  let assemblyFormat = [{
    $param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?
  }];
}

def PrintOp : Transform_DebugOp<"print"> {
  let summary = "Prints the ops of a handle, or the whole payload, to standard output";
  let description = [{
    A heading with `name` comes first. `skip_regions`, `use_local_scope` and `assume_verified` act
    as the tool's printing flags do. It consumes nothing and never fails.

    ```mlir
    transform.print %function {name = "after tiling"} : !transform.any_op
    ```
  }];
  let arguments = (ins Reads<Optional<TransformHandleTypeInterface>>:$target,
                       OptionalAttr<StrAttr>:$name,
                       OptionalAttr<UnitAttr>:$assume_verified,
                       OptionalAttr<UnitAttr>:$use_local_scope,
                       OptionalAttr<UnitAttr>:$skip_regions);
  let assemblyFormat = "$target attr-dict (`:` type($target)^)?";
}

def VerifyOp
    : TransformDialectOp<"verify", [TransformOpInterface, TransformEachOpTrait, ReadsPayload]> {
  let summary = "Runs the verifier on each op; invalid IR is a definite failure";
  let description = [{
    The tool verifies the payload only when the script has ended, so this finds the step that broke
    it. It consumes nothing.

    ```mlir
    transform.verify %function : !transform.any_op
    ```
  }];
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}
